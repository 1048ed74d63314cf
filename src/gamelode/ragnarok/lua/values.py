"""Lua's values in Python: nil is None, numbers are floats, strings are bytes."""

import math
import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Final

from gamelode.ragnarok.formats.lub import Boolean, Function

Value = Any
"""None, a Boolean, a float, bytes, a LuaTable, a Closure, or a Python function of the library."""

TRUE: Final = Boolean.TRUE
FALSE: Final = Boolean.FALSE
INDICES: Final = [float(index) for index in range(1, 65)]
"""The keys of a short list."""


class LuaError(Exception):
    """An error in a script. `pcall` catches it."""

    def __init__(self, value: Value, hint: str = "") -> None:
        super().__init__(value)
        self.value = value.encode(errors="replace") if isinstance(value, str) else value
        self.hint = hint
        self.place: tuple[str, int | None] | None = None
        """The script and line, filled in by the innermost function that the error leaves."""


class LimitError(LuaError):
    """A script went past a limit. Nothing in Lua catches it."""

    def __init__(self, problem: str) -> None:
        super().__init__(
            problem, "No table of a real client comes near this limit. Check where the file is from."
        )


class LuaTable(dict[Value, Value]):
    """No key maps to None. Tables are equal only to themselves, so they can be keys."""

    metatable: "LuaTable | None" = None
    chain: dict[Value, Value] | None = None
    """Each key's successor, for `next`."""
    size: float | None = None
    """What Lua 5.0's `table.setn` has recorded."""

    __hash__ = object.__hash__  # type: ignore[assignment]
    __eq__ = object.__eq__
    __ne__ = object.__ne__

    def border(self) -> int:
        """Lua's `#`: an n such that t[n] is set and t[n + 1] is not."""
        low, high = len(self) if len(self) in self else 0, len(self) + 1
        while high in self:
            low, high = high, 2 * high
        while high - low > 1:
            middle = (low + high) // 2
            low, high = (middle, high) if middle in self else (low, middle)
        return low

    def put(self, key: Value, value: Value) -> None:
        if value is None:
            self.pop(key, None)
        else:
            self[key] = value


class Inherited(dict[Value, Value]):
    """The globals that a script reads from elsewhere. Each is looked for until it is found."""

    def __init__(self, find: Callable[[Value], Value]) -> None:
        self._find = find

    def __missing__(self, name: Value) -> Value:
        if (value := self._find(name)) is not None:
            self[name] = value
        return value


class Globals(LuaTable):
    """The globals that one script has set. `inherit` supplies those it reads from elsewhere."""

    def __init__(self, inherit: Callable[[Value], Value]) -> None:
        self.inherited = Inherited(inherit)


@dataclass(slots=True, eq=False)
class Upvalue:
    """A local that a closure has captured: a slot of its function's registers, until that scope ends."""

    slots: list[Value]
    index: int

    def close(self) -> None:
        self.slots, self.index = [self.slots[self.index]], 0


@dataclass(slots=True, eq=False)
class Closure:
    function: Function
    upvalues: list[Upvalue]
    globals: LuaTable
    script: str


def truthy(value: Value) -> bool:
    return value is not None and value is not FALSE


def boolean(condition: object) -> Boolean:
    return TRUE if condition else FALSE


_TYPE_NAMES = {type(None): "nil", Boolean: "boolean", float: "number", bytes: "string"}


def type_name(value: Value) -> str:
    return "table" if isinstance(value, LuaTable) else _TYPE_NAMES.get(type(value), "function")


_LONGEST_NUMBER = 200
_DECIMAL = re.compile(rb"\s*+[-+]?(\d++\.?\d*+|\.\d++)([eE][-+]?\d++)?\s*")
_HEXADECIMAL = re.compile(rb"\s*+[-+]?0[xX][0-9a-fA-F]+\s*")


def to_number(value: Value) -> float | None:
    """The value as arithmetic sees it, for strings too."""
    if type(value) is float:
        return value
    if type(value) is bytes and len(value) <= _LONGEST_NUMBER:
        if _DECIMAL.fullmatch(value):
            return float(value)
        if _HEXADECIMAL.fullmatch(value):
            return float(int(value, 16))
    return None


def to_string(value: Value) -> bytes | None:
    """The value as `..` sees it, for numbers too."""
    if type(value) is float:
        return b"%.14g" % value
    return value if type(value) is bytes else None


def show(value: Value) -> str:
    """The value for a message: short, and with no control character."""
    text = to_string(value)
    if text is None:
        return str(value.value) if isinstance(value, Boolean) else type_name(value)
    return re.sub(rb"[^ -~]", lambda match: b"\\%d" % match[0][0], text[:300]).decode()


# Where Python raises, C gives an infinity or NaN.


def divide(x: float, y: float) -> float:
    return x / y if y else x * math.copysign(math.inf, y)


def floor(x: float) -> float:
    return float(math.floor(x)) if math.isfinite(x) else x


def modulo(x: float, y: float) -> float:
    return x - floor(divide(x, y)) * y


def power(x: float, y: float) -> float:
    try:
        return math.pow(x, y)
    except (OverflowError, ValueError):
        if x < 0 and y % 1:
            return math.nan
        return math.copysign(math.inf, x) if y % 2 == 1 else math.inf
