"""Fetches a flat table's rows through its own accessor, many rows to each call of replay.lua."""

from dataclasses import dataclass, field
from itertools import chain
from typing import Any

from gamelode.afkj.formats.modules.runtime import Runtime
from gamelode.afkj.formats.modules.values import Converter
from gamelode.afkj.formats.table import RawRow, Table

_CELLS_PER_BATCH = 4096


@dataclass
class Replay:
    """What a module's own accessor returned."""

    cells: list[Any] = field(default_factory=list)
    """Row after row. Each Lua table among them is an object with text keys and no nulls."""
    lost: set[int] = field(default_factory=set)
    """The rows that it did not find, counting from 0."""
    guessed: bool = False
    """It called `table.bseek`, so its answers rest on our guess at that function."""


def replay_rows(runtime: Runtime, flat: Any, table: Table) -> Replay:
    replay, rows, width = Replay(), list(table.rows.values()), len(table.fields)
    step = max(_CELLS_PER_BATCH // width, 1)
    for first in range(0, len(rows), step):
        batch = rows[first : first + step]
        asked = map(runtime.table, (_keys(batch, table.key_fields), _list_sizes(batch)))
        cells, lost, searched = runtime.call("replay.rows", flat, first, len(batch), *asked)
        replay.cells += _plain(Converter(runtime), cells, len(batch) * width)
        replay.lost.update(first + row for row in lost.values())
        replay.guessed |= searched
    return replay


def _keys(rows: list[RawRow], key_fields: tuple[str, ...]) -> list[object]:
    keys = (row[name] for row in rows for name in key_fields)
    return [key.encode() if isinstance(key, str) else key for key in keys]


def _list_sizes(rows: list[RawRow]) -> dict[int, int]:
    cells = enumerate(chain.from_iterable(map(dict.values, rows)), 1)
    return {position: len(cell) for position, cell in cells if cell and type(cell) is list}


def _plain(convert: Converter, cells: Any, size: int) -> list[Any]:
    values, unconverted = convert.stored(cells, size)
    for index in unconverted:
        values[index] = convert.nested(values[index], depth=1)
    return [convert.text(value) if type(value) is bytes else value for value in values]
