"""`ro_tables` through real doit runs."""

import json
import shutil

import pytest
from PIL import Image

from gamelode.demo.ragnarok import tables
from gamelode.demo.ragnarok.archives import write_client
from gamelode.demo.ragnarok.luac import lua50, lua51
from gamelode.ragnarok.lua.compiler import MAX_SCRIPT_BYTES
from tests.ragnarok.lua_programs import lupas

DATAINFO = "data/luafiles514/lua files/datainfo"
CUSTOM = "data/luafiles514/lua files/cls"
SPRITES = dict.fromkeys(
    [
        "data/sprite/몬스터/DEWDROP.spr",
        "data/sprite/npc/4_lantern_keeper.spr",
        "data/sprite/악세사리/남/남_밀짚모자.spr",
    ],
    b"",
)


@pytest.fixture
def client(tmp_path):
    return tmp_path / "client"


def install(client, files):
    shutil.rmtree(client, ignore_errors=True)
    write_client(client, files)


def ro_tables(project, client, **variables):
    return project.doit("ro_tables", client=client, **variables)


def ran(run, family):
    return [task.partition(":")[2] for task in run.executed if task.startswith(f"{family}:")]


def by_id(project, name):
    return {record["id"]: record for record in project.json(f"ragnarok/data/{name}.json")}


def test_the_joined_data_links_to_sprites_and_icons(project, client):
    install(client, tables.files() | SPRITES)

    ro_tables(project, client)

    hat = by_id(project, "items")[2201]
    assert (hat["name"], hat["resourceName"], hat["viewId"]) == ("Straw Hat", "밀짚모자", 1)
    assert hat["icon"]["entry"] == "data/texture/유저인터페이스/item/밀짚모자.bmp"
    with Image.open(project.out / hat["icon"]["png"]) as icon:
        assert (icon.size, icon.getpixel((0, 0))[3], icon.getpixel((12, 15))[3]) == ((24, 24), 0, 255)
    headgear = by_id(project, "headgears")[1]
    assert headgear["items"] == [2201]  # not the knife, whose view is 1 too
    assert headgear["femaleSprite"] is None
    assert headgear["sprite"]["folder"] == "ragnarok/sprites/악세사리/남/남_밀짚모자"
    assert [job["kind"] for job in by_id(project, "jobs").values()] == [
        "npc",
        "monster",
        "monster",
        "monster",
    ]
    monsters = by_id(project, "monsters")
    assert monsters[1001]["sprite"] == {
        "entry": "data/sprite/몬스터/DEWDROP.spr",
        "folder": "ragnarok/sprites/몬스터/DEWDROP",
    }
    assert (list(monsters), monsters[1002]["sprite"]) == ([1001, 1002, 1003], None)
    skill = by_id(project, "skills")[2]
    assert (skill["name"], skill["requires"]) == ("Lantern Light", [{"skill": 1, "level": 2}])
    assert (project.out / skill["icon"]["png"]).exists()
    report = (project.out / "ragnarok/tables.md").read_text("utf-8")
    assert (
        f"`jobtbl`: `{DATAINFO}/npcidentity.lub` wins over `data/lua files/datainfo/npcidentity.lub`"
        in report
    )
    assert f"sets `JobNameTable`; loaded after `{DATAINFO}/npcidentity.lub`" in report


def test_a_changed_script_rebuilds_only_what_depends_on_it(project, client):
    files = tables.files()
    install(client, files)
    ro_tables(project, client)
    assert ro_tables(project, client).executed == []
    files[f"{DATAINFO}/accessoryid.lub"] = lua51(b"ACCESSORY_IDs = { ACCESSORY_STRAW_HAT = 7 }")
    install(client, files)

    run = ro_tables(project, client)

    assert ran(run, "ro_tables_run") == [f"{DATAINFO}/accessoryid.lub", f"{DATAINFO}/accname.lub"]
    assert ran(run, "ro_tables") == ["ACCESSORY_IDs", "AccNameTable"]
    assert ran(run, "ro_tables_data") == ["headgears"]
    assert project.json("ragnarok/tables/AccNameTable.json") == {"7": "_밀짚모자"}


def test_after_a_patch_the_outputs_equal_a_clean_build(project, client):
    install(client, tables.files() | {"System/a.lub": b"Kept = { LATER }", "System/b.lub": b"Gone = { 2 }"})
    ro_tables(project, client, lua=1)
    assert lupas((project.out / "ragnarok/tables/Gone.lua").read_bytes(), b"Gone") == "{1=2}"
    patched = tables.files(patched=True) | {"System/a.lub": b"Kept = { LATER }", "System/c.lub": b"LATER = 1"}
    del patched[f"{DATAINFO}/jobname.lub"], patched["data/luafiles514/lua files/skillinfoz/skillinfolist.lub"]
    install(client, patched)

    ro_tables(project, client)

    assert project.json("ragnarok/tables/Kept.json") == [1]
    assert len(project.json("ragnarok/tables/JobNameTable.json")) == 3  # the older tree's
    assert project.files() == project.clean_build("ro_tables", client=client)


