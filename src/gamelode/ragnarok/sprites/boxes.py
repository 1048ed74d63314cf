"""Rectangles, and packing them into one picture."""

import math
from collections.abc import Iterable, Sequence
from operator import add
from typing import NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from gamelode.ragnarok.sprites.sprite import Art

_Pixel = TypeVar("_Pixel", bound=np.generic)

_GAP = 1  # keeps a neighbour from bleeding in when a sheet is drawn scaled


class Box(NamedTuple):
    x: int
    y: int
    width: int
    height: int

    @property
    def area(self) -> int:
        return self.width * self.height

    def moved(self, x: int, y: int) -> "Box":
        return Box(self.x + x, self.y + y, self.width, self.height)

    def within(self, other: "Box") -> "Box | None":
        """The part that the other box holds."""
        x, y = max(self.x, other.x), max(self.y, other.y)
        width = min(self.x + self.width, other.x + other.width) - x
        height = min(self.y + self.height, other.y + other.height) - y
        return Box(x, y, width, height) if width > 0 and height > 0 else None

    def of(self, bitmap: NDArray[_Pixel]) -> NDArray[_Pixel]:
        """This part of the bitmap, not copied."""
        return bitmap[self.y : self.y + self.height, self.x : self.x + self.width]


def around(boxes: Iterable[Box]) -> Box | None:
    """The least box that holds them all."""
    distinct = set(boxes)
    if len(distinct) < 2:
        return distinct.pop() if distinct else None
    xs, ys, widths, heights = zip(*distinct, strict=True)
    x, y = min(xs), min(ys)
    return Box(x, y, max(map(add, xs, widths)) - x, max(map(add, ys, heights)) - y)


def ink(art: Art) -> Box | None:
    """The least box that holds every visible pixel."""
    visible = art != 0
    rows, columns = visible.any(axis=1).nonzero()[0], visible.any(axis=0).nonzero()[0]
    if not len(rows):
        return None
    x, y = int(columns[0]), int(rows[0])
    return Box(x, y, int(columns[-1]) + 1 - x, int(rows[-1]) + 1 - y)


def pack(sizes: Sequence[tuple[int, int]]) -> tuple[Box, list[Box]]:
    """Shelve (width, height)s, tallest first, into a rough square. Gives the whole, and each one's place."""
    area = sum((width + _GAP) * (height + _GAP) for width, height in sizes)
    shelf_width = max([math.isqrt(area), *(width for width, _ in sizes)])
    heights = [height for _, height in sizes]
    places = [Box(0, 0, 0, 0)] * len(sizes)
    x = y = next_y = right = 0
    for number in sorted(range(len(sizes)), key=heights.__getitem__, reverse=True):
        width, height = sizes[number]
        if x + width > shelf_width:
            x, y = 0, next_y
        if y == next_y:  # a shelf's first is its tallest
            next_y += height + _GAP
        places[number] = Box(x, y, width, height)
        x += width + _GAP
        if x > right:
            right = x
    return Box(0, 0, max(right - _GAP, 1), max(next_y - _GAP, 1)), places  # a PNG cannot be empty
