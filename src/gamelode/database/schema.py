"""Describing a SQL table, and deriving its columns from a record's type."""

import sqlite3
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from gamelode.database.connection import quoted
from gamelode.kinds.kind import Json, words

_TYPES: list[tuple[set[str], str]] = [
    ({"boolean"}, "BOOLEAN"),
    ({"integer"}, "INTEGER"),
    ({"integer", "number"}, "NUMERIC"),
    ({"string", "array", "object"}, "TEXT"),
]
"""A column takes the first SQL type that covers its JSON types. With none, SQLite converts nothing."""


@dataclass(frozen=True)
class Column:
    type: str
    note: str = ""
    """Shown by `.schema`."""
    references: str = ""
    """Its foreign key, such as `feed_hero (slug)`."""
    required: bool = False


def create_table(
    database: sqlite3.Connection,
    table: str,
    columns: Mapping[str, Column],
    *,
    primary_key: Sequence[str] = (),
    indexes: Sequence[Sequence[str]] = (),
) -> None:
    parts = [(_declaration(name, column), column.note) for name, column in columns.items()]
    if primary_key:
        parts.append((f"PRIMARY KEY ({_listed(primary_key)})", ""))
    lines = (
        f"  {sql}{',' if number < len(parts) else ''}{f'  -- {note}' if note else ''}\n"
        for number, (sql, note) in enumerate(parts, 1)
    )
    database.execute(f"CREATE TABLE {quoted(table)} (\n{''.join(lines)})")
    for names in indexes:
        index = quoted(f"{table}_by_{'_'.join(names)}")
        database.execute(f"CREATE INDEX IF NOT EXISTS {index} ON {quoted(table)} ({_listed(names)})")


def field_columns(record_type: Any) -> dict[str, Column]:
    """A column for each field of a dataclass or pydantic model, under the field's name in JSON."""
    from pydantic import TypeAdapter

    schema = TypeAdapter(record_type).json_schema()
    definitions, columns = schema.get("$defs", {}), {}
    for name, field in _resolved(schema, definitions)["properties"].items():
        types = set(_json_types(field, definitions)) - {"null"}
        sql_type = next((sql for covered, sql in _TYPES if types and types <= covered), "")
        note = ["JSON."] if types & {"array", "object"} else []
        columns[name] = Column(sql_type, " ".join(note + field.get("description", "").split()))
    return columns


def snake_case(name: str) -> str:
    return words(name).replace(" ", "_")


def _resolved(schema: Json, definitions: Json) -> Any:
    return definitions[schema["$ref"].rpartition("/")[2]] if "$ref" in schema else schema


def _json_types(schema: Json, definitions: Json) -> Iterator[str]:
    schema = _resolved(schema, definitions)
    if "anyOf" in schema:
        for choice in schema["anyOf"]:
            yield from _json_types(choice, definitions)
    else:
        yield schema.get("type", "any")


def _declaration(name: str, column: Column) -> str:
    required = "NOT NULL" if column.required else ""
    references = f"REFERENCES {column.references}" if column.references else ""
    return " ".join(filter(None, (quoted(name), column.type, required, references)))


def _listed(names: Sequence[str]) -> str:
    return ", ".join(map(quoted, names))
