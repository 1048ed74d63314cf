"""The `string` library."""

import re
from itertools import islice

from gamelode.ragnarok.lua.library.arguments import Module, as_integer, as_number, as_string
from gamelode.ragnarok.lua.library.patterns import Match, Matcher
from gamelode.ragnarok.lua.machine import Machine
from gamelode.ragnarok.lua.values import LuaError, LuaTable, Value, truthy, type_name

STRING = Module()

_DIRECTIVE = re.compile(rb"%([-+ #0]{0,5}\d{0,2}(?:\.\d{0,2})?)(.?)|[^%]+", re.DOTALL)
_REPLACEMENT = re.compile(rb"%(.?)|[^%]+", re.DOTALL)
_SPECIAL = re.compile(rb"[\^$*+?.(\[%-]")
_SEARCHED_BYTES = 256
"""A plain search through this many counts as an instruction."""
_QUOTED = {b"\\": b"\\\\", b'"': b'\\"', b"\n": b"\\\n", b"\r": b"\\r", b"\0": b"\\000"}


def _made(machine: Machine, text: bytes) -> list[Value]:
    """Count a string that is no longer than one the script already had."""
    machine.budget.allocate_string(len(text))
    return [text]


def _position(text: bytes, value: Value, default: int) -> int:
    """A position counted from 1, or back from the end."""
    position = as_integer(value, default)
    return position if position >= 0 else max(len(text) + position + 1, 0)


@STRING.export("len")
def _len(machine: Machine, text: Value = None, *_: Value) -> list[Value]:
    return [float(len(as_string(text)))]


@STRING.export("lower")
def _lower(machine: Machine, text: Value = None, *_: Value) -> list[Value]:
    return _made(machine, as_string(text).lower())


@STRING.export("upper")
def _upper(machine: Machine, text: Value = None, *_: Value) -> list[Value]:
    return _made(machine, as_string(text).upper())


@STRING.export("reverse")
def _reverse(machine: Machine, text: Value = None, *_: Value) -> list[Value]:
    return _made(machine, as_string(text)[::-1])


@STRING.export("sub")
def _sub(
    machine: Machine, value: Value = None, first: Value = None, last: Value = None, *_: Value
) -> list[Value]:
    text = as_string(value)
    return _made(machine, text[max(_position(text, first, 1) - 1, 0) : _position(text, last, -1)])


@STRING.export("rep")
def _rep(machine: Machine, value: Value = None, times: Value = None, *_: Value) -> list[Value]:
    text, count = as_string(value), max(as_integer(times), 0)
    machine.budget.allocate_string(len(text) * count)
    return [text and text * count]


@STRING.export("byte")
def _byte(
    machine: Machine, text: Value = None, first: Value = None, last: Value = None, *_: Value
) -> list[Value]:
    start = 1.0 if first is None else first
    [part] = _sub(machine, text, start, start if last is None else last)
    machine.budget.spend(len(part))
    return [float(byte) for byte in part]


@STRING.export("char")
def _char(machine: Machine, *values: Value) -> list[Value]:
    codes = [as_integer(value) for value in values]
    if not all(0 <= code <= 255 for code in codes):
        raise LuaError("bad argument to 'char' (invalid value)")
    return _made(machine, bytes(codes))


def _format_integer(flags: bytes, conversion: bytes, number: int) -> bytes:
    """As C has it. Python writes `0o17` and `0x0`, and pads with zeros although a precision is given."""
    head, dot, precision = flags.partition(b".")
    width = head.lstrip(b"-+ #0")
    marks = head.removesuffix(width)
    digits = (b"%" + conversion) % abs(number) if number else b""
    digits = digits.zfill(int(precision or 0) if dot else 1)
    prefix = b"-" if number < 0 else b"+" if b"+" in marks else b" " if b" " in marks else b""
    if b"#" in marks and conversion == b"o" and not digits.startswith(b"0"):
        digits = b"0" + digits
    elif b"#" in marks and conversion in b"xX" and number:
        prefix = b"0" + conversion
    room = int(width or 0)
    if b"-" in marks:
        return (prefix + digits).ljust(room)
    return (
        prefix + digits.zfill(room - len(prefix))
        if b"0" in marks and not dot
        else (prefix + digits).rjust(room)
    )


