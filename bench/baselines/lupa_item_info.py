"""An itemInfo as JSON, the usual way: widen its string lengths for a 64-bit Lua and run it in lupa."""

import json
import struct
import sys
from pathlib import Path
from typing import Any

from lupa.lua51 import LuaRuntime, lua_type


def widen(data: bytes) -> bytes:
    out = bytearray(data[:8] + b"\x08" + data[9:12])
    at = 12

    def copy(size: int) -> bytes:
        nonlocal at
        at += size
        out.extend(part := data[at - size : at])
        return part

    def count() -> int:
        return int(struct.unpack("<I", copy(4))[0])

    def string() -> None:
        size = count()
        out.extend(bytes(4))
        copy(size)

    def function() -> None:
        string()
        copy(12)
        copy(4 * count())
        for _ in range(count()):
            tag = copy(1)[0]
            if tag == 4:
                string()
            else:
                copy({0: 0, 1: 1, 3: 8}[tag])
        for _ in range(count()):
            function()
        copy(4 * count())
        for _ in range(count()):
            string()
            copy(8)
        for _ in range(count()):
            string()

    function()
    return bytes(out)


def plain(value: Any) -> Any:
    if isinstance(value, bytes):
        return value.decode("cp949")
    if lua_type(value) != "table":
        return value
    entries = {plain(key): plain(item) for key, item in value.items()}
    return list(entries.values()) if entries and list(entries) == [*range(1, len(entries) + 1)] else entries


if __name__ == "__main__":
    script, out = map(Path, sys.argv[1:])
    lua = LuaRuntime(encoding=None)
    lua.execute(widen(script.read_bytes()))
    out.mkdir(parents=True)
    text = json.dumps(plain(lua.globals().tbl), ensure_ascii=False, indent=2)
    (out / "tbl.json").write_text(text, encoding="utf-8")
