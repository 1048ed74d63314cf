"""Scripts that need each other, and tables as JSON and as Lua."""

import pytest

from gamelode.demo.ragnarok import tables
from gamelode.demo.ragnarok.archives import write_client
from gamelode.errors import GamelodeError
from gamelode.ragnarok.client.layered import Client
from gamelode.ragnarok.lua import budget
from gamelode.ragnarok.lua.compiler import compile_entry
from gamelode.ragnarok.tables import plain
from gamelode.ragnarok.tables.choices import Choices
from gamelode.ragnarok.tables.loader import Loader
from gamelode.ragnarok.tables.mapnames import map_facts
from gamelode.ragnarok.tables.precedence import by_precedence, choose_item_info, item_infos
from gamelode.ragnarok.tables.providers import Providers, provides
from gamelode.ragnarok.tables.readable import to_lua
from gamelode.ragnarok.tables.reader import ClientTables
from gamelode.ragnarok.tables.text import Decoder
from tests.ragnarok.lua_programs import canonical, lupas, run


@pytest.fixture
def client_of(tmp_path):
    def write(files):
        for name, text in files.items():
            (path := tmp_path / "client" / name).parent.mkdir(parents=True, exist_ok=True)
            path.write_text(text)
        return Client.open(tmp_path / "client")

    return write


def load(client, script):
    """The script's global `T`, and the order in which scripts ran for it."""
    scans = {entry.name: provides(entry, compile_entry) for entry in client}
    loader = Loader(client.find, Providers.of(scans, Choices(), {}, None), Decoder("cp949"), compile_entry)
    return as_json(loader.run(script).globals[b"T"]), loader.order


def as_json(table, name=b"T", encoding="cp949"):
    return plain.Converter(Decoder(encoding)).convert(table, name)


def table_of(script):
    return run(script).globals[b"T"]


def test_a_script_gets_what_it_needs_and_no_more(client_of):
    client = client_of(
        {
            "a.lub": "T = { [Id(1)] = 'x', harmless = NOBODY_SETS_THIS }",
            "b.lub": "function Id(n) return BASE.first + n end",
            "c.lub": "BASE = { first = 100 }",
            "unrelated.lub": "error('not needed')",
        }
    )

    assert load(client, "a.lub") == ({"101": "x"}, ["b.lub", "c.lub", "a.lub"])


def test_ids_come_from_the_nearest_script_and_never_from_the_other_tree(client_of):
    client = client_of(
        {
            "data/lua files/names.lub": "T = { IDS.A, NEW }",
            "data/lua files/ids.lub": "IDS = { A = 'old' }",
            "data/luafiles514/lua files/skill/names.lub": "T = { IDS.A }",
            "data/luafiles514/lua files/skill/some_ids.lub": "IDS = { A = 'beside' } NEW = 1",
            "data/luafiles514/lua files/ids.lub": "IDS = { A = 'new' }",
            "System/names.lub": "T = { IDS.A }",
        }
    )

    assert load(client, "data/lua files/names.lub")[0] == ["old"]
    assert load(client, "data/luafiles514/lua files/skill/names.lub")[0] == ["beside"]
    assert load(client, "System/names.lub")[0] == ["new"]


def test_a_table_holds_what_other_scripts_add_to_it(client_of):
    client = client_of(
        {
            "a.lub": "T.sub.a = 1 A = 1",
            "b.lub": "table.insert(T.list, 'b') B = 1",
            "c.lub": "T = T or {} T.c = 3",
            "d.lub": "Register('d')",
            "reader.lub": "R = { T.c }",
            "table.lub": "T = { sub = {}, list = {} } function Register(name) T[name] = true end",
        }
    )

    table, order = load(client, "table.lub")

    assert table == {"sub": {"a": 1}, "list": ["b"], "c": 3, "d": True}
    assert "reader.lub" not in order


def test_a_script_that_wraps_main_is_not_run_for_another_main(client_of):
    client = client_of(
        {"a.lub": "T = { 1 } function main() end", "b.lub": "local old = main function main() old() end"}
    )

    assert load(client, "a.lub") == ([1], ["a.lub"])


def test_scripts_that_need_each_other_end(client_of):
    client = client_of({"a.lub": "A = 1 T = { B }", "b.lub": "B = A + 1"})

    assert load(client, "a.lub")[0] == [2]


