"""The state of one script's run, and what Lua's operators mean, metamethods included."""

import operator
from abc import ABC, abstractmethod
from collections.abc import Callable

from gamelode.ragnarok.formats.lub import Function
from gamelode.ragnarok.lua.budget import ENTRY_BYTES, Budget
from gamelode.ragnarok.lua.lapses import Lapses
from gamelode.ragnarok.lua.origins import OperandError
from gamelode.ragnarok.lua.values import (
    Closure,
    Globals,
    LuaError,
    LuaTable,
    Value,
    divide,
    modulo,
    power,
    to_number,
    to_string,
    truthy,
    type_name,
)

_ARITHMETIC: dict[str, tuple[Callable[[float, float], float], bytes]] = {
    "ADD": (operator.add, b"__add"),
    "SUB": (operator.sub, b"__sub"),
    "MUL": (operator.mul, b"__mul"),
    "DIV": (divide, b"__div"),
    "MOD": (modulo, b"__mod"),
    "POW": (power, b"__pow"),
    "UNM": (lambda x, _: -x, b"__unm"),
}
_MAX_METATABLE_CHAIN = 100
# What these take, in instructions: a call, and looking in vain for a global in other scripts.
CALL_COST = 6
_SEARCH_COST = 20


class Host:
    """All that a script can reach beyond its own code. This one offers nothing."""

    def find(self, path: bytes) -> str | None:
        """The name of the file that a script means by `path`, if there is one."""
        return None

    def load(self, name: str) -> Function:
        """The script that `find` named."""
        raise NotImplementedError

    def inherit(self, name: bytes) -> Value:
        """The value of a global that the script has not set."""
        return None


class Machine(ABC):
    """What the library and the instruction loop work on. `Interpreter` completes it."""

    def __init__(self, host: Host) -> None:
        self.host = host
        self.budget = Budget()
        self.globals = Globals(self._inherit)
        self.modules = LuaTable()
        self.library: dict[bytes, Value] = {}
        self.required: dict[str, Value] = {}
        self.lapses = Lapses(self.budget)
        self.protected = 0
        """How many `pcall`s are under way. A script that asks for its errors gets them."""
        self.is_lua50 = False
        self.chunk: Closure | None = None
        """The file whose top-level code is running."""

    def close(self) -> None:
        """Let go of the script's values. Nothing can be run afterwards."""
        self.globals.clear()
        vars(self.budget).clear()  # its ticks refer back to it, and it holds the code
        vars(self).clear()

    def _inherit(self, name: Value) -> Value:
        if name in self.library:
            return self.library[name]
        value = self.host.inherit(name) if type(name) is bytes else None
        if value is None:
            self.budget.spend(_SEARCH_COST)
        return value

    @abstractmethod
    def call(self, callee: Value, arguments: list[Value]) -> list[Value]:
        """Call a function, or a value that has a `__call`."""

    def evaluate(self, callee: Value, *arguments: Value) -> Value:
        """The first result of a call."""
        results = self.call(callee, list(arguments))
        return results[0] if results else None

    def metamethod(self, value: Value, event: bytes) -> Value:
        if isinstance(value, LuaTable):
            return None if value.metatable is None else value.metatable.get(event)
        return self.library[b"string"] if type(value) is bytes and event == b"__index" else None

    def index(self, container: Value, key: Value) -> Value:
        for _ in range(_MAX_METATABLE_CHAIN):
            if isinstance(container, LuaTable):
                value = container.get(key)
                if value is None and type(container) is Globals:
                    value = container.inherited[key]
                if value is not None or container.metatable is None:
                    return value
            handler = self.metamethod(container, b"__index")
            if handler is None:
                if isinstance(container, LuaTable):
                    return None
                raise OperandError("index", container)
            if type_name(handler) == "function":
                return self.evaluate(handler, container, key)
            self.budget.spend(CALL_COST)
            container = handler
        raise LuaError("loop in gettable")

    def store(self, container: Value, key: Value, value: Value) -> None:
        for _ in range(_MAX_METATABLE_CHAIN):
            handler = self.metamethod(container, b"__newindex")
            if isinstance(container, LuaTable) and (handler is None or key in container):
                self.store_raw(container, key, value)
                return
            if handler is None:
                raise OperandError("index", container)
            if type_name(handler) == "function":
                self.call(handler, [container, key, value])
                return
            self.budget.spend(CALL_COST)
            container = handler
        raise LuaError("loop in settable")

    def store_raw(self, table: LuaTable, key: Value, value: Value) -> None:
        if key is None or key != key:
            raise LuaError(f"table index is {'nil' if key is None else 'NaN'}")
        if key not in table:
            self.budget.allocate(ENTRY_BYTES)
        table.put(key, value)

    def _handler(self, left: Value, right: Value, event: bytes) -> Value:
        handler = self.metamethod(left, event)
        return self.metamethod(right, event) if handler is None else handler

    def arithmetic(self, opcode: str, left: Value, right: Value) -> Value:
        calculate, event = _ARITHMETIC[opcode]
        if type(left) is float and type(right) is float:
            return calculate(left, right)
        x, y = to_number(left), to_number(right)
        if x is not None and y is not None:
            return calculate(x, y)
        if (handler := self._handler(left, right, event)) is None:
            raise OperandError("perform arithmetic on", left if x is None else right)
        return self.evaluate(handler, left, right)

    def concatenate(self, values: list[Value]) -> Value:
        result = values.pop()
        for left in reversed(values):
            head, tail = to_string(left), to_string(result)
            if head is not None and tail is not None:
                result = self.budget.concatenate(head, tail)
            elif (handler := self._handler(left, result, b"__concat")) is not None:
                result = self.evaluate(handler, left, result)
            else:
                raise OperandError("concatenate", left if head is None else result)
        return result

    def length(self, value: Value) -> float:
        if isinstance(value, LuaTable):
            return float(value.border())
        if type(value) is bytes:
            return float(len(value))
        raise OperandError("get length of", value)

    def _compare(self, left: Value, right: Value, event: bytes) -> bool | None:
        """What the metamethod says, if both sides have the same one."""
        handler = self.metamethod(left, event)
        if handler is None or handler is not self.metamethod(right, event):
            return None
        return truthy(self.evaluate(handler, left, right))

    def equal(self, left: Value, right: Value) -> bool:
        if type(left) is bytes:
            self.budget.scan(left)
        return bool(left == right or self._compare(left, right, b"__eq"))

    def less(self, left: Value, right: Value, or_equal: bool = False) -> bool:
        if type(left) is float and type(right) is float:
            return left <= right if or_equal else left < right
        if type(left) is bytes and type(right) is bytes:
            self.budget.scan(left)
            return left <= right if or_equal else left < right
        if (answer := self._compare(left, right, b"__le" if or_equal else b"__lt")) is not None:
            return answer
        if or_equal and (answer := self._compare(right, left, b"__lt")) is not None:
            return not answer
        if left is None or right is None:
            raise OperandError("compare", None)
        raise LuaError(f"attempt to compare {type_name(left)} with {type_name(right)}")