def test_a_client_that_loses_its_last_script_leaves_nothing_of_them(project, client):
    install(client, {"System/a.lub": b"T = { 1 }"})
    ro_tables(project, client)
    install(client, {"data/readme.txt": b""})

    before = project.files("ragnarok")
    assert "holds no .lub" in ro_tables(project, client, ok=False).output
    assert project.files("ragnarok") == before
    assert "holds no .lub" in project.doit("ro", client=client).output
    assert project.files() == project.clean_build("ro", client=client)


def test_bad_scripts_that_feed_nothing_are_warnings_and_the_rest_are_written(project, client):
    install(
        client,
        {
            "data/good.lub": b"Good = { 1 } good = { 2 }",
            "data/ids.lub": lua50(b"IDS = { A = 1 }"),
            "data/stale.lub": lua50(b"Stale = { [IDS.A] = 'kept',\n[IDS.B] = 'lost' }"),
            "data/cut.lub": lua51(b"Cut = { 'short' }")[:-30],
            "data/needy.lub": lua51(b"Needy = { MISSING.A }"),
            "data/greedy.lub": b"Greedy = { 'x' } while true do Greedy[1] = Greedy[1] .. Greedy[1] end",
            "System/itemInfo.lua": b"N = 'identifiedDisplayName' tbl = { { [N] = 'Fine' }, { [N] = {} } }"
            b" tbl['01'] = {}",
        },
    )
    with open(client / "System/huge.lub", "wb") as huge:
        huge.truncate(MAX_SCRIPT_BYTES + 1)

    run = ro_tables(project, client)

    assert "Scripts that cannot run: 4." in run.output
    assert "> data/cut.lub, byte" in run.output
    report = (project.out / "ragnarok/tables.md").read_text("utf-8")
    assert "> data/needy.lub, line 1: attempt to index global 'MISSING'" in report
    assert "> data/greedy.lub, line 1: a string of" in report
    assert "System/huge.lub: the script has" in report
    assert "D:" not in run.output + report  # the path in the bytecode
    assert "line 2: skipped the entry for IDS.B" in run.output
    assert "item 2 is left out" in run.output
    assert project.json("ragnarok/tables/Stale.json") == ["kept"]
    assert list(by_id(project, "items")) == [1]
    written = [name.removeprefix("ragnarok/tables/").lower() for name in project.files("ragnarok/tables")]
    assert len(set(written)) == len(written) == 5


def test_a_damaged_item_info_gives_no_list_of_items_rather_than_an_empty_one(project, client):
    install(client, {"System/itemInfo.lub": b"tbl = { [501] = {", "System/other.lub": b"tbl = { 1 }"})

    ro_tables(project, client, ok=False)

    assert not (project.out / "ragnarok/data/items.json").exists()
    assert project.json("ragnarok/data/skills.json") == []


def test_a_script_that_needs_a_constant_of_the_game_is_skipped_until_one_sets_it(project, client):
    files = {"data/enchant.lub": lua51(b"Enchants = { 1 } Enchants[2] = 3 < MAX_SLOT_NUM")}
    install(client, files)

    run = ro_tables(project, client)

    assert "data/enchant.lub, line 1: attempt to compare global 'MAX_SLOT_NUM'" in run.output
    assert "set it in a script of your own" in (project.out / "ragnarok/tables.md").read_text("utf-8")
    assert project.files("ragnarok/tables") == {}
    install(client, files | {"System/mine.lua": b"MAX_SLOT_NUM = 4"})
    ro_tables(project, client)
    assert project.json("ragnarok/tables/Enchants.json") == [1, True]


@pytest.mark.parametrize(
    ("script", "text", "fails"),
    [
        (f"{DATAINFO}/jobname.lub", b"JobNameTable = {", True),
        (f"{DATAINFO}/jobname.lub", b"JobNameTable = { 'a' .. SUFFIX }", True),
        ("System/mine.lua", b"JobNameTable[5000] = 'a' .. SUFFIX", True),
        (f"{CUSTOM}/jobname.lub", b"JobNameTable_CLS = {} Merge(JobNameTable_CLS, JobNameTable)", True),
        (f"{DATAINFO}/jobname.lua", b"JobNameTable = {", False),
        ("data/lua files/datainfo/jobname.lub", b"JobNameTable = {", False),
        (f"{DATAINFO}/test.lub", b"JobNameTable = {} os.time()", False),
        ("System/dump.lua", b"Dump(JobNameTable)", False),
    ],
)
def test_a_broken_script_is_an_error_only_if_the_joined_data_is_made_from_it(
    project, client, script, text, fails
):
    install(client, {f"{DATAINFO}/jobname.lub": b"JobNameTable = { [1002] = 'poring' }", script: text})

    assert script in ro_tables(project, client, ok=not fails).output


