"""Patch notes for a terminal, for posting, and for a browser. Game text stays text in all three."""

import re
from base64 import b64encode
from collections.abc import Iterator, Mapping, Sequence

import orjson

from gamelode.notes.changes import Change, Notes, Piece
from gamelode.notes.edits import REWORDED

MOST_SHOWN = {"terminal": 60, "markdown": 500, "html": 2_000}
"""Changes under one heading. `diff.json` has them all."""

_MARKDOWN_SPECIAL = re.compile(r"[\\`*_\[\]<>~|&#@$]")
_LIST_MARK = re.compile(r"^(\d{1,9}(?=[.)](?: |$))|(?=[-+]))(.)")
_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f]+")


def files(notes: Notes, pictures: Mapping[str, bytes], *, sentences: bool) -> dict[str, bytes]:
    """The notes in every form, and their pictures, by path under `out`."""
    forms = {
        "diff.json": orjson.dumps(notes, option=orjson.OPT_INDENT_2 | orjson.OPT_APPEND_NEWLINE),
        "diff.md": markdown(notes, sentences=sentences).encode(),
        "diff.html": html(notes, pictures).encode(),
    }
    return {f"build/{name}": data for name, data in {**forms, **pictures}.items()}


def terminal_lines(notes: Notes, *, sentences: bool) -> Iterator[str]:
    """Edits are marked as `git diff --word-diff` marks them."""
    marks = {"same": "{}", "removed": "[-{}-]", "added": "{{+{}+}}"}
    for title, changes, more in _sections(notes, None if sentences else MOST_SHOWN["terminal"]):
        yield title
        for change in changes:
            yield _CONTROL.sub(" ", f"  {change.heading}: {change.summary}")
            if _needs_sentence(change, sentences):
                yield _CONTROL.sub(
                    " ", "    " + "".join(marks[piece.kind].format(piece.text) for piece in change.pieces)
                )
        if more:
            yield f"  {more}"
    yield from notes.remarks


def markdown(notes: Notes, *, sentences: bool) -> str:
    lines = ["# Patch notes", "", escape_markdown(f"Since {notes.since}: {notes.summary}.")]
    for title, changes, more in _sections(notes, MOST_SHOWN["markdown"]):
        lines += ["", f"## {title}", ""]
        for change in changes:
            lines.append(f"- {escape_markdown(f'{change.heading}: {change.summary}')}")
            if change.subject == "picture":
                sides = (("before", change.before), ("after", change.after))
                lines.append("  " + " ".join(f"![{side}](<{path}>)" for side, path in sides if path))
            elif _needs_sentence(change, sentences):
                lines.append(f"  > {_marked(change.pieces)}")
        lines += [f"- {more}"] if more else []
    return "\n".join([*lines, *(f"\n{escape_markdown(remark)}" for remark in notes.remarks), ""])


def html(notes: Notes, pictures: Mapping[str, bytes]) -> str:
    """One file with its pictures inside, so that it can be sent on."""
    from jinja2 import Environment, PackageLoader

    pages = Environment(
        loader=PackageLoader("gamelode.notes"), autoescape=True, trim_blocks=True, lstrip_blocks=True
    )
    inline = {path: f"data:image/png;base64,{b64encode(data).decode()}" for path, data in pictures.items()}
    sections = list(_sections(notes, MOST_SHOWN["html"]))
    return pages.get_template("diff.html").render(notes=notes, sections=sections, pictures=inline)


def escape_markdown(text: str) -> str:
    """As one line, with no formatting, formula or mention."""
    return _LIST_MARK.sub(r"\1\\\2", _inline(text).lstrip())


def _inline(text: str) -> str:
    return _MARKDOWN_SPECIAL.sub(r"\\\g<0>", _CONTROL.sub(" ", text))


def _sections(notes: Notes, most: int | None) -> Iterator[tuple[str, list[Change], str]]:
    for title, changes in notes.sections().items():
        hidden = len(changes) - len(changes[:most])
        yield title, changes[:most], f"and {hidden:,} more, listed in diff.json" if hidden else ""


def _needs_sentence(change: Change, always: bool) -> bool:
    return bool(change.pieces) and (always or change.summary.endswith(REWORDED))


def _marked(pieces: Sequence[Piece]) -> str:
    """Markdown sees a mark only with space outside it, which Chinese and Thai would not supply."""
    marks = {"same": "{}", "removed": " ~~{}~~ ", "added": " **{}** "}
    texts = ((piece.kind, _inline(piece.text)) for piece in pieces)
    marked = (
        marks[kind].format(text if kind == "same" else text.strip()) for kind, text in texts if text.strip()
    )
    return _LIST_MARK.sub(r"\1\\\2", re.sub(" +", " ", "".join(marked)).strip())
