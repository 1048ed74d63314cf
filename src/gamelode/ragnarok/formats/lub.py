"""Compiled Lua 5.0 and 5.1 chunks, as `luac` writes them. The client ships both, for 32 bits."""

import struct
from array import array
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import Enum
from typing import NamedTuple

from gamelode.reading.cursor import Cursor

SIGNATURE = b"\x1bLua"
MAX_NESTING = 200
"""Functions within functions. Lua's own compiler stops there too."""


class Boolean(Enum):
    """Lua's booleans. Python's would equal 0 and 1, as values and as table keys."""

    FALSE = "false"
    TRUE = "true"


Constant = Boolean | float | bytes | None


@dataclass(frozen=True)
class Dialect:
    """How a version lays out an instruction. In both, OP is the low 6 bits and Bx is B above C."""

    version: str
    a_shift: int
    c_shift: int
    first_constant: int
    """B and C name a register below this, and a constant from it on."""
    opcodes: tuple[str, ...]

    def decode(self, word: int) -> tuple[str, int, int, int]:
        """OP, A, B and C."""
        bx = word >> self.c_shift & 0x3FFFF
        return self.opcodes[word & 63], word >> self.a_shift & 255, bx >> 9, bx & 511


def _opcodes(names: str) -> tuple[str, ...]:
    shared = "MOVE LOADK LOADBOOL LOADNIL GETUPVAL GETGLOBAL GETTABLE SETGLOBAL SETUPVAL SETTABLE NEWTABLE"
    return tuple(f"{shared} SELF ADD SUB MUL DIV {names} {'UNKNOWN ' * 64}".split()[:64])


# 5.0's TEST is 5.1's TESTSET. The suffix 50 marks the opcodes that 5.1 kept in name only.
LUA50 = Dialect(
    "5.0",
    a_shift=24,
    c_shift=6,
    first_constant=250,
    opcodes=_opcodes(
        "POW UNM NOT CONCAT JMP EQ LT LE TESTSET CALL TAILCALL RETURN "
        "FORLOOP50 TFORLOOP50 TFORPREP SETLIST50 SETLISTO CLOSE CLOSURE"
    ),
)
LUA51 = Dialect(
    "5.1",
    a_shift=6,
    c_shift=14,
    first_constant=256,
    opcodes=_opcodes(
        "MOD POW UNM NOT LEN CONCAT JMP EQ LT LE TEST TESTSET CALL TAILCALL RETURN "
        "FORLOOP FORPREP TFORLOOP SETLIST CLOSE CLOSURE VARARG"
    ),
)


class LocalName(NamedTuple):
    """A local variable, which is in scope from instruction `start` up to `end`."""

    name: bytes
    start: int
    end: int


@dataclass(frozen=True, eq=False)
class Function:
    """A compiled function. The source path stored with it is from its author's disk, and is dropped."""

    dialect: Dialect
    upvalues: int
    parameters: int
    wants_arg: bool
    """Whether surplus arguments arrive in a table called `arg`."""
    code: Sequence[int]
    constants: Sequence[Constant]
    functions: Sequence["Function"]
    lines: Sequence[int]
    """The source line of each instruction; empty if the chunk was stripped."""
    names: Sequence[LocalName] = ()
    """In order of declaration; empty if the chunk was stripped."""
    is_vararg: bool = False
    has_arg: bool = False
    """Whether `arg` follows the parameters. In 5.1 it stays nil if the function uses `...`."""

    def walk(self) -> Iterator["Function"]:
        """This function, and all those within it in the order of the source."""
        waiting = [self]
        while waiting:
            yield (function := waiting.pop())
            waiting += reversed(function.functions)


_NIL, _BOOLEAN, _NUMBER, _STRING = 0, 1, 3, 4
_HAS_ARG, _NEEDS_ARG = 1, 4
_REGISTERS = 250
_DOUBLE = struct.Struct("<d")
_SCOPE = struct.Struct("<II")
_SIZES = {4: struct.Struct("<I"), 8: struct.Struct("<Q")}


