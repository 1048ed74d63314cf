"""The `table` library, with 5.0's `getn`, `setn` and `foreach`."""

from functools import cmp_to_key

from gamelode.ragnarok.lua.library.arguments import Module, as_integer, as_string, as_table
from gamelode.ragnarok.lua.library.base import ordered_keys
from gamelode.ragnarok.lua.machine import Machine
from gamelode.ragnarok.lua.values import LuaError, LuaTable, Value, truthy

TABLE = Module()

_MAX_RESULTS = 8000
"""The size of Lua's own C stack."""


def _size(machine: Machine, container: Value) -> int:
    """In 5.0 a list may say how long it is: by its field `n`, or else as `_resize` last left it."""
    table = as_table(container)
    if machine.is_lua50:
        for said in (table.get(b"n"), table.size):
            if type(said) is float and said >= 0:
                return as_integer(said)
    return table.border()


def _resize(machine: Machine, table: LuaTable, size: int) -> None:
    if not machine.is_lua50:
        return
    if type(said := table.get(b"n")) is float and said >= 0:
        table[b"n"] = float(size)
    else:
        table.size = float(size)


def _slice(machine: Machine, table: LuaTable, first: int, last: int) -> list[Value]:
    machine.budget.spend(max(last - first, 0) // 2)
    return [table.get(index) for index in range(first, last + 1)]


def _overwrite(machine: Machine, table: LuaTable, first: int, values: list[Value]) -> None:
    for index, value in enumerate(values, first):
        machine.store_raw(table, float(index), value)


@TABLE.export("getn")
def _getn(machine: Machine, table: Value = None, *_: Value) -> list[Value]:
    return [float(_size(machine, table))]


@TABLE.export("setn")
def _setn(machine: Machine, table: Value = None, size: Value = None, *_: Value) -> list[Value]:
    _resize(machine, as_table(table), as_integer(size))
    return []


@TABLE.export("maxn")
def _maxn(machine: Machine, table: Value = None, *_: Value) -> list[Value]:
    machine.budget.spend(len(as_table(table)))
    return [max([0.0, *(key for key in table if type(key) is float)])]


@TABLE.export("insert")
def _insert(machine: Machine, container: Value = None, *rest: Value) -> list[Value]:
    table = as_table(container)
    if len(rest) not in (1, 2):
        raise LuaError("wrong number of arguments to 'insert'")
    size = _size(machine, table)
    position = as_integer(rest[0]) if len(rest) == 2 else size + 1
    _overwrite(machine, table, position, [rest[-1], *_slice(machine, table, position, size)])
    _resize(machine, table, max(size + 1, position))
    return []


@TABLE.export("remove")
def _remove(machine: Machine, container: Value = None, where: Value = None, *_: Value) -> list[Value]:
    table = as_table(container)
    size = _size(machine, table)
    position = as_integer(where, size)
    if not 1 <= position <= size:
        return []
    removed, *rest = _slice(machine, table, position, size)
    _overwrite(machine, table, position, [*rest, None])
    _resize(machine, table, size - 1)
    return [removed]


@TABLE.export("concat")
def _concat(
    machine: Machine,
    table: Value = None,
    separator: Value = None,
    first: Value = None,
    last: Value = None,
    *_: Value,
) -> list[Value]:
    values = _slice(machine, as_table(table), as_integer(first, 1), as_integer(last, _size(machine, table)))
    between = b"" if separator is None else as_string(separator)
    return [machine.budget.join([as_string(value) for value in values], between)]


@TABLE.export("sort")
def _sort(machine: Machine, container: Value = None, before: Value = None, *_: Value) -> list[Value]:
    def order(left: Value, right: Value) -> int:
        next(machine.budget.ticks)
        less = machine.less(left, right) if before is None else truthy(machine.evaluate(before, left, right))
        return -1 if less else 0

    table = as_table(container)
    _overwrite(
        machine, table, 1, sorted(_slice(machine, table, 1, _size(machine, table)), key=cmp_to_key(order))
    )
    return []


def _visit(machine: Machine, entries: list[tuple[Value, Value]], visitor: Value) -> list[Value]:
    machine.budget.spend(len(entries))
    for key, value in entries:
        if (result := machine.evaluate(visitor, key, value)) is not None:
            return [result]
    return []


@TABLE.export("foreach")
def _foreach(machine: Machine, table: Value = None, visitor: Value = None, *_: Value) -> list[Value]:
    return _visit(machine, [(key, table[key]) for key in ordered_keys(machine, as_table(table))], visitor)


@TABLE.export("foreachi")
def _foreachi(machine: Machine, table: Value = None, visitor: Value = None, *_: Value) -> list[Value]:
    values = _slice(machine, as_table(table), 1, _size(machine, table))
    return _visit(machine, [(float(index), value) for index, value in enumerate(values, 1)], visitor)


def unpack(
    machine: Machine, table: Value = None, first: Value = None, last: Value = None, *_: Value
) -> list[Value]:
    start, stop = as_integer(first, 1), as_integer(last, _size(machine, table))
    if stop - start >= _MAX_RESULTS:
        raise LuaError("too many results to unpack")
    return _slice(machine, table, start, stop)
