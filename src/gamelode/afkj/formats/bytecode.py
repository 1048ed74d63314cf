"""A compiled Lua 5.4 chunk, read as data. Nothing here runs it."""

import struct
from dataclasses import dataclass
from typing import NamedTuple

from gamelode.reading.cursor import Bytes, Cursor

MAX_CHUNK_BYTES = 32 << 20
MAX_NESTING = 200  # Lua's own compiler stops here

Constant = None | bool | int | float | str

_SIGNATURE = b"\x1bLua"
_VERSION = b"\x54\x00"  # 5.4, in the official format
_PLATFORM = b"\x19\x93\r\n\x1a\n" + struct.pack("<BBBqd", 4, 8, 8, 0x5678, 370.5)
_SINGLETONS = {0: None, 1: False, 17: True}
_INTEGER, _FLOAT, _SHORT_STRING, _LONG_STRING = 3, 19, 4, 20


class Local(NamedTuple):
    name: str
    start: int
    """The first instruction at which it is live."""
    end: int


@dataclass(frozen=True)
class Function:
    first_line: int
    last_line: int
    parameters: int
    vararg: bool
    code: tuple[int, ...]
    constants: tuple[Constant, ...]
    functions: tuple["Function", ...]
    locals: tuple[Local, ...]
    """Empty in stripped bytecode."""


def read_chunk(data: Bytes, source: str, limit: int = MAX_CHUNK_BYTES) -> Function:
    """The chunk's main function."""
    cursor = Cursor(data, source)
    if len(data) > limit:
        raise cursor.error(f"{len(data):,} bytes of bytecode pass the limit of {limit:,}.")
    cursor.expect(_SIGNATURE, "the signature of Lua bytecode")
    cursor.expect(_VERSION, "Lua 5.4's version bytes")
    cursor.expect(_PLATFORM, "the sizes and test numbers of a 64-bit little-endian Lua")
    cursor.skip(1, "the number of upvalues")
    return _function(cursor, depth=0)


def _function(cursor: Cursor, depth: int) -> Function:
    if depth > MAX_NESTING:
        raise cursor.error(f"functions nest past the limit of {MAX_NESTING}.")
    _string(cursor, "the source name")
    first_line, last_line = _varint(cursor, "the first line"), _varint(cursor, "the last line")
    parameters, vararg, _stack_size = cursor.view(3, "the function's signature")
    size = _count(cursor, "instructions")
    code = struct.unpack(f"<{size}I", cursor.view(4 * size, f"{size:,} instructions"))
    constants = [_constant(cursor) for _ in range(_count(cursor, "constants"))]
    cursor.skip(3 * _count(cursor, "upvalues"), "the upvalues")
    functions = [_function(cursor, depth + 1) for _ in range(_count(cursor, "functions"))]

    cursor.skip(_count(cursor, "line steps"), "the line steps")
    for _ in range(2 * _count(cursor, "absolute lines")):
        _varint(cursor, "an absolute line")
    names = [
        Local(_string(cursor, "a local's name"), _varint(cursor, "its start"), _varint(cursor, "its end"))
        for _ in range(_count(cursor, "locals"))
    ]
    for _ in range(_count(cursor, "upvalue names")):
        _string(cursor, "an upvalue's name")
    return Function(
        first_line,
        last_line,
        parameters,
        bool(vararg),
        code,
        tuple(constants),
        tuple(functions),
        tuple(names),
    )


def _constant(cursor: Cursor) -> Constant:
    tag = cursor.u8("a constant's type")
    if tag in _SINGLETONS:
        return _SINGLETONS[tag]
    if tag == _INTEGER:
        return cursor.i64("an integer constant")
    if tag == _FLOAT:
        return cursor.f64("a float constant")
    if tag in (_SHORT_STRING, _LONG_STRING):
        return _string(cursor, "a string constant")
    raise cursor.error(f"expected the type of a constant, found {tag}.", cursor.offset - 1)


def _string(cursor: Cursor, what: str) -> str:
    size = max(_varint(cursor, f"the length of {what}") - 1, 0)  # 0 stands for no string
    return str(cursor.view(size, what), "utf-8", "backslashreplace")


def _count(cursor: Cursor, what: str) -> int:
    start = cursor.offset
    count = _varint(cursor, f"the number of {what}")
    if count > cursor.remaining:
        raise cursor.error(
            f"{count:,} {what} cannot fit in the {cursor.remaining:,} bytes that remain.", start
        )
    return count


def _varint(cursor: Cursor, what: str) -> int:
    """Seven bits a byte, most significant first. The top bit marks the last byte."""
    value = 0
    for _ in range(10):
        byte = cursor.u8(what)
        value = value << 7 | byte & 0x7F
        if byte & 0x80:
            return value
    raise cursor.error(f"{what} is longer than 64 bits.")
