"""Patch notes in every form, and for a terminal and a browser. Game text stays text in all of them."""

from base64 import b64encode
from collections.abc import Iterator, Mapping

import orjson

from gamelode.notes.changes import Notes
from gamelode.notes.layout import Line, chapters, closing, heading, opening
from gamelode.notes.markdown import CONTROL, markdown
from gamelode.notes.posts import discord_messages, wikitext

_MOST_PRINTED, _MOST_IN_HTML = 60, 2_000
"""Lines under one heading. `diff.json` has them all."""
_JSON = orjson.OPT_INDENT_2 | orjson.OPT_APPEND_NEWLINE


def files(notes: Notes, pictures: Mapping[str, bytes], *, sentences: bool) -> dict[str, bytes]:
    """The notes in every form, and their pictures, by path under `out`."""
    forms = {
        "diff.json": orjson.dumps(notes, option=_JSON),
        "diff.md": markdown(notes, sentences=sentences).encode(),
        "diff.html": html(notes, pictures).encode(),
        "diff.wiki": wikitext(notes, sentences=sentences).encode(),
        "diff.discord.json": orjson.dumps(discord_messages(notes, sentences=sentences), option=_JSON),
    }
    return {f"build/{name}": data for name, data in {**forms, **pictures}.items()}


def terminal_lines(notes: Notes, *, sentences: bool) -> Iterator[str]:
    """Edits are marked as `git diff --word-diff` marks them."""
    for chapter in chapters(notes, sentences=sentences, most=None if sentences else _MOST_PRINTED):
        yield chapter.title
        yield from (CONTROL.sub(" ", text) for line in chapter.lines for text in _printed(line))
        if chapter.more:
            yield f"  {chapter.more}, listed in diff.json"
    yield from closing(notes)


def _printed(line: Line) -> Iterator[str]:
    marks = {"same": "{}", "removed": "[-{}-]", "added": "{{+{}+}}"}
    yield f"  {line}"
    if line.pieces:
        yield "    " + "".join(marks[piece.kind].format(piece.text) for piece in line.pieces)
    yield from (f"  {text}" for inner in line.under for text in _printed(inner))


def html(notes: Notes, pictures: Mapping[str, bytes]) -> str:
    """One file with its pictures inside, so that it can be sent on."""
    from jinja2 import Environment, PackageLoader

    pages = Environment(
        loader=PackageLoader("gamelode.notes"), autoescape=True, trim_blocks=True, lstrip_blocks=True
    )
    inline = {path: f"data:image/png;base64,{b64encode(data).decode()}" for path, data in pictures.items()}
    return pages.get_template("diff.html").render(
        heading=heading(notes),
        opening=opening(notes),
        chapters=chapters(notes, sentences=True, most=_MOST_IN_HTML),
        closing=closing(notes),
        pictures=inline,
    )
