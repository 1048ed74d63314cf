"""Reading Lua 5.4 without running it, on chunks from the real compiler."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from lupa.lua54 import LuaRuntime

from gamelode.afkj.formats.disassembly import disassemble
from gamelode.afkj.formats.mystical import read_announcement
from gamelode.afkj.formats.stores import MAX_SCRIPT_BYTES, read_stores
from gamelode.demo.afkj.cdn import write_script
from gamelode.errors import FormatError

DUMP = LuaRuntime(encoding=None).eval(
    "function(text, strip) return string.dump(assert(load(text)), strip) end"
)
HASH = 0xD886D2C1A0000AE5


def integers(lua, strip=True):
    return [
        (name, value) for name, value in read_stores(DUMP(lua.encode(), strip), "x") if type(value) is int
    ]


def announce(pkg='"x.Build7.iOS.pkg"', table_hash="1"):
    script = f"""
        ed = ed or {{}}
        ed.packageInfo = ed.packageInfo or {{}}
        local info = ed.packageInfo
        info.latest_pkgs = {{ ["iOS"] = {pkg} }}
        info.headers_info = {{}}
        info.headers_info.iOS = {{ files_info_offset = 37800000000, files_info_size = 9 }}
        info.headers_info["iOS"].header_info_hash = {table_hash}
    """
    return read_announcement(write_script(script), "mystical.codee")


def test_repeated_and_small_values_keep_their_names():
    lua = "A = 5; B = 5; local t = { c = 70000, d = -3, e = 1.5, f = true }; local n = 9; t.A = n"

    assert integers(lua) == [("A", 5), ("B", 5), ("c", 70000), ("d", -3), ("A", 9)]


def test_stores_inside_functions_count():
    assert integers("local M = class(); function M:init() self.stacks = 3 end") == [("stacks", 3)]


@pytest.mark.parametrize(
    "lua",
    [
        "local n = 1; n = f(); x = n",
        "local n = 1; n = n + y; x = n",
        "x = y and 1 or 2",
        "local n = 1; if y then n = 2 end; x = n",
        "local n = 1; for _ in pairs(y) do n = 2 end; x = n",
        "for i = 1, 3 do x = i end",
        "local a, b = ...; x = b",
    ],
)
def test_a_value_that_depends_on_running_is_not_reported(lua):
    assert integers(lua) == []


def test_locals_are_named_only_with_debug_data():
    lua = "local A, B = 1, 2; do local C, D = 3, 4 end; for i = 7, 8 do local E = 5 end; local F = 6"

    assert integers(lua, strip=False) == list(zip("ABCDEF", range(1, 7), strict=True))
    assert integers(lua) == []


@settings(max_examples=15)
@given(st.lists(st.integers(-(2**63) + 1, 2**63 - 1), min_size=1, max_size=5), st.sampled_from([1, 300]))
def test_globals_read_back_even_past_255_constants(values, repeats):
    stores = [(f"v{number}", value) for number, value in enumerate(values * repeats)]

    assert integers(";".join(f"{name} = {value}" for name, value in stores)) == stores


def test_a_long_list_keeps_its_order():
    stores = dict(read_stores(DUMP(f"t = {{ {','.join(map(str, range(1, 400)))} }}".encode(), True), "x"))

    assert stores["t"] == {number: number for number in range(1, 400)}


def test_the_listing_shows_constants_and_nested_functions():
    listing = disassemble(DUMP("name = '梅林'; function f(a) return a - 1 end".encode(), True))

    assert 'SETTABUP   0 0 1k        ; "name" "梅林"' in listing
    assert "main.0: lines 1-1, 1 parameters" in listing
    assert "ADDI       1 0 -1" in listing


def test_source_text_and_other_versions_are_refused():
    with pytest.raises(FormatError, match="signature of Lua bytecode"):
        read_stores(b"x = 1", "x")
    with pytest.raises(FormatError, match=r"Lua 5\.4"):
        read_stores(b"\x1bLuaQ\0", "x")


def test_a_script_past_the_limit_is_refused():
    with pytest.raises(FormatError, match="pass the limit"):
        read_stores(DUMP(b"x = '%b'" % (b"a" * MAX_SCRIPT_BYTES), True), "x")


def test_an_announcement_from_another_compiler_reads(shared):
    data = (shared / "afkj/vectors/mini/cdn/mystical/global/mystical.codee").read_bytes()

    announcement = read_announcement(data, "x")

    release = announcement.release("ios")
    assert (release.version, release.build, release.table_offset, release.table_size) == (
        "1.0.0",
        1,
        3113,
        123,
    )
    assert release.announces(815304723890481604)
    assert announcement.release("Android").announces(2**64 - 2844354385583011099)


@pytest.mark.parametrize("literal", [hex(HASH), str(HASH), f'"{HASH}"', f'"{HASH:X}"', f'"{HASH:#x}"'])
def test_the_hash_may_have_any_spelling(literal):
    release = announce(table_hash=literal).release("iOS")

    assert release.announces(HASH)
    assert not release.announces(HASH - (1 << 20))


@pytest.mark.parametrize("pkg", ['"pkg/a.Build7.iOS.pkg"', "7", '"7"', '{ size = 99, files = { "Build7" } }'])
def test_the_build_may_be_a_name_a_number_or_a_table(pkg):
    assert announce(pkg).release("iOS").build == 7


def test_an_announcement_that_is_not_understood_shows_what_it_holds():
    with pytest.raises(FormatError, match=r"expected a build number.*'iOS': \{'url': 'soon'\}"):
        announce('{ url = "soon" }').release("iOS")
    with pytest.raises(FormatError, match=r"no build for platform=Switch, only for \['iOS'\]"):
        announce().release("Switch")


def test_an_announcement_is_never_run(tmp_path):
    script = f"io.open([[{tmp_path / 'ran'}]], 'w'); local t = {{}}; t.t = t; ed.other = t; while true do end"

    with pytest.raises(FormatError, match=r"expected a table stored as ed\.packageInfo"):
        read_announcement(write_script(script), "x")
    assert not (tmp_path / "ran").exists()


def test_a_field_named_after_the_build_wins_over_other_numbers():
    assert announce("{ size = 37800000000, data_build = 14368 }").release("iOS").build == 14368
