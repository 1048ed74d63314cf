"""Layers of files as one sorted index."""

from collections.abc import Iterable, Sequence
from operator import itemgetter
from typing import Any

from gamelode.ragnarok.client.scan import Row
from gamelode.ragnarok.client.spelling import spell
from gamelode.ragnarok.formats.names import name_key
from gamelode.ragnarok.formats.record import Coding

Index = list[tuple[Any, ...]]
"""Each `Entry` as a plain tuple, sorted by key. Of those that share a key, look-ups find the first."""

_DIGEST, _ARCHIVE, _CODING = 2, 3, 5


def merge(layers: Iterable[Sequence[Row]]) -> tuple[Index, list[str]]:
    """The index and its warnings. A later layer replaces or deletes a name in any letter case.

    Within one layer, names that differ only by case are different files, and all are kept.
    """
    files: dict[str, list[Row]] = {}
    first_seen: dict[str, tuple[int, str]] = {}
    warnings: list[str] = []
    for age, layer in enumerate(layers):
        for key, twins in _by_key(layer, warnings).items():
            if twins[0][_CODING] == Coding.DELETED:
                files.pop(key, None)
            else:
                files[key] = twins
                first_seen.setdefault(key, (age, twins[0][0]))

    keys, rows, names, ages = [], [], [], []
    for key, (age, name) in first_seen.items():
        for place, row in enumerate(files.get(key, ())):
            keys.append(key)
            rows.append(row)
            names.append(row[0] if place else name)  # a patch that spells a name anew does not move the file
            ages.append(age)
    index = [
        (key, row[0], path, *row[1:]) for key, row, path in zip(keys, rows, spell(names, ages), strict=True)
    ]
    return sorted(index, key=itemgetter(0)), warnings


def _by_key(layer: Sequence[Row], warnings: list[str]) -> dict[str, list[Row]]:
    by_name: dict[str, Row] = {}
    for row in layer:
        if by_name.setdefault(row[0], row)[_DIGEST] != row[_DIGEST]:
            warnings.append(f"{row[_ARCHIVE] or 'The folder'} holds {row[0]} twice; one copy is not read.")
    by_key: dict[str, list[Row]] = {}
    for name, row in by_name.items():
        twins = by_key.setdefault(name_key(name), [])
        if not twins or row[_CODING] != Coding.DELETED:
            twins.append(row)
    return by_key
