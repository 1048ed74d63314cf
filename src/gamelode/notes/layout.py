"""Which lines the notes show, under which headings. Every form of them follows this."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from math import ceil

from gamelode.kinds.kind import capital, counted
from gamelode.notes.changes import Change, K, Notes, Piece, listed, released
from gamelode.notes.edits import REWORDED, abridged

MOST_BYTES = 54_000
"""Of the lines. With the headings and remarks that keeps the notes under 60 KB."""
BRIEF_BYTES = 10_900
"""The same for 12 KB."""

_FEWEST_JOINED, _MOST_JOINED = 3, 40
"""Things that share one line."""
_SHORT = 60
_NEVER_JOINED = ("picture", "file", "table", "text")
_LAST_CUT = 10
"""The lines that a chapter keeps until every chapter is down to so few."""
_LAST_BRIEF_CUT = 2
_MINOR = ("item", "offer", "unit", "picture")
"""The subjects that brief notes give up first."""
_ESCAPED = re.compile(r"[\\`*_\[\]<>~|#$]")
"""In Markdown each of these takes a backslash."""


@dataclass
class Line:
    """Shown as "lead: text". One without a text is a name, with that thing's changes `under` it."""

    lead: str
    text: str = ""
    pieces: Sequence[Piece] = ()
    """A sentence to show below it, with its edits marked."""
    pictures: Mapping[str, str] = field(default_factory=dict)
    """The paths of the copies `before` and `after`."""
    links: Mapping[str, str] = field(default_factory=dict)
    under: Sequence["Line"] = ()

    def __str__(self) -> str:
        return ": ".join(filter(None, (self.lead, self.text)))

    def size(self) -> int:
        extras = [
            *(f"{piece.text}  ~~" for piece in self.pieces),
            *map("![before]({})".format, self.pictures.values()),
        ]
        own = len(f"    - {self}\n{''.join(extras)}".encode())
        return own + len(_ESCAPED.findall(str(self))) + sum(line.size() for line in self.under)


@dataclass
class Chapter:
    title: str
    subject: str
    lines: list[Line]
    cut: int = 0

    @property
    def more(self) -> str:
        return f"and {self.cut:,} more" if self.cut else ""


def opening(notes: Notes) -> str:
    """The sentence under the title."""
    if notes.title:
        return notes.highlights or f"{capital(notes.summary)}."
    return f"Since {notes.since}: {notes.summary}."


def heading(notes: Notes) -> str:
    return f"Patch notes: {notes.title}" if notes.title else "Patch notes"


def closing(notes: Notes) -> list[str]:
    """A count of the changes that are not posted, and the remarks."""
    counts = Counter(change.subject for change in released(notes.changes) if not change.posted)
    phrases: list[str] = []
    for subject in dict.fromkeys([*notes.subjects, *counts]):
        if count := counts[subject]:
            many = f"{count:,}" if phrases else counted(count, "change")
            phrases.append(f"{many} to {notes.subjects.get(subject, subject)}")
    return [f"Not listed: {listed(phrases)}.", *notes.remarks] if phrases else [*notes.remarks]


def chapters(notes: Notes, *, sentences: bool = False, most: int | None = None) -> list[Chapter]:
    """At most `most` lines in each. With `sentences`, every edit is also shown within its whole text."""
    posted = [change for change in released(notes.changes) if change.posted]
    by_subject = _grouped(posted, lambda change: change.subject)
    found = []
    for subject in dict.fromkeys([*notes.subjects, *by_subject]):
        plural = notes.subjects.get(subject, subject)
        for topic, changes in _grouped(by_subject[subject], lambda change: change.topic).items():
            lines = list(_Writer(plural, sentences, notes.brief).lines(changes))
            found.append(
                Chapter(topic or capital(plural), subject, lines[:most], len(lines) - len(lines[:most]))
            )
    return found


def fitted(found: list[Chapter], brief_size: int | None = None) -> list[Chapter]:
    """Cut to size, the last chapters first. Those of the first subject are not cut to meet a `brief_size`."""
    for least in (_LAST_CUT, 0):
        _cut(found, found, MOST_BYTES, least)
    if brief_size:
        later = [chapter for chapter in found if chapter.subject != found[0].subject]
        _cut(found, [chapter for chapter in later if chapter.subject in _MINOR], brief_size, _LAST_BRIEF_CUT)
        for least in (_LAST_CUT, _LAST_BRIEF_CUT):
            _cut(found, later, brief_size, least)
    return found


