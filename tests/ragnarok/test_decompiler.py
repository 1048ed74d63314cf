"""Bytecode to source, and the checks that keep wrong source from looking right."""

import base64
import re
import zlib
from dataclasses import replace

import pytest

from gamelode.demo.ragnarok.luac import instruction, lua50, stripped
from gamelode.errors import FormatError
from gamelode.ragnarok.decompiler import allowance, rerun
from gamelode.ragnarok.decompiler.check import wrong_functions
from gamelode.ragnarok.decompiler.script import decompile
from gamelode.ragnarok.formats.lub import LUA51, Function
from gamelode.ragnarok.lua.compiler import compile_script
from tests.ragnarok.lua_grammar import Grammar
from tests.ragnarok.lua_programs import BY_LUA_50, Program, lupas, ours

SOURCE = b"""\
Names = {
	[IDS.GOGGLES] = "_\xb0\xed\xb1\xdb",
	Levels = { 1, -2.5, 1e+300 }
}

local count = 0

function Names:find(id, ...)
	local name, rest = self[id] or "none", { ... }
	if name == nil or id > 5 and not rest.quiet then
		return
	elseif id ~= 0 then
		name, count = (name .. "!"):upper(), -(count + 1) ^ 2
	else
		do
			local twice = id * 2
			print(twice, twice <= count, (f()))
		end
		name = id or name
	end
	for i = 10, 1, -1 do
		while rest[i] do
			if i % 2 == 0 then
				break
			end
			rest[i] = #rest - (i - 1)
		end
	end
	for key, value in pairs(rest) do
		repeat
			local done = step(key)
		until done and value
	end
	return name
end
"""
WHILES = b"""\
local n = 0

if Start then
	n = Start
end

while n < 5 and not Done do
	n = n + 1
	if n == 3 then
		break
	end
end

while true do
	for _, v in ipairs({ n, [5] = 1 }) do
		n = n + v
	end
	if n > 9 then
		break
	end
end

out = { n }
"""
WHILES_BY_LUA_50 = """
eNp9kL1KxEAQx2eSvbvNcahoOMUDlbPRh5BE0M5C8BoLkYBR0ySS7NlptrEQ7Lxn8Q18A30GWxs7RWfXWQ0qLvwyk/987M4MdsbJLgop2jII
5F1we/r0crHZgc+zUamjLOcfkKv0QcJvIAiTLomA6bL2kyli+h9mGnaWmeO6+T9oER4/LrcvG3K1OWvHRblykuZpmaiiXLcVi0SvGa9UotLv
mOt2+Es5/1KAp/TdXkSbnT2VlMrpYSxarG8Veerk54gdGQu35uwsycrKZQxjIThQjJW1bvHbZBY04Ai18eEBNNxEAI9ESP5EaOgbn+w9507e
agh9DVcI2NV2Hv86uvSWabZ9RFwCjT1qfkD54XsNfa1tL8PotQaqMVebfOx4gAMN8AEmzTaz
"""
RETURN = instruction(LUA51, "RETURN", 0, 1)


def compiled(text):
    return compile_script(text, "a.lub")


def source_of(main):
    result = decompile(main, "a.lub")
    assert result.problems == []
    return result.text


def forged(*code, constants=(b"x",), functions=(), upvalues=0):
    return Function(LUA51, upvalues, 0, False, [*code, RETURN], constants, functions, [], is_vararg=True)


def test_a_script_comes_back_as_it_was_written():
    assert source_of(compiled(SOURCE)) == SOURCE


def test_made_up_names_hide_no_global():
    text = b"function f(a) local b = a.x b.y = b return p1, v1, b end"

    assert source_of(stripped(compiled(text))) == (
        b"function f(p2)\n\tlocal v2 = p2.x\n\tv2.y = v2\n\treturn p1, v1, v2\nend\n"
    )


@pytest.mark.parametrize(
    "text",
    [
        SOURCE,
        b"function f(c) local a if c then a = 1 else a = 2 end return a end",
        b"local n = 0 function f() n = n + 1 return n end",
        b"local function f() return f() end local a, b = f() a, b = b, a T.x, T.y = f()",
        b"do local a = 1 print(a, a) end X = Y or Z",
        b"local a, b = f() b = a and 1 or (b < a and b or b) return b, b",
        b"local a = f() do return end if A then local b, c end g(a)",
        b"if true then f() else g() end",
        b"local x = f() x = C and 1 or -x return x, x",
        b"if A then local t = {} if B then t.x = 1 end f(t) end (f or g)()",
        b"for i = 1, 2 do local a = i f(function() return a end) if a then break end end",
        b"repeat local a = f() g(function() return a end) until a",
        b"T = {%s} o:late(T.n + 1, 2 - T.n)" % b",".join(b"%d" % n for n in range(26_000)),
        b"if x == 0 then f() %s end" % b" ".join(b"elseif x == %d then f()" % n for n in range(1500)),
        b"X = %s" % b" or ".join(b"x == %d" % n for n in range(1500)),
    ],
    ids=lambda text: text[:24].decode(),
)
def test_stripped_code_compiles_to_the_same_instructions(text):
    main = stripped(compiled(text))

    assert compiled(source_of(main)).code == main.code


def test_strings_keep_their_bytes_even_a_second_byte_that_is_a_backslash():
    every_byte = "".join(f"\\{byte}" for byte in range(256))
    text = f'out = {{ "{every_byte}", "\\0001", "\\165\\092" }}'.encode()

    source = source_of(compiled(text))

    assert lupas(source) == lupas(text)
    assert b'"%s\\"' % "功".encode("cp950") in source
    assert bytes(range(93, 256)) in source
    assert b"\t\\n\x0b" in source