def test_a_stub_loads_its_parts_however_it_spells_them(client_of):
    client = client_of(
        {
            "System/stub.lub": r"""T = nil dofile("system\\PART.lua")
                require("System/more") require("System.more")
                if io.open("System/custom.lua") then dofile("System/custom.lua") end""",
            "System/part.lua": "T = { 'part' }",
            "System/more.lub": "T[#T + 1] = 'more'",
        }
    )

    assert load(client, "System/stub.lub")[0] == ["part", "more"]


def test_a_loader_finds_its_files_although_the_client_lies_deeper(client_of):
    client = client_of(
        {"pack/SystemEN/a.lub": "dofile('SystemEN/more/b.lua')", "pack/SystemEN/more/b.lua": "T = { 1 }"}
    )

    assert load(client, "pack/SystemEN/a.lub")[0] == [1]


def test_dofile_cannot_leave_the_client(client_of, tmp_path):
    (tmp_path / "outside.lua").write_text("T = { 'outside' }")
    paths = {"up.lub": "../outside.lua", "root.lub": tmp_path / "outside.lua"}
    client = client_of({name: f"T = {{ 1 }} dofile([[{path}]])" for name, path in paths.items()})

    assert [load(client, script)[0] for script in paths] == [[1], [1]]


def test_a_missing_file_is_an_error_to_a_script_that_asks(client_of):
    assert load(client_of({"a.lub": "T = { (pcall(dofile, 'no.lua')) }"}), "a.lub")[0] == [False]


def test_precedence():
    best_first = [
        "data/LuaFiles514/lua files/skillinfoz/skillid.lub",
        "data/luafiles514/lua files/skillinfoz/skillid_old.lub",
        "data/luafiles514/lua files/skillinfoz/skillid.lua",
        "data/luafiles514/lua files/skillinfoz_2/skillid.lub",
        "data/luafiles514/lua files/skillinfoz/zip/skillid.lub",
        "data/luafiles514/lua files/skillinfoz/test.lub",
        "SystemEN/skillid.lub",
        "System/skillid.lub",
        "data/lua files/skillinfoz/skillid.lub",
    ]

    assert by_precedence(sorted(best_first), Choices(), "skillinfoz/skillid") == best_first


@pytest.mark.parametrize(
    ("choices", "best"),
    [
        (Choices(), "List_True_EN.lub"),
        (Choices(sakray=True), "List_Sakray.lub"),
        (Choices(prefer=("list",)), "List.lub"),
        (Choices(prefer=("*_SAK*",)), "List_Sakray.lub"),
    ],
)
def test_the_variant_is_the_servers_unless_another_is_preferred(choices, best):
    assert by_precedence(["List.lub", "List_Sakray.lub", "List_True_EN.lub"], choices)[0] == best


def test_the_choice_of_item_info(client_of):
    best_first = [
        "SystemEN/itemInfo.lua",
        "System/iteminfo_new.lub",
        "System/itemInfo.lub",
        "System/itemInfo_true.lub",
        "System/itemInfo_Sak.lub",
        "System/LuaFiles514/itemInfo.lub",
        "SystemEN/itemInfo_C.lua",
    ]
    variants = item_infos(client_of(dict.fromkeys(best_first, "")), Choices())

    def chosen(wanted):
        return choose_item_info(variants, Choices(iteminfo=wanted))

    assert [entry.name for entry in variants] == best_first
    assert chosen(None).name == best_first[0]
    assert chosen("ITEMINFO_sak").name == "System/itemInfo_Sak.lub"
    assert chosen("luafiles514\\itemInfo.lub").name == "System/LuaFiles514/itemInfo.lub"
    assert chosen("Text") is None
    with pytest.raises(GamelodeError, match=r"Did you mean 'itemInfo_Sak\.lub'"):
        chosen("itemInfo_Sac.lub")


