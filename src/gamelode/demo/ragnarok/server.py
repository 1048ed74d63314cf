"""The made-up client's server, in rAthena's formats. It disagrees with the client in a few harmless ways."""

import struct
import zlib
from collections.abc import Mapping
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from gamelode.ragnarok.formats.gat import read_gat
from gamelode.ragnarok.maps.collision import WALL, classify

_MAPS = {
    "lodehaven": "lodehaven",
    "lode_fild01": "lode_fild01",
    "lode_dun01": "lode_dun01",
    "lode_dun02": "lode_dun01",
}
"""Each with the map whose cells it has."""

_ITEMS = """
  - Id: 501
    AegisName: Dew_Potion
    Name: Dew Potion
    Type: Healing
    Buy: 50
    Weight: 70
    Script: |
      itemheal 45,0;
  - { Id: 502, AegisName: Ember_Tonic, Name: Ember Tonic, Type: Healing, Buy: 200, Weight: 70 }
  - { Id: 701, AegisName: Lode_Crystal, Name: Lode Crystal, Sell: 120, Weight: 20 }
  - Id: 1201
    AegisName: Miners_Knife
    Name: Miner's Knife
    Type: Weapon
    SubType: Dagger
    Buy: 500
    Weight: 400
    Attack: 17
    Slots: 3
    Jobs: { Novice: true, Mage: true }
    Locations: { Right_Hand: true }
  - Id: 2201
    AegisName: Straw_Hat
    Name: Straw Hat
    Type: Armor
    Buy: 1000
    Weight: 100
    Defense: 2
    Locations: { Head_Top: true }
    View: 1
  - Id: 2501
    AegisName: Miners_Pack
    Name: Miner's Pack
    Type: Armor
    Buy: 4000
    Weight: 200
    Locations: { Garment: true }
  - { Id: 4001, AegisName: Dewdrop_Card, Name: Dewdrop Card, Type: Card, Buy: 20, Script: "bonus bLuk,2;" }
"""
_OWN_ITEMS = "  - { Id: 30001, AegisName: Harbour_Token, Name: Harbour Token }\n"
_PATCHED_ITEMS = """
  - { Id: 501, Buy: 60, Script: "itemheal 60,0;" }
  - { Id: 702, AegisName: Frost_Shard, Name: Frost Shard, Sell: 300, Weight: 10 }
"""

_MONSTERS = """
  - Id: 1001
    AegisName: DEWDROP
    Name: Dewdrop
    Level: 1
    Hp: 50
    BaseExp: 4
    JobExp: 2
    Attack: 7
    Race: Plant
    Element: Water
    Drops:
      - { Item: Dew_Potion, Rate: 1500 }
      - { Item: Dewdrop_Card, Rate: 1 }
  - Id: 1002
    AegisName: CAPLING
    Name: Capling
    Level: 6
    Hp: 210
    BaseExp: 26
    JobExp: 15
    Attack: 19
    Race: Plant
    Element: Earth
    Drops:
      - { Item: Lode_Crystal, Rate: 2500 }
      - { Item: Straw_Hat, Rate: 40 }
  - Id: 1003
    AegisName: EMBERWISP
    Name: Emberwisp
    Level: 20
    Hp: 9000
    BaseExp: 3200
    JobExp: 1800
    MvpExp: 1600
    Attack: 140
    Element: Fire
    Class: Boss
    Modes: { Mvp: true }
    MvpDrops:
      - { Item: Miners_Pack, Rate: 2000 }
    Drops:
      - { Item: Ember_Tonic, Rate: 6000 }
"""
_PATCHED_MONSTERS = """
  - Id: 1002
    Hp: 180
    Drops:
      - { Index: 1, Item: Straw_Hat, Rate: 100 }
  - Id: 1004
    AegisName: FROSTDROP
    Name: Frostdrop
    Level: 9
    Hp: 420
    BaseExp: 60
    JobExp: 35
    Race: Plant
    Element: Water
    Drops:
      - { Item: Frost_Shard, Rate: 3000 }
"""

