"""The lists of `ragnarok/data/`: loaded as the game loads them, from every kind of client."""

import gc
import json

import pytest

from gamelode.demo.ragnarok import maps, tables
from gamelode.errors import GamelodeError
from gamelode.ragnarok.client.layered import Client
from gamelode.ragnarok.joining.joins import joins
from gamelode.ragnarok.joining.records import JoinedData
from gamelode.ragnarok.tables.choices import Choices
from gamelode.ragnarok.tables.links import ICONS
from tests.ragnarok.test_ro_tables import DATAINFO, by_id, install, ro_tables

NAVIGATION = "data/luafiles514/lua files/navigation"
TEXT_ITEMS = {
    "data/idnum2itemdisplaynametable.txt": b"501#Old_Tea#\n2201#Old_Hat#\n",
    "data/idnum2itemresnametable.txt": b"501#tea#\n2201#hat#\n",
}
MAIN = b"""function main() for id, it in pairs(tbl) do
    AddItem(id, nil, nil, it.identifiedDisplayName .. "!", it.identifiedResourceName, 0, 0)
    for _, line in ipairs(it.identifiedDescriptionName) do AddItemIdentifiedDesc(id, line) end
    AddItemIdentifiedDesc(id, "ID: " .. id) end end"""
TEA = b"""tbl = { [501] = { identifiedDisplayName = "Tea", identifiedResourceName = "tea",
    identifiedDescriptionName = { "Warm." }, costume = true, Server = "iRO" } }"""


@pytest.fixture
def client(tmp_path):
    return tmp_path / "client"


def data(project, name):
    return project.json(f"ragnarok/data/{name}.json")


def pick(record, *fields):
    return tuple(record[field] for field in fields)


def test_the_demos_world_is_joined(project, client):
    install(client, tables.files())

    assert "warning" not in ro_tables(project, client).output

    assert data(project, "spawns")[3] == {
        "id": 34,
        "map": "lode_dun02",
        "monster": 1003,
        "name": "Emberwisp",
        "aegisName": "EMBERWISP",
        "count": 1,
        "level": 18,
        "boss": True,
        "race": "formless",
        "size": "small",
        "element": "fire",
        "elementLevel": 1,
    }
    assert pick(by_id(project, "monsters")[1001], "displayName", "level", "race") == ("Dewdrop", 2, "plant")
    assert [pick(it, "uniqueName", "x", "y", "job", "shop") for it in data(project, "npcs")] == [
        ("café", 50, 70, 101, True),
        ("mine", 60, 60, 101, False),
    ]
    warps = by_id(project, "warps")
    assert pick(warps[11], "map", "toMap", "toX", "means", "job") == (
        "lodehaven",
        "lode_fild01",
        154,
        "portal",
        None,
    )
    assert (len(warps), *pick(warps[15], "means", "job")) == (6, "npc", 101)
    mine, gallery, *_ = data(project, "places")
    assert pick(gallery, "name", "music", "cloneOf", "indoors") == (
        "Flooded Gallery",
        "BGM/03.mp3",
        "lode_dun01",
        True,
    )
    assert (mine["clones"], gallery["minimap"]["png"]) == (
        ["lode_dun02"],
        "ragnarok/icons/map/lode_dun01.png",
    )
    quest = by_id(project, "quests")[1000]
    assert pick(quest, "summary", "baseExp", "rewards") == (
        "Bring 5 Lode Crystals.",
        120,
        [{"item": 501, "count": 3}],
    )
    [achievement] = data(project, "achievements")
    assert pick(achievement, "name", "group", "goals", "rewards") == (
        *("Dew Collector", "BATTLE", [{"text": "Dewdrops defeated", "count": 100}]),
        {"item": 2201, "title": None, "buff": None},
    )
    assert pick(by_id(project, "classes")[2], "name", "parent", "skillTree") == (
        "Magician",
        0,
        [{"slot": 7, "skill": 2}],
    )
    assert by_id(project, "skills")[2]["jobRequires"] == [{"job": 2, "skill": 1, "level": 1}]
    status = by_id(project, "statuses")[2]
    assert pick(status, "name", "description", "timed") == ("Lantern Light", ["Sees what hides."], True)
    assert pick(by_id(project, "garments")[2], "name", "resourceName", "items") == (
        "Miner's Pack",
        "광부배낭",
        [2501],
    )
    for link in (gallery["minimap"], status["icon"], by_id(project, "items")[4001]["cardArt"]):
        assert (project.out / link["png"]).exists()


