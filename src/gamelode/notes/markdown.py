"""Patch notes as Markdown."""

import re
from collections.abc import Sequence

from gamelode.notes.changes import Notes, Piece
from gamelode.notes.layout import chapters, needs_sentence

MOST_BYTES = 54_000
"""Of the lines. With the headings and remarks that keeps the notes under 60 KB."""

CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f]+")
_SPECIAL = re.compile(r"[\\`*_\[\]<>~|&#@$]")
_LIST_MARK = re.compile(r"^(\d{1,9}(?=[.)](?: |$))|(?=[-+]))(.)")


def markdown(notes: Notes, *, sentences: bool, pictures: bool = True) -> str:
    lines = ["# Patch notes", "", escape_markdown(f"Since {notes.since}: {notes.summary}.")]
    for chapter in chapters(notes, size=MOST_BYTES):
        lines += ["", f"## {chapter.title}", ""]
        for change in chapter.lines:
            lines.append(f"- {escape_markdown(f'{change.heading}: {change.summary}')}")
            if change.subject == "picture" and pictures:
                sides = (("before", change.before), ("after", change.after))
                lines.append("  " + " ".join(f"![{side}](<{path}>)" for side, path in sides if path))
            elif needs_sentence(change, sentences):
                lines.append(f"  > {_marked(change.pieces)}")
        lines += [f"- {chapter.more}"] if chapter.more else []
    return "\n".join([*lines, *(f"\n{escape_markdown(remark)}" for remark in notes.remarks), ""])


def escape_markdown(text: str) -> str:
    """As one line, with no formatting, formula or mention."""
    return _at_line_start(_inline(text))


def _inline(text: str) -> str:
    return _SPECIAL.sub(r"\\\g<0>", CONTROL.sub(" ", text))


def _at_line_start(text: str) -> str:
    return _LIST_MARK.sub(r"\1\\\2", text.lstrip())


def _marked(pieces: Sequence[Piece]) -> str:
    """Markdown sees a mark only with space outside it, which Chinese and Thai would not supply."""
    marks = {"same": "{}", "removed": " ~~{}~~ ", "added": " **{}** "}
    texts = ((piece.kind, _inline(piece.text)) for piece in pieces)
    marked = (
        marks[kind].format(text if kind == "same" else text.strip()) for kind, text in texts if text.strip()
    )
    return _at_line_start(re.sub(" +", " ", "".join(marked)).strip())
