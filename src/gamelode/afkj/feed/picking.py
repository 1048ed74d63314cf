"""Takes a few thousand texts out of a language, which is never held whole."""

import re
from collections.abc import Iterable, Iterator, Set

import orjson

from gamelode.afkj.locales import locale_target
from gamelode.engine.job import Job

_NEXT_ENTRY = re.compile(rb',"[0-9]+":"')
"""It cannot occur inside a text, where each quote has a backslash before it."""


def pick_texts(job: Job, language: str, keys: Set[str]) -> dict[str, str]:
    picked: dict[str, str] = {}
    for part in _parts(job.stream(locale_target(language))):
        picked |= {key: part[key] for key in keys & part.keys()}
    return picked


def _parts(blocks: Iterable[bytes]) -> Iterator[dict[str, str]]:
    """The file's one object, as many small ones."""
    pending = b""
    for block in blocks:
        if pending and (cut := _NEXT_ENTRY.search(block)):
            yield orjson.loads(b"".join((pending, block[: cut.start()], b"}")))
            pending = b"{" + block[cut.start() + 1 :]
        else:
            pending += block
    yield orjson.loads(pending or b"{}")
