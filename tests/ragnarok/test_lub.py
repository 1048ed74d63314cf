"""Reading compiled and text scripts, and what they leave in their globals."""

import hashlib
import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gamelode.demo.ragnarok.luac import instruction, lua50, lua51, write_chunk
from gamelode.errors import FormatError, GamelodeError
from gamelode.ragnarok.formats.lub import LUA50, LUA51, Function, read_chunk
from gamelode.ragnarok.lua.compiler import compile_script
from gamelode.ragnarok.lua.interpreter import Interpreter
from gamelode.ragnarok.lua.machine import Host
from gamelode.ragnarok.tables.readable import to_lua
from tests.ragnarok.lua_programs import BY_LUA_50, canonical, lupas, ours, run


def sha256(text):
    return hashlib.sha256(text.encode()).hexdigest()


def load_case(shared, files):
    machine = Interpreter(Host())
    for name in files:
        machine.run(compile_script((shared / "ragnarok/lub" / name).read_bytes(), name), name)
    return machine


@pytest.fixture(scope="module")
def cases(shared):
    return json.loads((shared / "ragnarok/lub/expected.json").read_bytes())


def test_real_scripts_set_the_globals_that_the_reference_lua_sets(shared, cases):
    loading = {name: case for name, case in cases.items() if "globals" in case}
    assert len(loading) >= 13
    for name, case in loading.items():
        found = {key.decode(): value for key, value in load_case(shared, case["load"]).globals.items()}

        assert found.keys() == case["globals"].keys(), name
        for table, expected in case["globals"].items():
            if "digest" in expected:
                assert sha256(canonical(found[table])) == expected["digest"], table


def test_a_real_table_as_readable_lua_loads_to_the_same_value(shared, cases):
    case, name = cases["lua51/skills"], b"SKILL_INFO_LIST"

    text = to_lua(name, load_case(shared, case["load"]).globals[name])

    assert sha256(lupas(bytes(text), name)) == case["globals"][name.decode()]["digest"]


def test_a_real_table_survives_its_stale_ids(shared, cases):
    case = cases["lua50/stale-ids"]

    machine = load_case(shared, case["load"])

    first, *others = machine.lapses.notes
    assert (
        f"line {case['error']['line']}: skipped the entry for EFST_IDs.EFST_HANDICAPSTATE_NORECOVER" in first
    )
    assert len(others) == 7
    assert machine.globals[b"StateIconImgList"][0][88] == b"EXTREMITYFIST.TGA"


def test_a_real_script_without_its_ids_fails_as_in_lua(shared, cases):
    case = cases["lua51/missing-dependency"]

    with pytest.raises(GamelodeError) as raised:
        load_case(shared, case["load"])

    assert raised.value.problem == "lua51/AccName.lub, line {line}: {message}".format(**case["error"])


def test_lua_50s_own_loops_varargs_and_upvalues():
    out = run(BY_LUA_50).globals[b"out"]

    assert canonical(out) == "{1=7544,2=3,3=s61,5=false}"


def literal(value):
    if isinstance(value, bytes):
        return '"' + "".join(f"\\{byte:03}" for byte in value) + '"'
    if isinstance(value, list):
        return "{" + ", ".join(map(literal, value)) + "}"
    if isinstance(value, dict):
        return "{" + ", ".join(f"[{literal(key)}] = {literal(item)}" for key, item in value.items()) + "}"
    return repr(value)


SCALARS = st.binary(max_size=6) | st.floats(allow_nan=False, allow_infinity=False) | st.integers(-9, 9)
TABLES = st.recursive(
    SCALARS,
    lambda inner: st.lists(inner, max_size=5) | st.dictionaries(SCALARS, inner, max_size=5),
    max_leaves=20,
)


@given(TABLES, st.sampled_from([lua50, lua51]))
def test_32_bit_bytecode_gives_what_its_text_gives(value, compile_text):
    text = f"out = {literal(value)}".encode()

    assert ours(compile_text(text)) == lupas(text)


def test_lua_50_names_constants_up_to_261_in_an_operand():
    code = [
        instruction(LUA50, "NEWTABLE", 0),
        instruction(LUA50, "SETTABLE", 0, 250 + 1, 250 + 261),
        instruction(LUA50, "SETGLOBAL", 0, c=0),
        instruction(LUA50, "RETURN", 0, 1),
    ]
    main = Function(LUA50, 0, 0, False, code, [b"out", *map(float, range(1, 262))], [], [])

    assert ours(write_chunk(main)) == "{1=261}"


@pytest.mark.parametrize(
    "saved",
    [
        b"\xef\xbb\xbfout = { [[a\nb]] }",
        b"out = {\r\n[[a\r\nb]]\r\n}\r\n",
        b"#!/usr/bin/lua\nout = { [[a\nb]] }",
        lua51(b"out = { [[a\nb]] }") + b"left over",
    ],
    ids=["BOM", "CRLF", "shebang", "bytes after the chunk"],
)
def test_a_file_as_it_is_really_saved_gives_the_clean_result(saved):
    assert ours(saved) == "{1=s610a62}"


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"x = {\n1 2 }", "not valid Lua text: .line 2"),
        ("x = 1".encode("utf-16"), "UTF-16"),
        (b"\x1bLuaS\0", "Lua 5.3 bytecode"),
        (write_chunk(Function(LUA50, 0, 255, True, [], [], [], [])), "255 parameters"),
        (b"\x1bLJ\x02", "signature of Lua 5.0 or 5.1"),
        (b"\x1bLuaQ\0\0\x04", "little-endian"),
        (lua51(b"x = 'some text'")[:64], "byte"),
        (b"x = " + b"{" * 5000, "too many syntax levels"),
    ],
    ids=["syntax", "UTF-16", "Lua 5.3", "parameters", "LuaJIT", "big-endian", "cut short", "deep"],
)
def test_an_unreadable_script_is_refused_with_its_cause(data, cause):
    with pytest.raises(FormatError, match=f"^mine.lub.*{cause}"):
        compile_script(data, "mine.lub")


def test_functions_nested_past_the_limit_are_refused():
    main = Function(LUA51, 0, 0, False, [], [], [], [])
    for _ in range(201):
        main = Function(LUA51, 0, 0, False, [], [], [main], [])

    with pytest.raises(FormatError, match="nested more than 200"):
        read_chunk(write_chunk(main), "deep.lub")
