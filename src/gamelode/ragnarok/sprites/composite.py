"""Compositing frames. Each is measured first, so that a wild one is refused before it takes memory."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from gamelode.errors import FormatError
from gamelode.ragnarok.formats.act import UNTINTED, Layer
from gamelode.ragnarok.sprites.boxes import Box, around, ink
from gamelode.ragnarok.sprites.layers import Stamp, blend, footprint, render
from gamelode.ragnarok.sprites.sprite import Art, Bitmap, Sprite, coloured, is_indexed

MAX_OFFSET = 1_024
"""A layer that lies wholly further than this from the feet is off the screen. Real files have such strays."""
MAX_LAYER_SIDE = 4_096
MAX_LAYER_PIXELS = 2_048 * 2_048

_KEPT_PIXELS = 4_000_000  # of rendered stamps, for the next frame that has the same one


class Placed(NamedTuple):
    stamp: Stamp
    box: Box


@dataclass(frozen=True, eq=False)
class Shape:
    """Pixels, wherever they are put. A hat's 600 frames show a dozen shapes, each drawn and encoded once."""

    width: int
    height: int
    layers: tuple[Placed, ...] = ()
    """Counted from its top left corner."""


class Picture(NamedTuple):
    """What a frame shows."""

    shape: Shape
    box: Box
    """Counted from the sprite's feet."""


class Compositor:
    """Most of what it keeps depends on the images alone, so it can turn to a sprite that has the same."""

    def __init__(self, sprite: Sprite) -> None:
        self.turn_to(sprite)
        self._ink: dict[int, Box | None] = {}
        self._shapes: dict[tuple[Placed, ...], Shape] = {}
        self._alone: dict[tuple[object, ...], Picture | None] = {}
        self._footprints: dict[Stamp, Box] = {}
        self._rendered: dict[Stamp, Art] = {}
        self._rendered_pixels = 0
        self._drawn: dict[Shape, Art] = {}
        self.drawn_bytes = 0

    def turn_to(self, sprite: Sprite) -> None:
        self.sprite = sprite
        self.has_far_layers = False
        self._pictures: dict[tuple[Layer, ...], Picture | None] = {}

    def measure(self, layers: tuple[Layer, ...]) -> Picture | None:
        """The picture of a frame's layers, or None if they show nothing."""
        picture = self._pictures.get(layers)
        if picture is None:
            picture = self._pictures[layers] = self._stack([*filter(None, map(self._place, layers))])
        return picture

    def effort(self, shape: Shape) -> int:
        """The pixels that drawing it goes through: for each layer, its image or its box if that is larger."""
        return sum(max(box.area, self._source(stamp)[1].area) for stamp, box in shape.layers)

    def pixels(self, shape: Shape) -> Bitmap:
        return coloured(self.art(shape), self.sprite.palette)

    def art(self, shape: Shape) -> Art:
        """The shape, drawn. It is kept and may be part of an image, so it must not be changed."""
        if shape not in self._drawn:
            self._drawn[shape] = self._draw(shape)
            self.drawn_bytes += self._drawn[shape].nbytes
        return self._drawn[shape]

    def _draw(self, shape: Shape) -> Art:
        """It stays indexed until a layer needs a colour that the palette may lack."""
        (stamp, box), *upper = shape.layers
        lowest = self._render(stamp)
        if not upper:
            return np.ascontiguousarray(lowest)
        art = np.zeros((shape.height, shape.width), lowest.dtype)
        box.of(art)[:] = lowest
        for stamp, box in upper:
            over = self._render(stamp)
            if is_indexed(art) != is_indexed(over):
                art, over = coloured(art, self.sprite.palette), coloured(over, self.sprite.palette)
            if stamp.image < self.sprite.indexed and stamp.tint[3] == 255:  # all solid or clear
                np.copyto(box.of(art), over, where=over != 0)
            else:
                blend(box.of(art), over)
        return art

    def _stack(self, pictures: Sequence[Picture]) -> Picture | None:
        """Pictures of one layer each, back to front, as one."""
        if len(pictures) == 1:
            return pictures[0]
        whole = around(box for _, box in pictures)
        if whole is None:
            return None
        placed = (Placed(shape.layers[0].stamp, box.moved(-whole.x, -whole.y)) for shape, box in pictures)
        return Picture(self._shape(tuple(placed), whole), whole)

    def _shape(self, layers: tuple[Placed, ...], whole: Box) -> Shape:
        shape = self._shapes.get(layers)
        return shape or self._shapes.setdefault(layers, Shape(whole.width, whole.height, layers))

    def _place(self, layer: Layer) -> Picture | None:
        anywhere = layer[2:]  # all but its x and y
        try:
            picture = self._alone[anywhere]
        except KeyError:
            picture = self._alone[anywhere] = self._at_origin(layer)
        if picture is None:
            return None
        shape, (x, y, width, height) = picture
        x, y = x + layer.x, y + layer.y
        if not (-MAX_OFFSET - width <= x <= MAX_OFFSET and -MAX_OFFSET - height <= y <= MAX_OFFSET):
            self.has_far_layers = True
            return None
        return Picture(shape, Box(x, y, width, height)) if width and height else None

    def _at_origin(self, layer: Layer) -> Picture | None:
        number = self.sprite.image_number(layer)
        if number is None or not (layer.tint[3] and layer.scale_x and layer.scale_y):
            return None
        if number not in self._ink:
            self._ink[number] = ink(self.sprite.images[number])
        if self._ink[number] is None:
            return None
        stamp = Stamp.of(layer, number)
        box = self._footprints[stamp] = self._footprint(stamp)
        return Picture(self._shape((Placed(stamp, box.moved(-box.x, -box.y)),), box), box)

    def _footprint(self, stamp: Stamp) -> Box:
        if math.isfinite(stamp.scale_x) and math.isfinite(stamp.scale_y):
            box = footprint(stamp, *self._source(stamp))
            if box.area <= MAX_LAYER_PIXELS and max(box.width, box.height) <= MAX_LAYER_SIDE:
                return box
        raise FormatError(
            self.sprite.name,
            f"image {stamp.image} at a scale of {stamp.scale_x:g}×{stamp.scale_y:g} passes the limit for a "
            f"layer, which is {MAX_LAYER_SIDE:,} pixels a side and {MAX_LAYER_PIXELS:,} in all.",
        )

    def _render(self, stamp: Stamp) -> Art:
        bitmap = self._rendered.get(stamp)
        if bitmap is None:
            image, visible = self._source(stamp)
            if stamp.tint != UNTINTED:
                image = coloured(image, self.sprite.palette)
            bitmap = render(stamp, image, visible, self._footprints[stamp])
            if self._rendered_pixels + bitmap.size <= _KEPT_PIXELS:
                self._rendered[stamp] = bitmap
                self._rendered_pixels += bitmap.size
        return bitmap

    def _source(self, stamp: Stamp) -> tuple[Art, Box]:
        visible = self._ink[stamp.image]
        assert visible, "a blank image is never placed"
        return self.sprite.images[stamp.image], visible
