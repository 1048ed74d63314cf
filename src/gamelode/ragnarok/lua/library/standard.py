"""The globals that every script starts with."""

from gamelode.ragnarok.lua.library.base import BASE
from gamelode.ragnarok.lua.library.files import IO, LOADERS, see_all
from gamelode.ragnarok.lua.library.numbers import MATH
from gamelode.ragnarok.lua.library.strings import STRING
from gamelode.ragnarok.lua.library.tables import TABLE, unpack
from gamelode.ragnarok.lua.values import LuaTable, Value


def standard_library(script_globals: LuaTable, modules: LuaTable) -> dict[bytes, Value]:
    """A fresh copy, so that a script which changes `string` spoils no other."""
    return {
        **BASE,
        **LOADERS,
        b"unpack": unpack,
        b"_G": script_globals,
        b"io": LuaTable(IO),
        b"math": LuaTable(MATH),
        b"package": LuaTable({b"path": b"", b"loaded": modules, b"seeall": see_all}),
        b"string": LuaTable(STRING),
        b"table": LuaTable(TABLE),
    }
