"""Checks one table against a clean extraction and, if it has one, against the game's own accessor."""

from collections.abc import Container, Iterator, Sequence
from typing import Any

import orjson

from gamelode.afkj.formats.shapes import UnknownShapeError
from gamelode.afkj.formats.table import Extracted, Table
from gamelode.afkj.partitions import missing_partitions
from gamelode.afkj.sources.package import Package, PackedFile
from gamelode.afkj.tables import HERO_SCRIPTS, Origin, extract, hero_scripts, module_reader, table_target
from gamelode.afkj.verify.finding import NO_ACCESSOR, Finding, add_differences, new_finding, show
from gamelode.engine.job import Job
from gamelode.errors import FormatError


def check_table(name: str, origin: Origin, pool: Origin | None, expected: bool, job: Job) -> Finding:
    """`expected` says that a build has written this table, so that it must be in `out`."""
    stored = job.read(table_target(name))
    try:
        clean = extract(name, origin, pool)
    except UnknownShapeError as error:
        finding = new_finding("unknown shape", built=False, notes=[error.problem], readings={})
        add_differences(finding, ["it is in out, but the source has no such table"] if stored else [])
        return finding

    finding, table = _check_file(stored, clean, expected)
    if isinstance(origin, PackedFile) and clean.kind == "flat":
        _replay(finding, name, origin, pool, table)
    if "/Split/" in name:
        finding["readings"]["The shape of a Split module"] = clean.kind
    return finding


def check_index(
    name: str, table: Origin, pool: Origin | None, expected: bool, partitions: Sequence[str], job: Job
) -> Finding:
    """As `check_table`, with a note if it names any but the source's `partitions`."""
    finding = check_table(name, table, pool, expected, job)
    if finding["kind"] != "unknown shape":
        finding["notes"] += missing_partitions(
            name, Table.from_json(extract(name, table, pool).json), partitions
        )
    return finding


def check_hero_scripts(
    unit: Origin, pool: Origin | None, package: Package, expected: bool, job: Job
) -> Finding:
    clean = hero_scripts(Table.from_json(extract("Unit", unit, pool).json), package)
    return _check_file(job.read(table_target(HERO_SCRIPTS)), clean, expected)[0]


def _check_file(stored: bytes | None, clean: Extracted, expected: bool) -> tuple[Finding, Table]:
    finding = new_finding(clean.kind, built=stored is not None, notes=clean.warnings, readings=clean.readings)
    table = Table.from_json(clean.json)
    finding["checked"] = len(table.rows) * len(table.fields)
    add_differences(finding, _against_clean(stored, clean.json, expected))
    return finding, table


def _against_clean(stored: bytes | None, clean: bytes, expected: bool) -> Iterator[str]:
    if stored is None:
        yield from ["its file is missing from out"] if expected else []
    elif stored != clean:
        try:
            differences = list(_cell_by_cell(Table.from_json(stored), Table.from_json(clean)))
        except (ValueError, LookupError, TypeError, AttributeError):
            differences = ["its file is damaged"]
        yield from differences or ["its file is not byte for byte what a clean build writes"]


def _cell_by_cell(stored: Table, clean: Table) -> Iterator[str]:
    if stored.fields != clean.fields:
        yield f"its fields differ in {show(sorted(set(stored.fields) ^ set(clean.fields)) or 'their order')}"
    yield from (f"row {key} is in out, but not in the source" for key in stored.rows if key not in clean.rows)
    for key, row in clean.rows.items():
        if key not in stored.rows:
            yield f"row {key} is missing from out"
            continue
        for field, cell in row.items():
            if orjson.dumps(found := stored.rows[key].get(field)) != orjson.dumps(cell):
                yield f"row {key}, {field}: out has {show(found)}, the source has {show(cell)}"


def _replay(finding: Finding, name: str, entry: PackedFile, pool: Origin | None, table: Table) -> None:
    try:
        replay = module_reader(pool).replay(entry.read(), name, entry.source, table)
    except FormatError as error:
        finding["notes"].append(f"not compared with its accessor, which failed: {error.problem}")
        finding["kind"] = NO_ACCESSOR
        return
    finding["readings"]["Whether accessors call table.bseek"] = "yes" if replay.guessed else "no"
    differences = list(_against_accessor(table, replay.cells, replay.lost))
    if differences and replay.guessed:
        finding["notes"].append(f"its accessor calls table.bseek, which we can only guess: {differences[0]}")
        finding["kind"] = NO_ACCESSOR
    else:
        add_differences(finding, differences)


def _against_accessor(table: Table, returned: list[Any], lost: Container[int]) -> Iterator[str]:
    width = len(table.fields)
    for number, (key, row) in enumerate(table.rows.items()):
        if number in lost:
            yield f"row {key}: the game's accessor does not find it"
            continue
        answers = returned[number * width : (number + 1) * width]
        for (field, cell), answer in zip(row.items(), answers, strict=True):
            if cell is not answer and not _same(cell, answer):
                yield f"row {key}, {field}: we read {show(cell)}, the game's accessor returns {show(answer)}"


def _same(ours: Any, theirs: Any) -> bool:
    """`theirs` is a Lua value: each of its tables is an object, from which nil is simply absent."""
    if not isinstance(theirs, dict):
        return type(ours) is type(theirs) and bool(ours == theirs)
    if isinstance(ours, list):
        ours = {str(position): item for position, item in enumerate(ours, 1)}
    if not isinstance(ours, dict):
        return False
    return all(map(_same, ours.values(), map(theirs.get, ours))) and theirs.keys() <= ours.keys()
