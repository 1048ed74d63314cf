"""Reading the client's tables for the joins. Values are passed on as they are, for the kinds to judge."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from gamelode.ragnarok.tables.reader import ClientTables

JoinedRow = dict[str, Any]

_WHOLE_NUMBER = re.compile(r"0|-?[1-9][0-9]{0,14}")
_NO_SUCH_ID = -1
_NO_LOOK = 99999


def by_number(table: Any) -> dict[int, Any]:
    """The entries under whole numbers, in order. A table whose keys happen to be 1..n is a list by now."""
    if isinstance(table, list):
        return dict(enumerate(table, 1))
    if not isinstance(table, dict):
        return {}
    return {int(key): table[key] for key in sorted(filter(_WHOLE_NUMBER.fullmatch, table), key=int)}


def values(table: Any) -> list[Any]:
    if isinstance(table, list):
        return table
    return [table] if isinstance(table, str) else list(by_number(table).values())


def lines(table: Any) -> list[Any]:
    """The client prints a number as it does text."""
    return [str(line) if type(line) is int else line for line in values(table)]


def fields(row: Any) -> JoinedRow:
    return row if isinstance(row, dict) else {str(key): value for key, value in by_number(row).items()}


def constants(tables: ClientTables, name: str) -> dict[int, str]:
    """An id table, turned round. Markers such as `JT_MON_BEGIN` share their id with the name after them."""
    ids = fields(tables.table(name)) | fields(tables.table(f"{name}_CLS"))
    return {value: constant for constant, value in ids.items() if type(value) is int}


def looked_up(tables: ClientTables, table: str, ids: str, function: str) -> dict[int, Any]:
    """A table of sprite names as the game sees it, which is through `function` where the client has that."""
    names = by_number(tables.table(table))

    def ask(id: int) -> Any:
        return next(iter(tables.call(function, id, beside=table) or ()), None)

    unknown = ask(_NO_SUCH_ID)
    for id in {*names, *by_number(tables.table(f"{table}_CLS")), *constants(tables, ids)}:
        if (name := ask(id)) and name != unknown:
            names[id] = name
    return dict(sorted(names.items()))


def text_by_id(tables: ClientTables, name: str, *, files: bool = False) -> dict[int, str]:
    """A text table of one field. Of two records with one id the later counts, as in the game."""
    return {int(id): text for id, text in tables.text(name, files=files)}


def text_lines(text: str) -> list[str]:
    return text.split("\n") if text else []


def navigation(
    tables: ClientTables, table: str, function: str, columns: Sequence[str]
) -> Iterator[JoinedRow]:
    """A navigation table's rows, through the client's function, which is where translations translate."""
    for index, own in by_number(tables.table(table)).items():
        asked = enumerate(tables.call(function, index, beside=table) or (), 1)
        cells = by_number(own) | {place: value for place, value in asked if value is not None}
        row: JoinedRow = {name: cells.get(place) for place, name in enumerate(columns, 1)}
        if isinstance(row["map"], str) and row["map"] not in ("", "NULL"):  # which ends the official tables
            maps = {name: str(row[name]).lower() for name in ("map", "toMap") if row.get(name)}
            yield row | maps | ({"job": None} if row.get("job") == _NO_LOOK else {})
