"""The textures and sprites of an indexed pack: what each is called under `raw/bundles/`, and finding one."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from pathlib import PurePosixPath
from typing import NamedTuple

from gamelode.afkj.bundles.index import Bundle, PackIndex
from gamelode.afkj.formats.serialized import SPRITE, TEXTURE
from gamelode.reading.portable import portable


class PackedPicture(NamedTuple):
    path: str
    """`<pack>/<bundle>/<name>`, made unique."""
    name: str
    class_id: int
    bundle: Bundle
    file: str
    path_id: int

    @property
    def target(self) -> str:
        return f"raw/bundles/{portable(self.path)}.png"


def pictures(index: PackIndex) -> Iterator[PackedPicture]:
    """A sprite is usually named after its texture, so sprites get the plain name and a repeat gets `~2`."""
    taken: Counter[str] = Counter()
    for bundle in index.bundles:
        for wanted in (SPRITE, TEXTURE):
            for class_id, name, path_id, file in bundle.objects:
                if class_id == wanted:
                    path = base = f"{index.name}/{bundle.name}/{name or path_id}"
                    while taken[path.casefold()]:
                        taken[base.casefold()] += 1
                        path = f"{base}~{taken[base.casefold()]}"
                    taken[path.casefold()] = 1
                    yield PackedPicture(path, name, class_id, bundle, bundle.files[file], path_id)


def matching(index: PackIndex, matches: Callable[..., bool]) -> list[str]:
    """The paths of the pictures that match by their own name, their bundle's, pack's or atlas's."""
    atlases = {bundle.offset: bundle.atlases for bundle in index.bundles}
    return [
        picture.path
        for picture in pictures(index)
        if matches(
            f"{index.name}/{picture.bundle.name}/{picture.name}.png",
            *(f"{atlas}/{picture.name}.png" for atlas in atlases[picture.bundle.offset]),
        )
    ]


def locate(table_paths: Iterable[str], indexes: Iterable[PackIndex]) -> dict[str, tuple[str, str]]:
    """The pack and path of the picture that each path in a table names, where there is one.

    Tables write `UI/Sprites/<atlas>/<sprite>.png`, so among namesakes the one in that atlas wins,
    then a sprite over a whole texture.
    """
    by_name: dict[str, list[str]] = {}
    for path in table_paths:
        by_name.setdefault(PurePosixPath(path).stem.casefold(), []).append(path)
    candidates = []
    for index in indexes:
        for picture in pictures(index):
            for path in by_name.get(picture.name.casefold(), ()):
                in_atlas = PurePosixPath(path).parent.name.casefold() in map(
                    str.casefold, picture.bundle.atlases
                )
                candidates.append((not in_atlas, picture.class_id != SPRITE, picture.path, index.name, path))
    return {path: (pack, found) for *_, found, pack, path in sorted(candidates, reverse=True)}
