"""The interpreter against Lua 5.1 itself."""

from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gamelode.demo.ragnarok.luac import lua50, lua51
from gamelode.errors import GamelodeError
from tests.ragnarok.lua_programs import Program, canonical, lupas, ours, run


@pytest.mark.parametrize("seed", range(30))
def test_generated_programs_give_what_lua_gives(seed):
    text = Program(seed).text()

    assert ours(lua51(text)) == lupas(text)


SNIPPETS = Path(__file__).with_name("snippets.lua").read_text().splitlines()[1:]


@pytest.mark.parametrize("snippet", SNIPPETS)
def test_the_language_and_library_agree_with_lua(snippet):
    text = f"out = {{ (function() {snippet} end)() }}".encode()

    assert ours(text) == lupas(text)


PATTERN_ITEMS = r"a b . %a %d %S %. [ab] [^a] [a-c%d] []] [a-] a* .- %w+ b? (a*) (.) () (%d-) %b() %f[b] $"


@given(
    st.text("ab1 ().]-", max_size=10),
    st.booleans(),
    st.lists(st.sampled_from(PATTERN_ITEMS.split()), max_size=4),
)
def test_patterns_agree_with_lua(subject, anchored, items):
    pattern = "^" * anchored + "".join(items)
    text = f's, p = "{subject}", "{pattern}" out = {{ {{ s:find(p) }}, {{ s:gsub(p, "<%0>") }} }}'.encode()

    assert ours(text) == lupas(text)


def test_a_list_too_long_for_setlists_operand_is_whole():
    text = b"out = {" + b"1," * 26_000 + b"2}"

    assert run(text).globals[b"out"][26_001] == 2


@pytest.mark.parametrize(
    ("script", "message"),
    [
        ("\nx = IDS.A", "test.lub, line 2: attempt to index global 'IDS' (a nil value)"),
        ("t = {} t.a.b = 1", "attempt to index field 't.a' (a nil value)"),
        ("nothing()", "attempt to call global 'nothing' (a nil value)"),
        ("x = 'a' .. missing", "attempt to concatenate global 'missing' (a nil value)"),
        ("t = {} x = t + 1", "attempt to perform arithmetic on global 't' (a table value)"),
        ("x = 1 < MAX_SLOT_NUM", "attempt to compare global 'MAX_SLOT_NUM' (a nil value)"),
        ("error('bad\\27[2J')", "line 1: bad\\27[2J"),
    ],
)
def test_an_error_names_the_line_and_the_variable(script, message):
    with pytest.raises(GamelodeError) as raised:
        run(script.encode())

    assert raised.value.problem.endswith(message)


def test_calls_into_the_game_are_skipped_and_reported():
    machine = run(b"out = { title = c_GetMsgString(3), id = 1 } assert(SetSubChatWndList(out)) C_Go()")

    assert dict(machine.globals[b"out"]) == {b"id": 1}
    assert list(machine.lapses.notes) == [
        "test.lub: skipped the calls to c_GetMsgString, which only the game has.",
        "test.lub: skipped the calls to SetSubChatWndList, which only the game has.",
        "test.lub: skipped the calls to C_Go, which only the game has.",
    ]


def test_a_module_keeps_its_globals_to_itself():
    text = b"""local G = _G module("shop.prices", package.seeall) apple = math.max(3, 4)
        G.out = { G.shop.prices.apple, G.apple == nil, _NAME, _PACKAGE, package.loaded[_NAME] == _M }"""

    assert ours(text) == lupas(text)


def test_text_may_loop_over_a_table_as_lua_50_did():
    assert ours(b"out = {} for k, v in { 5, x = 6 } do out[v] = k end") == ours(
        b"out = { [5] = 1, [6] = 'x' }"
    )


def test_in_lua_50_a_list_may_say_how_long_it_is():
    machine = run(
        lua50(
            b"""t = { 'a', 'b', 'c', n = 1 } before = table.getn(t) table.insert(t, 'z')
            u = {} table.setn(u, 3) table.insert(u, 'w') table.insert(u, 'x') table.remove(u)
            out = { before, t, u, last = table.getn(u) }"""
        )
    )

    expected = b"out = { 1, { 'a', 'z', 'c', n = 2 }, { [4] = 'w' }, last = 4 }"
    assert canonical(machine.globals[b"out"]) == ours(expected)
