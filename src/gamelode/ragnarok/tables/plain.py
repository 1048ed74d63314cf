"""Lua tables as JSON values."""

import math
from typing import Any

from gamelode.errors import GamelodeError
from gamelode.ragnarok.lua.values import FALSE, TRUE, Table, Value
from gamelode.ragnarok.tables.text import Decoder

MAX_DEPTH = 100
MAX_OUTPUT_BYTES = 128 << 20
"""For all the tables of one script. A table counts each time it is met, since it is written each time."""

_ENTRY_BYTES = 48
_TABLE_BYTES = 96
_EXACT = 2.0**53
_ADVICE = "No table of a real client comes near this limit. Check where the file is from."


def is_list(table: Table) -> bool:
    """Whether the keys are 1..n."""
    return 1.0 in table and all(map(table.__contains__, range(2, len(table) + 1)))


def entries(table: Table) -> list[tuple[Value, Value]]:
    """The entries whose keys can be written: numbers in order, then the rest as the script has them."""
    numbered, others = [], []
    for entry in table.items():
        if type(entry[0]) is bytes or entry[0] is TRUE or entry[0] is FALSE:
            others.append(entry)
        elif type(entry[0]) is float:
            numbered.append(entry)
    return sorted(numbered) + others


def is_data(value: Value) -> bool:
    """Anything but a function."""
    return isinstance(value, bytes | float | Table) or value is TRUE or value is FALSE


def number(value: float) -> int | float:
    return int(value) if value.is_integer() and abs(value) <= _EXACT else value


class Converter:
    """Converts the tables of one script. Functions are code, and are left out."""

    def __init__(self, decoder: Decoder) -> None:
        self._decoder = decoder
        self._room = MAX_OUTPUT_BYTES
        self._open: set[Table] = set()
        self.losses: set[str] = set()
        """What the last table held that JSON cannot."""

    def convert(self, table: Table, name: bytes) -> Any:
        self._open, self.losses = set(), set()
        return self._value(table, name)

    def _value(self, value: Value, field: bytes) -> Any:
        if type(value) is bytes:
            self._take(len(value))
            return self._decoder.text(value, field)
        if type(value) is float:
            if math.isfinite(value):
                return number(value)
            self.losses.add("an infinity or NaN is written as null")
        elif value in self._open:
            self.losses.add("a table within itself is written as null")
        elif isinstance(value, Table):
            return self._table(value, field)
        elif is_data(value):
            return value is TRUE
        return None

    def _table(self, table: Table, field: bytes) -> Any:
        self._take(_TABLE_BYTES + len(table) * (_ENTRY_BYTES + 2 * len(self._open)))
        if len(self._open) >= MAX_DEPTH:
            raise GamelodeError(f"is nested more than {MAX_DEPTH} tables deep.", _ADVICE)
        self._open.add(table)
        if is_list(table):
            result: Any = [self._value(table[index], field) for index in range(1, len(table) + 1)]
        else:
            result = self._object(table, field)
        self._open.remove(table)
        return result

    def _object(self, table: Table, field: bytes) -> dict[str, Any]:
        result: dict[str, Any] = {}
        writable = entries(table)
        if len(writable) < len(table):
            self.losses.add("an entry whose key is a table or function is left out")
        for key, value in writable:
            if not is_data(value):
                continue
            if type(key) is bytes:
                name, inner = self._value(key, b""), key
            else:
                name, inner = str(number(key)) if type(key) is float else key.value, field
            while name in result:
                self.losses.add('of two keys that read alike, such as 1 and "1", the second ends in "~"')
                self._take(len(name))
                name += "~"
            result[name] = self._value(value, inner)
        return result

    def _take(self, size: int) -> None:
        self._room -= size
        if self._room < 0:
            raise GamelodeError(f"would take the script's output past {MAX_OUTPUT_BYTES >> 20} MB.", _ADVICE)
