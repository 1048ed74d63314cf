"""Layers of files as one sorted index."""

from collections.abc import Iterable, Sequence
from typing import Any

from gamelode.ragnarok.client.scan import ScannedEntry
from gamelode.ragnarok.client.spelling import spell
from gamelode.ragnarok.formats.record import Coding

Index = list[tuple[Any, ...]]
"""Each `Entry` as a plain tuple, sorted by key. Of those that share a key, look-ups find the first."""

_CONTENT = slice(1, 3)  # the size and the fingerprint
_ARCHIVE, _CODING = 3, 5


def merge(layers: Iterable[Sequence[ScannedEntry]]) -> tuple[Index, list[str]]:
    """The index and its warnings. A later layer replaces or deletes a name in any letter case.

    Within one layer, names that differ only by case are different files, and all are kept.
    """
    winners: dict[str, ScannedEntry] = {}
    twins: list[tuple[str, ScannedEntry, int]] = []
    origins: dict[str, tuple[str, int]] = {}  # a patch that spells a name anew does not move the file
    warnings: list[str] = []
    for age, layer in enumerate(layers):
        firsts, others = _sort_out(layer, warnings)
        origins |= {key: (row[0], age) for key, row in firsts.items() if key not in origins}
        winners |= firsts
        twins = [twin for twin in twins if twin[0] not in firsts]
        twins += [(name.lower(), row, age) for name, row in others.items()]

    deleted = int(Coding.DELETED)
    files = [(row, *origins[key]) for key, row in winners.items() if row[_CODING] != deleted]
    files += [
        (row, row[0], age) for key, row, age in twins if deleted not in (row[_CODING], winners[key][_CODING])
    ]
    paths = spell([name for _, name, _ in files], [age for _, _, age in files])
    # Name and path are mostly equal, and as one object they take half the memory.
    index = [
        (row[0], row[0] if path == row[0] else path, *row[1:])
        for (row, _, _), path in zip(files, paths, strict=True)
    ]
    return sorted(index, key=key_of), warnings


def key_of(row: tuple[Any, ...]) -> str:
    name: str = row[0]
    return name.lower()


def _sort_out(
    layer: Sequence[ScannedEntry], warnings: list[str]
) -> tuple[dict[str, ScannedEntry], dict[str, ScannedEntry]]:
    """The first row of each key, and by name the later rows that differ from theirs only by case."""
    firsts: dict[str, ScannedEntry] = {}
    others: dict[str, ScannedEntry] = {}
    for row in layer:
        name = row[0]
        first = firsts.setdefault(name.lower(), row)
        if first[0] != name:
            first = others.setdefault(name, row)
        if first[_CONTENT] != row[_CONTENT] and Coding.DELETED not in (first[_CODING], row[_CODING]):
            warnings.append(f"{row[_ARCHIVE] or 'The folder'} holds {name} twice; one copy is not read.")
    return firsts, others
