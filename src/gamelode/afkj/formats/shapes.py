"""The table modules that are plain nested data: explicit rows, indexes, and a header with no rows.

They come here the way the dump writes any Lua table: as a JSON object, with its number keys as text.
"""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import chain
from typing import Any

from gamelode.afkj.formats.table import KEY_DEFAULT, MAX_DEPTH, RawRow, Table, list_size, row_key
from gamelode.errors import FormatError

Nested = dict[str, Any]

_INTEGER = re.compile(r"0|-?[1-9][0-9]{0,17}")


class UnknownShapeError(FormatError):
    """A module that runs, but sets nothing that we know as a table. It is reported and skipped."""

    def __init__(self, source: str, problem: str, offset: int | None = None, hint: str = "") -> None:
        super().__init__(
            source, problem, offset, hint or "It is skipped. `gamelode verify` lists such modules."
        )


def cell_value(value: Any, source: str, array: bool = False, depth: int = 0) -> Any:
    """A value with its lists told from its maps. `array` says that it stands in an array column."""
    if not isinstance(value, dict):
        return value
    if depth == MAX_DEPTH:
        raise FormatError(source, f"a cell is nested more than {MAX_DEPTH} deep.")
    if (positions := _positions(tuple(value), array)) is None:
        return {key: cell_value(value[key], source, depth=depth + 1) for key in sorted(value)}
    items = map(value.get, positions)
    return [cell_value(item, source, depth=depth + 1) if type(item) is dict else item for item in items]


@lru_cache(maxsize=64)
def _positions(keys: tuple[str, ...], array: bool) -> list[str] | None:
    """The key of each item, holes included, if an object with these keys stands for a list."""
    size = list_size(list(map(int, keys)), array) if all(map(_INTEGER.fullmatch, keys)) else None
    return None if size is None else [str(position) for position in range(1, size + 1)]


def read_shape(config: Nested, source: str) -> tuple[str, Table]:
    """The kind of module that set these values in `config`, and its table."""
    found = dict(_named(config))
    tables = {name: value for name, value in found.items() if _is_table(name, value)}
    for name, header in tables.items():
        if name.endswith("HeaderTable") and _is_header(header):
            fields = sorted(header, key=header.__getitem__)
            rows = name.removesuffix("HeaderTable") + "Table"
            if len(found) == 1 or (len(found) == 2 and tables.get(rows) == {}):
                return "header only", Table(tuple(fields), (), {})
            if rows in tables:
                return "explicit rows", explicit_table(fields, tables[rows], source)
    if len(tables) == 1 and not any(name.endswith("HeaderTable") for name in tables):
        [(name, table)] = tables.items()
        if all(isinstance(inner, dict) for inner in table.values()):
            if any(table.values()) and all(_is_suffix(v) for ids in table.values() for v in ids.values()):
                return "partition index", _partition_index(table, source)
            if name.endswith("IndexTable"):
                return "secondary index", _secondary_index(table, source)
            if fields := first_seen(row for _, row in rows_within(table)):
                return "explicit rows", explicit_table(fields, table, source)
    raise UnknownShapeError(source, f"it sets {', '.join(list(found)[:5]) or 'nothing'}, in no known shape.")


def explicit_table(fields: Sequence[str], table: Nested, source: str) -> Table:
    """`table[key] = {field = value}`, one level deeper for each further key column."""
    filed = [(path, row) for path, row in rows_within(table) if not isinstance(row, dict) or row]
    depth = max((len(path) for path, _ in filed), default=1)
    if not all(isinstance(row, dict) and len(path) == depth and row.keys() & fields for path, row in filed):
        raise UnknownShapeError(source, "it has a header, but rows in no known shape.")
    fields = list(dict.fromkeys([*fields, *sorted(first_seen(row for _, row in filed))]))
    rows = {
        path: {field: cell_value(row.get(field), source) for field in fields}
        for path, row in sorted(filed, key=lambda item: [_order(key) for key in item[0]])
        if KEY_DEFAULT not in path  # the row of defaults, which is filed under its key column's default
    }
    arrays = tuple(field for field in fields if any(isinstance(row[field], list) for row in rows.values()))
    if depth == 1:
        return Table(tuple(fields), arrays, {key: row for (key,), row in rows.items()})
    keys: list[str] = []
    for level in range(depth):
        holding = (f for f in fields if all(row_key([row[f]]) == path[level] for path, row in rows.items()))
        if (field := next((f for f in holding if f not in keys), None)) is None:
            raise UnknownShapeError(source, f"no column holds key {level + 1} of its grouped rows.")
        keys.append(field)
    return Table.keyed(fields, arrays, keys, rows.values(), source)


def rows_within(table: Nested, path: tuple[str, ...] = ()) -> Iterator[tuple[tuple[str, ...], Any]]:
    """Each row with the keys that lead to it. A row holds its own key, so it is never tables alone."""
    for key, value in table.items():
        if isinstance(value, dict) and len(path) < MAX_DEPTH and set(map(type, value.values())) == {dict}:
            yield from rows_within(value, (*path, key))
        else:
            yield (*path, key), value


def first_seen(rows: Iterator[Any]) -> list[str]:
    """The fields of rows that come with no header."""
    return list(dict.fromkeys(chain.from_iterable(row for row in rows if isinstance(row, dict))))


def _partition_index(table: Nested, source: str) -> Table:
    """`table[family][id]` is the suffix of the partition that holds `id`."""
    keys = ["Family", "ID"] if len(table) > 1 else ["ID"]
    fields = [*keys, "Partition"]
    rows = (
        dict(zip(fields, (family, id, suffix)[-len(fields) :], strict=True))
        for family in sorted(table)
        for _, id, suffix in sorted((*_order(key), suffix) for key, suffix in table[family].items())
    )
    return Table.keyed(fields, (), keys, rows, source)


def _secondary_index(table: Nested, source: str) -> Table:
    """`table[field][value]` lists the rows that have that value. The dump keeps it only as text."""
    rows: Iterator[RawRow] = (
        {"Field": field, "Value": value, "Rows": cell_value(table[field][value], source)}
        for field in sorted(table)
        for value in sorted(table[field], key=_order)
    )
    return Table.keyed(("Field", "Value", "Rows"), ("Rows",), ("Field", "Value"), rows, source)


def _named(config: Nested, depth: int = 0) -> Iterator[tuple[str, Any]]:
    """What a module set, looking inside families such as `config.Skill` and `config.BattleField.Split`."""
    for name, value in config.items():
        if isinstance(value, dict) and not name.endswith("Table") and depth < 3:
            yield from _named(value, depth + 1)
        else:
            yield name, value


def _is_table(name: str, value: object) -> bool:
    return name.endswith("Table") and isinstance(value, dict)


def _is_header(table: Nested) -> bool:
    return all(type(column) is int for column in table.values())


def _is_suffix(value: object) -> bool:
    return isinstance(value, str) and value.startswith("_")


def _order(key: str) -> tuple[bool, int | str]:
    """Lua keeps no order among keys, so we put numbers first, by value, then text."""
    return (False, int(key)) if _INTEGER.fullmatch(key) else (True, key)
