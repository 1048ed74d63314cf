"""The check of a 5.0 script, for which there is no compiler at hand: it and its source must do the same.

Both run in gamelode's own interpreter, which reaches nothing outside itself. No other script is loaded.
What the script expects of one is a stand-in, so `[JOBID.JT_NOVICE]` is a key that only that spelling gives.
"""

from collections.abc import Iterator
from functools import partial
from itertools import zip_longest

from gamelode.errors import GamelodeError
from gamelode.ragnarok.decompiler.instructions import decode
from gamelode.ragnarok.formats.lub import Function
from gamelode.ragnarok.lua.interpreter import Interpreter
from gamelode.ragnarok.lua.machine import Host, Machine
from gamelode.ragnarok.lua.values import Closure, LuaTable, Value

_OPERATORS = (b"__index", b"__add", b"__sub", b"__mul", b"__div", b"__pow", b"__unm", b"__concat")


class _StandIn(LuaTable):
    origin: tuple[Value, ...]
    """The global's name, or the operator and operands that gave it."""


class _Run(Host):
    def __init__(self, main: Function) -> None:
        self._stand_ins: dict[tuple[Value, ...], _StandIn] = {}
        self._metatable = LuaTable({event: partial(self._operate, event) for event in _OPERATORS})
        self._metatable[b"__call"] = self._call
        self._expected = _read_before_set(main)
        self._calls: list[tuple[Value, ...]] = []
        self._machine = Interpreter(self)
        self._results = self._machine.run(main, "the script")

    def inherit(self, name: bytes) -> Value:
        return self._stand_in(name) if name in self._expected else None

    def _stand_in(self, *origin: Value) -> _StandIn:
        if origin not in self._stand_ins:
            self._machine.budget.allocate(400)
            self._stand_ins[origin] = made = _StandIn()
            made.origin, made.metatable = origin, self._metatable
        return self._stand_ins[origin]

    def _operate(self, event: bytes, _machine: Machine, *operands: Value) -> list[Value]:
        return [self._stand_in(event, *operands)]

    def _call(self, _machine: Machine, *call: Value) -> list[Value]:
        if call[1:] == (None, None):  # it is the table of a `for k, v in t do`, and is empty
            return [None]
        self._calls.append(call)
        return [self._stand_in(float(len(self._calls)))]

    def outcome(self) -> Iterator[Value]:
        """All that the script made, called and returned, flattened. A table is told once, then by number."""
        seen: dict[LuaTable, int] = {}
        waiting: list[Value] = [
            self._machine.globals,
            *self._stand_ins.values(),
            *self._calls,
            *self._results,
        ]
        while waiting:
            value = waiting.pop()
            if type(value) is tuple:
                yield len(value)
                waiting += value
            elif not isinstance(value, LuaTable):
                yield "function" if type(value) is Closure or callable(value) else repr(value)
            elif value in seen:
                yield "table", seen[value]
            else:
                seen[value] = len(seen)
                yield "table of", len(value)
                waiting += sorted(value.items(), key=_order)
                waiting.append(value.origin if isinstance(value, _StandIn) else value.metatable)


def _read_before_set(main: Function) -> set[Value]:
    first_use: dict[Value, str] = {}
    for function in main.walk():
        for op, _, b, _ in decode(function):
            if op in ("GETGLOBAL", "SETGLOBAL"):
                first_use.setdefault(function.constants[~b], op)
    return {name for name, op in first_use.items() if op == "GETGLOBAL"}


def _order(entry: tuple[Value, Value]) -> float:
    """The two dialects store list items at different times, and all else in the order written."""
    return entry[0] if type(entry[0]) is float else float("inf")


def difference(original: Function, again: Function) -> str | None:
    try:
        expected = _Run(original).outcome()
    except GamelodeError:
        return None  # it needs more of the game than stand-ins can give, so `retrace` has the last word
    try:
        same = all(old == new for old, new in zip_longest(expected, _Run(again).outcome()))
    except GamelodeError as error:
        return f"its source stops at {error.problem}"
    return None if same else "its source makes other tables"
