"""A server's files, read as its map server reads them."""

from functools import partial
from pathlib import Path

import numpy as np
import pytest

from gamelode.demo.ragnarok.server import database, write_files, write_map_cache
from gamelode.errors import GamelodeError
from gamelode.ragnarok.server.layout import find_layout
from gamelode.ragnarok.server.loading import load_server, parse_file
from gamelode.ragnarok.server.rates import Rates
from gamelode.reading.files import Folder
from gamelode.reading.fingerprint import digest_file

ITEMS = """
  - { Id: 501, AegisName: Potion, Name: No, Type: Healing, Buy: 50 }
  - { Id: 502, AegisName: Stone, Name: Stone, Sell: 7 }
  - { Id: 4001, AegisName: Card, Name: Card, Type: card }
  - Id: 1201
    AegisName: Knife
    Name: Knife
    Type: Weapon
    Jobs: { Novice: false, All: true }
    Locations: { Both_Hand: true }
"""
MONSTERS = """
  - Id: 1002
    AegisName: BLOB
    Name: Blob
    JapaneseName: Burobu
    Hp: 50
    Element: Dark
    Drops:
      - { Item: Potion, Rate: 7000 }
      - { Item: card, Rate: 1 }
  - { Id: 1003, AegisName: KING, Name: King, Modes: { Mvp: true }, MvpDrops: [{ Item: Knife, Rate: 50 }] }
"""
TEXT_MONSTER = "1002,BLOB,Burobu,Blob,3,50,0,2,1,1,7,10,0,5,1,1,1,0,6,30,10,12,1,3,47,0xA3,400,1872,672,480,0"


@pytest.fixture
def server(tmp_path):
    """Reads a small server, with the files given in place of its own. A `|` in a script is a tab."""

    def read(files=(), *, items="", monsters="", script="", renewal=True):
        texts = {
            **database("item_db", ITEMS, items),
            **database("mob_db", MONSTERS, monsters),
            "db/map_index.txt": "// maps\ntown 1\nfield\n",
            "npc/re/scripts_main.conf": "npc: npc/a.txt\n",
            "npc/a.txt": script.replace("|", "\t"),
            **dict(files),
        }
        write_files(
            tmp_path,
            {
                name: it.encode() if isinstance(it, str) else it
                for name, it in texts.items()
                if it is not None
            },
        )
        layout = find_layout(tmp_path, Folder, renewal=renewal)
        found = load_server(layout, lambda file, table: parse_file(file, table, None, ["cp1252"]), [])
        return found | {"items": dict(found["items"]), "monsters": dict(found["monsters"]), "layout": layout}

    return read


def some(record, *fields):
    return tuple(record[field] for field in fields)


def test_defaults_and_derived_prices(server):
    read = server()
    items, blob = read["items"], read["monsters"][1002]
    assert some(items[501], "name", "buy", "sell", "jobs") == ("No", 50, 25, ["All"])
    assert some(items[502], "type", "buy", "sell") == ("Etc", 14, 7)
    assert items[1201]["locations"] == ["Left_Hand", "Right_Hand"]
    assert "Knight" in items[1201]["jobs"]
    assert "Novice" not in items[1201]["jobs"]
    assert some(blob, "level", "hp", "luk", "element", "race", "rank") == (
        1,
        50,
        1,
        "shadow",
        "formless",
        "normal",
    )
    assert read["monsters"][1003]["drops"] == [{"item": 1201, "rate": 50, "mvp": True}]
    assert read["problems"] == read["layout"].warnings == []


def test_an_import_changes_only_the_fields_that_it_gives(server):
    read = server(
        items="  - { Id: 1201, Buy: 90, Jobs: { Mage: true },\n"
        "      Locations: { Left_Hand: false }, AliasName: Stone }\n",
        monsters="  - { Id: 1002, Level: 9,\n"
        "      Drops: [{ Index: 0, Item: Stone, Rate: 5 }, { Item: Knife, Rate: 6 }] }\n",
    )
    knife, blob = read["items"][1201], read["monsters"][1002]
    assert some(knife, "name", "sell", "jobs", "locations", "alias") == (
        "Knife",
        45,
        ["Mage"],
        ["Right_Hand"],
        502,
    )
    assert some(blob, "level", "hp") == (9, 50)
    assert [some(drop, "item", "rate") for drop in blob["drops"]] == [(502, 5), (4001, 1), (1201, 6)]


