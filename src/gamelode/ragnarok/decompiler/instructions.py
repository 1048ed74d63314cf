"""A function's instructions in one form for both dialects, with every operand checked."""

from collections.abc import Iterator
from typing import NamedTuple

from gamelode.ragnarok.decompiler.literals import literal
from gamelode.ragnarok.formats.lub import LUA50, Function

ARITHMETIC = {"ADD": b"+", "SUB": b"-", "MUL": b"*", "DIV": b"/", "MOD": b"%", "POW": b"^"}
COMPARISONS = {"EQ": b"==", "LT": b"<", "LE": b"<="}
UNARY = {"UNM": b"-", "NOT": b"not ", "LEN": b"#"}
TESTS = {*COMPARISONS, "TEST", "TESTSET"}
"""Each decides whether the JMP after it is taken."""
JUMPS = {"JMP", "FORPREP", "FORLOOP", "FORLOOP50", "TFORPREP"}
NAMES_CONSTANT = {"LOADK", "GETGLOBAL", "SETGLOBAL"}

_TAKES_CONSTANTS = {*ARITHMETIC, *COMPARISONS, "GETTABLE", "SETTABLE", "SELF"}
_DEPENDS_ON_PLACE = {*JUMPS, *TESTS, "TFORLOOP", "TFORLOOP50", "CLOSURE", "SELF", "LONGLIST"}
_JUMP_BIAS = 131071
_BATCH_50 = 32
_NO_REGISTER = 255
_LONGEST_SHOWN = 60


class Instruction(NamedTuple):
    """An operand that names constant n is `~n`, so it is negative. A jump's `b` is its target."""

    op: str
    a: int = 0
    b: int = 0
    c: int = 0


Code = list[Instruction]

NOTHING = Instruction("NOTHING")
"""Stands in for a word that has been folded into its neighbour."""


class Malformed(Exception):
    """No compiler wrote this function."""


def decode(function: Function) -> Code:
    # A large table repeats few words, so each is decoded once.
    known = {word: _decode(function, word) for word in set(function.code)}
    code = [*map(known.__getitem__, function.code)]
    if not code or code[-1].op != "RETURN":
        raise Malformed("a function does not end in RETURN")
    closures = 0
    for pc, (op, a, b, c) in enumerate(code):
        if op not in _DEPENDS_ON_PLACE:
            if op == "INVALID":
                raise Malformed(f"instruction {pc + 1} has an unknown opcode, constant or upvalue")
        elif op in JUMPS:
            if not 0 <= pc + 1 + b < len(code):
                raise Malformed(f"instruction {pc + 1} jumps out of its function")
            code[pc] = Instruction(op, a, pc + 1 + b)
        elif op == "LONGLIST":  # the next word is its batch number
            if pc + 2 == len(code):
                raise Malformed(f"instruction {pc + 1} lacks its batch number")
            code[pc : pc + 2] = Instruction("SETLIST", a, b, function.code[pc + 1]), NOTHING
        elif op == "SELF":
            if pc and code[pc - 1][:2] == ("LOADK", c):  # a method name that no operand can reach
                code[pc - 1 : pc + 1] = NOTHING, Instruction(op, a, b, code[pc - 1].b)
        elif op == "CLOSURE":
            if b != closures or b >= len(function.functions):
                raise Malformed(f"instruction {pc + 1} names a function out of turn")
            closures += 1
            _mark_captures(code, pc, function.functions[b].upvalues)
        elif code[pc + 1].op != "JMP":
            raise Malformed(f"instruction {pc + 1} is a test with no jump after it")
    if closures != len(function.functions):
        raise Malformed("a function is never used")
    return code


def _decode(function: Function, word: int) -> Instruction:
    op, a, b, c = function.dialect.decode(word)
    bx, first = b << 9 | c, function.dialect.first_constant
    if op in NAMES_CONSTANT:
        b, c = ~bx, 0
    elif op in _TAKES_CONSTANTS:
        b, c = (b if b < first else ~(b - first)), (c if c < first else ~(c - first))
    elif op in JUMPS:
        return Instruction(op, a, bx - _JUMP_BIAS)
    elif op == "CLOSURE":
        b, c = bx, 0
    elif op == "SETLIST" and not c:
        op = "LONGLIST"
    elif op in ("SETLIST50", "SETLISTO"):
        op, b, c = "SETLIST", bx % _BATCH_50 + 1 if op == "SETLIST50" else 0, bx // _BATCH_50 + 1
    elif op == "TESTSET" and function.dialect is LUA50 and a in (b, _NO_REGISTER):
        op, a, b = "TEST", b, 0
    no_upvalue = op in ("GETUPVAL", "SETUPVAL") and b >= function.upvalues
    if op == "UNKNOWN" or no_upvalue or ~min(b, c) >= len(function.constants):
        op = "INVALID"
    return Instruction(op, a, b, c)


def _mark_captures(code: Code, pc: int, count: int) -> None:
    """A CLOSURE is followed by a mock instruction for each upvalue. `c` becomes their count."""
    code[pc] = code[pc]._replace(c=count)
    for at in range(pc + 1, pc + 1 + count):
        if code[at].op not in ("MOVE", "GETUPVAL"):
            raise Malformed(f"instruction {pc + 1} lacks an upvalue of its function")
        code[at] = Instruction("CAPTURE" if code[at].op == "MOVE" else "INHERIT", b=code[at].b)


def disassemble(function: Function, title: bytes = b"function") -> Iterator[bytes]:
    """The lines of a listing, of the function and then of those within it."""
    yield b"%s: %d parameters, %d upvalues" % (title, function.parameters, function.upvalues)
    for pc, (op, a, b, c) in enumerate(decode(function), 1):
        operands = (
            b"%d to %d" % (a, b + 1)
            if op in JUMPS
            else b"%d %s %s" % (a, _operand(function, b), _operand(function, c))
        )
        yield b"%6d  %-10s %s" % (pc, op.encode(), operands)
    for index, inner in enumerate(function.functions):
        yield from disassemble(inner, b"%s.%d" % (title, index))


def _operand(function: Function, operand: int) -> bytes:
    if operand >= 0:
        return b"%d" % operand
    value = function.constants[~operand]
    if type(value) is bytes and len(value) > _LONGEST_SHOWN:
        return b"(%s...)" % literal(value[:_LONGEST_SHOWN])
    return b"(%s)" % literal(value)
