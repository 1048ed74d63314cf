"""Compositing frames. Each is measured first, so that a wild one is refused before it takes memory."""

import math
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from gamelode.errors import FormatError
from gamelode.ragnarok.formats.act import Layer
from gamelode.ragnarok.sprites.boxes import Box, around, ink
from gamelode.ragnarok.sprites.layers import Stamp, blend, footprint, render
from gamelode.ragnarok.sprites.sprite import FAINTEST, Bitmap, Sprite

MAX_OFFSET = 1_024
"""A layer that lies wholly further than this from the feet is off the screen. Real files have such strays."""
MAX_LAYER_SIDE = 4_096
MAX_LAYER_PIXELS = 2_048 * 2_048

_KEPT_PIXELS = 4_000_000  # of rendered stamps, for the next frame that has the same one


class Placed(NamedTuple):
    stamp: Stamp
    box: Box
    """Counted from the sprite's feet."""


@dataclass(frozen=True, eq=False)
class Picture:
    """What one or more frames show. Frames that show the same are given the same object."""

    layers: tuple[Placed, ...]
    box: Box


class Compositor:
    def __init__(self, sprite: Sprite) -> None:
        self.sprite = sprite
        self.has_far_layers = False
        self._ink = [ink(image) for image in sprite.images]
        self._by_layers: dict[tuple[Layer, ...], Picture | None] = {}
        self._by_placed: dict[tuple[Placed, ...], Picture] = {}
        self._footprints: dict[Stamp, Box] = {}
        self._rendered: dict[Stamp, Bitmap] = {}
        self._rendered_pixels = 0

    def measure(self, layers: tuple[Layer, ...]) -> Picture | None:
        """The picture of a frame's layers, or None if they show nothing."""
        if layers not in self._by_layers:
            placed = tuple(filter(None, map(self._place, layers)))
            box = around(layer.box for layer in placed)
            self._by_layers[layers] = box and self._by_placed.setdefault(placed, Picture(placed, box))
        return self._by_layers[layers]

    def effort(self, picture: Picture) -> int:
        """The pixels that drawing it goes through: for each layer, its image or its box if that is larger."""
        return sum(max(box.area, self._source(stamp)[1].area) for stamp, box in picture.layers)

    def draw(self, picture: Picture, target: Bitmap) -> None:
        """Composite into a clear bitmap of the picture's size."""
        for depth, (stamp, box) in enumerate(picture.layers):
            under = box.moved(-picture.box.x, -picture.box.y).of(target)
            over = self._render(stamp)
            if depth == 0:
                under[:] = over
            elif stamp.image < len(self.sprite.indexed) and stamp.tint[3] == 255:  # all solid or clear
                np.copyto(under, over, where=over >= FAINTEST)
            else:
                blend(under, over)

    def _place(self, layer: Layer) -> Placed | None:
        number = self.sprite.image_number(layer)
        if number is None or not (layer.tint[3] and layer.scale_x and layer.scale_y and self._ink[number]):
            return None
        stamp = Stamp.of(layer, number)
        if stamp not in self._footprints:
            self._footprints[stamp] = self._footprint(stamp)
        box = self._footprints[stamp].moved(layer.x, layer.y)
        if max(box.x, box.y, -box.x - box.width, -box.y - box.height) > MAX_OFFSET:
            self.has_far_layers = True
            return None
        return Placed(stamp, box) if box.area else None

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

    def _render(self, stamp: Stamp) -> Bitmap:
        bitmap = self._rendered.get(stamp)
        if bitmap is None:
            bitmap = render(stamp, *self._source(stamp), self._footprints[stamp])
            if self._rendered_pixels + bitmap.size <= _KEPT_PIXELS:
                self._rendered[stamp] = bitmap
                self._rendered_pixels += bitmap.size
        return bitmap

    def _source(self, stamp: Stamp) -> tuple[Bitmap, Box]:
        visible = self._ink[stamp.image]
        assert visible, "a blank image is never placed"
        return self.sprite.images[stamp.image], visible
