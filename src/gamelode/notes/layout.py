"""Which lines the notes show, under which headings. Every form of them follows this."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from gamelode.kinds.kind import capital
from gamelode.notes.changes import Change, Notes, released
from gamelode.notes.edits import REWORDED

_FEWEST_JOINED, _MOST_JOINED = 3, 40
"""Things that share one line."""
_SHORT = 60
_NEVER_JOINED = ("picture", "file", "table", "text")
_LAST_CUT = 10
"""The lines that a chapter keeps until every chapter is down to so few."""
_MARKUP = 1.1
"""What a form's escapes add to a line."""


@dataclass
class Chapter:
    title: str
    lines: list[Change]
    cut: int = 0

    @property
    def more(self) -> str:
        return f"and {self.cut:,} more, listed in diff.json" if self.cut else ""


def chapters(notes: Notes, *, most: int | None = None, size: int | None = None) -> list[Chapter]:
    """At most `most` lines in each, and about `size` bytes in all. The last chapters are cut first."""
    by_subject = defaultdict(list)
    for change in released(notes.changes):
        by_subject[change.subject].append(change)
    found = []
    for subject in dict.fromkeys([*notes.subjects, *by_subject]):
        if lines := by_subject[subject] if subject in _NEVER_JOINED else _joined(by_subject[subject]):
            title = capital(notes.subjects.get(subject, subject))
            found.append(Chapter(title, lines[:most], len(lines) - len(lines[:most])))
    if size is not None:
        excess = sum(_size(line) for chapter in found for line in chapter.lines) - size
        for least in (_LAST_CUT, 0):
            for chapter in reversed(found):
                while excess > 0 and len(chapter.lines) > least:
                    excess -= _size(chapter.lines.pop())
                    chapter.cut += 1
    return found


def needs_sentence(change: Change, always: bool = False) -> bool:
    return bool(change.pieces) and (always or change.summary.endswith(REWORDED))


def _joined(changes: Sequence[Change]) -> list[Change]:
    """The same change to many things is one line that lists them, where the first would stand."""
    alike = defaultdict(list)
    for change in changes:
        sentence = tuple(change.pieces) if needs_sentence(change) else ()
        alike[change.part, change.language, change.summary, sentence].append(change)
    lines: dict[int, Change] = {}
    for group in alike.values():
        if len(group) < _FEWEST_JOINED:
            lines |= {id(change): change for change in group}
            continue
        for start in range(0, len(group), _MOST_JOINED):
            lines[id(group[start])] = _one_line(group[start : start + _MOST_JOINED])
    return [lines[id(change)] for change in changes if id(change) in lines]


def _one_line(changes: Sequence[Change]) -> Change:
    """As "Duel, banned: A, B, C", or where the change is long, "Refinement 2 of A, B, C: …"."""
    first, names = changes[0], ", ".join(dict.fromkeys(change.name for change in changes))
    line = first.but(part="", title="", pieces=first.pieces if needs_sentence(first) else ())
    if len(first.summary) <= _SHORT and ": " not in first.summary and not line.pieces:
        return line.but(name=capital(", ".join(filter(None, (first.part, first.summary)))), summary=names)
    return line.but(name=f"{first.part} of {names}" if first.part else names)


def _size(line: Change) -> int:
    sentence = [f"{piece.text}  ~~" for piece in line.pieces] if needs_sentence(line) else []
    copies = [f"![before]({path})" for path in (line.before, line.after)] if line.subject == "picture" else []
    return round(len(f"- {line.heading}: {line.summary}\n{''.join(sentence + copies)}".encode()) * _MARKUP)
