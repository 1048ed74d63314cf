"""Sparing the work that a sprite shares with the one before it.

Clients hold many copies under other names: a hat for each gender, a garment for each job. In a real one, a
third of the large sprites repeat another's SPR and ACT, and another third its SPR. So sprites are built in
the order of their content, and a worker remembers the last that it drew.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field

import orjson

from gamelode.ragnarok.sprites.animation import Compressed, Format
from gamelode.ragnarok.sprites.catalogue import SpriteFiles
from gamelode.ragnarok.sprites.export import MANIFEST, Export, Folder
from gamelode.ragnarok.sprites.loading import load_sprite
from gamelode.ragnarok.sprites.motions import Motions, kind_of

_KEPT_BYTES = 16 << 20


@dataclass
class _Latest:
    images: object = None
    """All that decides the `frames`."""
    frames: Compressed = field(default_factory=dict)
    whole: object = None
    """All that decides the `files`, but for the names of their `sources`."""
    files: dict[str, bytes] = field(default_factory=dict)
    sources: tuple[str, ...] = ()


_latest = _Latest()


def sprite_files(files: SpriteFiles, animation: Format, motions: Motions) -> Folder:
    spr, act, pal = files.content
    images = spr, pal, animation
    whole = images, act, kind_of(files.namesake.name), motions
    if whole == _latest.whole:
        old, new = map(orjson.dumps, (_latest.sources, files.sources))
        copies = _latest.files | {MANIFEST: _latest.files[MANIFEST].replace(old, new, 1)}
        return Folder(list(copies), iter(copies.items()))
    if images != _latest.images or sum(map(len, _latest.frames.values())) > _KEPT_BYTES:
        _latest.images, _latest.frames = images, {}
    folder = Export(load_sprite(files), animation, motions).folder(_latest.frames)
    if folder.warnings:  # they name its own files
        return folder
    return folder._replace(files=_remembered(folder.files, whole, files.sources))


def _remembered(
    files: Iterator[tuple[str, bytes]], whole: object, sources: tuple[str, ...]
) -> Iterator[tuple[str, bytes]]:
    kept, size = {}, 0
    for name, data in files:
        size += len(data)
        if size <= _KEPT_BYTES:
            kept[name] = data
        yield name, data
    if size <= _KEPT_BYTES:
        _latest.whole, _latest.files, _latest.sources = whole, kept, sources