def test_items_are_what_main_gives_with_the_scripts_other_fields(project, client):
    loader = b"function main() dofile('System/absent.lub') dofile('System/itemInfo_Re.lub') main() end"
    others = {
        "System/tipbox.lub": b"tbl = { { Title = 'Tip' } }",
        "System/size.lub": b"tbl = { 2 } function main() AddItem(1002, 2) end",
    }
    install(client, {"System/itemInfo.lub": loader, "System/itemInfo_Re.lub": TEA + MAIN} | others)

    ro_tables(project, client)

    [tea] = data(project, "items")
    assert pick(tea, "name", "description", "costume", "extra") == (
        "Tea!",
        ["Warm.", "ID: 501"],
        True,
        {"Server": "iRO"},
    )
    assert project.json("ragnarok/tables/tbl.tipbox.json") == [{"Title": "Tip"}]
    assert not (project.out / "ragnarok/tables/tbl.json").exists()

    install(client, others | TEXT_ITEMS)
    ro_tables(project, client)
    assert list(by_id(project, "items")) == [501, 2201]


def test_where_main_stops_the_table_fills_in_and_with_none_it_is_an_error(project, client):
    bare = b" tbl[1] = { identifiedDisplayName = 'Bare' } "
    install(client, {"System/itemInfo.lub": TEA + bare + MAIN})
    assert "main() stopped early" in ro_tables(project, client).output
    assert list(by_id(project, "items")) == [1, 501]

    loader = b"function main() dofile('System/itemInfo_Re.lub') return false, 'no room' end"
    install(client, {"System/itemInfo.lub": loader, "System/itemInfo_Re.lub": TEA} | TEXT_ITEMS)
    assert "main() gave up: no room" in ro_tables(project, client, ok=False).output
    assert not (project.out / "ragnarok/data/items.json").exists()


def test_a_variable_chooses_between_lua_and_text(project, client):
    quests = {
        "System/OngoingQuestInfoList.lub": b"QuestInfoList = { [7] = { Title = 'New' } }",
        "data/questID2display.txt": b"7#Old#SG_FEEL#QUE_NOIMAGE#\nGo.\nNow.#\nHurry#\n",
    }
    hats = {f"{DATAINFO}/accname.lub": b"AccNameTable = { '_hat' }"}
    install(client, {"System/itemInfo.lub": TEA} | TEXT_ITEMS | quests | hats)

    assert "Items come from System/itemInfo.lub; iteminfo=text" in ro_tables(project, client).output
    assert (by_id(project, "items")[501]["name"], data(project, "quests")[0]["name"]) == ("Tea", "New")

    variables = {"iteminfo": "text", "prefer": "questid2display"}
    assert "Items come from the text" in ro_tables(project, client, **variables).output
    assert pick(by_id(project, "headgears")[1], "name", "items") == ("Old Hat", [2201])
    assert pick(data(project, "quests")[0], "name", "description", "summary") == (
        "Old",
        ["Go.", "Now."],
        "Hurry",
    )
    assert project.files() == project.clean_build("ro_tables", client=client, **variables)
    assert "names none of the client's scripts" in ro_tables(project, client, prefer="krsac", ok=False).output


def test_navigation_follows_the_server_and_the_clients_translation(project, client):
    row = b'Navi_Npc = { { "town", 1, 101, 46, "%s", "", 5, 6 } }'
    query = (
        b"function queryNavi_NpcInfo(i) local r = Navi_Npc[i] return r[1], r[2], r[3], r[4], Names[r[5]] end"
    )
    files = {
        f"{NAVIGATION}/navi_npc_krpri.lub": row % b"live",
        f"{NAVIGATION}/navi_npc_krsak.lub": row % b"test",
        f"{NAVIGATION}/navi_f_krpri.lub": b"dofile('SystemEN/names.lub') " + query,
        "SystemEN/names.lub": b"Names = { live = 'Guard' }",
    }
    install(client, files)
    ro_tables(project, client)
    assert pick(data(project, "npcs")[0], "name", "x") == ("Guard", 5)

    install(client, files | {"SystemEN/names.lub": b"Names = { live = 'Sentry' }"})
    ro_tables(project, client)
    assert data(project, "npcs")[0]["name"] == "Sentry"

    ro_tables(project, client, prefer="*_krsak")
    assert data(project, "npcs")[0]["name"] == "test"


def test_a_translation_loads_without_the_id_tables_that_it_leaves_to_the_archive(project, client):
    files = tables.files()
    install(
        client, {name: files[name] for name in files if "jobinherit" not in name and "efstids" not in name}
    )

    assert "skipped 'skillinfoz/jobinheritlist.lub'" in ro_tables(project, client).output
    assert pick(by_id(project, "skills")[2], "name", "jobRequires") == ("Lantern Light", [])


