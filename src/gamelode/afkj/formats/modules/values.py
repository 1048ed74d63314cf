"""Lua values as the plain ones that JSON can hold."""

from math import isfinite
from typing import Any

import orjson
from lupa.lua54 import lua_type

from gamelode.afkj.formats.modules.runtime import ModuleError, Runtime
from gamelode.afkj.formats.table import MAX_DEPTH, list_size, row_key

MAX_JSON_BYTES = 128 << 20
"""Lua shares a value among any number of cells, so a small module could otherwise fill the memory."""

_BYTES_PER_ITEM = 64
_SCALARS = frozenset((int, bool, type(None)))


class Converter:
    """Converts the values of one module, counting those that had to change."""

    def __init__(self, runtime: Runtime) -> None:
        self._runtime = runtime
        self._spent = 0
        self.broken_texts = 0
        self.endless_numbers = 0

    def cell(self, value: Any, array: bool = False, depth: int = 0) -> Any:
        """`array` says that it stands in an array column."""
        if type(value) is bytes:
            return self.text(value)
        if type(value) in _SCALARS:
            return value
        if type(value) is float:
            self.endless_numbers += not isfinite(value)
            return value
        items = self._items(value, depth)
        size = list_size(items.keys(), array) if set(map(type, items)) <= {int} else None
        if size is None:
            return {key: self.cell(item, False, depth + 1) for key, item in self._by_name(items)}
        self.spend(size - len(items))
        return [self.cell(items.get(position + 1), False, depth + 1) for position in range(size)]

    def nested(self, value: Any, depth: int = 0) -> Any:
        """A value the way the dump has it, with each table as an object. Code becomes a list of its kind."""
        if (kind := lua_type(value)) != "table":
            return [kind] if kind else self.cell(value)
        items = self._items(value, depth)
        if not items and self._runtime.call("export.getmetatable", value) is not None:
            return ["accessor"]
        return {key: self.nested(item, depth + 1) for key, item in self._by_name(items)}

    def stored(self, items: Any, size: int) -> tuple[list[Any], list[int]]:
        """`items[1]` to `items[size]`, and the indexes of those that need `cell`. Strings stay as bytes."""
        text_bytes, positions = self._runtime.call("export.survey", items, size)
        require_writable(text_bytes)
        return self._runtime.values(items, size), [position - 1 for position in positions.values()]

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

    def _items(self, table: Any, depth: int) -> dict[Any, Any]:
        if (kind := lua_type(table)) != "table":
            raise ModuleError(f"a cell holds a {kind}")
        if depth == MAX_DEPTH:
            raise ModuleError(f"a cell is nested more than {MAX_DEPTH} deep")
        items = {}
        for key, item in table.items():
            self.spend(
                _BYTES_PER_ITEM + (type(key) is bytes and len(key)) + (type(item) is bytes and len(item))
            )
            items[row_key([key]).encode() if type(key) is bool else key] = item  # Python has True == 1
        return items

    def _by_name(self, items: dict[Any, Any]) -> list[tuple[str, Any]]:
        if any(map(lua_type, items)):
            raise ModuleError("a map has a key that is neither text nor a number")
        named = {
            self.text(key) if type(key) is bytes else row_key([key]): item for key, item in items.items()
        }
        if len(named) < len(items):
            raise ModuleError("a map has the same key as text and as a number")
        return sorted(named.items())


def require_writable(size: int) -> None:
    if size > MAX_JSON_BYTES:
        raise ModuleError(f"its JSON passes {MAX_JSON_BYTES >> 20} MiB")