def test_the_console_sums_up_and_the_report_has_it_all(project, client):
    broken = {f"data/broken{number}.lub": b"T = {" for number in range(30)}
    stale = b"IDS = {} S = { %s }" % b",".join(b"[IDS.N%d] = 1" % number for number in range(40))
    install(
        client, broken | {"data/stale.lub": stale, "data/text.lub": "W = { 'Até logo' }".encode("cp1252")}
    )

    lines = ro_tables(project, client).output.splitlines()
    project.doit("accept", client=client)

    assert len(lines) <= 25
    assert project.json("ragnarok/tables/W.json") == ["Até logo"]
    report = (project.out / "ragnarok/tables.md").read_text("utf-8")
    assert "data/text.lub: cp1252 (detected)" in report
    assert (report.count("not valid Lua text"), report.count("skipped the entry")) == (30, 40)


def test_a_stray_script_that_fails_does_not_hide_the_real_id_table(project, client):
    files = {
        "data/test.lub": b"JOBID = {} os.time()",
        "data/jobinheritlist.lub": b"JOBID = { NOVICE = 7 }",
        "data/tree.lub": b"Tree = { JOBID.NOVICE }",
    }
    install(client, files)

    ro_tables(project, client)

    assert project.json("ragnarok/tables/Tree.json") == [7]


def test_dofile_finds_the_compiled_script_under_data(project, client):
    files = {
        "data/luafiles514/tool/util.lub": b"dofile('./LuaFiles514/Tool/ids.lua') U = { N }",
        "data/luafiles514/tool/ids.lub": lua51(b"N = 5"),
    }
    install(client, files)

    ro_tables(project, client)

    assert project.json("ragnarok/tables/U.json") == [5]


def test_an_item_info_that_sets_no_items_is_named(project, client):
    install(client, {"System/itemInfo.lua": b"function main() dofile('System/other.lub') end"})

    output = ro_tables(project, client).output

    assert "System/itemInfo.lua gives no items" in output
    assert "skipped 'System/other.lub': the client has no such script" in output


def test_a_narrowed_run_builds_only_what_is_named(project, client):
    install(client, tables.files())

    ro_tables(project, client, only="accnametable")
    assert list(project.files("ragnarok")) == ["ragnarok/tables/AccNameTable.json"]

    ro_tables(project, client, only="skills")
    assert list(project.files("ragnarok/data")) == ["ragnarok/data/skills.json"]
    assert by_id(project, "skills")[1]["spCost"] == [8, 10, 12]
    assert (project.out / "ragnarok/tables/AccNameTable.json").exists()


def test_a_limit_on_the_tables_leaves_the_joined_data_whole(project, client):
    install(client, {"System/a.lub": b"T = { 1 }", "System/b.lub": b"JobNameTable = { 'guard' }"})

    assert "tables: 0." in ro_tables(project, client, limit=0).output
    assert list(by_id(project, "jobs")) == [1]


def test_a_real_folder_of_scripts(project, shared):
    folder = shared / "ragnarok/lub"
    cases = json.loads((folder / "expected.json").read_bytes())

    ro_tables(project, folder / "lua51", encoding="cp1252")

    for name in ("lua51/jobs", "lua51/headgear", "lua51/robes", "lua51/skills", "lua51/items"):
        for table, expected in cases[name]["globals"].items():
            if "count" in expected:
                functions = "__newindex" in expected["samples"]
                written = project.json(f"ragnarok/tables/{table}.json")
                assert len(written) == expected["count"] - functions, table
    potion = by_id(project, "items")[501]
    assert (potion["name"], potion["resourceName"]) == ("Poção Vermelha", "빨간포션")
    assert by_id(project, "headgears")[1]["resourceName"] == "_고글"
    assert by_id(project, "jobs")[1002]["constant"] == "JT_PORING"
    assert by_id(project, "skills")[501]["requires"] == [{"skill": 500, "level": 1}]


def test_the_bytecode_kept_of_a_long_text_script_follows_the_script(project, client):
    def files(number):
        ids = b"IDS = { A = %d } --" % number + b"x" * 40_000
        return {f"{DATAINFO}/ids.lub": ids, f"{DATAINFO}/names.lub": b"NAMES = { [IDS.A] = 'a' }"}

    for number in (7, 8):
        install(client, files(number))
        ro_tables(project, client)
        assert project.json("ragnarok/tables/NAMES.json") == {str(number): "a"}
        [kept] = project.out.glob(".gamelode/ro_tables/*.luac")

    kept.write_bytes(lua51(b"IDS = { A = 9 }"))
    ro_tables(project, client)
    assert project.json("ragnarok/tables/NAMES.json") == {"8": "a"}


def test_a_long_script_that_does_not_compile_is_reported_as_a_short_one_is(project, client):
    reports = []
    for padding in (b"", b"x" * 40_000):
        install(client, {f"{DATAINFO}/ids.lub": b"IDS = { A = } --" + padding})
        ro_tables(project, client)
        reports.append((project.out / "ragnarok/tables.md").read_text("utf-8"))

    assert "line 1: unexpected symbol near '}'" in reports[0]
    assert reports[1] == reports[0]
