"""Lua 5.4's instruction set: the names, and the operands of each instruction."""

from typing import NamedTuple

OPERANDS = {
    name: tuple(operands.split())
    for names, operands in (
        ("MOVE", "a b"),
        ("LOADI LOADF", "a sbx"),
        ("LOADK", "a Kbx"),
        ("LOADKX LOADFALSE LFALSESKIP LOADTRUE", "a"),
        ("LOADNIL GETUPVAL SETUPVAL", "a b"),
        ("GETTABUP", "a b Kc"),
        ("GETTABLE GETI", "a b c"),
        ("GETFIELD", "a b Kc"),
        ("SETTABUP", "a Kb RKc"),
        ("SETTABLE SETI", "a b RKc"),
        ("SETFIELD", "a Kb RKc"),
        ("NEWTABLE", "a b c"),
        ("SELF", "a b RKc"),
        ("ADDI", "a b sc"),
        ("ADDK SUBK MULK MODK POWK DIVK IDIVK BANDK BORK BXORK", "a b Kc"),
        ("SHRI SHLI", "a b sc"),
        ("ADD SUB MUL MOD POW DIV IDIV BAND BOR BXOR SHL SHR MMBIN", "a b c"),
        ("MMBINI", "a sb c k"),
        ("MMBINK", "a Kb c k"),
        ("UNM BNOT NOT LEN CONCAT", "a b"),
        ("CLOSE TBC", "a"),
        ("JMP", "sj"),
        ("EQ LT LE", "a b k"),
        ("EQK", "a Kb k"),
        ("EQI LTI LEI GTI GEI", "a sb k"),
        ("TEST", "a k"),
        ("TESTSET", "a b k"),
        ("CALL TAILCALL RETURN", "a b c"),
        ("RETURN0", ""),
        ("RETURN1", "a"),
        ("FORLOOP FORPREP TFORPREP", "a bx"),
        ("TFORCALL", "a c"),
        ("TFORLOOP", "a bx"),
        ("SETLIST", "a b c"),
        ("CLOSURE", "a bx"),
        ("VARARG", "a c"),
        ("VARARGPREP", "a"),
        ("EXTRAARG", "ax"),
    )
    for name in names.split()
}
"""In opcode order. "K" marks the index of a constant, and "RK" one that is so only when `k` is set."""

_NAMES = tuple(OPERANDS)
UNKNOWN = "UNKNOWN"


class Instruction(NamedTuple):
    """The five fields of a 32-bit word. The wider and the signed operands are made of them."""

    name: str
    a: int
    k: int
    b: int
    c: int

    @property
    def sb(self) -> int:
        return self.b - 127

    @property
    def sc(self) -> int:
        return self.c - 127

    @property
    def bx(self) -> int:
        return self.k | self.b << 1 | self.c << 9

    @property
    def sbx(self) -> int:
        return self.bx - 0xFFFF

    @property
    def ax(self) -> int:
        return self.a | self.bx << 8

    @property
    def sj(self) -> int:
        return self.ax - 0xFFFFFF


def decode(word: int) -> Instruction:
    opcode = word & 0x7F
    name = _NAMES[opcode] if opcode < len(_NAMES) else UNKNOWN
    return Instruction(name, word >> 7 & 0xFF, word >> 15 & 1, word >> 16 & 0xFF, word >> 24)
