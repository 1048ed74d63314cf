"""What a Lua 5.4 chunk stores under names, found by following registers and never by running it.

Each function is read once from top to bottom. No call is entered and no loop repeats, so the cost is
linear whatever the code says. A value that depends on a call, on arithmetic or on a branch is not known.
"""

from collections.abc import Iterable, Iterator

from gamelode.afkj.formats.bytecode import Constant, Function, read_chunk
from gamelode.afkj.formats.opcodes import UNKNOWN, Instruction, decode
from gamelode.errors import FormatError
from gamelode.reading.cursor import Bytes

MAX_SCRIPT_BYTES = 2 << 20
MAX_NAME_LENGTH = 200
"""A longer key is data, not a name."""


class StoredTable(dict[Constant, "Value"]):
    """The known fields of a table. A value that is not known is an empty one, since it may be a table."""


Value = Constant | StoredTable

_REGISTERS = 256
_WRITE_FROM_A_UP = {"CALL", "VARARG", "SELF", "CONCAT", "FORPREP", "FORLOOP", "TFORCALL", "TFORLOOP"}
_WRITE_NOTHING = {
    *("EQ", "LT", "LE", "EQK", "EQI", "LTI", "LEI", "GTI", "GEI", "TEST", "JMP"),
    *("MMBIN", "MMBINI", "MMBINK", "RETURN", "RETURN0", "RETURN1"),
    *("SETUPVAL", "CLOSE", "TBC", "VARARGPREP", "EXTRAARG"),
}


def read_stores(data: Bytes, source: str) -> list[tuple[str, Value]]:
    """Each store to a named field, a global or (given debug data) a new local, in the order of the code.

    A field that is only read counts too, as a table: the chunk may go on to fill it.
    """
    return list(_stores(read_chunk(data, source, MAX_SCRIPT_BYTES), source))


def _stores(function: Function, source: str) -> Iterator[tuple[str, Value]]:
    yield from _Follower(function, source).follow()
    for nested in function.functions:
        yield from _stores(nested, source)


