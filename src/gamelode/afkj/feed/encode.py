"""The feed's files as bytes, and their one time of day."""

import re
import time
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

import orjson

from gamelode.afkj.feed.nodes import Tree
from gamelode.afkj.feed.outline import Outline
from gamelode.afkj.feed.render import Form, Renderer

_UNSTAMPED = b'"generatedAt": ""'
_STAMP = re.compile(rb'"generatedAt": "[0-9]{4}-[0-9]{2}-[0-9]{2}T[0-9]{2}:[0-9]{2}:[0-9]{2}Z"')


def encode_feed(outline: Outline, renderers: list[Renderer]) -> Iterator[tuple[str, bytes]]:
    """Each file with its path under `api/`, its `generatedAt` still empty."""
    for name, content in Form(outline.shared).files.items():
        yield name, encode(content)
    form = Form(outline.per_language)
    for renderer in renderers:
        form.fill(renderer)
        meta = form.files["skills.json"]["_meta"]
        glossary = {keyword: tip for keyword, tip in meta["keywords"].items() if tip is not None}
        for name, content in form.files.items():
            if "_meta" in content:
                content = content | {"_meta": meta | {"locale": renderer.language, "keywords": glossary}}
            yield f"{renderer.language}/{name}", encode(content)


def stamp(files: dict[str, bytes], published: Path) -> None:
    """Fill in each `generatedAt`. A file that is as it was in the `published` folder keeps its own."""
    now = time.strftime('"generatedAt": "%Y-%m-%dT%H:%M:%SZ"', time.gmtime()).encode()
    for path, data in files.items():
        if path.endswith("/skills.json"):
            files[path] = _stamped(data, published / path, now)


def encode(content: Tree) -> bytes:
    return orjson.dumps(content, option=orjson.OPT_INDENT_2 | orjson.OPT_APPEND_NEWLINE)


def _stamped(data: bytes, earlier: Path, now: bytes) -> bytes:
    with suppress(OSError):
        old = earlier.read_bytes()
        if old != data and _STAMP.sub(_UNSTAMPED, old, count=1) == data:
            return old
    return data.replace(_UNSTAMPED, now, 1)