def _format_one(flags: bytes, conversion: bytes, value: Value) -> bytes:
    directive = b"%" + flags + conversion
    match conversion:
        case b"d" | b"i":
            return _format_integer(flags, b"d", as_integer(value))
        case b"o" | b"u" | b"x" | b"X":
            unsigned = as_integer(value) % 2**32  # as the 32-bit client would
            return _format_integer(flags.translate(None, b"+ "), conversion, unsigned)
        case b"c":
            return directive % (as_integer(value) % 256)
        case b"e" | b"E" | b"f" | b"g" | b"G":
            return directive % as_number(value)
        case b"s":
            return directive % as_string(value)
        case b"q":
            text = as_string(value)
            for special, escape in _QUOTED.items():
                text = text.replace(special, escape)
            return b'"' + text + b'"'
    raise LuaError("invalid option to 'format'")


@STRING.export("format")
def _format(machine: Machine, template: Value = None, *values: Value) -> list[Value]:
    remaining = iter(values)
    parts = []
    for piece in _DIRECTIVE.finditer(as_string(template)):
        if piece[0] == b"%%" or piece[2] is None:
            parts.append(piece[2] or piece[0])
        else:
            parts.append(_format_one(piece[1], piece[2], next(remaining, None)))
        machine.budget.spend(4 + len(parts[-1]) // 16)
    return [machine.budget.join(parts)]


def _start(text: bytes, value: Value) -> int:
    return min(max(_position(text, value, 1) - 1, 0), len(text))


def _captures(machine: Machine, text: bytes, match: Match) -> list[Value]:
    """A pattern with no captures gives the whole match."""
    return match.captures or _made(machine, text[match.start : match.end])


@STRING.export("find")
def _find(
    machine: Machine,
    value: Value = None,
    pattern: Value = None,
    start: Value = None,
    plain: Value = None,
    *_: Value,
) -> list[Value]:
    text, sought = as_string(value), as_string(pattern)
    first = _start(text, start)
    if truthy(plain) or not _SPECIAL.search(sought):
        at = text.find(sought, first)
        machine.budget.spend(((len(text) if at < 0 else at) - first + len(sought)) // _SEARCHED_BYTES)
        return [None] if at < 0 else [at + 1.0, float(at + len(sought))]
    match = next(Matcher(text, sought, machine.budget).matches(first), None)
    return [None] if match is None else [match.start + 1.0, float(match.end), *match.captures]


@STRING.export("match")
def _match(
    machine: Machine, value: Value = None, pattern: Value = None, start: Value = None, *_: Value
) -> list[Value]:
    text = as_string(value)
    match = next(Matcher(text, as_string(pattern), machine.budget).matches(_start(text, start)), None)
    return [None] if match is None else _captures(machine, text, match)


@STRING.export("gmatch", "gfind")
def _gmatch(machine: Machine, value: Value = None, pattern: Value = None, *_: Value) -> list[Value]:
    text, sought = as_string(value), as_string(pattern)
    if sought.startswith(b"^"):  # here it is no anchor, so it finds the colour marks in game text
        sought = b"%" + sought
    matches = Matcher(text, sought, machine.budget).matches()
    machine.budget.allocate(1000)

    def step(*_: Value) -> list[Value]:
        match = next(matches, None)
        return [] if match is None else _captures(machine, text, match)

    return [step]


def _expand(machine: Machine, template: bytes, whole: bytes, captures: list[Value]) -> bytes:
    """A replacement string with `%0` to `%9` filled in."""
    parts = []
    for piece in _REPLACEMENT.finditer(template):
        machine.budget.spend(4)
        if not piece[1] or not piece[1].isdigit():
            parts.append(piece[1] or piece[0])
        elif int(piece[1]) > len(captures):
            raise LuaError("invalid capture index")
        else:
            parts.append(as_string([whole, *captures][int(piece[1])]))
    return machine.budget.join(parts)


@STRING.export("gsub")
def _gsub(
    machine: Machine,
    value: Value = None,
    pattern: Value = None,
    replacement: Value = None,
    limit: Value = None,
    *_: Value,
) -> list[Value]:
    text = as_string(value)
    matches = Matcher(text, as_string(pattern), machine.budget).matches()
    parts, copied = [], 0
    for match in islice(matches, min(max(as_integer(limit, len(text) + 1), 0), len(text) + 1)):
        whole, captures = text[match.start : match.end], _captures(machine, text, match)
        if isinstance(replacement, LuaTable):
            new = machine.index(replacement, captures[0])
        elif type_name(replacement) == "function":
            new = machine.evaluate(replacement, *captures)
        else:
            new = _expand(machine, as_string(replacement), whole, captures)
        parts += [text[copied : match.start], as_string(new) if truthy(new) else whole]
        copied = match.end
    return [machine.budget.join([*parts, text[copied:]]), len(parts) / 2]
