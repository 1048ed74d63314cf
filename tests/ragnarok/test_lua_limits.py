"""Scripts are from strangers. Whatever one does, it ends in a message."""

import gc
import weakref
from functools import cache

import pytest

from gamelode.demo.ragnarok.luac import instruction, write_chunk
from gamelode.errors import GamelodeError
from gamelode.ragnarok.formats.lub import LUA51, Function
from gamelode.ragnarok.lua import budget
from gamelode.ragnarok.lua.compiler import compile_script
from gamelode.ragnarok.lua.machine import Host
from tests.ragnarok.lua_programs import run


@pytest.fixture(autouse=True)
def _small_limits(monkeypatch):
    monkeypatch.setattr(budget, "BASE_INSTRUCTIONS", 50_000)
    monkeypatch.setattr(budget, "MAX_MEMORY", 1 << 20)
    monkeypatch.setattr(budget, "MAX_STRING_BYTES", 1 << 16)


@pytest.mark.parametrize(
    ("script", "limit"),
    [
        ("while true do end", "instructions"),
        ("local function f() return f() end f()", "instructions"),
        ("local f = function() while true do end end while true do pcall(f) end", "instructions"),
        ("string.find(('a'):rep(40), ('a-'):rep(20) .. 'b')", "instructions"),
        ("s = ('x'):rep(60000) for i = 1, 4000 do x = s == s end", "instructions"),
        ("s = ('x'):rep(60000) for i = 1, 4000 do x = s < s end", "instructions"),
        ("s = ('x'):rep(60000) for i = 1, 400 do s:find('y') end", "instructions"),
        ("table.concat({}, '', 1, 2 ^ 40)", "instructions"),
        ("table.insert({}, -2 ^ 40, 1)", "instructions"),
        ("local function f() f() end f()", "nested"),
        ("t = setmetatable({}, { __index = function(t, k) return t[k + 1] end }) x = t[1]", "nested"),
        ("local function f() ('a'):gsub('.', f) end f()", "nested"),
        ("s = 'x' while true do s = s .. s end", "a string of"),
        ("s = ('x'):rep(2 ^ 40)", "a string of"),
        ("s = ('x'):rep(999) s = s:gsub('.', { x = s })", "a string of"),
        ("t = {} for i = 1, 1e9 do t[i] = i end", "tables and strings"),
        ("s, t = ('x'):rep(9999), {} for i = 1, 1e9 do t[i] = s .. i end", "tables and strings"),
        ("for i = 1, 1e9 do t = { t } end", "tables and strings"),
        ("for i = 1, 1e9 do local g = f f = function() return g end end", "tables and strings"),
        ("local function f(...) return f(1, ...) end f()", "instructions"),
        ("unpack({}, 1, 2 ^ 40)", "too many results"),
        ("t = {} setmetatable(t, { __index = t }) x = t.a", "loop in gettable"),
    ],
)
def test_a_runaway_script_is_stopped(script, limit):
    with pytest.raises(GamelodeError, match=f"^test.lub.*{limit}"):
        run(script.encode())


def test_an_endless_loop_is_named_by_its_line():
    with pytest.raises(GamelodeError, match="line 3: the script ran"):
        run(b"x = 1\n\nwhile true do end")


def test_a_long_script_may_run_for_longer_up_to_a_limit(monkeypatch):
    script = b"local function work() for i = 1, 90 do end end " + b"work() " * 600
    run(script)

    monkeypatch.setattr(budget, "MAX_INSTRUCTIONS", 55_000)
    with pytest.raises(GamelodeError, match="more than 55,000 instructions"):
        run(script)


def test_a_loaded_file_earns_instructions_once():
    class Files(Host):
        find = staticmethod(bytes.decode)
        load = staticmethod(cache(lambda name: compile_script(b"x = 1 " * 50, name)))

    with pytest.raises(GamelodeError, match="more than 55,300 instructions"):
        run(b"while true do dofile('a') end", Files())


def test_the_strings_that_appending_leaves_behind_do_not_count():
    machine = run(b"s = ('x'):rep(9999) for i = 1, 2000 do s = s .. 'abc' .. '' end")

    assert len(machine.globals[b"s"]) == 9999 + 6000


def test_a_large_script_frees_what_earlier_ones_left():
    gc.disable()
    try:
        earlier = weakref.ref(run(b"T = {}"))
        run(b"T = {} for i = 1, 5000 do T[i] = i end")
    finally:
        gc.enable()

    assert earlier() is None


def test_slow_instructions_meet_the_time_limit(monkeypatch):
    monkeypatch.setattr(budget, "MAX_CPU_SECONDS", -1)

    with pytest.raises(GamelodeError, match="seconds"):
        run(b"x = 1")


@pytest.mark.parametrize(
    "script",
    [
        "os.remove(PATH)",
        "io.open(PATH, 'w')",
        "io.open(PATH):read()",
        "dofile(PATH) assert(x)",
        "require('os').remove(PATH)",
        "python.eval('1')",
        "loadstring('x = 1')()",
        "debug.getregistry()",
        "package.loadlib(PATH, 'f')",
        "string.dump(print)",
    ],
)
def test_nothing_outside_the_client_can_be_reached(script, tmp_path):
    path = tmp_path / "mine.lua"
    path.write_text("x = 1")

    with pytest.raises(GamelodeError):
        run(f"PATH = [[{path}]] {script}".encode())

    assert path.read_text() == "x = 1"


@pytest.mark.parametrize(
    "word",
    [
        instruction(LUA51, "LOADK", 0, c=9),
        instruction(LUA51, "JMP", 0, c=0),
        instruction(LUA51, "GETUPVAL", 0, 3),
        instruction(LUA51, "MOVE", 0, 511),
        instruction(LUA51, "CLOSURE", 0),
        instruction(LUA51, "SETLIST", 0, 1, 1),
        instruction(LUA51, "CONCAT", 0, 5, 1),
        63,
    ],
)
def test_forged_bytecode_is_an_error(word):
    main = Function(LUA51, 0, 0, False, [word, instruction(LUA51, "RETURN", 0, 1)], [], [], [])

    with pytest.raises(GamelodeError, match=r"^test\.lub: the bytecode"):
        run(write_chunk(main))
