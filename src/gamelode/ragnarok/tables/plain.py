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
_UNCOUNTED = 10_000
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
    unusual = raw.translate(None, _PRINTABLE)
    return len(raw) + 2 * len(unusual) + 3 * len(unusual.translate(None, _HIGH))


class Converter:
    """Converts the tables of one script. Functions are code, and are left out."""

    def __init__(self, decoder: Decoder) -> None:
        self._decoder = decoder
        self._room = MAX_OUTPUT_BYTES
        self._fields = Memo(self._field)
        self._open: set[LuaTable] = set()
        self._strings: list[bytes] = []
        """Each that has been met and not yet counted. Counting them together is quicker."""
        self.losses: set[str] = set()
        """What the last table held that JSON cannot."""

    def convert(self, value: Value, name: bytes) -> Any:
        """`name` is that of the global that holds the value, or of the function that gave it."""
        if not isinstance(value, LuaTable):
            return self._decoder.under[name][value] if type(value) is bytes else self._simple(value)
        self._open, self._strings, self.losses = set(), [], set()
        result = self._table(value, self._decoder.under[name])
        self._count_strings()
        return result

    def _simple(self, value: Value) -> int | float | bool | None:
        """Neither a table nor a string."""
        if type(value) is float:
            if math.isfinite(value):
                return number(value)
            self.losses.add("an infinity or NaN is written as null")
        elif type(value) is Boolean:
            return value is TRUE
        return None

    def _table(self, table: LuaTable, texts: Memo[str]) -> list[Any] | dict[str, Any] | None:
        if table in self._open:
            self.losses.add("a table within itself is written as null")
            return None
        if (depth := len(self._open)) >= MAX_DEPTH:
            raise GamelodeError(f"is nested more than {MAX_DEPTH} tables deep.", _ADVICE)
        self._room -= _TABLE_BYTES + len(table) * (_ENTRY_BYTES + 2 * depth)
        if self._room < 0 or len(self._strings) > _UNCOUNTED:
            self._count_strings()
        self._open.add(table)
        result: list[Any] | dict[str, Any]
        if 1.0 in table and [*table] == INDICES[: len(table)]:
            result = self._list(table.values(), texts)
        elif is_list(table):
            result = self._list(map(table.__getitem__, range(1, len(table) + 1)), texts)
        else:
            result = self._object(table, texts)
        self._open.remove(table)
        return result

    def _list(self, values: Iterable[Value], texts: Memo[str]) -> list[Any]:
        result: list[Any] = []
        for value in values:
            if type(value) is bytes:
                self._strings.append(value)
                result.append(texts[value])
            elif type(value) is float and value.is_integer() and -_EXACT <= value <= _EXACT:
                result.append(int(value))
            else:
                result.append(
                    self._table(value, texts) if isinstance(value, LuaTable) else self._simple(value)
                )
        return result

    def _object(self, table: LuaTable, texts: Memo[str]) -> dict[str, Any]:
        result: dict[str, Any] = {}
        writable = entries(table)
        if len(writable) < len(table):
            self.losses.add("an entry whose key is a table or function is left out")
        for key, value in writable:
            if type(key) is bytes:
                name, own = self._fields[key]
                inner = texts if own is None else own
                self._strings.append(key)
            else:
                name, inner = str(number(key)) if type(key) is float else key.value, texts
            while name in result:
                self.losses.add('of two keys that read alike, such as 1 and "1", the second ends in "~"')
                self._take(len(name))
                name += "~"
            if type(value) is bytes:
                self._strings.append(value)
                result[name] = inner[value]
            elif type(value) is float and value.is_integer() and -_EXACT <= value <= _EXACT:
                result[name] = int(value)
            elif isinstance(value, LuaTable):
                result[name] = self._table(value, inner)
            elif is_data(value):
                result[name] = self._simple(value)
        return result

    def _field(self, key: bytes) -> tuple[str, Memo[str] | None]:
        """A key as text, and how to read the strings under it."""
        # `PCPaths.LT_12` holds what `PCPaths` does, for one langtype.
        return self._decoder.display[key], None if key.startswith(b"LT_") else self._decoder.under[key]

    def _count_strings(self) -> None:
        strings, self._strings = self._strings, []
        self._take(length := sum(map(len, strings)))  # first, so that too much is never joined
        self._take(_json_size(b"".join(strings)) - length)

    def _take(self, size: int) -> None:
        self._room -= size
        if self._room < 0:
            raise GamelodeError(f"would take the script's output past {MAX_OUTPUT_BYTES >> 20} MB.", _ADVICE)
