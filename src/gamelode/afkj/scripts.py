"""The `HeroScripts` table: the integer settings in each unit's battle script, read without running it."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from pathlib import PurePosixPath

from gamelode.afkj.formats.stores import read_stores
from gamelode.afkj.sources.package import Package, PackedFile


def script_entries(package: Package, scripts: Iterable[str]) -> tuple[dict[str, list[PackedFile]], list[str]]:
    """The entries under `Src/` that bear the name of each `Unit.Script` value, and the values with none."""
    by_name = defaultdict(list)
    for entry in package.entries("Src", ".luae"):
        by_name[PurePosixPath(entry.name).stem.casefold()].append(entry)
    found = {script: by_name[script.casefold()] for script in sorted(set(scripts))}
    matched = {script: entries for script, entries in found.items() if entries}
    return matched, [script for script in found if script not in matched]


def script_rows(matched: Mapping[str, Sequence[PackedFile]]) -> list[tuple[str, str, int]]:
    """Rows of Script, Name and Value. A name given several values is `cd`, `cd#2`… in the code's order."""
    return sorted(
        (script, name, value)
        for script, entries in matched.items()
        for name, value in _settings(entries).items()
    )


def _settings(entries: Sequence[PackedFile]) -> dict[str, int]:
    values: dict[str, dict[int, None]] = defaultdict(dict)  # each an ordered set
    for entry in entries:
        for name, value in read_stores(entry.read(), entry.source):
            if type(value) is int:
                values[name][value] = None
    return {
        name if place == 1 else f"{name}#{place}": value
        for name, distinct in values.items()
        for place, value in enumerate(distinct, 1)
    }
