"""The check of a 5.0 script's functions, which a run of the script does not enter.

A function and its source, compiled as 5.1, are followed side by side down both ways of every branch. The
registers hold terms, such as `GETTABLE of parameter 0 and "x"`, so it does not matter that the dialects
number them differently. From one branch to the next, both must make the same calls, stores and tests.
"""

from dataclasses import dataclass, field, replace

from gamelode.ragnarok.decompiler.allowance import Allowance
from gamelode.ragnarok.decompiler.flow import Flow
from gamelode.ragnarok.decompiler.instructions import ARITHMETIC, COMPARISONS, UNARY, decode
from gamelode.ragnarok.decompiler.literals import literal
from gamelode.ragnarok.formats.lub import LUA50, Boolean, Function
from gamelode.ragnarok.lua.values import divide, power

Term = object
"""A constant, or the number that `_Terms` has given to an operation and its operands."""

_FOLDED = {"ADD": float.__add__, "SUB": float.__sub__, "MUL": float.__mul__, "DIV": divide, "POW": power}
_REGISTERS = 1024
_MOST_VISITS = 8
"""How often a branch is passed. Each visit brings the registers of another path to it."""


class _Terms(dict[tuple[object, ...], int]):
    def __missing__(self, operation: tuple[object, ...]) -> int:
        return self.setdefault(operation, len(self))


@dataclass
class _Path:
    pc: int
    registers: list[Term]
    serial: int = 0
    """Counts effects, so that a term tells which call or table it is, and when a value was read."""


@dataclass
class _Stretch:
    """What happens up to the next branch."""

    effects: list[int] = field(default_factory=list)
    items: set[int] = field(default_factory=set)
    """What constructors put in lists, which the dialects do at different times."""


def difference(allowance: Allowance, original: Function, again: Function) -> str | None:
    if (original.parameters, original.upvalues) != (again.parameters, again.upvalues):
        return "its source has other parameters or upvalues"
    terms = _Terms()
    old, new = _Tracer(original, terms), _Tracer(again, terms)
    waiting, visits = [(old.start(), new.start())], dict[tuple[int, int], int]()
    for old_path, new_path in waiting:
        allowance.check_time()
        place = old_path.pc, new_path.pc
        visits[place] = visits.get(place, 0) + 1
        if visits[place] <= _MOST_VISITS:
            (expected, old_ways), (found, new_ways) = old.follow(old_path), new.follow(new_path)
            if expected != found:
                return f"its source does something else after instruction {place[0] + 1}"
            waiting += zip(old_ways, new_ways, strict=True)
    return None


class _Tracer:
    def __init__(self, function: Function, terms: _Terms) -> None:
        self._function, self._terms = function, terms
        self._code = Flow(decode(function)).code
        self._is_50 = function.dialect is LUA50

    def start(self) -> _Path:
        given = range(self._function.parameters + self._function.has_arg)
        return _Path(0, [*(self._terms["parameter", n] for n in given), *[None] * _REGISTERS])

    def follow(self, path: _Path) -> tuple[_Stretch, list[_Path]]:
        """Go to the next branch. The ways on from it are for its test being false, and true."""
        stretch, passed, top = _Stretch(), set(), 0
        code, constants, terms, r = self._code, self._function.constants, self._terms, path.registers

        def value(operand: int) -> Term:
            return r[operand] if operand >= 0 else constants[~operand]

        def term(*parts: object) -> int:
            """Python would take the number 1 for term 1."""
            return terms[tuple(literal(it) if type(it) is float else (it,) for it in parts)]

        def effect(*parts: object) -> int:
            path.serial += 1
            stretch.effects.append(term(*parts))
            return path.serial

        def way(pc: int) -> _Path:
            return replace(path, pc=pc, registers=r[:])

        while (pc := path.pc) not in passed:
            op, a, b, c = code[pc]
            path.pc += 1
            if op in ("JMP", "SKIPBOOLS", "WHILE"):
                path.pc = b
                if code[b].op != "JMP" and b != pc:
                    continue
            passed.add(pc)
            if op in ("LOADK", "MOVE"):
                r[a] = value(b)
            elif op == "LOADBOOL":
                r[a], path.pc = Boolean.TRUE if b else Boolean.FALSE, path.pc + bool(c)
            elif op == "LOADNIL":
                r[a : b + 1] = [None] * (b + 1 - a)
            elif op in ("GETGLOBAL", "GETUPVAL"):
                r[a] = term(op, value(b) if b < 0 else b, path.serial)
            elif op in ("SETGLOBAL", "SETUPVAL"):
                effect(op, value(b) if b < 0 else b, r[a])
            elif op == "SETTABLE":
                effect(op, r[a], value(b), value(c))
            elif op == "NEWTABLE":
                r[a] = term(op, effect(op))
            elif op == "SETLIST":
                first = (c - 1) * (32 if self._is_50 else 50)
                items = enumerate(r[a + 1 : a + 1 + b if b else top], first)
                stretch.items.update(term(r[a], *item) for item in items)
            elif op in ARITHMETIC or op == "GETTABLE":
                x, y = value(b), value(c)
                folds = op in _FOLDED and type(x) is float and type(y) is float
                r[a] = _FOLDED[op](x, y) if folds else term(op, x, y, path.serial)  # type: ignore[arg-type]
            elif op in UNARY:
                r[a] = -x if op == "UNM" and type(x := r[b]) is float else term(op, r[b])
            elif op == "CONCAT":
                r[a] = term(op, *r[b : c + 1])
            elif op == "SELF":
                r[a : a + 2] = term(op, r[b], value(c), path.serial), r[b]
            elif op in ("CALL", "TAILCALL"):
                call, count = effect(op, *r[a : a + b if b else top]), c - 1 if op == "CALL" else -1
                results = range(count) if count >= 0 else ["all"]
                r[a : (top := a + len(results))] = [term("result", call, n) for n in results]
            elif op == "CLOSURE":
                captured = (
                    r[it.b] if it.op == "CAPTURE" else ("upvalue", it.b) for it in code[pc + 1 : pc + 1 + c]
                )
                r[a] = term(op, b)
                effect(op, b, *captured)
            elif op in ("FORPREP", "FORIN"):
                effect(op, c, *r[a : a + 3])
                path.pc = b
            elif op == "RETURN":
                effect(op, *r[a : a + b - 1 if b else top])
                break
            elif op in COMPARISONS:
                effect(op, value(b), value(c))
                return stretch, [way(pc + 2), way(code[pc + 1].b)][:: 1 if a else -1]
            elif op in ("TEST", "TESTSET"):
                tested, ways = r[a if op == "TEST" else b], [way(pc + 2), way(code[pc + 1].b)]
                ways[1].registers[a] = tested
                effect("TEST", tested)
                return stretch, ways[:: 1 if c else -1]
            elif "FORLOOP" in op:
                generic, done = op.startswith("T"), way(pc + 1 + op.startswith("T"))
                first, turn = a + (2 * generic if self._is_50 else 3), effect("next turn")
                for n in range(c + self._is_50 if generic else 1):
                    r[first + n] = term("variable", turn, n)
                return stretch, [replace(done, serial=turn), way(code[pc + 1].b if generic else b)]
        return stretch, []
