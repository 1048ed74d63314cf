"""Writes tables as Lua modules. No real one is public, so `Shape` varies all that is not known of them."""

import itertools
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any, Literal

from lupa.lua54 import LuaRuntime

from gamelode.demo.afkj.game import GameTable


@dataclass(frozen=True)
class Shape:
    """How an accessor is written."""

    defaults: Literal["field", "column", "column + 1"] = "field"
    array_test: Literal["fields", "columns", "search", "default"] = "fields"
    rows: Literal["eager", "lazy", "shared"] = "eager"
    slices: Literal["copied", "proxied"] = "copied"
    cached: bool = False
    reverse_upvalues: bool = False


SHAPES = (
    Shape(),
    Shape("column", "columns", "lazy", "proxied", cached=True),
    Shape("column + 1", "default", "shared", reverse_upvalues=True),
    Shape("column", "search", "eager", "proxied", cached=True, reverse_upvalues=True),
    Shape("column + 1", "fields", "lazy"),
)

_DEFAULTS = {"field": "defaults[field]", "column": "defaults[column]", "column + 1": "defaults[column + 1]"}
_ARRAY_TESTS = {
    "fields": "arrays[field]",
    "columns": "arrays[column]",
    "search": "table.bseek(arrays, column)",
    "default": 'type(DEFAULT) == "table"',
}
_SLICES = {
    "copied": "local list = {} for i = 1, size do list[i] = values[first + i - 1] end return list",
    "proxied": """return setmetatable({}, {__len = function() return size end,
      __index = function(_, i) if i >= 1 and i <= size then return values[first + i - 1] end end})""",
}
_ROWS = {
    "eager": "local row = {} for field in pairs(header) do row[field] = cell(r, field) end return row",
    "lazy": "return setmetatable({}, {__index = function(_, field) return cell(r, field) end})",
    "shared": "return setmetatable({__row = r}, shared)",
}
_ACCESSOR = """
local function slice(n)
  local values, starts = config.Array[1], config.Array[2]
  local first, size = starts[n], starts[n + 1] - starts[n]
  SLICE
end
local function cell(r, field)
  local _ = UPVALUES
  local column = header[field]
  if not column then return nil end
  local value = data[1][r * STRIDE + column + 1]
  if value == nil then return DEFAULT end
  if isnumber(value) and ARRAY_TEST then return slice(value) end
  return value
end
local shared = {__index = function(row, field) return cell(row.__row, field) end}
local function row_at(r) ROW end
local function level(first, last, depth, ...)
  local column, firsts, lasts = select(depth, ...), nil, {}
  local columns = {...}
  return {__index = function(self, key)
    if not firsts then
      firsts = {}
      for r = first, last do
        local own = data[1][r * STRIDE + column + 1]
        firsts[own], lasts[own] = firsts[own] or r, r
      end
    end
    if not firsts[key] then return nil end
    local found = depth == #columns and row_at(firsts[key])
      or setmetatable({}, level(firsts[key], lasts[key], depth + 1, table.unpack(columns)))
    if CACHED then rawset(self, key, found) end
    return found
  end}
end
"""
_UNSAFE = re.compile(r'[\x00-\x1f"\\]')


class PoolWriter:
    """Numbers each distinct list in order of first use, as the game's exporter seems to."""

    def __init__(self) -> None:
        self.values: list[Any] = []
        self.starts = [1]
        self._numbers: dict[str, int] = {}

    def reference(self, items: list[Any]) -> int:
        number = self._numbers.setdefault(repr(items), len(self.starts))
        if number == len(self.starts):
            self.values += items
            self.starts.append(len(self.values) + 1)
        return number

    def takes(self, cell: object) -> bool:
        """Real array columns mix references and inline lists. Only the pool can keep a final hole."""
        return isinstance(cell, list) and (len(cell) > 1 or cell == [None])

    def module(self) -> str:
        return f"config.Array = {lua([self.values, self.starts])}"