def test_prices_follow_the_servers_two_surprising_rules_and_say_so(server):
    read = server(items="  - { Id: 501, Weight: 1 }\n  - { Id: 502, Buy: 10, Sell: 9 }\n")
    assert [some(read["items"][id], "buy", "sell") for id in (501, 502)] == [(50, 0), (10, 1)]
    assert [line.partition(":")[0] for line in read["problems"]] == [
        f"db/import/item_db.yml, line {n}" for n in (5, 6)
    ]


def test_clear_in_a_header_discards_the_earlier_rows(server):
    own = "Header:\n  Clear: true\nBody:\n  - { Id: 1500, AegisName: A, Name: A }\n"
    assert [*server({"db/import/mob_db.yml": own})["monsters"]] == [1500]


@pytest.mark.parametrize(
    ("files", "renewal", "expected"),
    [
        ({}, True, True),
        ({}, False, False),
        ({"src/config/renewal.hpp": "//#define PRERE\n#ifndef PRERE\n#define RENEWAL\n#endif"}, False, True),
        ({"src/config/renewal.hpp": "#define PRERE\n#ifndef PRERE\n#define RENEWAL\n#endif"}, True, False),
        ({"src/config/renewal.h": "/* #define RENEWAL */\n#define RENEWAL_CAST"}, True, False),
    ],
)
def test_the_servers_own_header_decides_the_mode(server, files, renewal, expected):
    imports = "".join(
        f"  - {{ Path: db/{it}/item_db.yml, Mode: {mode} }}\n"
        for it, mode in (("re", "Renewal"), ("pre-re", "Prerenewal"))
    )
    both = {
        "db/item_db.yml": f"Footer:\n  Imports:\n{imports}",
        "db/pre-re/item_db.yml": "Body:\n  - { Id: 7, AegisName: A, Name: A }",
    }
    read = server(both | files, renewal=renewal)
    assert (501 in read["items"], 7 in read["items"]) == (expected, not expected)
    assert ("src/config" if files else "renewal=") in str(read["layout"])


def test_bad_rows_are_named_by_file_and_line_and_the_rest_are_kept(server):
    rows = [
        "  - { Id: 600, Name: Nameless }",
        "  - { Id: 601, AegisName: A, Name: A, Buy: cheap }",
        "  - Id: 602\n    Name: a: b",
        "  - { Id: 603, AegisName: Potion, Name: Twin }",
        "  - just words",
        "  - " + "[" * 100 + "]" * 100,
        "  - { Id: 604, AegisName: Good, Name: Good }",
    ]
    read = server(items="\n".join(rows))
    assert {*read["items"]} == {501, 502, 604, 1201, 4001}
    assert sorted(int(line.split("line ")[1].split(":")[0]) for line in read["problems"]) == [
        5,
        6,
        8,
        9,
        10,
        11,
    ]
    assert all(line.startswith("db/import/item_db.yml") for line in read["problems"])


def test_an_unindented_line_or_utf_16_is_not_passed_over_in_silence(server):
    rows = "  - Id: 600\nFlags:\n  - { Id: 601, AegisName: A, Name: A }\n"
    read = server(items=rows)
    assert (601 in read["items"], len(read["problems"])) == (True, 1)
    read = server({"db/import/item_db.yml": f"Body:\n{rows}".encode("utf-16")})
    assert "Is the file UTF-8?" in read["problems"][0]


def test_an_alias_is_not_followed_and_is_named(server):
    read = server(items="  - { Id: 501, Buy: 2, Jobs: &few { Mage: true } }\n  - { Id: 1201, Jobs: *few }\n")
    assert [read["items"][id]["jobs"] for id in (501, 1201)] == [["Mage"], []]
    [problem] = read["problems"]
    assert problem.startswith("db/import/item_db.yml, line 6: the server does not follow a YAML alias")


def test_a_file_as_windows_saves_it_reads_the_same(server):
    text = "Body:\r\n\t# a note\r\n  - Id: 600\r\n    AegisName: A\r\n    Name: Poção\r\n"
    for encoding in ("utf-8-sig", "cp1252"):
        read = server({"db/import/item_db.yml": text.encode(encoding)})
        assert (read["items"][600]["name"], read["problems"]) == ("Poção", [])


def test_an_absent_or_outside_import_is_a_warning_and_a_circle_ends(server):
    paths = ("db/gone.yml", "../outside.yml", "db/item_db.yml")
    footer = "Footer:\n  Imports:\n" + "".join(f"  - Path: {path}\n" for path in paths)
    read = server({"db/import/item_db.yml": footer})
    assert len(read["items"]) == 4
    assert [line.split()[2] for line in read["layout"].warnings] == ["db/gone.yml,", "../outside.yml,"]


