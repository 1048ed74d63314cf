"""Checking the arguments of library functions.

A library function takes the machine and Lua's arguments, ignores any surplus, and returns a list.
"""

import math
from collections.abc import Callable
from typing import TypeVar

from gamelode.ragnarok.lua.values import LuaError, LuaTable, Value, to_number, to_string, type_name

Native = Callable[..., list[Value]]
F = TypeVar("F", bound=Native)


class Module(dict[bytes, Value]):
    """A library table in the making."""

    def export(self, *names: str) -> Callable[[F], F]:
        def register(function: F) -> F:
            self.update((name.encode(), function) for name in names)
            return function

        return register


def bad_argument(expected: str, value: Value) -> LuaError:
    return LuaError(f"bad argument ({expected} expected, got {type_name(value)})")


def as_table(value: Value) -> LuaTable:
    if not isinstance(value, LuaTable):
        raise bad_argument("table", value)
    return value


def as_string(value: Value) -> bytes:
    if (text := to_string(value)) is None:
        raise bad_argument("string", value)
    return text


def as_number(value: Value) -> float:
    if (number := to_number(value)) is None:
        raise bad_argument("number", value)
    return number


def as_integer(value: Value, default: int | None = None) -> int:
    if value is None and default is not None:
        return default
    number = as_number(value)
    if not math.isfinite(number) or abs(number) > 2**63:
        raise LuaError("bad argument (number has no integer representation)")
    return int(number)