_TOWN = """// The harbour
lodehaven,50,70,4|shop|Lantern Keeper#café|4_LANTERN_KEEPER,501:-1,502:-1,1201:450
lodehaven,2,64,0|warp|West gate|1,1,lode_fild01,122,66
lode_fild01,125,66,0|warp|Town road|1,1,lodehaven,5,64
lode_fild01,2,66,0|warp|Mine mouth|1,1,lode_dun01,18,5
"""
_MINE = """lode_dun01,60,60,4|script|Lantern Keeper#mine|101,{
    mes "Mind the water. }";
    close;
}
lode_dun01,18,2,0|warp|Daylight|1,1,lode_fild01,5,66
lode_dun01,58,62,0|warp|Shaft|1,1,lode_dun02,18,5
lode_dun02,18,2,0|warp|Ladder|1,1,lode_dun01,58,58
"""
_SPAWNS = """lode_fild01,0,0|monster|Dewdrop|1001,40
lode_fild01,0,0|monster|Capling|1002,15
lode_dun01,0,0|monster|Capling|1002,25
lode_dun02,0,0|boss_monster|Emberwisp|1003,1,3600000
"""
_PATCHED_SPAWNS = "lode_dun01,0,0|monster|Frostdrop|FROSTDROP,10\n"


def write_server(root: Path, client: Mapping[str, bytes], *, patched: bool = False) -> None:
    """`client` is the client's files. The patch adds a monster, and changes a price, a drop and some HP."""
    scripts = {"town": _TOWN, "mine": _MINE, "spawns": _SPAWNS + (_PATCHED_SPAWNS if patched else "")}
    texts = {
        "src/config/renewal.hpp": "#ifndef PRERE\n#define RENEWAL\n#endif\n",
        "conf/battle_athena.conf": "base_exp_rate: 500\njob_exp_rate: 500\nitem_rate_card: 1000\n",
        "db/map_index.txt": "".join(f"{name}\n" for name in _MAPS),
        **database("item_db", _ITEMS, _OWN_ITEMS + (_PATCHED_ITEMS if patched else "")),
        **database("mob_db", _MONSTERS, _PATCHED_MONSTERS if patched else ""),
        "npc/re/scripts_main.conf": "".join(f"npc: npc/{name}.txt\n" for name in scripts),
        **{f"npc/{name}.txt": text.replace("|", "\t") for name, text in scripts.items()},
    }
    files = {name: text.encode() for name, text in texts.items()} | {"db/map_cache.dat": _map_cache(client)}
    write_files(root, files)


def write_files(root: Path, files: Mapping[str, bytes]) -> None:
    for name, content in files.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_bytes(content)


def write_map_cache(maps: Mapping[str, NDArray[np.uint32]]) -> bytes:
    """From each map's cell types, south row first."""
    body = b""
    for name, types in maps.items():
        cells = zlib.compress(types.astype(np.uint8).tobytes())
        body += struct.pack("<12sHHI", name.encode(), *types.shape[::-1], len(cells)) + cells
    return struct.pack("<IHxx", 8 + len(body), len(maps)) + body


def database(name: str, rows: str, own_rows: str) -> dict[str, str]:
    """A YAML database as rAthena lays it out: the renewal rows, and then the owner's own."""
    header = f"Header:\n  Type: {name.upper()}\n  Version: 3\n"
    imports = f"  - Path: db/re/{name}.yml\n    Mode: Renewal\n  - Path: db/import/{name}.yml\n"
    return {
        f"db/{name}.yml": f"{header}Footer:\n  Imports:\n{imports}",
        f"db/re/{name}.yml": f"{header}Body:{rows}",
        f"db/import/{name}.yml": f"{header}Body:\n{own_rows}",
    }


def _map_cache(client: Mapping[str, bytes]) -> bytes:
    maps = {
        name: classify(read_gat(client[f"data/{gat}.gat"], gat), None).types for name, gat in _MAPS.items()
    }
    maps["lodehaven"][80:84, 53:59] = WALL  # a market stall that the client no longer has
    return write_map_cache(maps)
