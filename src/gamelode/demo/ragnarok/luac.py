"""Writes Lua bytecode as the 32-bit client ships it."""

import struct
from collections.abc import Sequence
from dataclasses import replace

from gamelode.ragnarok.formats.lub import LUA50, LUA51, SIGNATURE, Boolean, Constant, Dialect, Function
from gamelode.ragnarok.lua.compiler import compile_script

AUTHORS_PATH = b"@D:\\ro\\build\\table.lua"

_HEADERS = {
    LUA51: b"\x51\x00\x01\x04\x04\x04\x08\x00",
    LUA50: b"\x50\x01\x04\x04\x04\x06\x08\x09\x09\x08" + struct.pack("<d", 3.14159265358979323846e7),
}
_HAS_ARG, _IS_VARARG, _NEEDS_ARG = 1, 2, 4
_STACK = 250


def lua51(text: bytes) -> bytes:
    return write_chunk(compile_script(text, "text"))


def lua50(text: bytes) -> bytes:
    """For scripts that only assign tables, with lists of at most 32 values."""
    main = compile_script(text, "text")
    return write_chunk(replace(main, dialect=LUA50, code=[_as_50(word) for word in main.code]))


def stripped(function: Function) -> Function:
    """Without line numbers and the names of locals, as `luac -s` leaves it."""
    return replace(function, lines=(), names=(), functions=[*map(stripped, function.functions)])


def instruction(dialect: Dialect, op: str, a: int, b: int = 0, c: int = 0) -> int:
    """Give a Bx as `c`."""
    return dialect.opcodes.index(op) | a << dialect.a_shift | (b << 9 | c) << dialect.c_shift


def _as_50(word: int) -> int:
    op, a, b, c = LUA51.decode(word)
    if op == "SETLIST" and 0 < b <= 32 and c == 1:
        return instruction(LUA50, "SETLIST50", a, c=b - 1)
    if op in ("GETTABLE", "SETTABLE"):
        shift = LUA51.first_constant - LUA50.first_constant
        b, c = (operand - shift * (operand >= LUA51.first_constant) for operand in (b, c))
    return instruction(LUA50, op, a, b, c)


def write_chunk(main: Function) -> bytes:
    return SIGNATURE + _HEADERS[main.dialect] + _function(main)


def _string(text: bytes) -> bytes:
    return struct.pack("<I", len(text) + 1) + text + b"\0"


def _list(items: Sequence[bytes]) -> bytes:
    return struct.pack("<i", len(items)) + b"".join(items)


def _words(words: Sequence[int]) -> bytes:
    return struct.pack(f"<i{len(words)}I", len(words), *words)


def _constant(value: Constant) -> bytes:
    match value:
        case bytes():
            return b"\4" + _string(value)
        case float():
            return struct.pack("<Bd", 3, value)
        case Boolean():
            return bytes((1, value is Boolean.TRUE))
    return b"\0"


def _function(function: Function) -> bytes:
    code = _words(function.code)
    body = _list([*map(_constant, function.constants)]) + _list([*map(_function, function.functions)])
    names = [_string(name) + struct.pack("<II", start, end) for name, start, end in function.names]
    debug = _words(function.lines) + _list(names) + _list([])
    if function.dialect is LUA50:
        counts = bytes((function.upvalues, function.parameters, function.wants_arg, _STACK))
        return _string(AUTHORS_PATH) + bytes(4) + counts + debug + body + code
    vararg = _HAS_ARG * function.has_arg | _IS_VARARG * function.is_vararg | _NEEDS_ARG * function.wants_arg
    counts = bytes((function.upvalues, function.parameters, vararg, _STACK))
    return _string(AUTHORS_PATH) + bytes(8) + counts + code + body + debug
