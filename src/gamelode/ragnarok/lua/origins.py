"""Where a register's value came from, so that a message can say `SKID.NV_BASIC` and not just "nil"."""

from gamelode.ragnarok.formats.lub import Function
from gamelode.ragnarok.lua.budget import Budget
from gamelode.ragnarok.lua.values import LuaError, Value, show, type_name

KEEPS_A = frozenset(
    {"SETTABLE", "SETGLOBAL", "SETUPVAL", "SETLIST", "SETLIST50", "SETLISTO"}
    | {"JMP", "EQ", "LT", "LE", "TEST", "RETURN", "CLOSE"}
)
"""The opcodes that do not write to register A."""

_MAX_PARTS = 4


class OperandError(LuaError):
    """An operation on a value of the wrong type. The interpreter adds the operand's name."""

    def __init__(self, action: str, operand: Value) -> None:
        super().__init__(f"attempt to {action} a {type_name(operand)} value")
        self.action = action
        self.operand = operand

    def name_operand(self, function: Function, pc: int, registers: list[Value], budget: Budget) -> None:
        op, a, b, c = function.dialect.decode(function.code[pc])
        suspects = [a] if op in ("SETTABLE", "CALL", "TAILCALL") else [b, c]
        register = next((r for r in suspects if r < len(registers) and registers[r] is self.operand), None)
        name = None if register is None else origin(function, pc, register, budget)
        if name is None:
            return
        kind = "global" if name.isidentifier() else "field"
        self.value = f"attempt to {self.action} {kind} '{name}' (a {type_name(self.operand)} value)".encode()
        if kind == "global" and self.operand is None:
            self.hint = (
                f"No working script in its Lua tree sets {name}. Add or repair the one that should. "
                "If only the game's executable sets it, set it in a script of your own under System/."
            )


def line_of(function: Function, pc: int) -> int | None:
    return function.lines[pc] if 0 <= pc < len(function.lines) else None


def origin(function: Function, pc: int, register: int, budget: Budget, parts: int = _MAX_PARTS) -> str | None:
    """The global, or field of one, that the last write to `register` before `pc` put there."""
    first_constant = function.dialect.first_constant
    writer = _last_write(function, pc, register, budget)
    if writer is None or not parts:
        return None
    op, _, b, c = function.dialect.decode(function.code[writer])
    if op == "GETGLOBAL":
        return _constant(function, b << 9 | c)
    if op == "MOVE":
        return origin(function, writer, b, budget, parts - 1)
    if op not in ("GETTABLE", "SELF"):
        return None
    key = _constant(function, c - first_constant) if c >= first_constant else None
    # Only the first constants fit in an operand. The rest come through a register.
    if key is None and (loader := _last_write(function, writer, c, budget)) is not None:
        op, _, high, low = function.dialect.decode(function.code[loader])
        key = _constant(function, high << 9 | low) if op == "LOADK" else None
    table = origin(function, writer, b, budget, parts - 1) or "?"
    return f"{table}.{key}" if key and key.isidentifier() else f"{table}[{key or '?'}]"


def _constant(function: Function, index: int) -> str | None:
    return show(function.constants[index]) if index < len(function.constants) else None


def _last_write(function: Function, pc: int, register: int, budget: Budget) -> int | None:
    for earlier, _ in zip(range(pc - 1, -1, -1), budget.ticks, strict=False):
        op, a, _b, _c = function.dialect.decode(function.code[earlier])
        if a == register and op not in KEEPS_A:
            return earlier
    return None
