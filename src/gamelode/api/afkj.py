"""The public API for AFK Journey."""

import json
from functools import cached_property
from typing import Any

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
from gamelode.api.arguments import AnyPath, expanded, find, missing


def decode_jsone(data: bytes) -> Any:
    """The JSON value in a `.jsone` file."""
    return read_jsone(data, "the .jsone data")


def decode_texture(data: bytes, *, linear: bool = False) -> Image.Image:
    """A file from the game's `ui/` folder as an upright RGBA image, in sRGB unless `linear`."""
    return Image.fromarray(_decode_texture(data, linear=linear))


class Source:
    """An AFK Journey install, a copy, or an AFKJourneyData checkout. With no path, the discovered install."""

    def __init__(self, path: AnyPath | None = None) -> None:
        self._source = open_folder(None if path is None else expanded(path))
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
        raise missing("entry", entry, self.entries())

    def disassemble(self, entry: str) -> str:
        """A listing of a Lua 5.4 entry's instructions, for reading. The entry is not run."""
        return disassemble(self.read(entry), entry)

    def tables(self) -> list[str]:
        return list(self._catalogue.tables)

    def table(self, name: str) -> dict[str, Any]:
        """A table as in `raw/tables/<name>.json`."""
        name, origin = find("table", name, self._catalogue.tables)
        return dict(json.loads(extract(name, origin, self._catalogue.pool).json))

    def languages(self) -> list[str]:
        return sorted(language_files(self._source.files))

    def text(self, cell: str | int | None, language: str = "en") -> str | None:
        """The text for a table's cell (a decimal key or the Chinese source text), if the language has it."""
        if language not in self._texts:
            self._texts[language] = read_texts(
                find("language", language, language_files(self._source.files))[1]
            )
        return None if cell is None else self._texts[language].get(text_key(str(cell)))

    def texture(self, path: str, *, linear: bool = False) -> Image.Image:
        """A loose texture, by its path as the tables write it."""
        if file := find_loose(self._source.files, path):
            return Image.fromarray(_decode_texture(file.read(), file.name, linear=linear))
        raise missing("texture", path, self._source.files.names("ui"))

    @cached_property
    def _package(self) -> Package:
        return Package(self._source.package_files, self._source.label)

    @cached_property
    def _catalogue(self) -> Catalogue:
        dump = self._source.kind == "dump"
        return Catalogue.of_dump(self._source.files) if dump else Catalogue.of_package(self._package)