@pytest.mark.parametrize(("absent", "kept"), [("db/other.yml", []), ("db/re/item_db_equip.yml", [501])])
def test_an_unknown_drop_costs_the_indexed_ones_after_it_only_on_a_whole_server(server, absent, kept):
    drops = "[{ Index: 0, Item: Sword, Rate: 1 }, { Index: 1, Item: Potion, Rate: 1 }]"
    read = server(
        {"db/import/item_db.yml": f"Footer:\n  Imports:\n  - Path: {absent}\n"},
        monsters=f"  - {{ Id: 1500, AegisName: A, Name: A, Drops: {drops} }}\n",
    )
    assert [drop["item"] for drop in read["monsters"][1500]["drops"]] == kept


@pytest.mark.parametrize(("weapon", "exp_per"), [(4, ",0"), (5, "")], ids=["eAthena", "rAthena"])
def test_the_older_text_tables(server, weapon, exp_per):
    files = {
        **dict.fromkeys([*database("item_db", "", ""), *database("mob_db", "", "")]),
        "db/item_db.txt": "// items\r\n"
        "501,Potion,Potion,0,50,,70,,,,,0xFFFFFFFF,7,2,,,,,,{ heal 1,2; },{},{}\r\n"
        "502,Short,Short\r\n"
        f"1201,Knife,Knife,{weapon},,25,400,17:5,,1,3,0x00000003,7,2,2,1,1,1,1,"
        "{ if(1){a;} },{},{ b; }\r\n",
        "db/item_db2.txt": "501,Potion,Better,0,60,,70,,,,,0xFFFFFFFF,7,2,,,,,,{},{},{}",
        "db/item_avail.txt": "1201,501 // shown as a potion",
        "db/mob_db.txt": f"{TEXT_MONSTER}{exp_per},1201,30,0,0,0,0,501,7000{',0,0' * 9}",
        "db/mob_avail.txt": "1002,1039",
        "db/mob_drop.txt": "1002,501,0\n1002,1201,5",
    }
    read = server(files)
    assert some(read["items"][501], "name", "sell", "jobs", "script") == ("Better", 30, ["All"], "")
    knife, blob = read["items"][1201], read["monsters"][1002]
    assert some(knife, "type", "subType", "buy", "magicAttack", "alias") == ("Weapon", "Dagger", 50, 5, 501)
    assert some(knife, "jobs", "script") == (["Novice", "SuperNovice", "Swordman"], "if(1){a;}")
    assert some(blob, "name", "element", "elementLevel", "rank", "look") == (
        "Blob",
        "shadow",
        2,
        "boss",
        1039,
    )
    assert [tuple(drop.values()) for drop in blob["drops"]] == [(1201, 5, False), (1201, 30, True)]
    assert [line.partition(":")[0] for line in read["problems"]] == ["db/item_db.txt, line 3"]


def test_looks_are_named_by_the_servers_source_or_by_a_monster(server):
    files = {
        "src/map/npc.hpp": "enum e_job_types\n{\n START = 44,\n"
        " JT_WARP, // 45\n JT_4_CLERK,\n JT_FAKENPC = -1\n};",
        "db/import/mob_avail.yml": "Body:\n  - { Mob: BLOB, Sprite: KING }\n",
    }
    looks = ("4_CLERK", "KING", "-1", "99,2,2", "NOBODY")
    read = server(files, script="".join(f"town,1,1,0|script|N|{look},{{}}\n" for look in looks))
    assert [npc["job"] for npc in read["npcs"]] == [46, 1003, None, 99, 32767]
    assert read["monsters"][1002]["look"] == 1003


