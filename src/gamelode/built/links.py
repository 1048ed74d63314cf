"""Which client files each Ragnarok record and map uses: the graph that the site and the database share."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any, Literal

from gamelode.ragnarok.formats.names import name_key


@dataclass(frozen=True, slots=True)
class Asset:
    path: str
    """In the client."""
    kind: Literal["icon", "picture", "sprite", "model", "texture", "sound", "effect"]
    output: str | None = None
    """Under `out`: an icon's or picture's PNG, or a sprite's folder."""
    missing: bool = False

    @property
    def key(self) -> str:
        """The same for every spelling of the path."""
        return name_key(self.path)


def record_assets(record: Mapping[str, Any]) -> Iterator[tuple[str, Asset]]:
    """The files that a record of any kind links to, each with its field."""
    for field, value in record.items():
        match value:
            case {"entry": entry, "folder": folder}:
                yield field, Asset(entry, "sprite", folder)
            case {"entry": entry, "png": png}:
                yield field, Asset(entry, "icon" if field == "icon" else "picture", png)


@dataclass(frozen=True)
class MapAssets:
    models: dict[Asset, list[Asset]]
    """Each with its textures."""
    textures: list[Asset]
    sounds: list[Asset]

    def __iter__(self) -> Iterator[Asset]:
        return iter([*self.models, *self.textures, *self.sounds])


def map_assets(manifest: Mapping[str, Any]) -> MapAssets:
    missing, named = set(manifest["missing"]), manifest["assets"]

    def textures(paths: list[str]) -> list[Asset]:
        return [Asset(path, "texture", missing=path in missing) for path in paths]

    models = {
        Asset(path, "model", missing=path in missing): textures(paths)
        for path, paths in named["models"].items()
    }
    lacked = {sound["file"]: sound.get("missing", False) for sound in manifest["sounds"] if sound["file"]}
    sounds = [Asset(path, "sound", missing=lacked[path]) for path in sorted(lacked)]
    return MapAssets(models, textures(named["textures"]), sounds)