def _cut(found: Sequence[Chapter], among: Sequence[Chapter], size: int, least: int) -> None:
    excess = sum(line.size() for chapter in found for line in chapter.lines) - size
    for chapter in reversed(among):
        while excess > 0 and len(chapter.lines) > least:
            excess -= chapter.lines.pop().size()
            chapter.cut += 1


@dataclass(frozen=True)
class _Writer:
    """Makes the lines of one chapter."""

    plural: str
    sentences: bool
    brief: bool

    def lines(self, changes: Sequence[Change]) -> Iterator[Line]:
        """Each line stands where the first of its changes would."""
        if changes[0].subject in _NEVER_JOINED:
            yield from (self._line(change.heading, [change]) for change in changes)
            return
        likeness = Counter(map(self._likeness, changes))

        def line_of(change: Change) -> tuple[str, Hashable]:
            if change.toldAs:
                return "told as", change.toldAs
            if likeness[self._likeness(change)] >= _FEWEST_JOINED:
                return "alike", self._likeness(change)
            return "own", change.name

        for group in _grouped(changes, line_of).values():
            match line_of(group[0])[0]:
                case "told as":
                    lead, _, text = group[0].toldAs.partition(": ")
                    yield Line(lead, text, links=_links(group))
                case "alike":
                    each = ceil(len(group) / ceil(len(group) / _MOST_JOINED))  # lines of even length
                    for start in range(0, len(group), each):
                        yield self._joined(group[start : start + each])
                case _:
                    yield self._of_one_thing(group)

    def _likeness(self, change: Change) -> Hashable:
        return change.toldAs, change.part, change.language, change.summary, tuple(self._sentence(change))

    def _joined(self, changes: Sequence[Change]) -> Line:
        """As "Removed: A, B, C", or where the change is long, "Refinement 2 of A, B, C: …"."""
        first, names = changes[0], ", ".join(dict.fromkeys(change.name for change in changes))
        summary, pieces = first.summary, self._sentence(first)
        if len(summary) > _SHORT or ": " in summary or pieces:
            return Line(
                f"{first.part} of {names}" if first.part else names, summary, pieces, links=_links(changes)
            )
        if first.kind == "added" and summary.partition(",")[0] == f"new {first.subject}":
            summary = summary.replace(first.subject, self.plural, 1)
        lead = ", ".join(filter(None, (first.part * (first.part not in summary), summary)))
        return Line(capital(lead), names, links=_links(changes))

    def _of_one_thing(self, changes: Sequence[Change]) -> Line:
        """A line for each part that changed, under the thing's name if there are several."""
        parts = _grouped(changes, lambda each: each.place)
        if len(parts) == 1 and self._fit_one_line(changes):
            return self._line(changes[0].heading, changes)
        under = []
        for place, theirs in parts.items():
            if self._fit_one_line(theirs):
                under.append(self._line(place, theirs))
            else:
                lines = [self._line("", [change]) for change in theirs]
                under += [Line(place, under=lines)] if place else lines
        return Line(changes[0].name, links=_links(changes), under=under)

    def _fit_one_line(self, changes: Sequence[Change]) -> bool:
        return len(changes) == 1 or not any(
            len(each.summary) > _SHORT or self._sentence(each) for each in changes
        )

    def _line(self, lead: str, changes: Sequence[Change]) -> Line:
        first, text = changes[0], "; ".join(dict.fromkeys(change.summary for change in changes))
        sides = (("before", first.before), ("after", first.after)) if first.subject == "picture" else ()
        pictures = {side: str(path) for side, path in sides if path}
        return Line(lead, text if lead else capital(text), self._sentence(first), pictures, _links(changes))

    def _sentence(self, change: Change) -> Sequence[Piece]:
        if self.sentences:
            return change.pieces
        if not change.summary.endswith(REWORDED):
            return ()
        return abridged(change.pieces) if self.brief else change.pieces


def _links(changes: Sequence[Change]) -> dict[str, str]:
    """Of two that share a name, the first is linked."""
    return {name: page for change in reversed(changes) for name, page in change.links.items()}


def _grouped(changes: Iterable[Change], key: Callable[[Change], K]) -> dict[K, list[Change]]:
    groups = defaultdict(list)
    for change in changes:
        groups[key(change)].append(change)
    return groups