def test_only_the_header_lines_of_loaded_scripts_count(server):
    script = r"""// field,0,0|monster|Commented|1002,1
/* field,0,0|monster|Blocked|1002,1
*/
town,5,6,4|script|Guide#1::Guide|99,{
    mes "} \" }"; // }
    /* } */ if (1) { end; }
field,0,0|monster|Inside|1002,1
}
function|script|F|{ return; }
town|mapflag|nomemo
field,7,8,4|duplicate(Guide)|Guide#2|98
field,0,0|monster|--ja--|BLOB,10,5000
field,9,9,1,1|monster|--ja--|1002,5
field,0,0|boss_monster|Old King,40|1003,1
town,1,2,0|warp|gate|1,1,field,3,4
town,2,2,0|duplicate(gate)|gate2|1,1
"""
    files = {
        "npc/re/scripts_main.conf": "import: npc/more.conf\n//npc: npc/off.txt\nnpc: npc/a.txt // twice\n",
        "npc/more.conf": "npc: npc/a.txt\nnpc: npc/off.txt\ndelnpc: npc/off.txt\n",
        "npc/off.txt": "field,0,0\tmonster\tOff\t1002,1\n",
    }
    read = server(files, script=script)
    assert [some(it, "name", "count", "level", "boss") for it in read["spawns"]] == [
        ("Burobu", 15, 1, False),
        ("Old King", 1, 40, True),
    ]
    assert [some(it, "name", "map", "x", "job") for it in read["npcs"]] == [
        ("Guide", "town", 5, 99),
        ("Guide", "field", 7, 98),
    ]
    assert [some(it, "x", "toMap", "toX", "toY") for it in read["warps"]] == [
        (1, "field", 3, 4),
        (2, "field", 3, 4),
    ]
    assert read["problems"] == []


def test_every_kind_of_shop(server):
    script = """-|shop|Stock|-1,no,501:-1,999:5,502:20
town,1,1,0|duplicate(Stock)|Dealer#t|99
town,2,1,0|cashshop|Cash|99,501:3
town,3,1,0|itemshop|Trade|99,502:1,501:4
town,4,1,0|pointshop|Points|99,#FAME,501:5
town,5,1,0|marketshop|Market|99,501:-1:10
"""
    read = server(script=script)
    assert [
        (*some(it, "uniqueName", "map", "currency"), [at["price"] for at in it["items"]])
        for it in read["shops"]
    ] == [
        ("Stock", None, "zeny", [50, 20]),
        ("Dealer#t", "town", "zeny", [50, 20]),
        ("Cash", "town", "cash", [3]),
        ("Trade", "town", 502, [4]),
        ("Points", "town", "#FAME", [5]),
        ("Market", "town", "zeny", [50]),
    ]
    assert read["problems"] == ["npc/a.txt, line 1: there is no item 999, so the shop does not sell it."]


def test_lines_that_the_server_skips(server):
    script = """town,1,1,0 script Spaces 99,{
    end;
}
nowhere,0,0|monster|A|1002,1
town,0,0|monster|A|1999,1
town,30,1,0|script|Outside|99,{}
town,1,1,0|warp|w|1,1,nowhere,1,1
field,0,0|monster|Map is off|1002,1
town,0,0|monster|Kept|1002,4
town,1,1,0|script|Open|99,{
"""
    files = {
        "db/map_cache.dat": write_map_cache(dict.fromkeys(("town", "field"), np.zeros((20, 20)))),
        "db/import/map_cache.dat": b"\0\0\0\0\1\0\0\0short",
        "conf/maps_athena.conf": "map: town\n//map: field\n",
        "conf/battle_athena.conf": "mob_count_rate: 150\n",
    }
    read = server(files, script=script)
    assert [some(it, "name", "count") for it in read["spawns"]] == [("Kept", 6)]
    assert read["npcs"] == read["warps"] == []
    assert read["problems"][0].startswith("db/import/map_cache.dat")
    assert sorted(int(line.split("line ")[1].split(":")[0]) for line in read["problems"][1:]) == [
        1,
        4,
        5,
        6,
        7,
        10,
    ]


@pytest.mark.parametrize("main", ["npc/re/scripts_main.conf", "npc/scripts_main.conf"])
@pytest.mark.parametrize("has_main_settings", [True, False])
def test_the_map_settings_load_scripts_and_maps(server, main, has_main_settings):
    is_eathena = "/re/" not in main
    imports = [main] * is_eathena + ["conf/maps_athena.conf", "conf/import/map_conf.txt"]
    files = {
        "npc/re/scripts_main.conf": None,
        main: "npc: npc/a.txt\n",
        "conf/map_athena.conf": "".join(f"import: {it}\n" for it in imports) if has_main_settings else None,
        "conf/maps_athena.conf": "map: town\n//map: field\nmap: cave\n",
        "conf/import/map_conf.txt": "\ufeffMap: field\r\ndelmap: cave\r\nnpc: npc/own.txt // ours\r\n"
        "delnpc: npc/a.txt\r\nimport: conf/import/map_conf.txt\r\n",
        "db/map_index.txt": "town 1\nfield\ncave\nunlisted\n",
        "npc/own.txt": "field,0,0\tmonster\tOwn\t1002,1\nunlisted,0,0\tmonster\tNever\t1002,1\n",
    }
    read = server(files, script="town,0,0|monster|Stock|1002,1")
    assert read["maps"] == ["field", "town"]
    # rAthena reads its main list last, so the `delnpc` comes too early.
    assert [spawn["name"] for spawn in read["spawns"]] == ["Own"] + ["Stock"] * (not is_eathena)
    assert read["problems"] == read["layout"].warnings == []