@pytest.mark.parametrize("damage", [lambda bmp: b"", lambda bmp: bmp[:99]])
def test_a_picture_that_cannot_be_read_is_not_linked(project, client, damage):
    icon = tables.files()[f"{ICONS}/밀짚모자.bmp"]
    install(client, {"System/itemInfo.lub": TEA, f"{ICONS}/tea.bmp": icon})
    ro_tables(project, client)
    assert data(project, "items")[0]["icon"]
    install(client, {"System/itemInfo.lub": TEA, f"{ICONS}/tea.bmp": damage(icon)})

    assert "item/tea.bmp" in ro_tables(project, client).output
    assert (data(project, "items")[0]["icon"], project.files("ragnarok/icons")) == (None, {})


@pytest.mark.parametrize(
    ("case", "file", "field", "expected"),
    [
        ("cls-merge", "garments", "resourceName", {1: "cape", 2: "sack", 410: "sail"}),
        ("cls-tables", "headgears", "items", {1500: [], 5000: [38000]}),
        (
            "iteminfo-main-loader",
            "items",
            "name",
            {801: "Clay Cup", 802: "Gilded Spoon", 36000: "Guild Kite"},
        ),
        ("latam-iteminfo-new", "items", "name", {501: "Poção de Limão", 450001: "Túnica Azul"}),
        ("systemen", "items", "name", {601: "Moss Tea", 602: "New Lamp", 35001: "Paper Crown"}),
        (
            "txt-items",
            "items",
            "description",
            {501: ["Warm and green.", "Weight: ^7777773^000000"], 1201: ["A short blade."]},
        ),
    ],
)
def test_clients_that_other_tools_fail_on(project, shared, case, file, field, expected):
    folder = shared / "ragnarok/reports" / case
    task, _client, *variables = json.loads((folder / "case.json").read_bytes())["command"]

    project.doit(task, *variables, client=folder / "client")

    assert {id: record[field] for id, record in by_id(project, file).items()} == expected


def test_a_clone_is_listed_with_the_files_of_its_original(project, shared):
    project.doit("ro_maps", client=shared / "ragnarok/reports/map-alias/client")

    meadow, clone = project.json("ragnarok/maps/index.json")["maps"]
    assert (meadow["clones"], *pick(clone, "displayName", "cloneOf")) == (
        ["meadow_2"],
        "Far Meadow",
        "meadow",
    )
    assert project.json(f"ragnarok/maps/{clone['manifest']}")["sources"]["gat"]["file"] == "data/meadow.gat"


def test_the_index_says_when_a_maps_name_cannot_be_decoded(project, client):
    gat = next(data for name, data in maps.files().items() if name.endswith(".gat"))
    install(client, {"data/town.gat": gat, "data/mapnametable.txt": "town.rsw#Até logo#".encode("cp1252")})

    assert "not valid cp949" in project.doit("ro_maps", client=client, encoding="cp949").output
    assert "warning" not in project.doit("ro_maps", client=client).output
    assert project.json("ragnarok/maps/index.json")["maps"][0]["displayName"] == "Até logo"


def test_a_run_for_the_table_alone_leaves_main_to_the_next_whole_one(project, client):
    install(client, {"System/itemInfo.lub": TEA + MAIN})
    ro_tables(project, client, only="tbl")

    assert "ro_tables_run:System/itemInfo.lub" in ro_tables(project, client).executed
    assert data(project, "items")[0]["name"] == "Tea!"
    assert ro_tables(project, client, only="tbl").executed == []


def test_the_lists_are_the_same_with_no_build(project, client):
    files = tables.files()
    install(client, files)
    ro_tables(project, client)

    def joined():
        return JoinedData(Client.open(client), Choices.of(Client.open(client)))

    direct = joined()
    assert {name: direct.records(name) for name in joins()} == {name: data(project, name) for name in joins()}
    with pytest.raises(GamelodeError, match="Did you mean 'quests'"):
        direct.records("quest")
    install(client, files | {"System/itemInfo.lub": b"tbl = {"})
    with pytest.raises(GamelodeError, match=r"itemInfo\.lub: not bytecode"):
        joined().records("items")
    install(client, TEXT_ITEMS | {"System/size.lub": b"tbl = { 2 } function main() AddItem(1002, 2) end"})
    assert [item["id"] for item in joined().records("items")] == [501, 2201]
    assert gc.isenabled()
