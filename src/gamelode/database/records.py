"""A kind's records as rows. Its table, and any column that the `.sql` files lack, is made on the way."""

import sqlite3
from collections.abc import Iterable, Mapping, Sequence

from gamelode.database.connection import insert, quoted
from gamelode.kinds.kind import Json, Kind, words

_TYPES = {bool: "BOOLEAN", int: "INTEGER", float: "NUMERIC", str: "TEXT", list: "TEXT", dict: "TEXT"}


def add_records(database: sqlite3.Connection, kind: Kind, records: Iterable[Json]) -> None:
    """The fields that are the same in every language."""
    rows = [_cells(kind, record, text=False) for record in records]
    links = [name for name, field in kind.fields.items() if field.link and field.column is not None]
    indexes = [[_column(kind, name) for name in names] for names in (kind.key, *([link] for link in links))]
    _add_rows(database, kind.table, rows, indexes)


def add_texts(database: sqlite3.Connection, kind: Kind, records: Mapping[str, Json], language: str) -> None:
    """The fields that differ by language, under the record's key."""
    owner = kind.table.partition("_")[2]
    rows = [
        {owner: record[kind.key[0]] if len(kind.key) == 1 else key, "language": language} | texts
        for key, record in records.items()
        if (texts := _cells(kind, record, text=True))
    ]
    _add_rows(database, kind.text_table or f"{kind.table}_text", rows, [[owner, "language"]])


def add_rows(database: sqlite3.Connection, table: str, objects: Iterable[Json]) -> None:
    """Objects from within records, with a column for each field."""
    _add_rows(database, table, [{_snake(name): each[name] for name in each} for each in objects], ())


def _cells(kind: Kind, record: Json, *, text: bool) -> Json:
    return {
        _column(kind, name): value
        for name, value in record.items()
        if (field := kind.about(name)).column is not None and field.text == text
    }


def _column(kind: Kind, name: str) -> str:
    return kind.about(name).column or _snake(name)


def _snake(name: str) -> str:
    return words(name).replace(" ", "_")


def _add_rows(
    database: sqlite3.Connection, table: str, rows: list[Json], indexes: Sequence[Sequence[str]]
) -> None:
    types: dict[str, str] = {}
    for row in rows:
        types |= {name: _TYPES.get(type(value), "") for name, value in row.items() if not types.get(name)}
    present = [name for (name,) in database.execute("SELECT name FROM pragma_table_info(?)", [table])]
    missing = [f"{quoted(name)} {sql_type}" for name, sql_type in types.items() if name not in present]
    if present:
        for column in missing:
            database.execute(f"ALTER TABLE {quoted(table)} ADD COLUMN {column}")
    elif missing:
        database.execute(f"CREATE TABLE {quoted(table)} ({', '.join(missing)})")
        for columns in indexes:
            name = quoted(f"{table}_by_{'_'.join(columns)}")
            database.execute(
                f"CREATE INDEX IF NOT EXISTS {name} ON {quoted(table)} ({', '.join(map(quoted, columns))})"
            )
    blank = dict.fromkeys(types)
    insert(database, table, (blank | row for row in rows))
