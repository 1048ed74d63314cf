"""Pictures for whatever rows the made-up game's tables hold."""

import zlib
from collections.abc import Callable, Iterator
from functools import cache
from pathlib import PurePosixPath

import numpy as np

from gamelode.afkj.formats.table import RawRow
from gamelode.afkj.rules.units import BOSS
from gamelode.demo.afkj.game import Game
from gamelode.demo.afkj.painting.emblems import SIZE, artifact
from gamelode.demo.afkj.painting.portraits import hero, phantimal
from gamelode.demo.afkj.textures import write_texture
from gamelode.pictures.png import Pixels

Painter = Callable[[int, int], Pixels]
"""Takes a seed and an outfit."""


def add_art(game: Game) -> None:
    """Paint a loose texture for each picture that the tables name and the game does not have yet."""
    for path, painter, seed, outfit in _subjects(game):
        if path and path.lower() not in game.files:
            game.files[path.lower()] = _texture(painter, seed, outfit)


def repaint(game: Game, hero_id: int) -> None:
    """Give a hero's portrait new clothes, as a patch might."""
    game.files[game.tables["Unit"].row(hero_id)["IconSquare"].lower()] = _texture(hero, hero_id, 2)


def add_pack(game: Game) -> None:
    """Add a Unity pack, with an atlas and a script, and move the last artifact's icon into that atlas."""
    from gamelode.demo.afkj import packs

    fairy = game.tables["Fairy"].rows[-1]
    game.files.pop(fairy["Icon"].lower(), None)
    icons = {PurePosixPath(fairy["Icon"]).stem: artifact(fairy["FairyID"])}
    icons |= {f"spui_badge_{number}": artifact(number, 1) for number in range(3)}
    boxes = {name: (index * SIZE, 0, SIZE, SIZE) for index, name in enumerate(icons)}
    page = packs.texture("sactx-0-Common", np.hstack(list(icons.values())))
    common = packs.write_bundle("common", [page, *packs.atlas("Common", boxes, packs.pointer(1))])
    tips = packs.write_bundle("tips", [packs.text_asset("loading_tips", "Phantimals follow their faction.")])
    game.files["pre_install_unmanaged_assets.lpak"] = common + tips


def _subjects(game: Game) -> Iterator[tuple[str | None, Painter, int, int]]:
    def rows(table: str) -> list[RawRow]:
        return game.tables[table].rows if table in game.tables else []

    for row in rows("CampPet"):  # before Unit, which names the same files
        yield row.get("CampPetIcon"), phantimal, row["Camp"], 0
    for row in rows("Unit"):
        yield row.get("IconSquare"), phantimal if row.get("UnitType") == BOSS else hero, row["ID"], 0
        yield row.get("UltIconSquare"), _close_up, row["ID"], 0
    for row in rows("HeroSkin"):
        yield row.get("HeroSkinListIcon"), hero, row["UnitID"], 1
        yield row.get("GetSkinShowPic"), hero, row["UnitID"], 1
    icons = {row.get("Icon") for name in game.tables if "/" in name for row in rows(name)}  # skills and items
    icons |= {row.get("IconRes") for row in rows("AssetCurrency")}
    for path in sorted(filter(None, icons)):
        yield path, artifact, zlib.crc32(path.encode()) % 100, 0
    for row in rows("Fairy"):
        yield row.get("Icon"), artifact, row["FairyID"], 0
        yield row.get("IconPrepare"), artifact, row["FairyID"], 1


def _close_up(seed: int, outfit: int) -> Pixels:
    return hero(seed, outfit)[62:170]


@cache
def _texture(painter: Painter, seed: int, outfit: int) -> bytes:
    return write_texture(painter(seed, outfit))
