"""Which globals a script provides, read from its top-level code without running it."""

import re
import sys
from array import array
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from gamelode.ragnarok.formats.lub import Function
from gamelode.ragnarok.lua.library.base import BASE
from gamelode.ragnarok.lua.origins import KEEPS_A

_OPCODE_BITS = bytes(byte & 63 for byte in range(256))
_NAMES_A_GLOBAL = re.compile(b"[\x05\x07]")
"""GETGLOBAL and SETGLOBAL, in both dialects."""


class Usage(NamedTuple):
    sets: list[bytes]
    extends: list[bytes]
    """Globals that come from another script and that this one adds to, as in `jobtbl.JT_NEW = 4000`."""
    may_extend: list[bytes]
    """Those that only a run can tell of, as in `Merge(jobtbl_CLS, jobtbl)`."""
    calls: bool
    """Its top-level code calls a function, which may set other globals."""


def usage(main: Function) -> Usage:
    """Follows each global through the registers, in the order of the code."""
    opcodes, a_shift, c_shift = main.dialect.opcodes, main.dialect.a_shift, main.dialect.c_shift
    names = dict(enumerate(main.constants))
    sets, extends, passes = (set[object]() for _ in range(3))
    reads = Counter[object]()  # less the reads of an id, as in `pcJobTbl.JT_NOVICE`, which change nothing
    holds: dict[int, object] = {}  # register → the other script's global that its value is, or is part of
    parts: set[int] = set()  # the registers that hold only a part
    ops = array("I", main.code).tobytes()[0 if sys.byteorder == "little" else 3 :: 4].translate(_OPCODE_BITS)
    for word in _relevant(main, ops, holds):
        op, a = opcodes[word & 63], word >> a_shift & 255
        if op == "GETGLOBAL" and (name := names.get(word >> c_shift & 0x3FFFF)) not in sets:
            reads[name] += 1
            holds[a] = name
            parts.discard(a)
        elif op == "SETGLOBAL":
            sets.add(names.get(word >> c_shift & 0x3FFFF))
        elif op in ("MOVE", "GETTABLE"):
            b = word >> c_shift + 9 & 511
            if b in holds:
                key = names.get((word >> c_shift & 511) - main.dialect.first_constant)
                if op == "GETTABLE" and b == a and b not in parts and type(key) is bytes and key.isupper():
                    reads[holds[b]] -= 1
                holds[a] = holds[b]
            else:
                holds.pop(a, None)
            (parts.add if op == "GETTABLE" or b in parts else parts.discard)(a)
        elif op == "SETTABLE":
            extends.add(holds.get(a))
        elif op == "CALL":
            if holds.get(a) in (b"table", b"rawset"):
                extends.add(holds.get(a + 1))
            elif holds.get(a) not in BASE:
                arguments = range(a + 1, a + (word >> c_shift + 9 & 511))
                passes.update(holds.get(register) for register in arguments if register not in parts)
            holds.pop(a, None)
        elif op not in KEEPS_A:
            holds.pop(a, None)
    extends |= reads.keys() & sets  # `T = T or {}`
    # A script that sets nothing can be there only to change what it reads.
    found = sets, extends, (passes if sets else set(+reads)) - extends
    set_names, extended, passed = (sorted(name for name in each if type(name) is bytes) for each in found)
    return Usage(
        set_names, extended, passed, opcodes.index("CALL") in ops or opcodes.index("TAILCALL") in ops
    )


def _relevant(main: Function, ops: bytes, holds: dict[int, object]) -> Iterator[int]:
    """The instructions. While no register holds a global, only those that name one can matter."""
    code, pc = main.code, 0
    while pc < len(code):
        if not holds:
            if not (found := _NAMES_A_GLOBAL.search(ops, pc)):
                return
            pc = found.start()
        yield code[pc]
        pc += 1
