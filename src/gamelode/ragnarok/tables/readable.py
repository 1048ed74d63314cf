"""A table as Lua text that loads to the same value. Its strings keep their own bytes."""

from collections.abc import Iterator
from itertools import chain

from gamelode.ragnarok.decompiler.literals import is_name, literal
from gamelode.ragnarok.lua.values import LuaTable
from gamelode.ragnarok.tables.plain import entries, is_data, is_list


def to_lua(name: bytes, table: LuaTable) -> bytearray:
    """The table must have passed `Converter`, which holds the limits of size and depth."""
    target = name if is_name(name) else b"_G[%s]" % literal(name)
    writer = _Writer()
    text = bytearray()
    for line in chain([target + b" = {"], writer.lines(table, target), [b"}"], writer.knots):
        text += line + b"\n"
    return text


class _Writer:
    def __init__(self) -> None:
        self._open: dict[LuaTable, bytes] = {}
        self.knots: list[bytes] = []
        """Assignments that put tables within themselves, which no constructor can."""

    def lines(self, table: LuaTable, path: bytes) -> Iterator[bytes]:
        self._open[table] = path
        indent = b"\t" * len(self._open)
        # Lua holds up to 50 unkeyed values in registers, and has too few for lists of lists of lists.
        unkeyed = is_list(table) and all(
            is_data(item) and not isinstance(item, LuaTable) for item in table.values()
        )
        for key, value in entries(table):
            index = b"[%s]" % literal(key)
            label = key if is_name(key) else index
            start = indent if unkeyed else b"%s%s = " % (indent, label)
            if not is_data(value):
                yield b"%s-- %s is a function, which `gamelode ro_lua` shows" % (indent, label)
            elif not isinstance(value, LuaTable):
                yield start + literal(value) + b","
            elif value in self._open:
                self.knots.append(b"%s%s = %s" % (path, index, self._open[value]))
            elif value:
                yield start + b"{"
                yield from self.lines(value, path + index)
                yield indent + b"},"
            else:
                yield start + b"{},"
        del self._open[table]
