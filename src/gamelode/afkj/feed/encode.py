"""The feed's files as bytes."""

import re
import time
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

import orjson

from gamelode.afkj.feed.nodes import Tree

_UNSTAMPED = b'"generatedAt": ""'
_STAMP = re.compile(rb'"generatedAt": "[0-9]{4}-[0-9]{2}-[0-9]{2}T[0-9]{2}:[0-9]{2}:[0-9]{2}Z"')


def encode_feed(files: Mapping[str, Tree], published: Path) -> dict[str, bytes]:
    """A file that is as it was in the `published` folder keeps its `generatedAt`."""
    now = time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime()).encode()
    encoded = {}
    for path, content in files.items():
        data = orjson.dumps(content, option=orjson.OPT_INDENT_2 | orjson.OPT_APPEND_NEWLINE)
        encoded[path] = _stamped(data, published / path, now) if "_meta" in content else data
    return encoded


def _stamped(data: bytes, earlier: Path, now: bytes) -> bytes:
    with suppress(OSError):
        old = earlier.read_bytes()
        if old != data and _STAMP.sub(_UNSTAMPED, old, count=1) == data:
            return old
    return data.replace(_UNSTAMPED, b'"generatedAt": "%b"' % now, 1)
