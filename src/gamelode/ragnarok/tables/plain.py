"""Lua tables as JSON values."""

import math
from collections.abc import Collection, Iterable
from typing import Any

from gamelode.errors import GamelodeError
from gamelode.ragnarok.formats.lub import Boolean
from gamelode.ragnarok.lua.values import INDICES, TRUE, LuaTable, Value
from gamelode.ragnarok.tables.text import Decoder, Memo

MAX_DEPTH = 100
MAX_OUTPUT_BYTES = 128 << 20
"""For all the tables of one script. A table counts each time it is met, since it is written each time."""

_ENTRY_BYTES = 48
_TABLE_BYTES = 96
_PRINTABLE, _HIGH = bytes(range(32, 128)), bytes(range(128, 256))
_DATA = (float, LuaTable, bytes, Boolean)
_EXACT = 2.0**53
_ADVICE = "No table of a real client comes near this limit. Check where the file is from."


def is_list(table: LuaTable) -> bool:
    """Whether the keys are 1..n."""
    return 1.0 in table and all(map(table.__contains__, range(2, len(table) + 1)))


def entries(table: LuaTable) -> Collection[tuple[Value, Value]]:
    """The entries whose keys can be written: numbers in order, then the rest as the script has them."""
    if set(map(type, table)) == {bytes}:
        return table.items()
    numbered = sorted(entry for entry in table.items() if type(entry[0]) is float)
    return numbered + [entry for entry in table.items() if type(entry[0]) in (bytes, Boolean)]


def is_data(value: Value) -> bool:
    """Anything but a function."""
    return isinstance(value, _DATA)


def number(value: float) -> int | float:
    return int(value) if value.is_integer() and abs(value) <= _EXACT else value


def _json_size(raw: bytes) -> int:
    """The most that a string can take: 3 bytes for each outside ASCII, and 6 for a control character."""
    if not (unusual := raw.translate(None, _PRINTABLE)):
        return len(raw)
    return len(raw) + 2 * len(unusual) + 3 * len(unusual.translate(None, _HIGH))


class Converter:
    """Converts the tables of one script. Functions are code, and are left out."""

    def __init__(self, decoder: Decoder) -> None:
        self._decoder = decoder
        self._room = MAX_OUTPUT_BYTES
        self._sizes, self._fields = Memo(_json_size), Memo(self._field)
        self._open: set[LuaTable] = set()
        self.losses: set[str] = set()
        """What the last table held that JSON cannot."""

    def convert(self, value: Value, name: bytes) -> Any:
        """`name` is that of the global that holds the value, or of the function that gave it."""
        if isinstance(value, LuaTable):
            self._open, self.losses = set(), set()
        texts = self._decoder.under[name]
        return texts[value] if type(value) is bytes else self._value(value, texts)

    def _value(self, value: Value, texts: Memo[str]) -> Any:
        """Anything but a string. Those and whole numbers are most of the work, so the loops do their own."""
        if isinstance(value, LuaTable):
            if value in self._open:
                self.losses.add("a table within itself is written as null")
                return None
            if (depth := len(self._open)) >= MAX_DEPTH:
                raise GamelodeError(f"is nested more than {MAX_DEPTH} tables deep.", _ADVICE)
            self._open.add(value)
            result: object
            if 1.0 not in value:
                result = self._object(value, texts)
            elif [*value] == INDICES[: len(value)]:
                result = self._list(value.values(), texts)
            elif is_list(value):
                result = self._list(map(value.__getitem__, range(1, len(value) + 1)), texts)
            else:
                result = self._object(value, texts)
            self._open.remove(value)
            self._take(_TABLE_BYTES + len(value) * (_ENTRY_BYTES + 2 * depth))
            return result
        if type(value) is float:
            if math.isfinite(value):
                return number(value)
            self.losses.add("an infinity or NaN is written as null")
        elif type(value) is Boolean:
            return value is TRUE
        return None

    def _list(self, values: Iterable[Value], texts: Memo[str]) -> list[Any]:
        result: list[Any] = []
        for value in values:
            if type(value) is bytes:
                self._room -= self._sizes[value]
                result.append(texts[value])
            elif type(value) is float and value.is_integer() and -_EXACT <= value <= _EXACT:
                result.append(int(value))
            else:
                result.append(self._value(value, texts))
        return result

    def _object(self, table: LuaTable, texts: Memo[str]) -> dict[str, Any]:
        result: dict[str, Any] = {}
        fields, sizes = self._fields, self._sizes
        writable = entries(table)
        if len(writable) < len(table):
            self.losses.add("an entry whose key is a table or function is left out")
        for key, value in writable:
            if type(key) is bytes:
                name, own, size = fields[key]
                inner = texts if own is None else own
                self._room -= size
            else:
                name, inner = str(number(key)) if type(key) is float else key.value, texts
            while name in result:
                self.losses.add('of two keys that read alike, such as 1 and "1", the second ends in "~"')
                self._take(len(name))
                name += "~"
            if type(value) is bytes:
                self._room -= sizes[value]
                result[name] = inner[value]
            elif type(value) is float and value.is_integer() and -_EXACT <= value <= _EXACT:
                result[name] = int(value)
            elif isinstance(value, _DATA):
                result[name] = self._value(value, inner)
        return result

    def _field(self, key: bytes) -> tuple[str, Memo[str] | None, int]:
        """A key as text, how to read the strings under it, and its size."""
        # `PCPaths.LT_12` holds what `PCPaths` does, for one langtype.
        texts = None if key.startswith(b"LT_") else self._decoder.under[key]
        return self._decoder.display[key], texts, _json_size(key)

    def _take(self, size: int) -> None:
        self._room -= size
        if self._room < 0:
            raise GamelodeError(f"would take the script's output past {MAX_OUTPUT_BYTES >> 20} MB.", _ADVICE)
