"""Each table as JSON, read cell by cell through lupa: tables.py <data root> <output folder>

It knows the generated package: the index's wrapping, the pool's name, and that key columns come first.
"""

import json
import struct
import sys
from array import array
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import lz4.block
from Crypto.Cipher import Blowfish
from lupa.lua54 import LuaRuntime, lua_type

CIPHER = Blowfish.new(b"b8c0aeff2944d1614d6bc63dc6b0a537", Blowfish.MODE_ECB)
HELPERS = """
function isnumber(value) return type(value) == "number" end
local function defaults(closure)
  for index = 1, debug.getinfo(closure, "u").nups do
    local _, value = debug.getupvalue(closure, index)
    if type(value) == "table" and value ~= _G then
      for _, default in pairs(value) do if default == "null" then return value end end
      value = rawget(value, "__index")
    end
    local found = type(value) == "function" and value ~= closure and defaults(value)
    if found then return found end
  end
end
return function(accessor) return defaults(getmetatable(accessor).__index) end
"""


def swapped(data: bytes) -> bytes:
    words = array("I", data)
    words.byteswap()
    return words.tobytes()


def modules(root: Path) -> Iterator[tuple[str, bytes]]:
    index, at = lz4.block.decompress((root / "igame.pkg.bin").read_bytes()), 0
    package = (root / "igame.pkg").read_bytes()
    while at < len(index):
        (length,) = struct.unpack_from("<I", index, at)
        name = index[at + 4 : at + 4 + length].decode()
        size, offset = struct.unpack_from("<II", index, at + 4 + length)
        at += 12 + length
        if name.startswith("Config/"):
            (declared,) = struct.unpack_from("<I", package, offset + 4)
            plain = swapped(CIPHER.decrypt(swapped(package[offset + 8 : offset + size])))[:declared]
            (prefix,) = struct.unpack_from("<I", plain)
            yield (
                name.removeprefix("Config/").removesuffix(".luae"),
                lz4.block.decompress(plain[4 + prefix :]),
            )


def plain(value: Any) -> Any:
    if lua_type(value) != "table":
        return value
    items = {key: plain(item) for key, item in value.items()}
    if all(isinstance(key, int) for key in items):
        return [items.get(position + 1) for position in range(max(items, default=0))]
    return items


def read_table(header: Any, accessor: Any, found: Any, pool: list[Any]) -> dict[str, Any]:
    columns = sorted(header.items(), key=lambda item: item[1])
    first = 0 if found[0] == "null" else 1
    defaults = {f: plain(found[f] if found[columns[0][0]] else found[c + first]) for f, c in columns}
    keys = [field for field, default in defaults.items() if default == "null"]
    arrays = [field for field, default in defaults.items() if default == []]
    data, stride = accessor["__dataTable"], columns[-1][1] + 1
    cells, rows = data[1], {}
    for base in range(0, data["Len"], stride):
        row = {}
        for field, column in columns:
            cell = cells[base + column + 1]
            if cell is None:
                row[field] = defaults[field]
            elif type(cell) is int and field in arrays:
                row[field] = pool[0][pool[1][cell - 1] - 1 : pool[1][cell] - 1]
            else:
                row[field] = plain(cell)
        key = [row[field] for field in keys]
        rows[json.dumps(key, separators=(",", ":")) if len(key) > 1 else str(key[0])] = row
    grouped = {"keyFields": keys, "rowKeyFormat": "json-array"} if len(keys) > 1 else {}
    return {"fields": list(defaults), "arrayFields": arrays, **grouped, "rows": rows}


def main(root: Path, out: Path) -> None:
    lua = LuaRuntime()
    find_defaults = lua.execute(HELPERS)

    def run(chunk: bytes) -> Any:
        lua.globals().config = config = lua.table()
        lua.execute(chunk)
        return config

    chunks = dict(modules(root))
    pool = plain(run(chunks.pop("Array"))["Array"])
    for name, chunk in chunks.items():
        *folders, base = name.split("/")
        family = run(chunk)
        for folder in folders:
            family = family[folder]
        accessor = family[f"{base}Table"]
        table = read_table(family[f"{base}HeaderTable"], accessor, find_defaults(accessor), pool)
        path = out / f"{name}.json"
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(json.dumps(table, ensure_ascii=False, separators=(",", ":")), "utf-8")


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
