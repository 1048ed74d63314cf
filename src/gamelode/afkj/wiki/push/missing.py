"""Keeps on the wiki what today's build cannot supply.

A dump has no pictures and may lack tables, and another machine may not have the notes of past patches.
"""

import re
from collections.abc import Collection, Iterable, Iterator
from contextlib import suppress
from typing import Any

import orjson

from gamelode.afkj.wiki.push.documents import Values
from gamelode.afkj.wiki.push.words import merge_words

_PICTURE = re.compile(
    r"\[\[File:([^\[\]|]+)[^\[\]]*\]\] ?|^(?:File:)?([^\[\]|\n]+\.png)(?:\|.*)?$\n?", re.MULTILINE
)
"""A link, a line of a gallery, or a whole value."""
_HISTORY = "Version Changes|list"
_ENTRY = re.compile(r"\n(?=\*[^*])")
"""Starts a list's entry, which runs on through its sub-entries."""


def supplemented(ours: Values, live: Values, missing: Collection[str], *, complete: bool) -> dict[str, str]:
    """Our values, such that they take nothing from the live ones only because this build lacks it."""
    values = {}
    for key, value in ours.items():
        old = live.get(key, "")
        if key == _HISTORY:
            value = _with_entries(value, old)
        if complete or not _only_shorter(value, old):
            values[key] = with_pictures(value, old, missing)
    return values


def _with_entries(ours: str, live: str) -> str:
    heads = {entry.partition("\n")[0] for entry in _ENTRY.split(ours)}
    older = (entry for entry in _ENTRY.split(live) if entry.partition("\n")[0] not in heads)
    return "\n".join([ours, *older]).strip()


def _only_shorter(ours: str, live: str) -> bool:
    """Whether ours is blank, or is the live one less some of its lines."""
    return not ours or {*ours.splitlines()} < {*live.splitlines()}


def with_pictures(ours: str, live: str, missing: Collection[str]) -> str:
    """Our value, with those of the live one's pictures that the source lacks."""
    bare = _PICTURE.sub(lambda found: "" if (found[1] or found[2]) in missing else found[0], live)
    return ours if bare == live else merge_words(bare, ours, live).text


def pictures_in_data(texts: Iterable[str], missing: Collection[str]) -> dict[tuple[str, ...], str]:
    """The missing pictures that data pages name, by their keys, since a record can move to another page."""
    found = {}
    for text in texts if missing else ():
        with suppress(orjson.JSONDecodeError):
            for keys, holder in _fields(orjson.loads(text)):
                if isinstance(name := holder[keys[-1]], str) and name in missing:
                    found[keys] = name
    return found


def data_with_pictures(ours: str, pictures: dict[tuple[str, ...], str]) -> str:
    if not pictures:
        return ours
    data = orjson.loads(ours)
    for keys, holder in _fields(data):
        if holder[keys[-1]] is None:
            holder[keys[-1]] = pictures.get(keys)
    return orjson.dumps(data, option=orjson.OPT_INDENT_2).decode()


def _fields(node: Any, above: tuple[str, ...] = ()) -> Iterator[tuple[tuple[str, ...], dict[str, Any]]]:
    """The keys that lead to each field, with the object that holds it."""
    for key, value in node.items() if isinstance(node, dict) else ():
        yield (*above, key), node
        yield from _fields(value, (*above, key))
