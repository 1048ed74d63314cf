"""Running a script: calls, and the instruction loop for both dialects.

No bytecode is trusted and none is verified. Registers are a Python list, so the worst that a forged
operand can do is raise IndexError.
"""

from typing import NamedTuple

from gamelode.errors import GamelodeError
from gamelode.ragnarok.formats.lub import LUA50, LUA51, Dialect, Function
from gamelode.ragnarok.lua.budget import ENTRY_BYTES, MAX_CALL_DEPTH, TABLE_BYTES, Budget
from gamelode.ragnarok.lua.library.standard import standard_library
from gamelode.ragnarok.lua.machine import CALL_COST, Host, Machine
from gamelode.ragnarok.lua.origins import OperandError, line_of
from gamelode.ragnarok.lua.values import (
    FALSE,
    INDICES,
    TRUE,
    Closure,
    LimitError,
    LuaError,
    LuaTable,
    Upvalue,
    Value,
    show,
    to_number,
)

_JUMP_BIAS = 131071
_BATCH_50, _BATCH_51 = 32, 50
_LOADK, _SETLIST_1 = LUA51.opcodes.index("LOADK"), LUA51.opcodes.index("SETLIST") | 1 << LUA51.c_shift
_ARITHMETIC = frozenset({"ADD", "SUB", "MUL", "DIV", "MOD", "POW"})
_COMPARED_AS_THEY_ARE = frozenset({type(None), type(TRUE), float})
_NILS: list[Value] = [None] * 512
_Fields = tuple[str, int, int, int, int]
_DECODED: dict[str, dict[int, _Fields]] = {LUA50.version: {}, LUA51.version: {}}
"""The instructions met so far, by Lua version. Apart from LOADK, scripts repeat a few thousand."""
_MOST_DECODED = 30_000
_DAMAGED = "The file may be damaged or half patched. Let the game update or repair it, then run again."


class Runaway(GamelodeError):
    """A script went past a limit."""


class _TailCall(NamedTuple):
    callee: Value
    arguments: list[Value]


