"""The two sheets: a sprite's own images, and its composited frames."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from gamelode.errors import FormatError
from gamelode.ragnarok.sprites.boxes import Box, around, pack
from gamelode.ragnarok.sprites.composite import MAX_OFFSET, Compositor, Picture
from gamelode.ragnarok.sprites.sprite import PIXEL, Bitmap, Sprite

MAX_SHEET_PIXELS = 64_000_000
MAX_DRAWN_PIXELS = 400_000_000
"""The area of all layers of all distinct frames, which is what drawing takes time by."""
ROOMY_SHEET_PIXELS = 16_000_000
"""Past this, frames are stored without the margins of their action's canvas."""

_NO_CANVAS = Box(0, 0, 1, 1)


class Cell(NamedTuple):
    """A frame's room in the sheet."""

    picture: Picture | None
    window: Box
    """What it covers, counted from the sprite's feet."""


Strip = tuple[Cell, ...]
"""The frames of one action."""


@dataclass(frozen=True)
class Sheet:
    bitmap: Bitmap
    strips: tuple[Strip, ...]
    """One for each action."""
    places: dict[Cell, Box]
    pictures: dict[Picture, Box]
    """Where each picture lies, without margins."""
    warnings: tuple[str, ...]

    def pixels(self, picture: Picture) -> Bitmap:
        return self.pictures[picture].of(self.bitmap)


def pack_images(sprite: Sprite) -> tuple[Bitmap, list[Box]]:
    """All of the sprite's images in one bitmap, and the place of each."""
    bitmap, places = _allocate([image.shape[::-1] for image in sprite.images], sprite.sources[0])
    for image, place in zip(sprite.images, places, strict=True):
        place.of(bitmap)[:] = image
    return bitmap, places


def draw_sheet(sprite: Sprite) -> Sheet:
    """Composite every frame of every action, each distinct one once."""
    source = sprite.sources[-1]
    compositor = Compositor(sprite)
    runs = [[compositor.measure(frame.layers) for frame in action.frames] for action in sprite.actions]
    distinct = {picture for run in runs for picture in run if picture}
    drawn = sum(layer.box.area for picture in distinct for layer in picture.layers)
    if drawn > MAX_DRAWN_PIXELS:
        raise FormatError(source, f"its layers cover {drawn:,} pixels; the limit is {MAX_DRAWN_PIXELS:,}.")

    strips = tuple(map(_steady, runs))
    if sum(cell.window.area for cell in _cells(strips)) > ROOMY_SHEET_PIXELS:
        strips = tuple(map(_cropped, runs))
    cells = _cells(strips)
    bitmap, places = _allocate([(cell.window.width, cell.window.height) for cell in cells], source)

    pictures: dict[Picture, Box] = {}
    for (picture, window), place in zip(cells, places, strict=True):
        if picture is None:
            continue
        box = picture.box.moved(place.x - window.x, place.y - window.y)
        if picture in pictures:
            box.of(bitmap)[:] = pictures[picture].of(bitmap)
        else:
            compositor.draw(picture, box.of(bitmap))
            pictures[picture] = box

    far = f"{source} has layers over {MAX_OFFSET:,} pixels from the origin, which are not drawn."
    warnings = (far,) if compositor.far_layers else ()
    return Sheet(bitmap, strips, dict(zip(cells, places, strict=True)), pictures, warnings)


def _steady(pictures: Sequence[Picture | None]) -> Strip:
    canvas = around(picture.box for picture in pictures if picture) or _NO_CANVAS
    return tuple(Cell(picture, canvas) for picture in pictures)


def _cropped(pictures: Sequence[Picture | None]) -> Strip:
    return tuple(Cell(picture, picture.box if picture else _NO_CANVAS) for picture in pictures)


def _cells(strips: Iterable[Strip]) -> list[Cell]:
    return list(dict.fromkeys(cell for strip in strips for cell in strip))


def _allocate(sizes: Sequence[tuple[int, int]], source: str) -> tuple[Bitmap, list[Box]]:
    whole, places = pack(sizes)
    if whole.area > MAX_SHEET_PIXELS:
        raise FormatError(
            source,
            f"it needs a sheet of {whole.width:,}×{whole.height:,} pixels; "
            f"the limit is {MAX_SHEET_PIXELS:,} in all.",
        )
    return np.zeros((whole.height, whole.width), PIXEL), places
