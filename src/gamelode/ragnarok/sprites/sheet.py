"""The two sheets: a sprite's own images, and its frames. Each is indexed if 256 colours hold it."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, repeat

import numpy as np

from gamelode.pictures.palette import ColourTable
from gamelode.pictures.png import encode_indexed_png
from gamelode.ragnarok.sprites.boxes import Box, pack
from gamelode.ragnarok.sprites.composite import Picture, Shape
from gamelode.ragnarok.sprites.drawing import Drawing
from gamelode.ragnarok.sprites.limits import check_pixels
from gamelode.ragnarok.sprites.sprite import PIXEL, Bitmap, Sprite, png

MAX_HELD_PIXELS = 70_000_000
"""A sprite's images and its sheet together, at four bytes each."""
ROOMY_SHEET_PIXELS = 32_000_000
"""An action that would take more than its share of these is stored without the margins of its canvas.

Each action decides alone, so that a frame can be cut without measuring the others.
"""

_NO_CANVAS = Box(0, 0, 1, 1)


Cell = tuple[Picture | None, Box]
"""A frame's room in the sheet, and the window that it covers, counted from the sprite's feet."""
Strip = tuple[Cell, ...]
"""The frames of one action."""
Corner = tuple[int, int]


class Sheet:
    """Where each frame lies. Nothing is drawn until `png`."""

    def __init__(self, drawing: Drawing) -> None:
        self.drawing = drawing
        self.strips = [strip(drawing, number) for number in range(len(drawing.sprite.actions))]
        """One for each action."""
        cells = _by_shape(dict.fromkeys(chain.from_iterable(self.strips)))
        drawing.check_effort(picture for picture, _ in cells)
        self.whole, places = _pack([window[2:] for _, window in cells], drawing.sprite)
        self.places = dict(zip(cells, places, strict=True))

    def pictures(self) -> Iterator[tuple[Picture, int, int]]:
        """Each picture, and where its top left corner lies."""
        for (picture, window), place in self.places.items():
            if picture:
                yield picture, place.x + picture.box.x - window.x, place.y + picture.box.y - window.y

    def png(self) -> bytes:
        corners: dict[Shape, list[Corner]] = {}
        for (shape, _), x, y in self.pictures():
            corners.setdefault(shape, []).append((x, y))
        pieces = ((self.drawing.pixels(shape), places) for shape, places in corners.items())
        if indexed := _indexed_png(self.whole, pieces):
            return indexed
        bitmap = np.zeros((self.whole.height, self.whole.width), PIXEL)
        for shape, places in corners.items():
            for x, y in places:
                self.drawing.paint(shape, bitmap[y : y + shape.height, x : x + shape.width])
        return png(bitmap)


def strip(drawing: Drawing, action: int) -> Strip:
    """The action's frames, on its one canvas."""
    pictures, _, canvas = drawing.whole(action)
    share = ROOMY_SHEET_PIXELS // max(len(drawing.sprite.actions), 2)
    if canvas and canvas.area * len(pictures) > share and canvas.area * len(set(pictures)) > share:
        return tuple((picture, picture.box if picture else _NO_CANVAS) for picture in pictures)
    return tuple(zip(pictures, repeat(canvas or _NO_CANVAS)))


def place_images(sprite: Sprite) -> tuple[Box, list[Box]]:
    """The whole of `images.png`, and the place of each image."""
    return _pack([image.shape[::-1] for image in sprite.images], sprite)


def images_png(sprite: Sprite, whole: Box, places: Sequence[Box]) -> bytes:
    placed = list(zip(sprite.images, places, strict=True))
    if indexed := _indexed_png(whole, ((image, [place[:2]]) for image, place in placed)):
        return indexed
    bitmap = np.zeros((whole.height, whole.width), PIXEL)
    for image, place in placed:
        place.of(bitmap)[:] = image
    return png(bitmap)


def _by_shape(cells: Iterable[Cell]) -> list[Cell]:
    """Those that show one shape go together, since a shape compresses well beside its copies."""
    groups: dict[Shape | None, list[Cell]] = {}
    for cell in cells:
        picture, _ = cell
        groups.setdefault(picture.shape if picture else None, []).append(cell)
    return list(chain.from_iterable(groups.values()))


def _indexed_png(whole: Box, pieces: Iterable[tuple[Bitmap, Iterable[Corner]]]) -> bytes | None:
    """A sheet with each bitmap in its places, or None if they have over 256 colours between them."""
    table, sheet = ColourTable(), np.zeros((whole.height, whole.width), np.uint8)
    for bitmap, places in pieces:
        indices = table.index(bitmap)
        if indices is None:
            return None
        height, width = indices.shape
        for x, y in places:
            sheet[y : y + height, x : x + width] = indices
    return encode_indexed_png(sheet, table.colours)


def _pack(sizes: Sequence[tuple[int, int]], sprite: Sprite) -> tuple[Box, list[Box]]:
    whole, places = pack(sizes)
    held = whole.area + sum(image.size for image in sprite.images)
    check_pixels(sprite.name, "its images and sheet", held, MAX_HELD_PIXELS)
    return whole, places