def test_random_programs_give_the_same_results_from_their_source():
    for seed in range(8):
        text = Program(seed).text()

        for main in (compiled(text), stripped(compiled(text))):
            assert lupas(source_of(main)) == lupas(text), seed


def test_nearly_all_random_syntax_passes_the_check():
    mains = [compiled(Grammar(seed).text(depth=1)) for seed in range(200)]

    failed = [main for main in [*mains, *map(stripped, mains)] if decompile(main, "a.lub").problems]

    assert len(failed) <= 10


def test_lua_50s_own_loops_varargs_and_upvalues():
    source = source_of(compiled(BY_LUA_50))

    assert b"local function more()\n" in source
    assert b"for k, v in { 5 } do\n" in source
    assert ours(source) == ours(BY_LUA_50)


def test_lua_50_puts_the_condition_of_a_while_after_its_body():
    assert source_of(compiled(zlib.decompress(base64.b64decode(WHILES_BY_LUA_50)))) == WHILES


@pytest.mark.parametrize(
    ("name", "line"),
    [
        ("lua50/accname.lub", b'\t[ACCESSORY_IDs.ACCESSORY_GOGGLES] = "_\xb0\xed\xb1\xdb",\n'),
        ("lua50/skilltreeview.lub", b"\t[JOBID.JT_NOVICE] = { [0] = SKID.NV_BASIC,"),
        ("lua51/jobName.lub", b'\t[jobtbl.JT_WARPNPC] = "1_ETC_01",\n'),
    ],
)
def test_a_real_script_needs_no_other(shared, name, line):
    assert line in source_of(compiled((shared / "ragnarok/lub" / name).read_bytes()))


@pytest.mark.parametrize(
    ("right", "wrong"),
    [(b"sum + 8", b"sum + 9"), (b"sum > 0", b"sum >= 0"), (b"k * v", b"v * v"), (b"7, 1, -2", b"7, 1")],
)
def test_the_check_of_lua_50_finds_a_wrong_function(right, wrong):
    main = compiled(BY_LUA_50)
    source = source_of(main).replace(b"2 ^ 3", b"8")
    assert right in source

    assert not wrong_functions(main, source, (), allowance.Allowance(main))
    assert len(wrong_functions(main, source.replace(right, wrong), (), allowance.Allowance(main))) == 1


def test_lua_50s_tables_are_compared_with_their_symbolic_keys():
    main = compiled(lua50(b"T = { [IDS.A] = { 1, 2 } }"))

    assert rerun.difference(main, compiled(b"T = {} T[IDS.A] = { 1, 2 }")) is None
    assert rerun.difference(main, compiled(b"T = { [IDS.B] = { 1, 2 } }")) == "its source makes other tables"
    assert rerun.difference(main, compiled(b"T = { [IDS.A] = { 2, 1 } }")) == "its source makes other tables"


@pytest.mark.parametrize(
    ("first", "cause"),
    [
        (instruction(LUA51, "GETUPVAL", 0, 0, 1), "compiles differently at instruction 1"),
        (instruction(LUA51, "MOVE", 0, 0), "other parameters or upvalues"),
        (instruction(LUA51, "FORLOOP", 0, c=131071), "instruction 1 is out of place"),
    ],
)
def test_a_function_that_fails_is_a_listing_and_the_others_are_source(first, cause):
    main = compiled(b"local n = 1 function bad() X = n end function good() return n end")
    bad, good = main.functions

    result = decompile(replace(main, functions=[replace(bad, code=[first, *bad.code[1:]]), good]), "a.lub")

    [problem] = result.problems
    assert re.match(f"function 1: .*{cause}", problem)
    assert b'SETGLOBAL  0 ("X")' in result.text
    assert b"X = " not in result.text
    assert lupas(result.text + b"out = { good(), (pcall(bad)) }") == "{1=1,2=false}"


@pytest.mark.parametrize(
    ("main", "cause"),
    [
        (forged(63), "unknown opcode"),
        (forged(instruction(LUA51, "LOADK", 0, c=7)), "unknown opcode, constant"),
        (forged(instruction(LUA51, "JMP", 0)), "jumps out of its function"),
        (forged(instruction(LUA51, "EQ", 0)), "no jump after it"),
        (forged(*[instruction(LUA51, "CLOSURE", 0)] * 2, functions=[forged()]), "out of turn"),
        (forged(instruction(LUA51, "CLOSURE", 0), functions=[forged(upvalues=9)]), "lacks an upvalue"),
        (replace(forged(), code=[]), "does not end in RETURN"),
    ],
)
def test_forged_bytecode_is_refused(main, cause):
    with pytest.raises(FormatError, match=f"^a.lub: .*{cause}"):
        decompile(main, "a.lub")


def test_a_small_chunk_cannot_ask_for_an_endless_source(monkeypatch):
    monkeypatch.setattr(allowance, "MAX_SOURCE_BYTES", 10_000)
    store = instruction(LUA51, "LOADK", 0, c=1), instruction(LUA51, "SETGLOBAL", 0)

    with pytest.raises(FormatError, match="its source would pass"):
        decompile(forged(*store * 20, constants=[b"x", b"y" * 1000]), "a.lub")


def test_tangled_code_is_refused_when_its_time_is_up(monkeypatch):
    monkeypatch.setattr(allowance, "BASE_SECONDS", 0.0)

    with pytest.raises(FormatError, match="too tangled"):
        decompile(compiled(b"if A == 1 then end " * 5000), "a.lub")
