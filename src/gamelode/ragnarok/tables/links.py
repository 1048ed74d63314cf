"""Where the client keeps the sprites and pictures that its tables name."""

from __future__ import annotations

import posixpath
from functools import cache
from typing import TYPE_CHECKING

from gamelode.kinds.kind import Entity
from gamelode.ragnarok.sprites.names import sprite_folder

if TYPE_CHECKING:
    from gamelode.ragnarok.client.entry import Entry
    from gamelode.ragnarok.client.layered import Client

INTERFACE = "data/texture/유저인터페이스"
ICONS = f"{INTERFACE}/item"
PICTURES = f"{INTERFACE}/collection"
CARDS = f"{INTERFACE}/cardbmp"
MINIMAPS = f"{INTERFACE}/map"
STATUS_ICONS = "data/texture/effect"
SPRITES = "data/sprite"
MAP_EXTENSIONS = (".gat", ".gnd", ".rsw")

_EXTENSIONS = {ICONS: ".bmp", PICTURES: ".bmp", CARDS: ".bmp", MINIMAPS: ".bmp", STATUS_ICONS: ".tga"}
_ENDINGS = {(posixpath.basename(folder), extension) for folder, extension in _EXTENSIONS.items()}


class Sprite(Entity):
    entry: str
    """The SPR's name in the client."""
    folder: str
    """Where `ro_sprites` writes it, under the out folder."""


class Picture(Entity):
    entry: str
    """The bitmap's name in the client."""
    png: str
    """The same picture under the out folder, with magenta made transparent."""


def is_picture(entry: Entry) -> bool:
    """Whether a record could link to it."""
    folder, file = posixpath.split(entry.key)
    return (posixpath.basename(folder), file[-4:]) in _ENDINGS


def picture_path(folder: str, name: str) -> str:
    return f"{folder}/{name}{_EXTENSIONS[folder]}"


def png_target(entry: Entry) -> str:
    """`ragnarok/icons/item/<name>.png`, and the like for the other folders."""
    folder, file = posixpath.splitext(entry.path)[0].split("/")[-2:]
    return f"ragnarok/icons/{folder.lower()}/{file}.png"


class Linker:
    def __init__(self, client: Client) -> None:
        self._find = cache(client.find)  # many items share their art
        self.pictures: set[str] = set()
        """The bitmaps linked to so far."""

    def picture(self, folder: str, name: object) -> dict[str, str] | None:
        if not isinstance(name, str) or "/" in name or "\\" in name:
            return None
        if (entry := self._find(picture_path(folder, name))) is None:
            return None
        self.pictures.add(entry.key)
        return {"entry": entry.name, "png": png_target(entry)}

    def has_map(self, name: str) -> bool:
        return any(self._find(f"data/{name}{extension}") for extension in MAP_EXTENSIONS)

    def sprite(self, name: str) -> dict[str, str] | None:
        """`name` counts from the folder of all sprites, and has no extension."""
        if (images := self._find(f"{SPRITES}/{name}.spr")) is None:
            return None
        actions = self._find(f"{SPRITES}/{name}.act")
        return {"entry": images.name, "folder": sprite_folder((actions or images).path)}