def test_a_function_of_the_client_can_be_asked_any_number_of_times(client_of, monkeypatch):
    monkeypatch.setattr(budget, "BASE_INSTRUCTIONS", 5000)
    client = client_of(
        {
            "hats.lub": "Hats = { 'cap' }",
            "hats_f.lub": "function Hat(id) return Hats[id]:upper(), id end "
            "function Spin() while 1 do end end",
        }
    )
    lua = ClientTables.of(client, "Hats")

    assert (lua.call("Hat", 2), lua.call("Spin"), lua.call("Absent")) == (None, None, None)
    assert all(lua.call("Hat", 1) == ["CAP", 1] for _ in range(1000))
    assert [remark.text.rpartition(" ")[2] for remark in lua.remarks] == ["Hat)", "Spin)"]
    assert {"hats.lub", "hats_f.lub"} == lua.files.keys()


@pytest.mark.parametrize(
    ("lua", "expected"),
    [
        ("{ 'a', [3] = 1.5, [2] = true }", ["a", True, 1.5]),
        ("{ [10] = 1, [0] = 2, [-1.5] = 3, x = false }", {"-1.5": 3, "0": 2, "10": 1, "x": False}),
        ("{ {}, 2 ^ 53, 1e300, 1 / 0 }", [{}, 2**53, 1e300, None]),
        ("{ 'number', ['1'] = 'text', [true] = 1, [{}] = 2 }", {"1": "number", "1~": "text", "true": 1}),
        ("{ a = 1, __newindex = function() end }", {"a": 1}),
        ("{ a = {} } T.b = T.a T.a.up = T", {"a": {"up": None}, "b": {"up": None}}),
    ],
)
def test_tables_as_json(lua, expected):
    found = as_json(table_of(f"T = {lua}".encode()))

    assert (found, list(found)) == (expected, list(expected))


def test_file_names_are_korean_whatever_the_text_is():
    korean, western = "빨간포션".encode("cp949"), "Poção".encode("cp1252")
    item = table_of(
        b'T = { name = "%s", identifiedResourceName = "%s", "%s.bmp" }' % (western, korean, korean)
    )
    hats = table_of(b'T = { "_%s" }' % korean)

    assert as_json(item, encoding="cp1252") == {
        "1": "빨간포션.bmp",
        "name": "Poção",
        "identifiedResourceName": "빨간포션",
    }
    assert as_json(hats, b"AccNameTable", "cp1252") == ["_빨간포션"]


@pytest.mark.parametrize(
    ("script", "limit"),
    [
        (b"T = {} for i = 1, 60 do T = { T, T } end", "past 1 MB"),
        (b"s = ('x'):rep(1e5) T = {} for i = 1, 100 do T[i] = s end", "past 1 MB"),
        (b"T = { string.char(1):rep(2e5) }", "past 1 MB"),
        (b"T = {} for i = 1, 5000 do T = { T } end", "nested more than 100"),
    ],
)
def test_a_small_script_cannot_make_a_huge_output(script, limit, monkeypatch):
    monkeypatch.setattr(plain, "MAX_OUTPUT_BYTES", 1 << 20)

    with pytest.raises(GamelodeError, match=limit):
        as_json(table_of(script))


def test_readable_lua_loads_to_the_same_value():
    table = table_of(
        rb"""T = { "\176\237\r\n1]]", ["end"] = 0.1, ["a b"] = { {}, { 1, 2 } }, [true] = -1 / 0,
        [2.5] = 1e300, ["\177\219"] = "\0001\\\"", nested = {} } T.nested[7] = T"""
    )

    text = bytes(to_lua(b"T", table))

    assert canonical(table_of(text)) == canonical(table)
    assert b'"\xb0\xed\\r\\n1]]"' in text
    del table[b"nested"]  # lupa cannot tell that it has met a table before
    assert lupas(bytes(to_lua(b"T", table)), b"T") == canonical(table)


def test_map_names_come_from_map_info_and_else_from_the_list(tmp_path):
    write_client(tmp_path, tables.files())

    assert map_facts(ClientTables.of(Client.open(tmp_path), "mapinfo")).names == {
        "lodehaven": "Lodehaven",
        "lode_fild01": "Whispering Downs",
        "lode_dun01": "Old Lode Mine",
        "lode_dun02": "Flooded Gallery",
    }


def test_a_list_of_map_names_in_utf_16_is_named(tmp_path):
    write_client(tmp_path, {"data/mapnametable.txt": "town.rsw#Town#".encode("utf-16")})

    with pytest.raises(GamelodeError, match=r"mapnametable\.txt: the text is UTF-16"):
        map_facts(ClientTables.of(Client.open(tmp_path)))
