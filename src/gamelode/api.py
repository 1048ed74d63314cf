"""The public Python API, for scripts. Every other module is private.

It reads straight from the game's files, writes nothing, and never goes online. Values are built-in
types and Pillow images, in the shapes of the files that the tasks write.
"""

import io
import json
import os
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cache, cached_property, partial
from pathlib import Path
from typing import Any, TypeVar

import orjson
from PIL import Image

from gamelode.afkj.formats.disassembly import disassemble
from gamelode.afkj.formats.jsone import read_jsone
from gamelode.afkj.formats.text import text_key
from gamelode.afkj.formats.texture import decode_texture as _decode_texture
from gamelode.afkj.images.subjects import find_loose
from gamelode.afkj.locales import language_files, read_texts
from gamelode.afkj.sources.local import open_folder
from gamelode.afkj.sources.package import Package
from gamelode.afkj.tables import Catalogue, extract
from gamelode.errors import FormatError, GamelodeError, did_you_mean
from gamelode.ragnarok.characters.dress import wear
from gamelode.ragnarok.characters.look import Look
from gamelode.ragnarok.characters.lookup import Lookup
from gamelode.ragnarok.characters.outfit import Outfit
from gamelode.ragnarok.characters.wardrobe import Wardrobe
from gamelode.ragnarok.client import layered
from gamelode.ragnarok.joining.records import JoinedData
from gamelode.ragnarok.maps.describe import describe
from gamelode.ragnarok.maps.level import read_map
from gamelode.ragnarok.sprites.animation import on_canvas
from gamelode.ragnarok.sprites.catalogue import SpriteFiles, list_sprites
from gamelode.ragnarok.sprites.drawing import Drawing
from gamelode.ragnarok.sprites.export import Export
from gamelode.ragnarok.sprites.layers import as_image
from gamelode.ragnarok.sprites.loading import load_sprite
from gamelode.ragnarok.sprites.names import sprite_folder
from gamelode.ragnarok.sprites.sheet import strip
from gamelode.ragnarok.tables.choices import Choices

__all__ = [
    "Character",
    "Client",
    "FormatError",
    "GamelodeError",
    "Map",
    "Source",
    "Sprite",
    "decode_jsone",
    "decode_texture",
]

_T = TypeVar("_T")
_Path = str | os.PathLike[str]


def decode_jsone(data: bytes) -> Any:
    """The JSON value in a `.jsone` file."""
    return read_jsone(data, "the .jsone data")


def decode_texture(data: bytes, *, linear: bool = False) -> Image.Image:
    """A file from the game's `ui/` folder as an upright RGBA image, in sRGB unless `linear`."""
    return Image.fromarray(_decode_texture(data, linear=linear))


class Source:
    """An AFK Journey install, a copy, or an AFKJourneyData checkout. With no path, the discovered install."""

    def __init__(self, path: _Path | None = None) -> None:
        self._source = open_folder(None if path is None else _expanded(path))
        self._texts: dict[str, dict[str, str]] = {}
        self.game_version: str | None = self._source.game_version
        self.data_build: int | None = self._source.data_build

    def entries(self) -> list[str]:
        """The names in `igame.pkg`."""
        return [entry.name for entry in self._package.entries()]

    def read(self, entry: str) -> bytes:
        """An entry of `igame.pkg`, deciphered and decompressed."""
        if found := self._package.find(entry):
            return found.read()
        raise _missing("entry", entry, self.entries())

    def disassemble(self, entry: str) -> str:
        """A listing of a Lua 5.4 entry's instructions, for reading. The entry is not run."""
        return disassemble(self.read(entry), entry)

    def tables(self) -> list[str]:
        return list(self._catalogue.tables)

    def table(self, name: str) -> dict[str, Any]:
        """A table as in `raw/tables/<name>.json`."""
        name, origin = _find("table", name, self._catalogue.tables)
        return dict(json.loads(extract(name, origin, self._catalogue.pool).json))

    def languages(self) -> list[str]:
        return sorted(language_files(self._source.files))

    def text(self, cell: str | int | None, language: str = "en") -> str | None:
        """The text for a table's cell (a decimal key or the Chinese source text), if the language has it."""
        if language not in self._texts:
            self._texts[language] = read_texts(
                _find("language", language, language_files(self._source.files))[1]
            )
        return None if cell is None else self._texts[language].get(text_key(str(cell)))

    def texture(self, path: str, *, linear: bool = False) -> Image.Image:
        """A loose texture, by its path as the tables write it."""
        if file := find_loose(self._source.files, path):
            return Image.fromarray(_decode_texture(file.read(), file.name, linear=linear))
        raise _missing("texture", path, self._source.files.names("ui"))

    @cached_property
    def _package(self) -> Package:
        return Package(self._source.package_files, self._source.label)

    @cached_property
    def _catalogue(self) -> Catalogue:
        dump = self._source.kind == "dump"
        return Catalogue.of_dump(self._source.files) if dump else Catalogue.of_package(self._package)


@dataclass(frozen=True)
class Sprite:
    manifest: dict[str, Any]
    """As in `sprite.json`."""
    files: dict[str, bytes]
    """All that `ro_sprites` writes for it, by file name."""

    def frame(self, action: int, frame: int) -> Image.Image:
        """One composited frame. Its origin is in the manifest."""
        box = self.manifest["actions"][action]["frames"][frame]
        return self._sheet.crop((box["x"], box["y"], box["x"] + box["width"], box["y"] + box["height"]))

    def frames(self, action: int) -> list[Image.Image]:
        return [self.frame(action, n) for n in range(len(self.manifest["actions"][action]["frames"]))]

    def origin(self, action: int, frame: int) -> tuple[int, int]:
        """Where the feet are, from the frame's top left corner."""
        box = self.manifest["actions"][action]["frames"][frame]
        return box["originX"], box["originY"]

    def gif(self, action: int) -> bytes | None:
        """The action's animation, or None if it shows nothing."""
        return self.files.get(self.manifest["actions"][action]["animation"])

    @cached_property
    def _sheet(self) -> Image.Image:
        return Image.open(io.BytesIO(self.files["sheet.png"])).convert("RGBA")


