"""The JSON files of an AFKJourneyData checkout: tables in three formats, the array pool, and text."""

import codecs
from collections.abc import Callable
from typing import Any

import orjson

from gamelode.afkj.formats.pool import Pool, pool_size
from gamelode.afkj.formats.shapes import (
    Nested,
    UnknownShapeError,
    cell_value,
    explicit_table,
    first_seen,
    read_shape,
    rows_within,
)
from gamelode.afkj.formats.table import KEY_DEFAULT, RawRow, Table, row_key
from gamelode.afkj.formats.text import is_key
from gamelode.errors import FormatError

_HINT = "The checkout may be incomplete or edited. Restore the file, then run again."


def read_dump_pool(data: bytes, source: str) -> Pool:
    pair = _part(_load(data, source), "data", dict, source)
    values, numbered = _part(pair, "1", dict, source), _part(pair, "2", dict, source)
    starts = _as_list(numbered, len(numbered))
    items = _as_list(values, pool_size(starts, len(values), source))
    return Pool([cell_value(item, source, depth=1) if type(item) is dict else item for item in items], starts)


def read_dump_table(data: bytes, source: str, pool: Callable[[], Pool]) -> tuple[str, Table]:
    """The kind of module that this file was made from, and its table. Only a reference calls `pool`."""
    stored = _load(data, source)
    meta = _part(stored, "_meta", dict, source)
    match meta.get("format", "flat_rows"):  # the earliest dumps did not name this one
        case "flat_rows":
            return "flat", _flat(_part(stored, "default", dict, source), _rows(stored, source), source, pool)
        case "explicit_rows":
            return "explicit rows", _explicit(_rows(stored, source), source)
        case "mapping_table":
            name = _part(meta, "source_table", str, source)
            return read_shape({name: _part(stored, "data", dict, source)}, source)
        case other:
            raise UnknownShapeError(source, f"its format is {other!r}, which is not known.")


def read_dump_text(data: bytes, source: str) -> dict[str, str]:
    """A language's `strings.json`: text by decimal key."""
    texts = _load(data, source)
    for key, text in texts.items():
        if not is_key(key) or not isinstance(text, str):
            problem = f"expected a decimal key and its text, found {key!r:.40}: {text!r:.40}."
            raise FormatError(source, problem, hint=_HINT)
    return texts


def _flat(defaults: RawRow, rows: list[RawRow], source: str, pool: Callable[[], Pool]) -> Table:
    # `_meta.array_fields` is incomplete and `row_keys` is often empty, so both come from the defaults.
    keys = [field for field, default in defaults.items() if default == KEY_DEFAULT]
    arrays = dict.fromkeys(field for field, default in defaults.items() if isinstance(default, dict))
    if not keys:
        raise FormatError(source, f'no column has the default "{KEY_DEFAULT}" that marks a key.', hint=_HINT)

    def filled(row: RawRow, blank: RawRow) -> RawRow:
        whole = blank | row
        for field, value in row.items():
            if type(value) is dict:
                if "$arrayRef" in value:
                    whole[field] = pool().resolve(value["$arrayRef"], source)
                else:
                    whole[field] = cell_value(value, source, field in arrays)
            elif field in arrays and type(value) is int:  # `Param` has references that the dump left bare
                whole[field] = pool().resolve(value, source)
        return whole

    blank = filled(defaults, dict.fromkeys(first_seen(iter([defaults, *rows]))))
    return Table.keyed(blank, arrays, keys, (filled(row, blank) for row in rows), source)


def _explicit(groups: list[RawRow], source: str) -> Table:
    """The dump drops the outermost key of these rows. It is their first cell."""
    rows = list(rows_within({str(position): group for position, group in enumerate(groups)}))
    fields = first_seen(row for _, row in rows)
    table: Nested = {}
    for group in filter(None, groups):
        _, row = next(rows_within({"": group}))
        if not isinstance(row, dict) or not fields:
            raise UnknownShapeError(source, "its rows are in no known shape.")
        if table.setdefault(key := row_key([row.get(fields[0])]), group) is not group:
            raise FormatError(source, f"two rows have the key {key}.", hint=_HINT)
    return explicit_table(fields, table, source)


def _as_list(numbered: Nested, size: int) -> list[Any]:
    return list(map(numbered.get, map(str, range(1, size + 1))))


def _rows(stored: Nested, source: str) -> list[RawRow]:
    rows: list[RawRow] = _part(stored, "rows", list, source)
    if not all(isinstance(row, dict) for row in rows):
        raise FormatError(source, 'not all of "rows" are objects.', hint=_HINT)
    return rows


def _load(data: bytes, source: str) -> Nested:
    try:
        stored = orjson.loads(data.removeprefix(codecs.BOM_UTF8))
    except orjson.JSONDecodeError as error:
        raise FormatError(source, f"this is not JSON: {error}.", hint=_HINT) from None
    if not isinstance(stored, dict):
        raise FormatError(source, f"expected an object, found {stored!r:.40}.", hint=_HINT)
    return stored


def _part(stored: Nested, name: str, kind: type, source: str) -> Any:
    if not isinstance(part := stored.get(name), kind):
        raise FormatError(source, f'"{name}" is missing or of the wrong type: {part!r:.40}.', hint=_HINT)
    return part
