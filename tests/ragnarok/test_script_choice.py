"""Which of a client's scripts count, and what the run says of the others."""

import pytest

from gamelode.errors import FormatError
from gamelode.ragnarok.lua.compiler import compile_script
from gamelode.ragnarok.lua.usage import usage
from tests.ragnarok.test_ro_tables import install, ro_tables

SKILLS = "data/luafiles514/lua files/skillinfoz"
QUESTS = {
    "System/OngoingQuestInfoList_True.lub": b"QuestInfoList = { [7] = { Title = 'Stock' } }",
    "System/OngoingQuestInfoList_Moon.lub": b"QuestInfoList = { [7] = { Title = 'Ours' } }",
}


@pytest.fixture
def client(tmp_path):
    return tmp_path / "client"


def executable(*scripts):
    return b"MZ\0Lua Files\\DataInfo\\JobName\0" + b"".join(script + b"\0\0" for script in scripts)


def titles(project):
    return [quest["name"] for quest in project.json("ragnarok/data/quests.json")]


def test_without_an_executable_the_run_names_the_variant_and_the_way_to_the_other(project, client):
    install(client, QUESTS)

    said = ro_tables(project, client).output

    assert titles(project) == ["Stock"]
    assert "from System/OngoingQuestInfoList_True.lub; prefer=ongoingquestinfolist_moon reads" in said
    ro_tables(project, client, prefer="ongoingquestinfolist_moon")
    assert titles(project) == ["Ours"]


def test_the_servers_executable_decides(project, client):
    item = b"tbl = { [501] = { identifiedDisplayName = '%s' } }"
    install(
        client, QUESTS | {"System/itemInfo.lub": item % b"Stock", "System/itemInfo_2.lua": item % b"Ours"}
    )
    (client / "Ragexe.exe").write_bytes(executable(b"system\\OngoingQuestInfoList_True"))
    (client / "Setup.exe").write_bytes(b"MZ\0System\\OptionInfo.lub\0")
    ro_tables(project, client)
    assert titles(project) == ["Stock"]

    (client / "Zeal.exe").write_bytes(
        executable(b"system\\OngoingQuestInfoList_Moon", b"System/itemInfo_2.lua")
    )
    said = ro_tables(project, client).output

    assert titles(project) == ["Ours"]
    assert project.json("ragnarok/data/items.json")[0]["name"] == "Ours"
    assert "OngoingQuestInfoList_Moon.lub, which Zeal.exe loads" in said


def test_an_outranked_script_runs_only_while_the_better_one_fails(project, client):
    old, new = "data/lua files/list.lub", "data/luafiles514/lua files/list.lub"
    for text, expected in ((b"T = { 2 }", [2]), (b"T = { NOTHING.x }", [1]), (b"T = { 3 }", [3])):
        install(client, {old: b"T = { 1 }", new: text})

        ran = ro_tables(project, client).executed

        assert project.json("ragnarok/tables/T.json") == expected
        assert (f"ro_tables_spare:{old}" in ran) == (expected == [1])
    assert f"`{new}` wins over `{old}`" in (project.out / "ragnarok/tables.md").read_text("utf-8")


def test_a_script_that_only_reads_ids_is_not_run_for_the_sake_of_their_table():
    found = usage(compile_script(b"SetOffset(JOBS.JT_NOVICE, 4) Add(Lists.hats, 1)", "offsets.lub"))

    assert found.may_extend == [b"Add", b"Lists", b"SetOffset"]


def test_an_overlay_without_its_id_tables_only_warns(project, client):
    files = {
        f"{SKILLS}/skilldescript.lub": b"SKILL_DESCRIPT = { [SKID.SM_BASH] = { 'Bash' } }",
        "data/luafiles514/lua files/datainfo/accname.lub": b"AccNameTable = { [ACCESSORY_IDs.HAT] = '_hat' }",
    }
    install(client, files | QUESTS)

    said = ro_tables(project, client).output

    assert "the client lacks: 2" in said
    assert titles(project) == ["Stock"]


def test_a_big5_string_that_ends_in_a_backslash_byte_is_explained():
    script = 'T = {\r\n"收集指定物品後交給甘納許",\r\n"完成"\r\n}'.encode("cp950")

    with pytest.raises(FormatError, match=r"line 2: the string '收集指定物品後交給甘納許' never") as caught:
        compile_script(script, "quests.lub")

    assert "Put a backslash after each 許" in caught.value.hint


def test_a_costume_without_a_view_id_is_found_by_its_resource_name(project, shared):
    ro_tables(project, shared / "ragnarok/reports/classnum-zero/client")

    hats, garments = (project.json(f"ragnarok/data/{name}.json") for name in ("headgears", "garments"))
    assert [(it["name"], it["items"]) for it in hats if it["id"] == 1510] == [("Moss Hat", [31500])]
    assert [it["items"] for it in garments if it["id"] == 131] == [[480500]]
