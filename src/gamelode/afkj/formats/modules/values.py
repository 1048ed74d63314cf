"""Lua values as the plain ones that JSON can hold."""

from collections.abc import Callable
from math import isfinite
from typing import Any

import orjson
from lupa.lua54 import lua_type

from gamelode.afkj.formats.modules.runtime import ModuleError, NotDataError, Runtime
from gamelode.afkj.formats.table import MAX_DEPTH, list_size, row_key

MAX_JSON_BYTES = 128 << 20
"""Lua shares a value among any number of cells, so a small module could otherwise fill the memory."""

_BYTES_PER_ITEM = 64


class Converter:
    """Converts the values of one module, counting those that had to change."""

    def __init__(self, runtime: Runtime) -> None:
        self._runtime = runtime
        self._table_type = type(runtime.table(()))
        self._spent = 0
        self.broken_texts = 0
        self.endless_numbers = 0

    def cell(self, value: Any, depth: int = 0, array: bool = False) -> Any:
        """`array` says that it stands in an array column."""
        if type(value) is not self._table_type:
            return self._scalar(value)
        numbered, named = self._items(value, self.cell, depth)
        if not named and [*numbered] == [*range(1, len(numbered) + 1)]:  # as nearly every list is
            return [*numbered.values()]
        if named or (size := list_size(numbered, array)) is None:
            return _as_map(numbered, named)
        self._spent += size
        return list(map(numbered.get, range(1, size + 1)))

    def nested(self, value: Any, depth: int = 0) -> Any:
        """A value the way the dump has it, with each table as an object. Code becomes a list of its kind."""
        if type(value) is not self._table_type:
            return [kind] if (kind := lua_type(value)) else self._scalar(value)
        return _as_map(*self._items(value, self.nested, depth))

    def stored(self, items: Any, size: int) -> tuple[list[Any], list[int]]:
        """`items[1]` to `items[size]`, and the indexes of those that need `cell`. Strings stay as bytes."""
        text_bytes, indexes, count = self._runtime.call("export.survey", items, size)
        require_writable(text_bytes)
        return self._runtime.values(items, size), self._runtime.values(indexes, count)

    def json(self, value: object) -> bytes:
        """JSON for plain values that may still hold bytes."""
        try:
            return orjson.dumps(value, default=bytes.decode)
        except orjson.JSONEncodeError:
            return orjson.dumps(value, default=self.text)

    def text(self, stored: bytes) -> str:
        try:
            return stored.decode()
        except UnicodeDecodeError:
            self.broken_texts += 1
            return stored.decode(errors="replace")

    def spend(self, size: int) -> None:
        self._spent += size
        if self._spent > MAX_JSON_BYTES:
            require_writable(self._spent)

    def _scalar(self, value: Any) -> Any:
        if type(value) is bytes:
            self.spend(len(value))
            return self.text(value)
        if type(value) is float:
            self.endless_numbers += not isfinite(value)
        elif kind := lua_type(value):
            raise NotDataError(f"it holds a {kind} where a plain value belongs")
        return value

    def _items(
        self, table: Any, convert: Callable[[Any, int], Any], depth: int
    ) -> tuple[dict[int, Any], dict[str, Any]]:
        """A table's converted values: those with integer keys, and the rest."""
        if depth == MAX_DEPTH:
            raise NotDataError(f"a cell is nested more than {MAX_DEPTH} deep")
        numbered, named, size = {}, {}, 0
        for key, item in table.items():
            value = item if type(item) is int else convert(item, depth + 1)
            size += _BYTES_PER_ITEM
            if type(key) is int:
                numbered[key] = value
            elif type(key) is bytes:
                named[self.text(key)] = value
                size += len(key)
            else:
                named[row_key([self._scalar(key)])] = value
        self.spend(size)
        return numbered, named


def _as_map(numbered: dict[int, Any], named: dict[str, Any]) -> dict[str, Any]:
    if numbered:
        size = len(numbered) + len(named)
        named.update(zip(map(str, numbered), numbered.values(), strict=True))
        if len(named) < size:
            raise NotDataError("a map has the same key as text and as a number")
    return dict(sorted(named.items()))


def require_writable(size: int) -> None:
    if size > MAX_JSON_BYTES:
        raise ModuleError(f"its JSON passes {MAX_JSON_BYTES >> 20} MiB")