class Character(Sprite):
    """A sprite that draws only what is asked for. `manifest` measures all actions, and `files` draws them."""

    def __init__(self, outfit: Outfit, problems: Iterable[str]) -> None:
        self._drawing = Drawing(wear(outfit))
        self._strip = cache(partial(strip, self._drawing))
        self.warnings = [*problems, *self._drawing.sprite.warnings]
        """What it is drawn without, and why."""

    @cached_property
    def manifest(self) -> dict[str, Any]:
        return dict(orjson.loads(self._export.manifest()))

    @cached_property
    def files(self) -> dict[str, bytes]:
        return dict(self._export.files())

    def frame(self, action: int, frame: int) -> Image.Image:
        picture, window = self._strip(action)[frame]
        self._drawing.check_effort([picture])
        return as_image(on_canvas(picture, window, self._drawing.pixels))

    def frames(self, action: int) -> list[Image.Image]:
        return [self.frame(action, number) for number in range(len(self._strip(action)))]

    def origin(self, action: int, frame: int) -> tuple[int, int]:
        window = self._strip(action)[frame].window
        return -window.x, -window.y

    def gif(self, action: int) -> bytes | None:
        self._strip(action)  # which raises IndexError, as for any sprite
        return self._drawing.animation(action, "gif")

    def __repr__(self) -> str:
        return f"<Character {self._drawing.sprite.name}>"

    @cached_property
    def _export(self) -> Export:
        return Export(self._drawing.sprite)


@dataclass(frozen=True)
class Map:
    manifest: dict[str, Any]
    """As in the map's `manifest.json`."""
    cells: list[list[int]]
    """As in `cells.csv`: the cell types, north row first. Empty for a map with no GAT."""


class Client:
    """A Ragnarok Online client folder, one archive, or a folder of loose files. Patches go oldest first."""

    def __init__(self, path: _Path, patches: Iterable[_Path] = ()) -> None:
        self._client = layered.Client.open(_expanded(path), list(map(_expanded, patches)))

    def entries(self, folder: str = "") -> list[str]:
        """The names of the files under a folder, at any depth."""
        return [entry.name for entry in self._client.entries(folder)]

    def read(self, entry: str) -> bytes:
        if found := self._client.find(entry):
            return found.read()
        raise _missing("file", entry, self.entries())

    def records(self, kind: str) -> list[dict[str, Any]]:
        """A list of `ragnarok/data/` by its name, such as "items" or "spawns"."""
        return self._joined.records(kind)

    def sprite(self, name: str) -> Sprite:
        """A sprite by the name of its folder under `ragnarok/sprites/`, such as "몬스터/poring"."""
        _, found = _find("sprite", name, self._sprites)
        files = dict(Export(load_sprite(found)).files())
        return Sprite(json.loads(files["sprite.json"]), files)

    def character(
        self,
        *,
        job: int,
        gender: str,
        head: int = 1,
        headgears: Iterable[int | str] = (),
        garment: int | str = 0,
        weapon: int | str = 0,
        shield: int | str = 0,
        outfit: int = 0,
        bodydye: int = 0,
        hairdye: int = 0,
        headdir: str | None = None,
        shadow: bool = False,
        avatar: bool = False,
    ) -> Character:
        """A player, by the ids that `ro_dress` takes. Equipment is a view id, or "item:" and an item's id."""
        typed = {
            "job": job,
            "gender": gender,
            "head": head,
            "headgears": headgears,
            "garment": garment,
            "weapon": weapon,
            "shield": shield,
            "outfit": outfit,
            "bodydye": bodydye,
            "hairdye": hairdye,
            "headdir": headdir,
            "shadow": shadow,
            "avatar": avatar,
        }
        worn = self._wardrobe.outfit(Look.of(typed, files=False))
        return Character(worn, self._lookup.problems if worn.warnings else ())

    def map(self, name: str) -> Map:
        """A map by its name, such as "prontera"."""
        level = read_map(self._client, name)
        return Map(
            describe(level).model_dump(mode="json"), level.cells.types[::-1].tolist() if level.cells else []
        )

    @cached_property
    def _joined(self) -> JoinedData:
        return JoinedData(self._client, Choices.of(self._client))

    @cached_property
    def _lookup(self) -> Lookup:
        return Lookup(self._client, Choices.of(self._client))

    @cached_property
    def _wardrobe(self) -> Wardrobe:
        return Wardrobe(self._client, self._lookup.table)

    @cached_property
    def _sprites(self) -> dict[str, SpriteFiles]:
        sprites, _ = list_sprites(self._client, None, None)
        return {sprite_folder(files.namesake.path).split("/", 2)[2]: files for files in sprites}


def _expanded(path: _Path) -> Path:
    """`Path.expanduser` raises RuntimeError for an unknown `~user`."""
    return Path(os.path.expanduser(path))


def _find(kind: str, name: str, known: Mapping[str, _T]) -> tuple[str, _T]:
    for spelt, value in known.items():
        if spelt.casefold() == name.casefold():
            return spelt, value
    raise _missing(kind, name, known)


def _missing(kind: str, name: str, known: Iterable[str]) -> GamelodeError:
    return GamelodeError(f"There is no {kind} {name!r}.", did_you_mean(name, known))
