"""Objects in a Unity bundle, decoded by UnityPy through the type trees that the bundle carries.

UnityPy is handed a bundle's files already unpacked, so that their sizes have met our limits.
"""

import warnings
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from typing import Any

import numpy as np
import UnityPy
from UnityPy.environment import simplify_name
from UnityPy.exceptions import UnityVersionFallbackWarning
from UnityPy.files import SerializedFile
from UnityPy.streams import EndianBinaryReader

from gamelode.afkj.formats.serialized import (
    NAMED_CLASSES,
    SPRITE,
    SPRITE_ATLAS,
    OtherVersion,
    UnityObject,
    read_types,
)
from gamelode.afkj.formats.texture import MAX_PIXELS, check_size
from gamelode.errors import FormatError, GamelodeError
from gamelode.pictures.png import Pixels
from gamelode.reading.cursor import Cursor

Files = Mapping[str, memoryview]
Neighbours = Callable[[str], Files | None]
"""Gives the files of the bundle that holds a serialized file, or an atlas, of that name."""


@dataclass(frozen=True)
class Picture:
    pixels: Pixels
    colour_space: int | None
    """The `m_ColorSpace` of its texture. The pixels are as stored, whatever it says."""


class _Environment(UnityPy.Environment):  # type: ignore[misc]
    """Asks `neighbours` for a file that is not loaded, where UnityPy would search the working folder."""

    def __init__(self, source: str, neighbours: Neighbours) -> None:
        super().__init__(path="")
        self._source = source
        self._neighbours = neighbours

    def add(self, files: Files) -> None:
        for name, data in files.items():
            reader = EndianBinaryReader(data)
            if name.lower().endswith((".ress", ".resource")):
                self.files[name] = reader
            else:
                with suppress(OtherVersion):
                    read_types(Cursor(data, self._source))  # a damaged type tree crashes UnityPy's C++
                self.files[name] = SerializedFile(reader, self, name)
            self.register_cab(name, self.files[name])

    def add_neighbour(self, name: str) -> None:
        self.add(self._neighbours(name) or {})

    def find_file(self, name: str, is_dependency: bool = True) -> Any:
        if not self.get_cab(name):
            self.add_neighbour(simplify_name(name))
        return self.get_cab(name)

    def load_file(self, file: str, *_args: object, **_options: object) -> Any:
        return self.find_file(file)


class LoadedBundle:
    def __init__(
        self, files: Files, source: str, engine: str, neighbours: Neighbours = lambda _: None
    ) -> None:
        """`engine` is the Unity version to assume, since the game strips it from its bundles."""
        self._source = source
        self._environment = _Environment(source, neighbours)
        self._places: dict[tuple[str, int], dict[str, Any]] = {}
        self._decoded: dict[str, dict[object, Any]] = {}
        UnityPy.config.FALLBACK_UNITY_VERSION = engine
        with self._reading("the bundle"):
            self._environment.add(files)

    def objects(self, file: str) -> list[UnityObject]:
        """What `read_objects` gives, for the serialized files that it cannot read."""
        with self._reading(file):
            return [
                UnityObject(
                    item.class_id,
                    _printable(item.peek_name() or "") if item.class_id in NAMED_CLASSES else "",
                    item.path_id,
                    item.byte_start,
                    item.byte_size,
                )
                for item in self._environment.files[file].objects.values()
            ]

    def picture(self, file: str, path_id: int, name: str) -> Picture | None:
        """A texture or a sprite, upright. None for a texture that the game fills while it runs."""
        with self._reading(name):
            reader = self._environment.files[file].objects[path_id]
            item = reader.parse_as_object()
            texture = self._prepare_sprite(item) if reader.class_id == SPRITE else item
            if not texture.m_Width * texture.m_Height:
                return None
            check_size(texture.m_Width, texture.m_Height, self._source)
            return Picture(np.asarray(item.image.convert("RGBA")), getattr(texture, "m_ColorSpace", None))

    def _prepare_sprite(self, sprite: Any) -> Any:
        """Copy the sprite's place in its atlas into the sprite, and give its texture.

        UnityPy would parse the whole atlas again for each sprite, and miss one that is in another bundle.
        """
        place = sprite.m_RD
        if atlas := self._atlas(sprite):
            which = (atlas.assets_file.name, atlas.path_id)
            if which not in self._places:
                self._places[which] = {
                    repr(key): data for key, data in atlas.parse_as_object().m_RenderDataMap
                }
            packed = self._places[which][repr(sprite.m_RenderDataKey)]
            for field in ("texture", "alphaTexture", "textureRect", "settingsRaw"):
                setattr(place, field, getattr(packed, field))
            sprite.m_SpriteAtlas = sprite.m_AtlasTags = None
        check_size(round(place.textureRect.width), round(place.textureRect.height), self._source)
        texture = place.texture.deref()
        sprite.assets_file._cache = self._cache_for(texture.assets_file.name)
        return texture.parse_as_object()

    def _cache_for(self, file: str) -> dict[object, Any]:
        """UnityPy keeps every texture that a sprite has used, under a path id that another file may share."""
        images = (image for cache in self._decoded.values() for image in cache.values())
        if sum(image.width * image.height for image in images) > MAX_PIXELS:
            for cache in self._decoded.values():
                cache.clear()
        return self._decoded.setdefault(file, {})

    def _atlas(self, sprite: Any) -> Any:
        """The atlas that the sprite points at or only names, if any."""
        if sprite.m_SpriteAtlas:
            return sprite.m_SpriteAtlas.deref()
        if not sprite.m_AtlasTags:
            return None
        name = sprite.m_AtlasTags[0]
        if not self._named_atlas(name):
            self._environment.add_neighbour(name)
        return self._named_atlas(name)

    def _named_atlas(self, name: str) -> Any:
        for item in self._environment.objects:
            if item.class_id == SPRITE_ATLAS and item.peek_name() == name:
                return item
        return None

    @contextmanager
    def _reading(self, what: str) -> Iterator[None]:
        try:
            with warnings.catch_warnings(action="ignore", category=UnityVersionFallbackWarning):
                yield
        except GamelodeError:
            raise
        except Exception as error:  # UnityPy has no exception of its own for bad input
            raise FormatError(
                self._source,
                f"UnityPy cannot read {what}: {error!r}.",
                hint="Let the game repair the pack. If it has moved to another Unity version, set engine=.",
            ) from error


def _printable(name: str) -> str:
    return name.encode(errors="surrogateescape").decode(errors="replace")