class _Follower:
    def __init__(self, function: Function, source: str) -> None:
        self.function = function
        self.source = source
        self.pc = 0
        self.registers: dict[int, Value] = {}
        self.written_at: dict[int, int] = {}
        self.upvalues = StoredTable()
        self.first_jump_to: dict[int, int] = {}
        self.stores: list[tuple[str, Value]] = []

    def follow(self) -> list[tuple[str, Value]]:
        declared = _declarations(self.function)
        for pc, word in enumerate(self.function.code):
            self.pc = pc
            if pc in self.first_jump_to:
                self._join(self.first_jump_to.pop(pc))
            self.stores += [(name, self._get(register)) for name, register in declared.get(pc, ())]
            self._step(decode(word))
        return self.stores

    def _step(self, i: Instruction) -> None:
        match i.name:
            case "MOVE":
                self._set(i.a, self._get(i.b))
            case "LOADI":
                self._set(i.a, i.sbx)
            case "LOADF":
                self._set(i.a, float(i.sbx))
            case "LOADK":
                self._set(i.a, self._constant(i.bx))
            case "LOADKX":
                self._set(i.a, self._constant(self._extra_argument()))
            case "LOADFALSE" | "LOADTRUE":
                self._set(i.a, i.name == "LOADTRUE")
            case "LOADNIL":
                for register in range(i.a, i.a + i.b + 1):
                    self._set(register, None)
            case "GETUPVAL":
                self._set(i.a, self._field(self.upvalues, i.b))
            case "GETTABUP":
                self._set(i.a, self._field(self._field(self.upvalues, i.b), self._constant(i.c)))
            case "GETTABLE":
                self._set(i.a, self._field(self._get(i.b), self._get(i.c)))
            case "GETI":
                self._set(i.a, self._field(self._get(i.b), i.c))
            case "GETFIELD":
                self._set(i.a, self._field(self._get(i.b), self._constant(i.c)))
            case "SETTABUP":
                self._store(self._field(self.upvalues, i.a), self._constant(i.b), self._operand(i))
            case "SETTABLE":
                self._store(self._get(i.a), self._get(i.b), self._operand(i))
            case "SETI":
                self._store(self._get(i.a), i.b, self._operand(i))
            case "SETFIELD":
                self._store(self._get(i.a), self._constant(i.b), self._operand(i))
            case "SETLIST":
                before = i.c + (self._extra_argument() * _REGISTERS if i.k else 0)
                for position in range(1, i.b + 1):
                    self._store(self._get(i.a), before + position, self._get(i.a + position))
            case _:
                self._pass_over(i)

    def _pass_over(self, i: Instruction) -> None:
        """Forget what the instruction writes, and note where it may jump."""
        if i.name == UNKNOWN:
            raise self._error("is not one of Lua 5.4's")
        skipped = {"JMP": i.sj, "LFALSESKIP": 1, "FORPREP": i.bx + 1, "TFORPREP": i.bx}.get(i.name, 0)
        if skipped > 0:
            self.first_jump_to.setdefault(self.pc + 1 + skipped, self.pc)
        if i.name in _WRITE_FROM_A_UP:
            self._forget(register for register in self.registers if register >= i.a)
        elif i.name not in _WRITE_NOTHING:
            self._set(i.a, StoredTable())

    def _join(self, jump: int) -> None:
        """Two paths meet, so a constant loaded on only one is not known. A table stays, as in `t or {}`."""
        self._forget(
            register
            for register, value in self.registers.items()
            if self.written_at[register] > jump and not isinstance(value, StoredTable)
        )

    def _forget(self, registers: Iterable[int]) -> None:
        for register in list(registers):
            del self.registers[register]

    def _get(self, register: int) -> Value:
        if register not in self.registers:
            self._set(register, StoredTable())
        return self.registers[register]

    def _set(self, register: int, value: Value) -> None:
        self.registers[register] = value
        self.written_at[register] = self.pc

    def _operand(self, i: Instruction) -> Value:
        return self._constant(i.c) if i.k else self._get(i.c)

    def _field(self, table: Value, key: Value) -> StoredTable:
        """A field is followed only as a table: a number in it may have changed in any call since."""
        if not isinstance(table, StoredTable) or isinstance(key, StoredTable):
            return StoredTable()
        if key not in table:
            self._store(table, key, StoredTable())
        value = table[key]
        return value if isinstance(value, StoredTable) else StoredTable()

    def _store(self, table: Value, key: Value, value: Value) -> None:
        if isinstance(table, StoredTable) and not isinstance(key, StoredTable):
            table[key] = value
        if isinstance(key, str) and len(key) <= MAX_NAME_LENGTH:
            self.stores.append((key, value))

    def _constant(self, index: int) -> Constant:
        if index >= len(self.function.constants):
            raise self._error(f"uses constant {index:,} of {len(self.function.constants):,}")
        return self.function.constants[index]

    def _extra_argument(self) -> int:
        if self.pc + 1 == len(self.function.code):
            raise self._error("lacks its extra argument")
        return decode(self.function.code[self.pc + 1]).ax

    def _error(self, problem: str) -> FormatError:
        where = f"instruction {self.pc + 1:,} of the function at line {self.function.first_line:,}"
        return FormatError(self.source, f"{where} {problem}.")


def _declarations(function: Function) -> dict[int, list[tuple[str, int]]]:
    """The name and register of the locals that begin at each instruction. Live locals fill the lowest."""
    declared: dict[int, list[tuple[str, int]]] = {}
    ends: list[int] = []
    for local in function.locals:
        # One declared last in its block is never live, yet lies above those that end with it.
        while ends and ends[-1] <= local.start and ends[-1] != local.end:
            ends.pop()
        if not local.name.startswith("("):  # the compiler's own, such as "(for state)"
            declared.setdefault(local.start, []).append((local.name, len(ends) % _REGISTERS))
        ends.append(local.end)
    return declared
