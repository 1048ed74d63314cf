"""A game table as `raw/tables/<Name>.json` holds it, whichever source it came from."""

import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any, Self

import orjson

from gamelode.errors import FormatError

RawRow = dict[str, Any]
"""A cell for every field: null, a boolean, a number, text, or a list or map of these."""

KEY_DEFAULT = "null"
"""The default that marks a key column. It is this text, and not JSON's null."""

MAX_DEPTH = 64
"""How deep lists and maps may nest in a cell."""

MAX_HOLES = 1024
"""How many nulls an inline list may hold. Anything sparser is written as a map."""

_PART_BYTES = 1 << 20
_NEXT_ROW = re.compile(rb'\},"[^"]{1,200}":\{')


@dataclass(frozen=True)
class Table:
    fields: tuple[str, ...]
    array_fields: tuple[str, ...]
    rows: dict[str, RawRow]
    """By `row_key`, in the game's order."""
    key_fields: tuple[str, ...] = ()
    """The columns that make a grouped table's keys. A table with one key column does not name it."""

    @classmethod
    def keyed(
        cls,
        fields: Iterable[str],
        array_fields: Iterable[str],
        keys: Sequence[str],
        rows: Iterable[RawRow],
        source: str,
    ) -> Self:
        """File whole rows under their cells in the `keys` columns."""
        by_key: dict[str, RawRow] = {}
        for row in rows:
            key = row_key([row[name] for name in keys])
            if by_key.setdefault(key, row) is not row:
                raise FormatError(source, f"two rows have the key {key}.")
        return cls(tuple(fields), tuple(array_fields), by_key, tuple(keys) if len(keys) > 1 else ())

    @classmethod
    def from_json(cls, data: bytes) -> Self:
        """Load what `to_json` wrote. It goes in parts, since the parser needs thrice its input's memory."""
        try:
            stored, *rest = map(orjson.loads, _parts(data))
        except orjson.JSONDecodeError:  # a cut fell inside a cell
            stored, rest = orjson.loads(data), []
        for part in rest:
            stored["rows"] |= part["rows"]
        key_fields = tuple(stored.get("keyFields", ()))
        return cls(tuple(stored["fields"]), tuple(stored["arrayFields"]), stored["rows"], key_fields)

    def to_json(self) -> bytes:
        grouped = {"keyFields": self.key_fields, "rowKeyFormat": "json-array"} if self.key_fields else {}
        stored = {"fields": self.fields, "arrayFields": self.array_fields, **grouped, "rows": self.rows}
        return orjson.dumps(stored, option=orjson.OPT_APPEND_NEWLINE)


@dataclass(frozen=True)
class Extracted:
    """A table as JSON, and what reading it showed."""

    json: bytes
    kind: str
    """The shape of its module, such as "flat" or "partition index"."""
    pooled: bool = False
    """Whether the result depends on the array pool."""
    warnings: tuple[str, ...] = ()
    readings: dict[str, str] = field(default_factory=dict)
    """The answers that it gives to open questions about the format."""


def _parts(data: bytes) -> Iterator[bytes]:
    """A table's JSON, cut where a row seems to end. Each part after the first holds only rows."""
    start, opening = 0, b""
    while cut := _NEXT_ROW.search(data, start + _PART_BYTES):
        yield opening + data[start : cut.start()] + b"}}}"
        start, opening = cut.start() + 2, b'{"rows":{'
    yield opening + data[start:]


def row_key(cells: Sequence[object]) -> str:
    """The key of the row with these key cells: "7" for one column, "[7,2]" for more."""
    if len(cells) > 1:
        return orjson.dumps(cells).decode()
    return cells[0] if isinstance(cells[0], str) else orjson.dumps(cells[0]).decode()


def row_keys(columns: Sequence[Sequence[object]]) -> list[str]:
    """`row_key` for many rows at once, given their key columns."""
    rows = zip(*columns, strict=True)
    if any(set(map(type, column)) != {int} for column in columns):
        return list(map(row_key, rows))
    if len(columns) == 1:
        return orjson.dumps(columns[0]).decode()[1:-1].split(",")
    return orjson.dumps(list(rows)).decode()[1:-1].replace("],", "] ").split()


def list_size(positions: Collection[int], array: bool) -> int | None:
    """The length of the list that a Lua table with these integer keys stands for, or None if it is a map.

    A list is sized by its largest key. Outside an array column it must also be dense, because the game
    keys maps there by small ids.
    """
    size = max(positions, default=0)
    holes = MAX_HOLES if array else min(len(positions) + 1, MAX_HOLES)
    return size if min(positions, default=1) >= 1 and size - len(positions) <= holes else None
