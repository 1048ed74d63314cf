"""Patch notes as Markdown."""

import re
from collections.abc import Iterator, Sequence

from gamelode.notes.changes import Notes, Piece
from gamelode.notes.layout import BRIEF_BYTES, Line, chapters, closing, fitted, heading, opening

CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f]+")
_SPECIAL = re.compile(r"[\\`*_\[\]<>~|#$]|&(?! )")
_REFERENCE = re.compile(r"@|#(?=\d|$)|\bGH-(?=\d|$)|\bgithub(?=\.com)", re.IGNORECASE)
"""GitHub finds mentions and links to issues in the rendered text, where a backslash is gone."""
_LIST_MARK = re.compile(r"^(\d{1,9}(?=[.)](?: |$))|(?=[-+]))(.)")


def markdown(notes: Notes, *, sentences: bool, pictures: bool = True, brief_size: int = BRIEF_BYTES) -> str:
    lines = [f"# {escape_markdown(heading(notes))}", "", escape_markdown(opening(notes))]
    for chapter in fitted(chapters(notes, sentences=sentences), brief_size if notes.brief else None):
        lines += ["", f"## {escape_markdown(chapter.title)}", ""]
        lines += (text for line in chapter.lines for text in _item(line, pictures))
        lines += [f"- {chapter.more}"] if chapter.more else []
    return "\n".join([*lines, *(f"\n{escape_markdown(remark)}" for remark in closing(notes)), ""])


def _item(line: Line, pictures: bool, is_inner: bool = False) -> Iterator[str]:
    text = escape_markdown(str(line))
    yield f"- **{text}**" if line.under and not is_inner else f"- {text}"
    if line.pictures and pictures:
        yield "  " + " ".join(f"![{side}](<{path}>)" for side, path in line.pictures.items())
    if line.pieces:
        yield f"  > {_marked(line.pieces)}"
    yield from (f"  {text}" for inner in line.under for text in _item(inner, pictures, True))


def escape_markdown(text: str) -> str:
    """As one line, with no formatting, formula, mention or link to an issue."""
    return _at_line_start(_inline(text))


def _inline(text: str) -> str:
    return _SPECIAL.sub(r"\\\g<0>", _REFERENCE.sub("\\g<0>\u200b", CONTROL.sub(" ", text)))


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
