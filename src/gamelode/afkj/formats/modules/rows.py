"""Builds a flat table's JSON from its cells. Most of the time of `doit tables` goes here."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import orjson

from gamelode.afkj.formats.modules.runtime import ModuleError
from gamelode.afkj.formats.modules.values import Converter, require_writable
from gamelode.afkj.formats.table import Row, Table, row_keys

_CELLS_PER_BATCH = 8192  # few enough to stay in the processor's cache until they are JSON

Resolve = Callable[[Any], Sequence[Any]]


@dataclass(frozen=True)
class Layout:
    columns: dict[str, int]
    """From 0, in order, and perhaps with gaps."""
    defaults: Row
    keys: tuple[str, ...]
    arrays: tuple[str, ...]

    @property
    def stride(self) -> int:
        return max(self.columns.values()) + 1


def rows_json(cells: list[Any], layout: Layout, resolve: Resolve, convert: Converter) -> bytes:
    """What `Table.to_json` would give. Strings and tables stay as Lua's until orjson meets them."""
    grouped = layout.keys if len(layout.keys) > 1 else ()
    empty = Table(tuple(layout.columns), layout.arrays, {}, grouped).to_json()
    require_writable(len(orjson.dumps(layout.defaults)) * len(cells) // layout.stride)
    parts, size = [], 0
    for rows in _batches(cells, layout, resolve, convert):
        try:
            parts.append(memoryview(orjson.dumps(rows, default=convert.cell))[1:-1])
        except orjson.JSONEncodeError as error:
            raise error.__cause__ or error from None
        require_writable(size := size + len(parts[-1]))
    end = empty.rindex(b"{") + 1
    return b"".join((empty[:end], b",".join(parts), empty[end:]))


def _batches(
    cells: list[Any], layout: Layout, resolve: Resolve, convert: Converter
) -> Iterator[dict[str, Row]]:
    stride, seen = layout.stride, set[str]()
    step = stride * max(_CELLS_PER_BATCH // stride, 64)
    for start in range(0, len(cells), step):
        batch = cells[start : start + step]
        rows = [layout.defaults.copy() for _ in range(len(batch) // stride)]
        for field, column in layout.columns.items():
            if field in layout.arrays:
                _fill_lists(rows, field, batch[column::stride], resolve, convert)
                continue
            for row, cell in zip(rows, batch[column::stride], strict=True):
                if cell is not None:
                    row[field] = cell

        keys = row_keys([_key_cells(batch[layout.columns[f] :: stride], f, convert) for f in layout.keys])
        if len(set(keys)) < len(keys) or not seen.isdisjoint(keys):
            twice = next(key for key in keys if key in seen or keys.count(key) > 1)
            raise ModuleError(f"two rows have the key {twice}")
        seen.update(keys)
        yield dict(zip(keys, rows, strict=True))


def _fill_lists(rows: list[Row], field: str, cells: list[Any], resolve: Resolve, convert: Converter) -> None:
    for row, cell in zip(rows, cells, strict=True):
        if type(cell) in (int, float):
            row[field] = items = resolve(cell)
            convert.spend(len(items))
        elif cell is not None:
            row[field] = convert.cell(cell, array=True)


def _key_cells(cells: list[Any], field: str, convert: Converter) -> list[Any]:
    kinds = set(map(type, cells))
    if not kinds <= {int, bytes, float, bool}:
        raise ModuleError(f"a row has no '{field}' to be its key")
    return list(map(convert.cell, cells)) if bytes in kinds else cells
