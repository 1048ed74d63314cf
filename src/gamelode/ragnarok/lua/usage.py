"""Which globals a script provides, read from its top-level code without running it."""

from typing import NamedTuple

from gamelode.ragnarok.formats.lub import Function
from gamelode.ragnarok.lua.library.base import BASE
from gamelode.ragnarok.lua.origins import KEEPS_A


class Usage(NamedTuple):
    sets: list[bytes]
    extends: list[bytes]
    """Globals that come from another script and that this one adds to, as in `jobtbl.JT_NEW = 4000`."""
    may_extend: list[bytes]
    """Those that only a run can tell of, as in `Merge(jobtbl_CLS, jobtbl)`."""


def usage(main: Function) -> Usage:
    """Follows each global through the registers, in the order of the code."""
    opcodes, a_shift, c_shift = main.dialect.opcodes, main.dialect.a_shift, main.dialect.c_shift
    names = dict(enumerate(main.constants))
    sets, reads, extends, passes = (set[object]() for _ in range(4))
    holds: dict[int, object] = {}  # register → the other script's global that its value is, or is part of
    parts: set[int] = set()  # the registers that hold only a part
    for word in main.code:
        op, a = opcodes[word & 63], word >> a_shift & 255
        if op == "GETGLOBAL" and (name := names.get(word >> c_shift & 0x3FFFF)) not in sets:
            reads.add(name)
            holds[a] = name
            parts.discard(a)
        elif op == "SETGLOBAL":
            sets.add(names.get(word >> c_shift & 0x3FFFF))
        elif op in ("MOVE", "GETTABLE"):
            b = word >> c_shift + 9 & 511
            holds[a] = holds.get(b)
            (parts.add if op == "GETTABLE" or b in parts else parts.discard)(a)
        elif op == "SETTABLE":
            extends.add(holds.get(a))
        elif op == "CALL":
            if holds.get(a) in (b"table", b"rawset"):
                extends.add(holds.get(a + 1))
            elif holds.get(a) not in BASE:
                arguments = range(a + 1, a + (word >> c_shift + 9 & 511))
                passes.update(holds.get(register) for register in arguments if register not in parts)
            holds[a] = None
        elif op not in KEEPS_A:
            holds[a] = None
    extends |= reads & sets  # `T = T or {}`
    # A script that sets nothing can be there only to change what it reads.
    found = sets, extends, (passes if sets else reads) - extends
    return Usage(*(sorted(name for name in each if type(name) is bytes) for each in found))