def flat_module(name: str, table: GameTable, pool: PoolWriter, shape: Shape = SHAPES[0]) -> str:
    """The source of `Config/<name>.luae`. The rows of a group must lie together."""
    columns = {field: column for column, field in enumerate(table.defaults)}
    keys, arrays = table.keys, table.arrays
    cells = [
        (f"[{r * len(columns) + columns[field] + 1}]=", field, cell)
        for r, row in enumerate(table.rows)
        for field, cell in row.items()
        if cell is not None
        and (cell != table.defaults[field] or type(cell) is not type(table.defaults[field]))
    ]
    stored = ",".join(
        place + lua(pool.reference(cell) if field in arrays and pool.takes(cell) else cell)
        for place, field, cell in cells
    )
    outer = itertools.groupby(row[keys[0]] for row in table.rows)
    groups = [part for key, rows in outer for part in (key, len(list(rows)))] if len(keys) > 1 else None
    row_keys = [row[keys[-1]] for row in table.rows]

    first = shape.defaults == "column + 1"
    defaults = {f if shape.defaults == "field" else c + first: table.defaults[f] for f, c in columns.items()}
    array_columns = [columns[field] for field in arrays]
    tested = {"fields": dict.fromkeys(arrays, True), "columns": dict.fromkeys(array_columns, True)}
    upvalues = ["header", "data", "defaults", "arrays"]
    family, base = _family(name)
    return "\n".join(
        (
            f"local header, defaults = {lua(columns)}, {lua(defaults)}",
            f"local arrays = {lua(tested.get(shape.array_test, array_columns))}",
            f"local data = {{{{{stored}}}, {lua(row_keys)}, {lua(groups)}}}",
            f"data.Len = {len(row_keys) * len(columns)}",
            _ACCESSOR.replace("SLICE", _SLICES[shape.slices])
            .replace("ARRAY_TEST", _ARRAY_TESTS[shape.array_test])
            .replace("DEFAULT", _DEFAULTS[shape.defaults])
            .replace("ROW", _ROWS[shape.rows])
            .replace("STRIDE", str(len(columns)))
            .replace("CACHED", lua(shape.cached))
            .replace("UPVALUES", " or ".join(upvalues[:: -1 if shape.reverse_upvalues else 1])),
            family,
            f"family[{lua(base + 'HeaderTable')}] = header",
            f"family[{lua(base + 'Table')}] = setmetatable({{__dataTable = data}},",
            f"  level(0, {len(row_keys) - 1}, 1, {', '.join(str(columns[key]) for key in keys)}))",
        )
    )


def lua(value: Any) -> str:
    """A value as a Lua expression."""
    if value is None or isinstance(value, bool):
        return {None: "nil", True: "true", False: "false"}[value]
    if isinstance(value, str):
        return '"' + _UNSAFE.sub(lambda match: f"\\{ord(match[0]):03}", value) + '"'
    if isinstance(value, dict):
        return _constructor(f"[{lua(key)}]={lua(inner)}" for key, inner in value.items())
    if isinstance(value, Sequence):
        return _constructor(map(lua, value))
    return repr(value)


def compile_lua(source: str) -> bytes:
    """Stripped Lua 5.4 bytecode."""
    chunk: bytes = _compiler()(source.encode())
    return chunk


@cache
def _compiler() -> Any:
    return LuaRuntime(encoding=None).eval(b"function(code) return string.dump(assert(load(code)), true) end")


def _constructor(items: Iterable[str]) -> str:
    return "{" + ",".join(items) + "}"


def _family(name: str) -> tuple[str, str]:
    """Code that sets `family` to the part of `config` where a table belongs, and the table's own name."""
    *folders, base = name.split("/")
    steps = (f"family[{key}] = family[{key}] or {{}} family = family[{key}]" for key in map(lua, folders))
    return " ".join(("local family = config", *steps)), base.removesuffix("_official")
