"""`raw/tables`: which tables a source has, and the actions that write them."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import TYPE_CHECKING, Any, Self

from gamelode.afkj.formats.dump import read_dump_pool, read_dump_table
from gamelode.afkj.formats.pool import Pool
from gamelode.afkj.formats.shapes import UnknownShapeError
from gamelode.afkj.formats.table import Extracted, Table
from gamelode.afkj.partitions import missing_partitions
from gamelode.afkj.sources.package import Package, PackedFile
from gamelode.engine.job import Job
from gamelode.errors import FormatError
from gamelode.reading.files import File, Tree
from gamelode.reading.fingerprint import ABSENT
from gamelode.reading.portable import portable

if TYPE_CHECKING:
    from gamelode.afkj.formats.modules.reader import ModuleReader

FOLDER = "raw/tables"
POOL = "array pool"
HERO_SCRIPTS = "HeroScripts"

TIMEOUT_SECONDS = 15
"""The largest real table takes under a second. This ends the loops that no limit inside Lua can."""

Origin = PackedFile | File
"""A Lua module in the package, or a JSON file in the dump."""


@dataclass(frozen=True)
class Catalogue:
    """A source's tables, by names such as "Unit" and "Skill/Skill_0"."""

    tables: dict[str, Origin]
    pool: Origin | None

    @cached_property
    def partitions(self) -> list[str]:
        return [name for name in self.tables if "/" in name]

    def pool_digest(self, name: str = POOL) -> str:
        return self.pool.digest if self.pool else ABSENT

    @classmethod
    def of_package(cls, package: Package) -> Self:
        # Config/LanguageDb*.luae is text that the game no longer reads.
        entries = package.entries("Config", ".luae")
        return cls._of(entry for entry in entries if not entry.name.lower().startswith("config/languagedb"))

    @classmethod
    def of_dump(cls, files: Tree) -> Self:
        return cls._of(files.under("Tables", ".json"))

    @classmethod
    def _of(cls, origins: Iterable[Origin]) -> Self:
        tables = {origin.name.partition("/")[2].rpartition(".")[0]: origin for origin in origins}
        pool = next((name for name in tables if name.lower() == "array"), "Array")
        return cls(tables, tables.pop(pool, None))


def table_target(name: str) -> str:
    return f"{FOLDER}/{portable(f'{name}.json')}"


def extract(name: str, origin: Origin, pool: Origin | None) -> Extracted:
    if isinstance(origin, PackedFile):
        return module_reader(pool).extract(origin.read(), name, origin.source)
    pooled = False

    def lists() -> Pool:
        nonlocal pooled
        pooled = True
        if isinstance(found := _dump_pool(pool), FormatError):
            raise FormatError(origin.name, f"it refers to the array pool. {found.problem}", hint=found.hint)
        return found

    kind, table = read_dump_table(origin.read(), origin.name, lists)
    return Extracted(table.to_json(), kind, pooled)


def write_table(name: str, table: Origin, pool: Origin | None, job: Job) -> None:
    if extracted := _extract_for(job, name, table, pool):
        _write(job, name, extracted)


def write_index(name: str, table: Origin, pool: Origin | None, partitions: Sequence[str], job: Job) -> None:
    """As `write_table`, and says so if it names any but the source's `partitions`."""
    if extracted := _extract_for(job, name, table, pool):
        _write(job, name, extracted)
        for warning in missing_partitions(name, Table.from_json(extracted.json), partitions):
            job.warn(f"{warning}.")


def write_hero_scripts(unit_table: Origin, pool: Origin | None, battle_scripts: Package, job: Job) -> None:
    if extracted := _extract_for(job, "Unit", unit_table, pool):
        _write(job, HERO_SCRIPTS, hero_scripts(Table.from_json(extracted.json), battle_scripts))


def hero_scripts(units: Table, package: Package) -> Extracted:
    """The integer settings in the battle script that each unit names."""
    from gamelode.afkj.scripts import script_entries, script_rows

    scripted = [row for row in units.rows.values() if row.get("Script") and isinstance(row["Script"], str)]
    matched, unmatched = script_entries(package, (row["Script"] for row in scripted))
    lacking = ", ".join(sorted({row["Script"] for row in scripted if _is_hero(row)}.intersection(unmatched)))
    warnings = (f"no entry under Src/ is named after these heroes' scripts: {lacking}",) if lacking else ()
    folders = Counter(entry.name.rpartition("/")[0] for entries in matched.values() for entry in entries)
    readings = {"Where most battle scripts are": folders.most_common(1)[0][0]} if folders else {}

    fields = ("Script", "Name", "Value")
    rows = (dict(zip(fields, cells, strict=True)) for cells in script_rows(matched))
    table = Table.keyed(fields, (), fields[:2], rows, HERO_SCRIPTS)
    return Extracted(table.to_json(), "read from bytecode", warnings=warnings, readings=readings)


@lru_cache(maxsize=1)
def module_reader(pool: Origin | None) -> "ModuleReader":
    """This process's Lua VM, with the pool loaded."""
    from gamelode.afkj.formats.modules.reader import ModuleReader

    try:
        return ModuleReader(pool.read() if pool else None)
    except FormatError as error:
        return ModuleReader(error)


@lru_cache(maxsize=1)
def _dump_pool(pool: Origin | None) -> Pool | FormatError:
    if pool is None:
        return FormatError("Tables/Array.json", "it is missing.", hint="Fetch the whole checkout.")
    try:
        return read_dump_pool(pool.read(), pool.name)
    except FormatError as error:
        return error


def _extract_for(job: Job, name: str, origin: Origin, pool: Origin | None) -> Extracted | None:
    try:
        table = extract(name, origin, pool)
    except UnknownShapeError as error:
        job.warn(str(error))
        return None
    if table.pooled:
        job.saw(POOL, pool.digest if pool else ABSENT)
    return table


def _write(job: Job, name: str, table: Extracted) -> None:
    job.write(table_target(name), table.json)
    for warning in table.warnings:
        job.warn(f"{warning}.")


def _is_hero(unit: dict[str, Any]) -> bool:
    return bool(unit.get("UnitType", 1) == 1 and unit.get("Enable", True))
