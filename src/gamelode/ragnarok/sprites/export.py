"""The files of a sprite's folder."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import cached_property
from typing import NamedTuple

import orjson

from gamelode.ragnarok.sprites.animation import EXTENSIONS, Animator, Compressed, Format, check_clips
from gamelode.ragnarok.sprites.boxes import Box, ink
from gamelode.ragnarok.sprites.composite import Compositor
from gamelode.ragnarok.sprites.describe import describe_actions
from gamelode.ragnarok.sprites.drawing import Drawing
from gamelode.ragnarok.sprites.motions import ALL, Motions
from gamelode.ragnarok.sprites.sheet import ImageSheet, Sheet
from gamelode.ragnarok.sprites.sprite import Bitmap, Sprite, coloured, png

MANIFEST = "sprite.json"


class Folder(NamedTuple):
    names: list[str]
    """Of the files that may come."""
    files: Iterator[tuple[str, bytes]]
    warnings: tuple[str, ...] = ()


class Artwork:
    """The work that depends on a sprite's images alone. Sprites with one SPR and palette may share it."""

    def __init__(self, sprite: Sprite) -> None:
        self.sheet = ImageSheet(sprite)
        self.compositor = Compositor(sprite)
        self.frames: Compressed = {}
        """In one format."""

    @property
    def held_bytes(self) -> int:
        images = sum(image.nbytes for image in self.sheet.images)
        return images + self.compositor.drawn_bytes + sum(map(len, self.frames.values()))


class Export:
    """Measures the whole sprite, and refuses one that is too large. Drawing waits for `files`."""

    def __init__(
        self,
        sprite: Sprite,
        animation: Format = "gif",
        motions: Motions = ALL,
        artwork: Artwork | None = None,
    ) -> None:
        self.artwork = artwork or Artwork(sprite)
        self._images = self.artwork.sheet
        self._sprite = sprite = replace(sprite, images=self._images.images, palette=self._images.palette)
        self._format = animation
        self._drawing = Drawing(sprite, self.artwork.compositor)
        self.sheet = Sheet(self._drawing)
        clips = ((number, self._drawing.played(number)) for number in motions.choose(sprite.labels))
        self._clips = {number: clip for number, clip in clips if clip.canvas}
        check_clips([*self._clips.values()], animation, sprite.name)
        self.animations = {n: f"{n:03}-{sprite.labels[n].name}.{EXTENSIONS[animation]}" for n in self._clips}
        """The names of their files, by action."""
        self.warnings = sprite.warnings + self._drawing.warnings

    def folder(self) -> Folder:
        names = ["images.png", "sheet.png", *self.animations.values(), "thumbnail.png", MANIFEST]
        return Folder(names, self.files(), self.warnings)

    def files(self) -> Iterator[tuple[str, bytes]]:
        """Each file's name and content, one at a time, since a boss's come to many megabytes."""
        yield "images.png", self._images.png
        if self._sprite.actions:
            yield "sheet.png", self.sheet.png()
        animator = Animator(self._drawing.pixels, self._format, self.artwork.frames)
        for number, clip in self._clips.items():
            if file := animator.animate(clip):
                yield self.animations[number], file
        if self._thumbnail:
            yield "thumbnail.png", png(self._thumbnail[0])
        yield MANIFEST, self.manifest()

    def manifest(self) -> bytes:
        """`model` describes it."""
        manifest = {
            "kind": self._sprite.kind,
            "sources": self._sprite.sources,
            "thumbnail": self._thumbnail and self._thumbnail[1]._asdict(),
            "indexedImages": self._sprite.indexed,
            "images": [box._asdict() for box in self._images.places],
            "actions": describe_actions(self._sprite, self.sheet, self.animations),
        }
        return orjson.dumps(manifest, option=orjson.OPT_APPEND_NEWLINE)

    @cached_property
    def _thumbnail(self) -> tuple[Bitmap, Box] | None:
        if self._sprite.actions:
            return _first_visible(
                (self._drawing.pixels(it.shape), x, y) for it, x, y in self.sheet.pictures()
            )
        placed = zip(self._sprite.images, self._images.places, strict=True)
        return _first_visible(
            (coloured(image, self._sprite.palette), place.x, place.y) for image, place in placed
        )


def _first_visible(placed: Iterable[tuple[Bitmap, int, int]]) -> tuple[Bitmap, Box] | None:
    """The first bitmap that shows something and its place, both cropped to what it shows."""
    for bitmap, x, y in placed:
        if visible := ink(bitmap):
            return visible.of(bitmap), visible.moved(x, y)
    return None
