"""Which of a client's scripts count, and what the run says of the others."""

import pytest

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


def test_the_run_names_the_script_that_stands_in_for_a_broken_one(project, client):
    install(client, QUESTS | {"System/OngoingQuestInfoList_True.lub": b"QuestInfoList = {"})

    said = " ".join(project.doit("ro_tables", client=client, ok=False).output.split())

    assert titles(project) == ["Ours"]
    assert "_Moon.lub, since System/OngoingQuestInfoList_True.lub cannot run." in said


def test_a_big5_string_that_ends_in_a_backslash_byte_is_explained(project, client):
    script = 'T = {\r\n"收集指定物品後交給甘納許",\r\n"完成"\r\n}'.encode("cp950")

    install(client, {"System/other.lub": script})

    assert "line 2: the string '收集指定物品後交給甘納許' never" in ro_tables(project, client).output
    assert "Put a backslash after each 許" in (project.out / "ragnarok/tables.md").read_text("utf-8")


@pytest.mark.parametrize("padding", [0, 40_000], ids=["short", "kept by its scan"])
def test_a_script_that_does_not_compile_is_quoted_in_the_chosen_code_page(project, client, padding):
    scripts = {"a": 'A = "成功"\n'.encode("cp950"), "b": 'B = "Нож\n'.encode("cp1251")}
    files = {f"System/{name}.lub": text + b" " * padding for name, text in scripts.items()}
    install(client, files)

    def report(**variables):
        ro_tables(project, client, **variables)
        return (project.out / "ragnarok/tables.md").read_text("utf-8")

    assert "the string '成功' never ends. In cp950" in report(encoding="cp950")
    assert '"Нож' in report(encoding="cp1251")
    assert '"Íîæ' in report(encoding="cp1252")
    install(client, files | {"data/clientinfo.xml": b"<langtype>4</langtype>"})
    assert "the string '成功' never ends. In cp950" in report()


def test_a_costume_without_a_view_id_is_found_by_its_resource_name(project, shared):
    ro_tables(project, shared / "ragnarok/reports/classnum-zero/client")

    hats, garments = (project.json(f"ragnarok/data/{name}.json") for name in ("headgears", "garments"))
    assert [(it["name"], it["items"]) for it in hats if it["id"] == 1510] == [("Moss Hat", [31500])]
    assert [it["items"] for it in garments if it["id"] == 131] == [[480500]]
