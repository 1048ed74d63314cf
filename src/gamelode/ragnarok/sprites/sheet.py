"""The two sheets: a sprite's own images, and its composited frames."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from gamelode.errors import FormatError
from gamelode.ragnarok.sprites.boxes import Box, around, pack
from gamelode.ragnarok.sprites.composite import MAX_OFFSET, Compositor, Picture
from gamelode.ragnarok.sprites.sprite import PIXEL, Bitmap, Sprite

MAX_CANVAS_PIXELS = 3_000 * 3_000
MAX_HELD_PIXELS = 70_000_000
"""A sprite's images and its sheet together, at four bytes each."""
MAX_DRAWN_PIXELS = 400_000_000
"""Over all layers of all distinct frames."""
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
    bitmap, places = _allocate([image.shape[::-1] for image in sprite.images], sprite)
    for image, place in zip(sprite.images, places, strict=True):
        place.of(bitmap)[:] = image
    return bitmap, places


def draw_sheet(sprite: Sprite) -> Sheet:
    """Composite every frame of every action, each distinct one once."""
    compositor = Compositor(sprite)
    runs = [[compositor.measure(frame.layers) for frame in action.frames] for action in sprite.actions]
    strips = tuple(map(_steady, runs))
    canvas = max((cell.window.area for cell in _cells(strips)), default=0)
    check_pixels(sprite.name, "the canvas of one action", canvas, MAX_CANVAS_PIXELS)
    drawn = sum(map(compositor.effort, {picture for run in runs for picture in run if picture}))
    check_pixels(sprite.name, "drawing its layers", drawn, MAX_DRAWN_PIXELS)
    if sum(cell.window.area for cell in _cells(strips)) > ROOMY_SHEET_PIXELS:
        strips = tuple(map(_cropped, runs))
    cells = _cells(strips)
    bitmap, places = _allocate([(cell.window.width, cell.window.height) for cell in cells], sprite)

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

    far = f"{sprite.name} has layers over {MAX_OFFSET:,} pixels from the origin, which are not drawn."
    warnings = (far,) if compositor.has_far_layers else ()
    return Sheet(bitmap, strips, dict(zip(cells, places, strict=True)), pictures, warnings)


def check_pixels(source: str, what: str, pixels: int, limit: int, hint: str = "") -> None:
    if pixels > limit:
        hint = hint or "If the game shows this sprite, please report it. Otherwise the file is damaged."
        raise FormatError(source, f"{what} would take {pixels:,} pixels; the limit is {limit:,}.", hint=hint)


def _steady(pictures: Sequence[Picture | None]) -> Strip:
    canvas = around(picture.box for picture in pictures if picture) or _NO_CANVAS
    return tuple(Cell(picture, canvas) for picture in pictures)


def _cropped(pictures: Sequence[Picture | None]) -> Strip:
    return tuple(Cell(picture, picture.box if picture else _NO_CANVAS) for picture in pictures)


def _cells(strips: Iterable[Strip]) -> list[Cell]:
    return list(dict.fromkeys(cell for strip in strips for cell in strip))


def _allocate(sizes: Sequence[tuple[int, int]], sprite: Sprite) -> tuple[Bitmap, list[Box]]:
    whole, places = pack(sizes)
    held = whole.area + sum(image.size for image in sprite.images)
    check_pixels(sprite.name, "its images and sheet", held, MAX_HELD_PIXELS)
    return np.zeros((whole.height, whole.width), PIXEL), places