class Interpreter(Machine):
    """Runs one script, with globals and a standard library of its own."""

    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self.library = standard_library(self.globals, self.modules)
        self._depth = 0

    def run(self, main: Function, script: str, source: str | None = None) -> list[Value]:
        """Run a script to its end. An error names its `source`, and the line if the chunk has it."""
        self.budget.admit(main)
        self.is_lua50 = main.dialect is LUA50
        self.chunk = Closure(main, [], self.globals, script)
        return self.enter(self.chunk, [], script, source)

    def enter(
        self, function: Value, arguments: list[Value], script: str, source: str | None = None
    ) -> list[Value]:
        """Call a function from outside, as the game does. `script` is the one that set it."""
        try:
            return self.call(function, arguments)
        except LuaError as error:
            inner, line = error.place or (script, None)
            where = (source or script) + ("" if inner == script else f": in {inner}")
            at = "" if line is None else f", line {line}"
            hint = (
                error.hint or "Check that the script and those it needs are from one version of the client."
            )
            kind = Runaway if isinstance(error, LimitError) else GamelodeError
            raise kind(f"{where}{at}: {show(error.value)}", hint) from None

    def call(self, callee: Value, arguments: list[Value]) -> list[Value]:
        self._depth += 1
        try:
            if self._depth > MAX_CALL_DEPTH:
                raise LimitError(f"calls are nested more than {MAX_CALL_DEPTH} deep")
            while True:
                self.budget.spend(CALL_COST + len(arguments) // 8)
                if type(callee) is Closure:
                    outcome = _execute(self, callee, arguments)
                    if not isinstance(outcome, _TailCall):
                        return outcome
                    callee, arguments = outcome
                elif callable(callee):
                    results: list[Value] = callee(self, *arguments)
                    return results
                elif (handler := self.metamethod(callee, b"__call")) is not None:
                    callee, arguments = handler, [callee, *arguments]
                else:
                    raise OperandError("call", callee)
        except RecursionError:
            raise LimitError("calls and scripts that need each other are nested too deeply") from None
        finally:
            self._depth -= 1


def _execute(machine: Machine, closure: Closure, arguments: list[Value]) -> list[Value] | _TailCall:
    """Run one call of a function. The branches are in order of how often the client's tables take them."""
    function, budget, inherited = closure.function, machine.budget, machine.globals.inherited
    code, constants, dialect = function.code, function.constants, function.dialect
    decoded, a_shift, c_shift = _DECODED[dialect.version], dialect.a_shift, dialect.c_shift
    # The constants that an operand can name follow the registers, so `r[b]` is right for either.
    r = arguments[: function.parameters]
    r += _NILS[: dialect.first_constant - len(r)]
    r += constants[: 512 - dialect.first_constant]
    varargs = arguments[function.parameters :]
    if function.wants_arg:
        r[function.parameters] = LuaTable({b"n": float(len(varargs))})
        _set_list(r[function.parameters], 0, varargs, budget)
    # Values of unknown number wait in `surplus`, as if they lay in the registers from `top` on.
    surplus: list[Value] = []
    top = pc = 0
    op = ""
    short_list = _BATCH_51 if dialect is LUA51 else 0
    captured: dict[int, Upvalue] = {}
    try:
        for _ in budget.ticks:
            word = code[pc]
            pc += 1
            if word & 63 == _LOADK:
                op = "LOADK"
                r[word >> a_shift & 255] = constants[word >> c_shift & 0x3FFFF]
                continue
            try:
                op, a, b, c, bx = decoded[word]
            except KeyError:
                op, a, b, c, bx = _decode(word, dialect)
            if op == "SETTABLE":
                table, key, value = r[a], r[b], r[c]
                if key is None and isinstance(table, LuaTable) and not machine.protected:
                    machine.lapses.skip_entry(closure, pc - 1, b)
                elif (
                    type(table) is not LuaTable
                    or table.metatable
                    or value is None
                    or key is None
                    or key != key
                ):
                    machine.store(table, key, value)
                else:
                    table[key] = value
                    budget.memory -= ENTRY_BYTES
            elif op == "NEWTABLE":
                r[a] = table = LuaTable()
                budget.memory -= TABLE_BYTES
                # Most of a client's data is short lists of constants: B loads, then a SETLIST of them.
                if (
                    0 < b < short_list
                    and pc + b < len(code)
                    and code[pc + b] == _SETLIST_1 | a << 6 | b << 23
                ):
                    values = [constants[it >> 14] for it in code[pc : pc + b] if it & 63 == _LOADK]
                    if len(values) == b and None not in values:
                        table.update(zip(INDICES, values, strict=False))
                        budget.memory -= ENTRY_BYTES * b
                        pc += b + 1
            elif op == "SETLIST":
                if c == 0:
                    c = code[pc]
                    pc += 1
                values = r[a + 1 : a + 1 + b] if b else r[a + 1 : top] + surplus
                _set_list(r[a], (c - 1) * _BATCH_51, values, budget)
            elif op == "GETTABLE":
                value = r[b].get(r[c]) if type(r[b]) is LuaTable else None
                r[a] = machine.index(r[b], r[c]) if value is None else value
            elif op == "GETGLOBAL":
                value = closure.globals.get(constants[bx])
                if value is None and closure.globals is machine.globals:
                    value = inherited.get(constants[bx])
                r[a] = machine.index(closure.globals, constants[bx]) if value is None else value
            elif op == "MOVE":
                r[a] = r[b]
            elif op == "JMP":
                pc += bx - _JUMP_BIAS
            elif op == "SETGLOBAL":
                if r[a] is not None and constants[bx] in closure.globals:
                    closure.globals[constants[bx]] = r[a]
                elif r[a] is not None or constants[bx] in closure.globals or closure.globals.metatable:
                    machine.store(closure.globals, constants[bx], r[a])
            elif op == "CALL":
                if r[a] is None:
                    r[a] = machine.lapses.game_function(closure, pc - 1, a)
                if b and callable(r[a]):  # the library counts its own work, and most calls are to it
                    results = r[a](machine, *r[a + 1 : a + b])
                else:
                    results = machine.call(r[a], r[a + 1 : a + b] if b else r[a + 1 : top] + surplus)
                if c:
                    r[a : a + c - 1] = results if len(results) == c - 1 else _fit(results, c - 1)
                else:
                    top, surplus = a, results
            elif op == "TFORLOOP" or op == "TFORLOOP50":
                first, count = (a + 3, c) if op == "TFORLOOP" else (a + 2, c + 1)
                if callable(r[a]):
                    results = r[a](machine, r[a + 1], r[a + 2])
                else:
                    if isinstance(r[a], LuaTable) and machine.metamethod(r[a], b"__call") is None:
                        r[a : a + 2] = machine.library[b"next"], r[a]  # 5.0's `for k, v in t do`, from text
                    results = machine.call(r[a], r[a + 1 : a + 3])
                r[first : first + count] = results if len(results) == count else _fit(results, count)
                r[a + 2] = r[first]
                pc += r[first] is None
            elif op == "EQ":
                plain = r[c] is None or type(r[b]) in _COMPARED_AS_THEY_ARE
                pc += (r[b] == r[c] if plain else machine.equal(r[b], r[c])) != bool(a)
            elif op == "TEST":
                pc += (r[a] is None or r[a] is FALSE) == bool(c)
            elif op == "NOT":
                r[a] = TRUE if r[b] is None or r[b] is FALSE else FALSE
            elif op == "LOADBOOL":
                r[a] = TRUE if b else FALSE
                pc += c != 0
            elif op in _ARITHMETIC:
                plain = op == "ADD" and type(r[b]) is type(r[c]) is float
                r[a] = r[b] + r[c] if plain else machine.arithmetic(op, r[b], r[c])
            elif op == "FORLOOP" or op == "FORLOOP50":
                counter, limit, step = _loop_numbers(r, a)
                counter += step
                if counter <= limit if step > 0 else limit <= counter:
                    r[a] = counter
                    pc += bx - _JUMP_BIAS
                    if op == "FORLOOP":
                        r[a + 3] = counter
            elif op == "RETURN":
                _close(captured, 0)
                return r[a : a + b - 1] if b else r[a:top] + surplus
            elif op == "LT" or op == "LE":
                pc += machine.less(r[b], r[c], op == "LE") != bool(a)
            elif op == "TESTSET":
                if (r[b] is None or r[b] is FALSE) == bool(c):
                    pc += 1
                else:
                    r[a] = r[b]
            elif op == "SETLIST50" or op == "SETLISTO":
                count = bx % _BATCH_50 + 1
                values = r[a + 1 : a + 1 + count] if op == "SETLIST50" else r[a + 1 : top] + surplus
                _set_list(r[a], bx - bx % _BATCH_50, values, budget)
            elif op == "LOADNIL":
                r[a : b + 1] = _NILS[a : b + 1]
            elif op == "GETUPVAL":
                upvalue = closure.upvalues[b]
                r[a] = upvalue.slots[upvalue.index]
            elif op == "SETUPVAL":
                upvalue = closure.upvalues[b]
                upvalue.slots[upvalue.index] = r[a]
            elif op == "CONCAT":
                budget.spend(abs(c - b))
                r[a] = machine.concatenate(r[b : c + 1])
            elif op == "SELF":
                r[a + 1], r[a] = r[b], machine.index(r[b], r[c])
            elif op == "LEN":
                r[a] = machine.length(r[b])
            elif op == "UNM":
                r[a] = machine.arithmetic(op, r[b], r[b])
            elif op == "FORPREP":
                counter, _limit, step = _loop_numbers(r, a)
                r[a] = counter - step
                pc += bx - _JUMP_BIAS
            elif op == "TFORPREP":
                if isinstance(r[a], LuaTable):
                    r[a], r[a + 1] = machine.library[b"next"], r[a]
                pc += bx - _JUMP_BIAS
            elif op == "TAILCALL":
                if r[a] is None:
                    r[a] = machine.lapses.game_function(closure, pc - 1, a)
                values = r[a + 1 : a + b] if b else r[a + 1 : top] + surplus
                if type(r[a]) is Closure:
                    _close(captured, 0)
                    return _TailCall(r[a], values)
                top, surplus = a, machine.call(r[a], values)  # for the RETURN that follows
            elif op == "VARARG":
                if b:
                    r[a : a + b - 1] = _fit(varargs, b - 1)
                else:
                    top, surplus = a, varargs
            elif op == "CLOSURE":
                inner = Closure(function.functions[bx], [], closure.globals, closure.script)
                budget.allocate(TABLE_BYTES * (1 + inner.function.upvalues))
                for _index in range(inner.function.upvalues):  # each is described by a mock instruction
                    kind, _a, slot, _c = dialect.decode(code[pc])
                    pc += 1
                    local = kind == "MOVE"
                    upvalue = captured.setdefault(slot, Upvalue(r, slot)) if local else closure.upvalues[slot]
                    inner.upvalues.append(upvalue)
                r[a] = inner
            elif op == "CLOSE":
                _close(captured, a)
            else:
                raise LuaError(f"the bytecode has the unknown opcode {word & 63}", _DAMAGED)
    except IndexError:
        error = LuaError("the bytecode refers to a register, constant or address that is not there", _DAMAGED)
        error.place = closure.script, line_of(function, pc - 1)
        raise error from None
    except LuaError as error:
        if error.place is None:
            # The budget can run out just after a jump, and then `pc - 1` lies before the loop.
            error.place = closure.script, line_of(function, pc if op == "JMP" else pc - 1)
            if isinstance(error, OperandError):
                error.name_operand(function, pc - 1, r, budget)
        raise
    raise AssertionError("the budget's ticks end only by raising")


def _decode(word: int, dialect: Dialect) -> _Fields:
    """OP, A, B, C and Bx, which are then remembered."""
    if len(decoded := _DECODED[dialect.version]) > _MOST_DECODED:
        decoded.clear()
    op, a, b, c = dialect.decode(word)
    fields = decoded[word] = op, a, b, c, b << 9 | c
    return fields


def _fit(values: list[Value], count: int) -> list[Value]:
    """The values, cut short or padded with nil."""
    return values[:count] if len(values) >= count else values + _NILS[: count - len(values)]


def _set_list(table: Value, before: int, values: list[Value], budget: Budget) -> None:
    if type(table) is not LuaTable:
        raise LuaError("the bytecode fills a list that is not a table", _DAMAGED)
    budget.allocate(ENTRY_BYTES * len(values))
    key = float(before)
    for value in values:
        key += 1.0
        if value is None:
            table.pop(key, None)
        else:
            table[key] = value


def _loop_numbers(r: list[Value], a: int) -> tuple[float, float, float]:
    if type(r[a]) is type(r[a + 1]) is type(r[a + 2]) is float:
        return r[a], r[a + 1], r[a + 2]
    counter, limit, step = to_number(r[a]), to_number(r[a + 1]), to_number(r[a + 2])
    if counter is None or limit is None or step is None:
        raise LuaError("the start, limit and step of a 'for' must be numbers")
    return counter, limit, step


def _close(captured: dict[int, Upvalue], lowest: int) -> None:
    """End the scope of the captured locals from `lowest` up."""
    if captured:
        for slot in [slot for slot in captured if slot >= lowest]:
            captured.pop(slot).close()
