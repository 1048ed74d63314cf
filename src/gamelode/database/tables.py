"""AFK Journey's raw tables, with real columns. The partitions of a family share one table."""

import re
import sqlite3
from collections import defaultdict
from collections.abc import Iterator, Sequence
from operator import itemgetter
from types import NoneType
from typing import Any

from gamelode.afkj.formats.table import row_key
from gamelode.afkj.formats.text import text_key
from gamelode.built.outputs import read_json
from gamelode.database.connection import as_cell, create_tables, insert, marks, new_database, quoted
from gamelode.engine.job import Job

MAX_COLUMNS = 1_998
"""SQLite's own limit, less our two. The widest real table has 129."""

_OURS = re.compile(r"(?i)(?:sqlite|feed|ro|raw|text)_|text\Z|translation\Z")
_SQL_TYPES: list[tuple[set[type], str]] = [
    (set(), ""),
    ({int}, "INTEGER"),
    ({bool}, "BOOLEAN"),
    ({float}, "REAL"),
    ({int, float}, "NUMERIC"),
    ({str, list, dict}, "TEXT"),
]
"""A column takes the first that covers its cells. Other mixtures have no type, so nothing is converted."""


class _Names:
    """Gives out names that SQL can tell apart, though it ignores letter case."""

    def __init__(self, *taken: str) -> None:
        self._taken = set(taken)

    def __call__(self, wanted: str) -> str:
        stem = name = wanted.replace("\0", "_") or "_"
        number = 1
        while name.lower() in self._taken:
            number += 1
            name = f"{stem}_{number}"
        self._taken.add(name.lower())
        return name


def write_tables(names: Sequence[str], target: str, job: Job) -> None:
    families = defaultdict(list)
    for name in names:
        families[family_of(name)].append(name)
    with new_database(job, target) as database:
        create_tables(database, "tables")
        sql_names = _Names()
        for family, members in families.items():
            table = sql_names(f"game_{family}" if _OURS.match(family) else family)
            _add_family(database, table, members, job)


def family_of(name: str) -> str:
    """`Skill/Skill_12` is of `Skill`, and `Skill/Skill_12_Index` of `Skill_Index`."""
    folder, _, stem = name.rpartition("/")
    return re.sub(r"_\d+(?=_|\Z)", "", stem, count=1) if folder else name


def _add_family(database: sqlite3.Connection, table: str, members: list[str], job: Job) -> None:
    """The members are read twice, once for their columns, so that only one is ever in memory."""
    kinds, keys = _survey(_read(members, job))
    if len(kinds) > MAX_COLUMNS:
        job.warn(f"{table} is left out: it has {len(kinds):,} columns, and the limit is {MAX_COLUMNS:,}.")
        return
    rename = _Names("_key", "_source")
    columns = {field: quoted(rename(field)) for field in kinds}
    declared = [f"{columns[field]} {_sql_type(kinds[field])}".strip() for field in kinds] + ["_key TEXT"]
    if partitioned := any("/" in name for name in members):
        declared.append("_source TEXT REFERENCES raw_table (name)")
    database.execute(f"CREATE TABLE {quoted(table)} ({', '.join(declared)})")

    for name, stored in _read(members, job):
        cells, count = dict(_columns(stored)), len(stored["rows"])
        values = {columns[field]: _storable(column) for field, column in cells.items()}
        values |= {"_key": list(stored["rows"])} | ({"_source": [name] * count} if partitioned else {})
        statement = f"INSERT INTO {quoted(table)} ({', '.join(values)}) VALUES ({marks(len(values))})"
        database.executemany(statement, zip(*values.values(), strict=True))
        insert(database, "raw_table", [{"name": name, "sql_name": table, "row_count": count}])
        texts = sorted({text for column in cells.values() for text in _texts(column)})
        insert(database, "text_cell", ({"cell": text, "key": text_key(text)} for text in texts))
    if indexed := ", ".join(columns[key] for key in keys):
        database.execute(f"CREATE INDEX {quoted(f'raw_key_{table}')} ON {quoted(table)} ({indexed})")


def _sql_type(kinds: set[type]) -> str:
    return next((name for covered, name in _SQL_TYPES if kinds - {NoneType} <= covered), "")


def _read(names: list[str], job: Job) -> Iterator[tuple[str, Any]]:
    return ((name, read_json(job, f"raw/tables/{name}.json", "fields", "rows")) for name in names)


def _survey(tables: Iterator[tuple[str, Any]]) -> tuple[dict[str, set[type]], list[str]]:
    """The types in each column, and the key columns."""
    kinds: dict[str, set[type]] = defaultdict(set)
    keys: list[str] = []
    for _, stored in tables:
        for field, column in _columns(stored):
            kinds[field].update(map(type, column))
            if _has_huge(column):
                kinds[field].add(str)
        keys = keys or stored.get("keyFields") or _key_field(stored["rows"])
    return kinds, keys


def _columns(stored: Any) -> Iterator[tuple[str, list[Any]]]:
    return ((field, list(map(itemgetter(field), stored["rows"].values()))) for field in stored["fields"])


def _key_field(rows: dict[str, dict[str, Any]]) -> list[str]:
    """A table with one key column does not name it, but its last row gives it away."""
    key, row = next(reversed(rows.items()), ("", {}))
    return [field for field, cell in row.items() if row_key([cell]) == key][:1]


def _has_huge(column: list[Any]) -> bool:
    """JSON as we write it has integers up to 2**64, and SQLite's stop at half that."""
    return any(type(cell) is int and cell >= 2**63 for cell in column)


def _storable(column: list[Any]) -> list[Any]:
    plain = {list, dict}.isdisjoint(map(type, column)) and not _has_huge(column)
    return column if plain else list(map(as_cell, column))


def _texts(cells: list[Any]) -> Iterator[str]:
    for cell in cells:
        if cell and type(cell) is str:
            yield cell
        elif cell and type(cell) is list:
            yield from _texts(cell)
