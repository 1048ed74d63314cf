"""The files of a sprite's folder."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

import orjson

from gamelode.ragnarok.sprites.animation import EXTENSIONS, Animator, Compressed, Format, check_clips
from gamelode.ragnarok.sprites.boxes import Box, ink
from gamelode.ragnarok.sprites.describe import describe_actions
from gamelode.ragnarok.sprites.drawing import Drawing
from gamelode.ragnarok.sprites.motions import ALL, Motions
from gamelode.ragnarok.sprites.sheet import Sheet, images_png, place_images
from gamelode.ragnarok.sprites.sprite import Bitmap, Sprite, png

MANIFEST = "sprite.json"


class Folder(NamedTuple):
    names: list[str]
    """Of the files that may come."""
    files: Iterator[tuple[str, bytes]]
    warnings: tuple[str, ...] = ()


class Export:
    """Measures the whole sprite, and refuses one that is too large. Drawing waits for `files`."""

    def __init__(self, sprite: Sprite, animation: Format = "gif", motions: Motions = ALL) -> None:
        self._sprite = sprite
        self._format = animation
        self._images = place_images(sprite)
        self._drawing = Drawing(sprite)
        self.sheet = Sheet(self._drawing)
        clips = ((number, self._drawing.played(number)) for number in motions.choose(sprite.labels))
        self._clips = {number: clip for number, clip in clips if clip.canvas}
        check_clips([*self._clips.values()], animation, sprite.name)
        self.animations = {n: f"{n:03}-{sprite.labels[n].name}.{EXTENSIONS[animation]}" for n in self._clips}
        """The names of their files, by action."""
        self.warnings = sprite.warnings + self._drawing.warnings

    def folder(self, known: Compressed | None = None) -> Folder:
        names = ["images.png", "sheet.png", *self.animations.values(), "thumbnail.png", MANIFEST]
        return Folder(names, self.files(known), self.warnings)

    def files(self, known: Compressed | None = None) -> Iterator[tuple[str, bytes]]:
        """Each file's name and content, one at a time, since a boss's come to many megabytes."""
        yield "images.png", images_png(self._sprite, *self._images)
        if self._sprite.actions:
            yield "sheet.png", self.sheet.png()
        animator = Animator(self._drawing.pixels, self._format, known)
        for number, clip in self._clips.items():
            if file := animator.animate(clip):
                yield self.animations[number], file
        if thumbnail := self._thumbnail():
            yield "thumbnail.png", png(thumbnail[0])
        yield MANIFEST, self.manifest()

    def manifest(self) -> bytes:
        """`model` describes it."""
        thumbnail = self._thumbnail()
        manifest = {
            "kind": self._sprite.kind,
            "sources": self._sprite.sources,
            "thumbnail": thumbnail and thumbnail[1]._asdict(),
            "indexedImages": self._sprite.indexed,
            "images": [box._asdict() for box in self._images[1]],
            "actions": describe_actions(self._sprite, self.sheet, self.animations),
        }
        return orjson.dumps(manifest, option=orjson.OPT_APPEND_NEWLINE)

    def _thumbnail(self) -> tuple[Bitmap, Box] | None:
        if self._sprite.actions:
            return _first_visible(
                (self._drawing.pixels(it.shape), x, y) for it, x, y in self.sheet.pictures()
            )
        placed = zip(self._sprite.images, self._images[1], strict=True)
        return _first_visible((image, place.x, place.y) for image, place in placed)


def _first_visible(placed: Iterable[tuple[Bitmap, int, int]]) -> tuple[Bitmap, Box] | None:
    """The first bitmap that shows something and its place, both cropped to what it shows."""
    for bitmap, x, y in placed:
        if visible := ink(bitmap):
            return visible.of(bitmap), visible.moved(x, y)
    return None