def read_chunk(data: bytes, source: str) -> Function:
    """The chunk's main function. Bytes after it are ignored, as Lua ignores them."""
    cursor = Cursor(data, source)
    cursor.expect(SIGNATURE, "the signature of Lua 5.0 or 5.1,")
    version = cursor.u8("the Lua version")
    if version == 0x51:
        cursor.expect(b"\0", "the official format,")
    elif version != 0x50:
        raise cursor.error(
            f"this is Lua {version >> 4}.{version & 15} bytecode, and the client reads only 5.0 and 5.1.",
            offset=4,
            hint="Replace it with its source text, or compile that with Lua 5.1.",
        )
    cursor.expect(b"\x01\x04", "little-endian order and a 4-byte int,")
    size_t = cursor.u8("the size of size_t")
    if size_t not in _SIZES:
        raise cursor.error(f"size_t is said to have {size_t} bytes, not 4 or 8.", cursor.offset - 1)
    reader = _Reader(data, cursor, _SIZES[size_t])
    if version == 0x51:
        cursor.expect(b"\x04\x08\x00", "4-byte instructions and 8-byte floating-point numbers,")
        return reader.function(LUA51, depth=0)
    cursor.expect(b"\x04\x06\x08\x09\x09\x08", "the standard sizes of instructions and numbers,")
    cursor.skip(8, "the test number")
    return reader.function(LUA50, depth=0)


@dataclass(frozen=True)
class _Reader:
    data: bytes
    cursor: Cursor
    size_t: struct.Struct

    def function(self, dialect: Dialect, depth: int) -> Function:
        cursor = self.cursor
        if depth > MAX_NESTING:
            raise cursor.error(f"functions are nested more than {MAX_NESTING} deep.")
        self.string("the source path")
        cursor.skip(8 if dialect is LUA51 else 4, "the function's line numbers")
        upvalues, parameters, vararg, _stack_size = cursor.take(4, "the function's header")
        if parameters >= _REGISTERS:
            raise cursor.error(
                f"a function has {parameters} parameters, more than Lua allows.", cursor.offset - 3
            )
        if dialect is LUA51:
            code = self.words("instructions")
        else:
            lines, names = self.debug()
        constants = self.constants()
        functions = [self.function(dialect, depth + 1) for _ in range(cursor.count("functions", 32))]
        if dialect is LUA51:
            lines, names = self.debug()
            has_arg, wants_arg = bool(vararg & _HAS_ARG), bool(vararg & _NEEDS_ARG)
        else:
            code = self.words("instructions")
            has_arg = wants_arg = bool(vararg)
        body = code, constants, functions, lines, names
        return Function(dialect, upvalues, parameters, wants_arg, *body, bool(vararg), has_arg)

    def words(self, what: str) -> Sequence[int]:
        return array("I", self.cursor.take(4 * self.cursor.count(what, 4), what))

    def string(self, what: str) -> bytes:
        return bytes(self.cursor.take(self.cursor.unpack(self.size_t, f"the length of {what}")[0], what)[:-1])

    def debug(self) -> tuple[Sequence[int], list[LocalName]]:
        """The line numbers and the locals. Upvalues' names only repeat those of locals."""
        lines = self.words("line numbers")
        names = [
            LocalName(self.string("a local's name"), *self.cursor.unpack(_SCOPE, "a local's scope"))
            for _ in range(self.cursor.count("local names", 12))
        ]
        for _ in range(self.cursor.count("upvalue names", 4)):
            self.string("an upvalue's name")
        return lines, names

    def constants(self) -> list[Constant]:
        """Most of a table's bytes are here, so this loop leaves the bounds to Python's own checks."""
        count = self.cursor.count("constants", 1)
        data, at = self.data, self.cursor.offset
        length_at, length_size = self.size_t.unpack_from, self.size_t.size
        constants: list[Constant] = []
        try:
            for _ in range(count):
                tag = data[at]
                if tag == _STRING:
                    start = at + 1 + length_size
                    at = start + length_at(data, at + 1)[0]
                    constants.append(data[start : at - 1])  # the length counts a closing NUL
                elif tag == _NUMBER:
                    constants.append(_DOUBLE.unpack_from(data, at + 1)[0])
                    at += 9
                elif tag == _BOOLEAN:
                    constants.append(Boolean.TRUE if data[at + 1] else Boolean.FALSE)
                    at += 2
                elif tag == _NIL:
                    constants.append(None)
                    at += 1
                else:
                    raise self.cursor.error(f"a constant has the unknown type {tag}.", at)
        except (IndexError, struct.error):
            raise self.cursor.error(
                f"the file ends after {len(constants):,} of {count:,} constants."
            ) from None
        self.cursor.skip(at - self.cursor.offset, "the constants")
        return constants
