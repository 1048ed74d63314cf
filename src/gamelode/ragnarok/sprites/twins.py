"""Sparing the work that a sprite shares with the one before it.

Clients hold many copies under other names: a hat for each gender, a garment for each job. In a real one, a
third of the large sprites repeat another's SPR and ACT, and another third its SPR. So sprites are built in
the order of their content, and a worker remembers the last that it drew.
"""

from collections.abc import Iterator
from typing import NamedTuple

import orjson

from gamelode.ragnarok.sprites.animation import Format
from gamelode.ragnarok.sprites.catalogue import SpriteFiles
from gamelode.ragnarok.sprites.export import MANIFEST, Artwork, Export, Folder
from gamelode.ragnarok.sprites.loading import load_sprite
from gamelode.ragnarok.sprites.motions import Motions, kind_of

_KEPT_FILE_BYTES = 16 << 20
_KEPT_ARTWORK_BYTES = 48 << 20


class _Drawn(NamedTuple):
    sources: tuple[str, ...]
    files: dict[str, bytes]


# Each holds the latest only, under all that decides it.
_artwork: dict[object, Artwork] = {}
_drawn: dict[object, _Drawn] = {}


def sprite_files(files: SpriteFiles, animation: Format, motions: Motions) -> Folder:
    spr, act, pal = files.content
    images = spr, pal, animation
    whole = images, act, kind_of(files.namesake.name), motions
    if twin := _drawn.get(whole):
        old, new = map(orjson.dumps, (twin.sources, files.sources))
        copies = twin.files | {MANIFEST: twin.files[MANIFEST].replace(old, new, 1)}
        return Folder(list(copies), iter(copies.items()))
    artwork = _artwork.get(images)
    _artwork.clear()
    _drawn.clear()
    export = Export(load_sprite(files), animation, motions, artwork)

    def remembering() -> Iterator[tuple[str, bytes]]:
        kept, size = {}, 0
        for name, data in export.files():
            size += len(data)
            if size <= _KEPT_FILE_BYTES:
                kept[name] = data
            yield name, data
        if size <= _KEPT_FILE_BYTES and not export.warnings:  # warnings name its own files
            _drawn[whole] = _Drawn(files.sources, kept)
        if export.artwork.held_bytes <= _KEPT_ARTWORK_BYTES:
            _artwork[images] = export.artwork

    return export.folder()._replace(files=remembering())
