"""A table as Lua text that loads to the same value.

A table mixes code pages, so no one encoding could show its bytes. They are written as escapes, with
the text they spell in a comment, and the file is UTF-8.
"""

import math
import re
from collections.abc import Iterator
from itertools import chain

from gamelode.ragnarok.lua.values import LuaTable, Value
from gamelode.ragnarok.tables.plain import entries, is_data, is_list, number
from gamelode.ragnarok.tables.text import Decoder

_KEYWORDS = (
    b"and|break|do|else|elseif|end|false|for|function|if|in|local|nil|not|or|repeat|return|then|true"
    b"|until|while"
)
_NAME = re.compile(rb"(?!(?:%s)\Z)[A-Za-z_]\w*" % _KEYWORDS)
_ESCAPES = {byte: f"\\{byte:03}" for byte in (*range(32), *range(127, 256))}
_ESCAPES |= {ord("\\"): "\\\\", ord('"'): '\\"', ord("\n"): "\\n", ord("\t"): "\\t"}
_CONTROL = re.compile(r"[\x00-\x1f\x7f]")


def to_lua(name: bytes, table: LuaTable, decoder: Decoder) -> bytearray:
    """The table must have passed `Converter`, which holds the limits of size and depth."""
    target = name.decode() if _NAME.fullmatch(name) else f"_G[{_literal(name)}]"
    writer = _Writer(decoder)
    text = bytearray()
    for line in chain([f"{target} = {{"], writer.lines(table, target, name), ["}"], writer.knots):
        text += f"{line}\n".encode()
    return text


def _literal(value: Value) -> str:
    if type(value) is bytes:
        return f'"{value.decode("latin-1").translate(_ESCAPES)}"'
    if type(value) is not float:
        return str(value.value)
    if math.isfinite(value):
        return str(number(value))
    return "0/0" if math.isnan(value) else f"{math.copysign(1, value):.0f}/0"


class _Writer:
    def __init__(self, decoder: Decoder) -> None:
        self._decoder = decoder
        self._open: dict[LuaTable, str] = {}
        self.knots: list[str] = []
        """Assignments that put tables within themselves, which no constructor can."""

    def lines(self, table: LuaTable, path: str, field: bytes) -> Iterator[str]:
        self._open[table] = path
        indent = "\t" * len(self._open)
        # Lua holds up to 50 unkeyed values in registers, and has too few for lists of lists of lists.
        unkeyed = is_list(table) and all(
            is_data(item) and not isinstance(item, LuaTable) for item in table.values()
        )
        for key, value in entries(table):
            inner = key if type(key) is bytes else field
            index = f"[{_literal(key)}]"
            label = key.decode() if type(key) is bytes and _NAME.fullmatch(key) else index
            start = indent if unkeyed else f"{indent}{label} = "
            if not is_data(value):
                yield f"{indent}-- {label} is a function"
            elif not isinstance(value, LuaTable):
                yield f"{start}{_literal(value)},{self._reading(key, value, inner)}"
            elif value in self._open:
                self.knots.append(f"{path}{index} = {self._open[value]}")
            elif value:
                yield f"{start}{{{self._reading(key, None, inner)}"
                yield from self.lines(value, path + index, inner)
                yield f"{indent}}},"
            else:
                yield f"{start}{{}},"
        del self._open[table]

    def _reading(self, key: Value, value: Value, field: bytes) -> str:
        """A comment with the text that a line's escapes spell."""
        texts = [
            decoded[raw]
            for raw, decoded in ((key, self._decoder.display), (value, self._decoder.under[field]))
            if type(raw) is bytes and not raw.isascii()
        ]
        return f" -- {_CONTROL.sub(' ', ' = '.join(texts))}" if texts else ""
