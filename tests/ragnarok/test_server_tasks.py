"""The made-up server with its client: the joined data, what reads it, and `ro_check`."""

import shutil
import sqlite3
from contextlib import closing

import pytest

from gamelode.api import Client
from gamelode.demo.ragnarok import loot, maps, sprites, tables
from gamelode.demo.ragnarok.archives import write_client
from gamelode.demo.ragnarok.server import write_files, write_server
from gamelode.demo.ragnarok.sprite_writers import write_act
from gamelode.ragnarok.formats.act import Act, Action, Frame, Layer
from gamelode.ragnarok.joining.served import SERVED
from gamelode.ragnarok.kinds import kinds
from gamelode.ragnarok.tables.links import ICONS
from gamelode.site.content.server import NAVIGATION


@pytest.fixture(scope="module")
def files():
    made = sprites.files() | maps.files() | tables.files()
    return made | loot.files(made)


@pytest.fixture
def both(tmp_path, files):
    write_client(tmp_path / "client", files)
    write_server(tmp_path / "server", files)
    return {"client": tmp_path / "client", "server": tmp_path / "server"}


def add(both, name, text):
    with (both["server"] / name).open("a") as file:
        file.write(text.replace("|", "\t"))


def records(project, name):
    return {each["id"]: each for each in project.json(f"ragnarok/data/{name}.json")}


def found(project, severity):
    findings = project.json("ragnarok/check.json")["findings"]
    return {(it["code"], it["id"]): it["message"] for it in findings if it["severity"] == severity}


def site_text(project):
    return b"".join(data for name, data in project.files("site").items() if "/static/" not in name).decode(
        errors="ignore"
    )


def test_a_servers_patch_reaches_the_data_the_notes_the_site_the_database_and_the_api(project, both, files):
    add(both, "db/import/mob_db.yml", "  - { Id: 1999, AegisName: OWN, Name: Own }\n")
    assert "is renewal, by its src/config/renewal.hpp" in project.doit("ro_check", "accept", **both).output
    monsters, items = records(project, "monsters"), records(project, "items")
    assert (monsters[1002]["level"], monsters[1002]["server"]["hp"]) == (6, 210)  # the client says level 5
    assert (monsters[1999]["displayName"], monsters[1999]["sprite"]) == ("Own", None)
    assert (items[30001]["name"], items[30001]["server"]["inClient"]) == ("Harbour Token", False)
    api = Client(both["client"], server=both["server"])
    for kind in (kind for kind in kinds() if kind.name in SERVED):
        published = project.json(kind.file)
        assert published == [*map(kind.validate, published)] == api.records(kind.name) != []

    write_server(both["server"], files, patched=True)
    run = project.doit("diff", "site", "db", **both)
    assert "ro_tables_rows:item_db/db/import/item_db.yml" in run.executed
    assert not [
        name
        for name in run.executed
        if name.startswith(("ro_tables_join:", "ro_check_named:")) or "db/re/" in name
    ]
    for line in ("HP 210 → 180", "drop of Straw Hat (2201) 0.4% → 1%", "price of Dew Potion (501) 50 → 60"):
        assert line in run.output
    text = site_text(project)
    assert [
        part
        for part in (
            "Dropped by",
            "Sold by",
            "60 zeny",
            "0.1%",
            "Item 702 (Frost Shard) is not in the client",
        )
        if part not in text
    ] == []
    assert NAVIGATION not in text
    with closing(sqlite3.connect(project.out / "gamelode.sqlite")) as database:
        assert database.execute("SELECT monster, rate, chance FROM ro_drop WHERE item = 4001").fetchall() == [
            (1001, 1, 10)
        ]
        assert database.execute("SELECT price FROM ro_shop_item WHERE item = 501").fetchall() == [(60,)]
    project.doit("ro_check", ok=False, **both)  # the patch needs a client that has the new monster
    clean = project.folder / "clean"
    project.doit("ro_check", ok=False, out=clean, **both)
    assert project.files("ragnarok") == project.files("ragnarok", out=clean)


def test_no_command_mixes_two_servers_or_drops_one_unasked(project, both, tmp_path):
    client, other = both["client"], shutil.copytree(both["server"], tmp_path / "other")
    project.doit("ro_check", "accept", **both)
    before = project.files("ragnarok")
    (tmp_path / "half").mkdir()
    shutil.copytree(other / "db", tmp_path / "half/db")
    for mistake in (tmp_path / "nowhere", client, tmp_path / "half"):
        assert (
            f"server={mistake}" in project.doit("ro_tables", ok=False, client=client, server=mistake).output
        )
    assert "would rebuild it without" in project.doit("ro_images", ok=False, client=client).output
    assert (
        "inside the source" in project.doit("ro_tables", ok=False, out=both["server"] / "out", **both).output
    )
    assert "warning" not in project.doit("db", client=client).output
    assert project.files("ragnarok") == before

    add({"server": other}, "db/import/mob_db.yml", "  - { Id: 1001, Hp: 77 }\n")
    assert f"server={other}" in project.doit("diff", ok=False, client=client, server=other).output
    run = project.doit("ro_tables", "site", "diff", client=client, server=other)
    assert "it may be another server" in run.output
    assert "nothing was accepted" in project.doit("accept", ok=False, client=client, server=other).output

    run = project.doit("ro_tables", "diff", "site", client=client)
    assert "becomes the client's alone" in run.output
    assert "Only the earlier build has a server" in run.output
    assert "Capling" not in run.output
    assert records(project, "monsters")[1002]["level"] == 5
    assert (records(project, "items")[501]["server"], project.json("ragnarok/data/shops.json")) == (None, [])
    text = site_text(project)
    assert NAVIGATION in text
    assert "item-unknown" not in text


