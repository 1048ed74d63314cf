"""Lua 5.0 and 5.1 scripts: read, run and converted."""

from unittest.mock import patch

from gamelode.demo.ragnarok.luac import lua50, lua51, stripped, write_chunk
from gamelode.ragnarok.decompiler.script import decompile
from gamelode.ragnarok.formats.lub import read_chunk
from gamelode.ragnarok.lua import budget
from gamelode.ragnarok.lua.compiler import compile_script
from gamelode.ragnarok.lua.interpreter import Interpreter
from gamelode.ragnarok.lua.machine import Host
from gamelode.ragnarok.lua.usage import usage
from gamelode.ragnarok.tables import plain
from gamelode.ragnarok.tables.readable import to_lua
from gamelode.ragnarok.tables.text import Decoder
from tests.ragnarok.lua_programs import BY_LUA_50

TABLE = b'IDS = { A = 1 } T = { [IDS.A] = { "\xb0\xed", 2.5, name = "x.bmp" }, [IDS.B] = 1 }'
PROGRAM = b"""
local function all(...) return select("#", ...), ... end
local n, T = 0, setmetatable({}, { __index = function(_, k) return k end })
for i = 1, 3 do n = n + i % 2 ^ -i end
for k, v in pairs({ all(n, true) }) do T[k] = function() return v end end
while n > 0 and not T.x == false do n = n - 1 end
U = { all(#T, T.a .. n, next(T)) }
"""
LIBRARY = b"""
T = { ("%5d %s %q %.1f"):format(1, "a", "b", 2), ("a=1, b=(2)"):gsub("(%w+)=%b()", "%1"),
    ("abc"):find("[^a]-()c$") }
for word in ("a b"):gmatch("%f[%a]%a") do table.insert(T, 1, word:rep(2):sub(-3):byte()) end
U = { table.concat(T, ",", 1, 2), table.remove(T), tonumber("z", 36), math.floor(2.5), unpack({ 3, 1 }) }
"""


def run_script(data):
    main = compile_script(data, "fuzz.lub")
    usage(main)
    with patch.multiple(budget, MAX_INSTRUCTIONS=5000, MAX_MEMORY=1 << 20):
        machine = Interpreter(Host())
        machine.run(main, "fuzz.lub")
    with patch.object(plain, "MAX_OUTPUT_BYTES", 1 << 20):
        plain.Converter(Decoder("cp949")).convert(machine.globals, b"_G")
    to_lua(b"_G", machine.globals)


def decompile_script(data):
    with patch.multiple(budget, MAX_INSTRUCTIONS=5000, MAX_MEMORY=1 << 20):
        decompile(read_chunk(data, "fuzz.lub"), "fuzz.lub")


def compiled_scripts():
    programs = [compile_script(text, "seed") for text in (TABLE, PROGRAM, LIBRARY)]
    return [lua50(TABLE), BY_LUA_50, *map(write_chunk, [*programs, *map(stripped, programs)])]


TARGETS = {
    "lub": (run_script, lambda: [lua50(TABLE), lua51(TABLE), lua51(PROGRAM), lua51(LIBRARY)]),
    "lub_source": (decompile_script, compiled_scripts),
    "lua_text": (run_script, lambda: [TABLE, PROGRAM, LIBRARY]),
}
