"""Which globals a script provides, read from its top-level code without running it."""

from typing import NamedTuple

from gamelode.ragnarok.formats.lub import Function
from gamelode.ragnarok.lua.origins import KEEPS_A


class Usage(NamedTuple):
    sets: list[bytes]
    extends: list[bytes]
    """Globals that come from another script and that this one adds to, as in `jobtbl.JT_NEW = 4000`."""


def usage(main: Function) -> Usage:
    """Follows each global through the registers, in the order of the code."""
    opcodes, a_shift, c_shift = main.dialect.opcodes, main.dialect.a_shift, main.dialect.c_shift
    names = dict(enumerate(main.constants))
    sets, reads, extends = set(), set(), set()
    holds: dict[int, object] = {}  # register → the other script's global that its value is, or is part of
    for word in main.code:
        op, a = opcodes[word & 63], word >> a_shift & 255
        if op == "GETGLOBAL" and (name := names.get(word >> c_shift & 0x3FFFF)) not in sets:
            reads.add(name)
            holds[a] = name
        elif op == "SETGLOBAL":
            sets.add(names.get(word >> c_shift & 0x3FFFF))
        elif op in ("MOVE", "GETTABLE"):
            holds[a] = holds.get(word >> c_shift + 9 & 511)
        elif op == "SETTABLE":
            extends.add(holds.get(a))
        elif op == "CALL" and holds.get(a) in (b"table", b"rawset"):
            extends.add(holds.get(a + 1))
        elif op not in KEEPS_A:
            holds[a] = None
    # `T = T or {}` extends T, and a script that sets nothing can be there only to change what it reads.
    extends |= reads & sets if sets else reads
    return Usage(*(sorted(name for name in found if type(name) is bytes) for found in (sets, extends)))
