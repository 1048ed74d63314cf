"""The global functions."""

from itertools import count, filterfalse, pairwise, takewhile

from gamelode.ragnarok.lua.budget import ENTRY_BYTES, TABLE_BYTES
from gamelode.ragnarok.lua.library.arguments import Module, as_integer, as_string, as_table, bad_argument
from gamelode.ragnarok.lua.machine import Machine
from gamelode.ragnarok.lua.values import (
    FALSE,
    INDICES,
    TRUE,
    LimitError,
    LuaError,
    LuaTable,
    Value,
    boolean,
    show,
    to_number,
    to_string,
    truthy,
    type_name,
)

BASE = Module({b"_VERSION": b"Lua 5.1"})


@BASE.export("print", "collectgarbage")
def _ignore(machine: Machine, *_: Value) -> list[Value]:
    return []


@BASE.export("type")
def _type(machine: Machine, value: Value = None, *_: Value) -> list[Value]:
    return [type_name(value).encode()]


@BASE.export("tostring")
def _tostring(machine: Machine, value: Value = None, *_: Value) -> list[Value]:
    """A table or function shows no address, so that the same input gives the same output."""
    if (handler := machine.metamethod(value, b"__tostring")) is not None:
        return [machine.evaluate(handler, value)]
    text = to_string(value)
    return [show(value).encode() if text is None else text]


@BASE.export("tonumber")
def _tonumber(machine: Machine, value: Value = None, base: Value = None, *_: Value) -> list[Value]:
    radix = as_integer(base, 10)
    if radix == 10:
        return [to_number(value)]
    digits = as_string(value).strip()
    try:
        return [float(int(digits, radix)) if digits.isalnum() and len(digits) <= 64 else None]
    except (ValueError, OverflowError):
        return [None]


@BASE.export("select")
def _select(machine: Machine, which: Value = None, *values: Value) -> list[Value]:
    if which == b"#":
        return [float(len(values))]
    position = as_integer(which)
    if position == 0 or position < -len(values):
        raise LuaError("bad argument to 'select' (index out of range)")
    return list(values[position - 1 if position > 0 else position :])


def ordered_keys(machine: Machine, table: LuaTable) -> list[Value]:
    """The list part in order, as Lua gives it, then the other keys."""
    machine.budget.allocate(TABLE_BYTES + 8 * len(table))
    machine.budget.spend(len(table) // 4)
    if (keys := [*table]) == INDICES[: len(keys)]:
        return keys
    listed = list(takewhile(table.__contains__, count(1.0)))
    return listed + list(filterfalse(set(listed).__contains__, table))


@BASE.export("next")
def _next(machine: Machine, container: Value = None, key: Value = None, *_: Value) -> list[Value]:
    """A dict cannot step from one key to the next, so the table keeps a chain of them."""
    table = as_table(container)
    chain = table.chain
    if chain is None or key not in chain or (key is None and not table.keys() <= chain.keys()):
        machine.budget.allocate(ENTRY_BYTES * len(table))
        chain = table.chain = dict(pairwise([None, *ordered_keys(machine, table), None]))
    if key not in chain:
        raise LuaError("invalid key to 'next'")
    key = chain[key]
    while key is not None and key not in table:  # cleared since the walk began
        next(machine.budget.ticks)
        key = chain[key]
    return [None] if key is None else [key, table[key]]


@BASE.export("pairs")
def _pairs(machine: Machine, container: Value = None, *_: Value) -> list[Value]:
    table = as_table(container)
    keys = filter(table.__contains__, ordered_keys(machine, table))

    def step(*_: Value) -> list[Value]:
        key = next(keys, None)
        return [key, table.get(key)]

    return [step, table, None]


def _next_index(machine: Machine, table: Value = None, index: Value = None, *_: Value) -> list[Value]:
    following = as_integer(index) + 1.0
    value = as_table(table).get(following)
    return [] if value is None else [following, value]


@BASE.export("ipairs")
def _ipairs(machine: Machine, table: Value = None, *_: Value) -> list[Value]:
    return [_next_index, as_table(table), 0.0]


@BASE.export("rawget")
def _rawget(machine: Machine, table: Value = None, key: Value = None, *_: Value) -> list[Value]:
    return [as_table(table).get(key)]


@BASE.export("rawset")
def _rawset(
    machine: Machine, table: Value = None, key: Value = None, value: Value = None, *_: Value
) -> list[Value]:
    machine.store_raw(as_table(table), key, value)
    return [table]


@BASE.export("rawequal")
def _rawequal(machine: Machine, left: Value = None, right: Value = None, *_: Value) -> list[Value]:
    return [boolean(left == right)]


@BASE.export("getmetatable")
def _getmetatable(machine: Machine, value: Value = None, *_: Value) -> list[Value]:
    stand_in = machine.metamethod(value, b"__metatable")
    return [value.metatable if stand_in is None and isinstance(value, LuaTable) else stand_in]


@BASE.export("setmetatable")
def _setmetatable(machine: Machine, table: Value = None, metatable: Value = None, *_: Value) -> list[Value]:
    if metatable is not None and not isinstance(metatable, LuaTable):
        raise bad_argument("nil or table", metatable)
    if machine.metamethod(table, b"__metatable") is not None:
        raise LuaError("cannot change a protected metatable")
    as_table(table).metatable = metatable
    return [table]


@BASE.export("getfenv")
def _getfenv(machine: Machine, *_: Value) -> list[Value]:
    return [machine.globals]


@BASE.export("error")
def _error(machine: Machine, value: Value = None, *_: Value) -> list[Value]:
    raise LuaError(value)


@BASE.export("assert")
def _assert(machine: Machine, *values: Value) -> list[Value]:
    if not values or not truthy(values[0]):
        raise LuaError(values[1] if len(values) > 1 else "assertion failed!")
    return list(values)


@BASE.export("pcall")
def _pcall(machine: Machine, callee: Value = None, *arguments: Value) -> list[Value]:
    machine.protected += 1
    try:
        return [TRUE, *machine.call(callee, list(arguments))]
    except LimitError:
        raise
    except LuaError as error:
        machine.budget.spend(20)
        return [FALSE, error.value]
    finally:
        machine.protected -= 1


@BASE.export("xpcall")
def _xpcall(machine: Machine, callee: Value = None, handler: Value = None, *_: Value) -> list[Value]:
    results = _pcall(machine, callee)
    return results if results[0] is TRUE else [FALSE, machine.evaluate(handler, results[1])]
