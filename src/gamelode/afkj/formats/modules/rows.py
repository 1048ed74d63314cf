"""Builds a flat table's JSON from its cells. Most of the time of `gamelode tables` goes here."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from gamelode.afkj.formats.modules.lists import PoolLists
from gamelode.afkj.formats.modules.runtime import ModuleError
from gamelode.afkj.formats.modules.values import Converter, require_writable
from gamelode.afkj.formats.table import RawRow, Table, row_keys

_CELLS_PER_BATCH = 8192  # few enough to stay in the processor's cache until they are JSON


@dataclass(frozen=True)
class Layout:
    columns: dict[str, int]
    """From 0, in order, and perhaps with gaps."""
    stride: int
    defaults: RawRow
    keys: tuple[str, ...]
    arrays: tuple[str, ...]


@dataclass
class RowWriter:
    layout: Layout
    convert: Converter
    source: str
    lists: PoolLists
    pooled: bool = False

    def json(self, cells: list[Any], unconverted: list[int]) -> bytes:
        """What `Table.to_json` would give, from what `Converter.stored` gave."""
        layout = self.layout
        require_writable(len(self.convert.json(layout.defaults)) * len(cells) // layout.stride)
        arrays = {layout.columns[field] for field in layout.arrays}
        for index in unconverted:
            cells[index] = self.convert.cell(cells[index], array=index % layout.stride in arrays)

        grouped = layout.keys if len(layout.keys) > 1 else ()
        empty = Table(tuple(layout.columns), layout.arrays, {}, grouped).to_json()
        end = empty.rindex(b"{") + 1
        parts: list[bytes | memoryview] = []
        size = 0
        for rows in self._batches(cells):
            parts += b",", memoryview(self.convert.json(rows))[1:-1]
            require_writable(size := size + len(parts[-1]))
        return b"".join((empty[:end], *parts[1:], empty[end:]))

    def _batches(self, cells: list[Any]) -> Iterator[dict[str, RawRow]]:
        layout, stride, seen = self.layout, self.layout.stride, set[str]()
        step = stride * max(_CELLS_PER_BATCH // stride, 64)
        for start in range(0, len(cells), step):
            batch = cells[start : start + step]
            rows = [layout.defaults.copy() for _ in range(len(batch) // stride)]
            for field, column in layout.columns.items():
                if field in layout.arrays:
                    self._fill_lists(rows, field, batch[column::stride])
                    continue
                for row, cell in zip(rows, batch[column::stride], strict=True):
                    if cell is not None:
                        row[field] = cell

            keys = row_keys(
                [self._keys(field, batch[layout.columns[field] :: stride]) for field in layout.keys]
            )
            keyed = dict(zip(keys, rows, strict=True))
            if len(keyed) < len(keys) or not seen.isdisjoint(keys):
                twice = next(key for key in keys if key in seen or keys.count(key) > 1)
                raise ModuleError(f"two rows have the key {twice}")
            seen.update(keys)
            yield keyed

    def _fill_lists(self, rows: list[RawRow], field: str, cells: list[Any]) -> None:
        known = self.lists.known.get
        for row, cell in zip(rows, cells, strict=True):
            if cell is None:
                continue
            if type(cell) is int or type(cell) is float:
                self.pooled = True
                row[field] = known(cell) or self.lists.write(cell, self.convert, self.source)
            else:
                row[field] = cell

    def _keys(self, field: str, cells: list[Any]) -> list[Any]:
        kinds = set(map(type, cells))
        if not kinds <= {int, bytes, float, bool}:
            raise ModuleError(f"a row has no '{field}' to be its key")
        return list(map(self.convert.cell, cells)) if bytes in kinds else cells