def test_a_patched_client_without_its_server_leaves_the_database_as_it_was(project, both, files):
    project.doit("ro_tables", "db", **both)
    before = (project.out / "gamelode.sqlite").read_bytes()
    write_client(both["client"], files | {"data/new.txt": b"new"})
    assert f"server={both['server']}" in project.doit("db", ok=False, client=both["client"]).output
    assert (project.out / "gamelode.sqlite").read_bytes() == before


def test_the_check_finds_each_code_and_fails_only_for_new_errors(project, both, files):
    missing = (
        f"{ICONS}/이슬물약.bmp",
        "data/sprite/악세사리/여/여_밀짚모자.spr",
        "data/texture/마을/lode_roof_blue.bmp",
    )
    damaged = {
        "data/sprite/몬스터/capling.spr": b"SP\1\2\xff",
        "data/sprite/몬스터/dewdrop.act": write_act(Act((2, 5), (Action((Frame((Layer(0, 0, 900),)),), 4),))),
    }
    write_client(
        both["client"], {name: data for name, data in files.items() if name not in missing} | damaged
    )
    add(both, "db/map_index.txt", "lost\nunused\n")
    cache = both["server"] / "db/map_cache.dat"
    write_files(
        both["server"],
        {"db/import/map_cache.dat": cache.read_bytes().replace(b"lode_dun02", b"lost\0\0\0\0\0\0")},
    )
    add(both, "db/import/item_db.yml", "  - { Id: 2201, Buy: 10, Slots: 2, View: 9 }\n")
    add(
        both,
        "db/import/item_db.yml",
        "  - { Id: 30002, AegisName: Copy, Name: Copy, AliasName: Lode_Crystal }\n",
    )
    lines = [
        "lost,9,9,0|script|Ghost|999,{}",
        "lodehaven,1,1,0|warp|a|1,1,unused,5,5",
        "lodehaven,2,1,0|warp|b|1,1,lodehaven,55,81",
        "lodehaven,3,1,0|warp|anywhere|1,1,lode_dun01,0,0",
    ]
    add(both, "npc/town.txt", "\n".join([*lines, ""]))

    assert "warp-blocked     2 errors" in project.doit("ro_check", ok=False, **both).output
    errors, warnings = found(project, "error"), found(project, "warning")
    assert {*errors} == {
        *(("file-missing", name) for name in (missing[0], missing[2])),
        *(("file-damaged", name) for name in damaged),
        *(("view-unknown", 2201), ("monster-unknown", 999), ("map-missing", "lost")),
        *(("warp-blocked", "lodehaven,1,1"), ("warp-blocked", "lodehaven,2,1")),
    }
    assert {("item-unknown", 30001), ("item-slots", 2201), ("item-view", 2201)} <= {*warnings}
    assert ("item-unknown", 30002) not in warnings
    assert "for male characters only" in warnings["file-missing", missing[1]]  # no item is worn as it now
    assert "in 24 cells, the first at 53,80" in warnings["map-cells", "lodehaven"]
    assert "check/lodehaven.png)" in (project.out / "ragnarok/check.md").read_text("utf-8")
    assert (project.out / "ragnarok/check/lodehaven.png").is_file()

    project.doit("accept", **both)
    assert project.doit("ro_check", **both).last_line.startswith("No new errors; 9 errors")
    add(both, "npc/town.txt", "-|shop|Tokens|-1,30001:5\n")
    run = project.doit("ro_check", ok=False, **both)
    assert "1 new error;" in run.last_line
    assert (
        "item-unknown: Item 30001 (Harbour Token) is not in the client. The shop Tokens sells it."
        in run.output
    )


def test_a_client_is_checked_alone_and_an_absent_archive_is_said_once(project, both):
    project.doit("ro_check", ok=False, client=both["client"])
    assert [*found(project, "error")] == [("file-missing", "data/sprite/로브/광부배낭/광부배낭.spr")]
    (both["client"] / "sprites.grf").unlink()
    project.doit("ro_check", client=both["client"], force=1)
    (only,) = project.json("ragnarok/check.json")["findings"]
    assert "DATA.INI lists sprites.grf" in only["message"]


def test_a_narrowed_run_after_a_servers_patch_is_not_taken_for_a_whole_one(project, both):
    project.doit("ro_tables", **both)
    add(both, "db/import/item_db.yml", "  - { Id: 501, Buy: 80 }\n")
    project.doit("ro_tables", only="items", **both)
    assert records(project, "items")[501]["server"]["buy"] == 80  # while the shop still asks 50
    assert "`ro_tables` is out of date" in project.doit("site", ok=False, client=both["client"]).output
