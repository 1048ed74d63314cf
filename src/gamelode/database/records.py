"""A kind's tables, generated from its description: one for its facts, and one for its texts by language."""

import pkgutil
import sqlite3
from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any

from gamelode.database.connection import insert
from gamelode.database.schema import Column, create_table, field_columns, snake_case
from gamelode.kinds.kind import Json, Kind

LANGUAGE = Column("TEXT", references="feed_language (code)", required=True)


def record_type(kind: Kind) -> Any:
    """The class of the kind's records, or None if it names none."""
    if isinstance(kind.record, str):
        return pkgutil.resolve_name(kind.record) if kind.record else None
    return kind.record


def kind_columns(kind: Kind, record: Any, records: Iterable[Json]) -> dict[str, Column]:
    """The column of each field, by the field's name.

    The columns come from the `record` class. A field that only the `records` have, as when the kind has no
    class, gets a column without a type.
    """
    declared = field_columns(record) if record else {}
    keys = {name: Column("TEXT" if kind.keyed else "") for name in kind.key if name not in declared}
    known = keys | declared
    return known | {name: Column("") for each in records for name in each if name not in known}


def add_records(
    database: sqlite3.Connection,
    kind: Kind,
    columns: Mapping[str, Column],
    records: Iterable[Json],
    *,
    unique: bool,
) -> None:
    """Create and fill the table of the fields that are the same in every language.

    If the kind's key is `unique`, it is the primary key. Otherwise it is indexed, and records may share it.
    """
    names = _column_names(kind, columns, text=False)
    key = [names[field] for field in kind.key]
    links = [[name] for field, name in names.items() if kind.about(field).link]
    create_table(
        database,
        kind.table,
        {name: columns[field] for field, name in names.items()},
        primary_key=key if unique else (),
        indexes=links if unique else [key, *links],
    )
    insert(database, kind.table, (_cells(names, record) for record in records))


def add_texts(
    database: sqlite3.Connection,
    kind: Kind,
    columns: Mapping[str, Column],
    translations: Mapping[str, Mapping[str, Json]],
    *,
    unique: bool,
) -> None:
    """Create and fill the table of the fields that differ by language, if the kind has any."""
    if not (names := _column_names(kind, columns, text=True)):
        return
    table, owner = kind.text_table or f"{kind.table}_text", kind.table.partition("_")[2]
    key_field = kind.key[0] if len(kind.key) == 1 else None
    keys = {owner: Column(columns[key_field].type if key_field else "TEXT"), "language": Column("TEXT")}
    if unique and key_field:
        parent = f"{kind.table} ({_column_name(kind, key_field)})"
        keys = {owner: replace(keys[owner], references=parent, required=True), "language": LANGUAGE}
    create_table(
        database,
        table,
        keys | {name: columns[field] for field, name in names.items()},
        primary_key=list(keys) if unique else (),
        indexes=[list(keys)],
    )
    rows = (
        {owner: record[key_field] if key_field else key, "language": language} | _cells(names, record)
        for language, records in translations.items()
        for key, record in records.items()
    )
    insert(database, table, rows)


def _column_names(kind: Kind, fields: Iterable[str], *, text: bool) -> dict[str, str]:
    """The column name of each field that belongs in the table of texts, or else in the table of facts."""
    return {
        field: _column_name(kind, field)
        for field in fields
        if kind.about(field).column is not None and kind.about(field).text == text
    }


def _column_name(kind: Kind, field: str) -> str:
    return kind.about(field).column or snake_case(field)


def _cells(names: Mapping[str, str], record: Json) -> Json:
    return {name: record.get(field) for field, name in names.items()}
