"""Where the client keeps the sprites and pictures that its tables name."""

from __future__ import annotations

import posixpath
from functools import cache
from typing import TYPE_CHECKING

from gamelode.ragnarok.sprites.names import sprite_folder

if TYPE_CHECKING:
    from gamelode.ragnarok.client.entry import Entry
    from gamelode.ragnarok.client.layered import Client

ICONS = "data/texture/유저인터페이스/item"
PICTURES = "data/texture/유저인터페이스/collection"
ITEM_SPRITES = "data/sprite/아이템"
HEADGEAR_SPRITES = "data/sprite/악세사리"
JOB_SPRITES = {"monster": "data/sprite/몬스터", "npc": "data/sprite/npc", "homunculus": "data/sprite/homun"}

Link = dict[str, str]


def png_target(entry: Entry) -> str:
    """`ragnarok/icons/item/<name>.png`, or the same under `collection/`."""
    folder, file = posixpath.splitext(entry.path)[0].split("/")[-2:]
    return f"ragnarok/icons/{folder.lower()}/{file}.png"


class Linker:
    def __init__(self, client: Client) -> None:
        self._find = cache(client.find)  # many items share their art
        self.pictures: set[str] = set()
        """The bitmaps linked to so far."""

    def picture(self, folder: str, name: object) -> Link | None:
        if not isinstance(name, str) or "/" in name or "\\" in name:
            return None
        if (entry := self._find(f"{folder}/{name}.bmp")) is None:
            return None
        self.pictures.add(entry.key)
        return {"entry": entry.name, "png": png_target(entry)}

    def sprite(self, folder: str, name: object) -> Link | None:
        if (images := self._find(f"{folder}/{name}.spr")) is None:
            return None
        actions = self._find(f"{folder}/{name}.act")
        return {"entry": images.name, "folder": sprite_folder((actions or images).path)}
