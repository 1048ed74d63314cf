"""A made-up server as large as a whole renewal rAthena, beside a client that knows most of its items."""

import shutil
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import orjson

from gamelode.demo.ragnarok import maps as demo_maps
from gamelode.demo.ragnarok.luac import lua51
from gamelode.demo.ragnarok.server import database, write_files, write_map_cache
from gamelode.demo.ragnarok.tables import Item, item_info
from gamelode.ragnarok.formats.gat import read_gat
from gamelode.ragnarok.maps.collision import classify

from .harness import Bench, Mismatch, Result

_ITEM = """  - Id: {id}
    AegisName: Item_{id}
    Name: Item {id}
    Type: Armor
    Buy: 20
    Weight: 100
    Defense: 2
    Jobs:
      Knight: true
      Crusader: true
    Locations:
      Armor: true
    EquipLevelMin: 10
    Refineable: true
    Trade:
      NoDrop: true
      NoMail: true
    Script: |
      .@r = getrefine();
      bonus2 bAddRace,RC_Brute,{id}%7+.@r;
"""
_STATS = (
    *(
        "Level",
        "Hp",
        "BaseExp",
        "JobExp",
        "Attack",
        "Attack2",
        "Defense",
        "MagicDefense",
        "Str",
        "Agi",
        "Vit",
    ),
    *("Int", "Dex", "Luk", "AttackRange", "SkillRange", "ChaseRange", "WalkSpeed", "AttackDelay"),
)
_TALK = (
    '\tif (select("Yes:No") == 1) {\n\t\tmes "A line of talk, about as long as a real one."; // a note\n\t}\n'
)
_FIRST_ITEM, _FIRST_MONSTER = 501, 1001


def measure(bench: Bench) -> Iterator[Result]:
    count = bench.scaled(29_000, 20)
    maps = [f"map{number}" for number in range(bench.scaled(800))]
    client = bench.source("served-client", partial(_client, count * 2 // 3, maps))
    server = shutil.copytree(
        bench.source("server", partial(_server, count, bench.scaled(2600, 5), maps, client)), bench.fresh()
    )
    alone = bench.gamelode("ro_tables", client=client, out=bench.fresh())
    both = {"client": client, "server": server, "out": (out := bench.fresh())}
    joined = bench.gamelode("ro_tables", **both)
    added = (
        f"adds {joined.cpu - alone.cpu:.1f} s of CPU and {joined.peak - alone.peak:.0f} MB; goal 10 s, 300 MB"
    )
    yield Result(f"ro_tables with a server of {count:,} items", joined, "the client alone", alone, note=added)

    yield Result("a first ro_check of them", bench.gamelode("ro_check", **both))
    with (server / "db/import/item_db.yml").open("a") as file:
        file.write(f"  - Id: {_FIRST_ITEM}\n    Buy: 30\n    Slots: 1\n")
    edited = bench.gamelode("ro_check", **both)
    findings = orjson.loads((out / "ragnarok/check.json").read_bytes())["findings"]
    if [each["id"] for each in findings if each["code"] == "item-slots"] != [_FIRST_ITEM]:
        raise Mismatch("ro_check did not find the one edited item.")
    yield Result("the same, after one edited import file", edited, note="goal 4 s")
    yield Result("the same, with nothing to do", bench.gamelode("ro_check", **both))


def _client(count: int, maps: list[str], root: Path) -> None:
    """Each of the maps is a clone of the demo's field."""
    lines = ["A line of description, about as long as a real one."] * 5
    items = [Item(id, f"Item {id}", "", lines) for id in range(_FIRST_ITEM, _FIRST_ITEM + count)]
    clones = "".join(f"{name}.rsw#lode_fild01.rsw#\n" for name in maps)
    tables = {"System/itemInfo.lub": lua51(item_info(items)), "data/resnametable.txt": clones.encode()}
    write_files(root, demo_maps.files() | tables)


def _server(items: int, monsters: int, maps: list[str], client: Path, root: Path) -> None:
    item_rows = "".join(_ITEM.format(id=_FIRST_ITEM + number) for number in range(items))
    monster_rows = "".join(_monster(number, items // 2) for number in range(monsters))
    texts = {
        **database("item_db", f"\n{item_rows}", ""),
        **database("mob_db", f"\n{monster_rows}", ""),
        "db/map_index.txt": "\n".join(maps),
        "npc/re/scripts_main.conf": "".join(f"npc: npc/{name}.txt\n" for name in maps),
        **{f"npc/{name}.txt": _script(name, maps[0], monsters) for name in maps},
    }
    field = read_gat((client / "data/lode_fild01.gat").read_bytes(), "the field")
    cache = write_map_cache(dict.fromkeys(maps, classify(field, None).types))
    write_files(root, {name: text.encode() for name, text in texts.items()} | {"db/map_cache.dat": cache})


def _monster(number: int, items: int) -> str:
    names = f"  - Id: {_FIRST_MONSTER + number}\n    AegisName: MOB_{number}\n    Name: Monster {number}\n"
    drops = (
        f"      - Item: Item_{_FIRST_ITEM + (number + it) % items}\n        Rate: 50\n" for it in range(8)
    )
    return "".join([names, *(f"    {stat}: 100\n" for stat in _STATS), "    Drops:\n", *drops])


def _script(map: str, neighbour: str, monsters: int) -> str:
    lines = [f"{map},{x},9,4\tscript\tTalker#{map}{x}\t45,{{\n{_TALK * 14}}}" for x in range(24)]
    lines += (f"{map},{x},5,0\twarp\t{map}{x}\t1,1,{neighbour},122,66" for x in range(6))
    lines += (f"{map},0,0\tmonster\t--en--\t{_FIRST_MONSTER + it % monsters},20" for it in range(8))
    return "\n".join([*lines, f"{map},7,7,4\tshop\tDealer#{map}\t45,501:-1,502:-1,503:100\n"])
