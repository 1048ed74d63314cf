"""The globals that every script starts with."""

from gamelode.ragnarok.lua.library.base import BASE
from gamelode.ragnarok.lua.library.files import IO, LOADERS
from gamelode.ragnarok.lua.library.numbers import MATH
from gamelode.ragnarok.lua.library.strings import STRING
from gamelode.ragnarok.lua.library.tables import TABLE, unpack
from gamelode.ragnarok.lua.values import Table, Value


def standard_library(script_globals: Table) -> dict[bytes, Value]:
    """A fresh copy, so that a script which changes `string` spoils no other."""
    return {
        **BASE,
        **LOADERS,
        b"unpack": unpack,
        b"_G": script_globals,
        b"io": Table(IO),
        b"math": Table(MATH),
        b"package": Table({b"path": b"", b"loaded": Table()}),
        b"string": Table(STRING),
        b"table": Table(TABLE),
    }