@pytest.mark.parametrize("typed", ["low/db", "./low/db/", "Low\\DB"])
def test_the_last_db_path_holds_the_tables(server, typed):
    files = {
        "conf/map_athena.conf": "db_path: db\nimport: conf/import/map_conf.txt\n",
        "conf/import/map_conf.txt": f"db_path: {typed}\n",
        "low/db/item_db.yml": "Body:\n  - { Id: 503, AegisName: Herb, Name: Herb }\n",
        "low/db/map_index.txt": "cave 1\n",
    }
    read = server(files)
    assert (list(read["items"]), read["monsters"], read["maps"]) == ([503], {}, ["cave"])


@pytest.mark.parametrize("typed", ["absent", "../db", "/srv/db", "C:\\db"])
def test_a_db_path_that_is_not_in_the_folder_is_named_and_not_followed(server, typed):
    read = server({"conf/map_athena.conf": f"db_path: {typed}\n"})
    assert 501 in read["items"]
    assert read["layout"].warnings == [
        f"conf/map_athena.conf has db_path: {typed}, which is not in the folder, so db/ is read."
    ]


def test_no_password_is_kept_quoted_or_hashed(server, tmp_path):
    secret = ["conf/inter_athena.conf", "conf/import/map_conf.txt", "conf/import/own.txt"]
    lines = [f"{key}: {name}\n" for key in ("import", "npc") for name in secret[:2]]
    files = dict.fromkeys(secret, "passwd: hunter2\nhunter2\n") | {
        "conf/map_athena.conf": "".join(["passwd: hunter2\n", *lines, f"import: {secret[2]}\n"])
    }
    assert "hunter2" not in repr(server(files))
    hashed = []
    find_layout(
        tmp_path,
        partial(Folder, hasher=lambda path, _: hashed.append(path) or digest_file(path)),
        renewal=True,
    )
    assert {Path(path).relative_to(tmp_path).parts[0] for path in hashed} == {"db", "npc"}


@pytest.mark.parametrize(
    ("settings", "chances"),
    [
        ("item_rate_heal: // to be decided", [7000, 1, 50]),
        (
            "item_rate_heal: 200\nitem_rate_card: 1000\nitem_rate_mvp: 50\nitem_rate_card_boss: 1",
            [10_000, 10, 25],
        ),
        ("item_rate_heal: 0\nitem_drop_card_min: 30", [0, 30, 50]),
        ("item_logarithmic_drops: yes\nitem_rate_card: 500", [7000, 5, 50]),
    ],
)
def test_the_multipliers_give_the_chance_in_the_game(server, settings, chances):
    read = server(
        {
            "conf/battle_athena.conf": "item_rate_card: 1\nitem_rate_card: 100\n"
            "import: conf/import/battle_conf.txt",
            "conf/import/battle_conf.txt": settings,
        }
    )
    assert chances_of(read) == chances


def test_an_items_own_multiplier_replaces_the_others(server):
    rows = "Body:\n  - { Item: Card, Ratio: 300 }\n  - { Item: Potion, Ratio: 1, List: { KING: true } }\n"
    assert chances_of(server({"db/mob_item_ratio.yml": rows})) == [7000, 3, 50]


def chances_of(read):
    monsters, items = (
        [{"id": id, "server": it} for id, it in read[kind].items()] for kind in ("monsters", "items")
    )
    return [drop["chance"] for drop in Rates(read["multipliers"]).drops(monsters, items)]


def test_hercules_and_other_folders_are_refused(tmp_path):
    with pytest.raises(GamelodeError, match=r"holds no db/item_db\.yml"):
        find_layout(tmp_path, Folder, renewal=True)
    write_files(tmp_path, {"db/re/item_db.conf": b"item_db: ()"})
    with pytest.raises(GamelodeError, match="Hercules' format, which is not supported"):
        find_layout(tmp_path, Folder, renewal=True)
