"""Drawing one layer: mirror, scale, rotate, move, tint, blend.

Sampling is by nearest pixel, in double precision. Pillow's transforms work in fixed point about another
centre, and pick the wrong neighbour wherever a sample falls near the edge of a pixel.
"""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from gamelode.ragnarok.formats.act import UNTINTED, Layer
from gamelode.ragnarok.sprites.boxes import Box
from gamelode.ragnarok.sprites.sprite import FAINTEST, PIXEL, Art, Bitmap, channels

_SLACK = 1e-6  # so that rounding in a sine cannot shave a row off a box


class Stamp(NamedTuple):
    """All that decides a layer's pixels, wherever it is put."""

    image: int
    mirror: bool
    scale_x: float
    scale_y: float
    angle: int
    tint: tuple[int, int, int, int]

    @classmethod
    def of(cls, layer: Layer, image: int) -> "Stamp":
        return cls(image, layer.mirror, layer.scale_x, layer.scale_y, layer.angle % 360, layer.tint)

    @property
    def plain(self) -> bool:
        return self.scale_x == self.scale_y == 1 and self.angle == 0


def footprint(stamp: Stamp, image: Art, visible: Box) -> Box:
    """Where the `visible` part of the image lands, counted from the layer's position."""
    centre_x, centre_y = _centre(stamp, image)
    x = centre_x - visible.x - visible.width + 1 if stamp.mirror else visible.x - centre_x
    y = visible.y - centre_y
    if stamp.plain:
        return Box(x, y, visible.width, visible.height)

    cos, sin = _turn(stamp)
    us = (x - 0.5) * stamp.scale_x, (x + visible.width - 0.5) * stamp.scale_x
    vs = (y - 0.5) * stamp.scale_y, (y + visible.height - 0.5) * stamp.scale_y
    xs = [u * cos - v * sin for u in us for v in vs]
    ys = [u * sin + v * cos for u in us for v in vs]
    x, y = math.ceil(min(xs) - _SLACK), math.ceil(min(ys) - _SLACK)
    return Box(x, y, math.floor(max(xs) + _SLACK) + 1 - x, math.floor(max(ys) + _SLACK) + 1 - y)


def render(stamp: Stamp, image: Art, visible: Box, box: Box) -> Art:
    """The content of `box`, which is the stamp's footprint. Only a bitmap can be tinted."""
    source = _tinted(visible.of(image), stamp.tint)
    if stamp.plain:
        return source[:, ::-1] if stamp.mirror else source

    # Every sample that misses the image is clamped onto this clear border.
    bordered = np.zeros((visible.height + 2, visible.width + 2), image.dtype)
    bordered[1:-1, 1:-1] = source
    centre_x, centre_y = _centre(stamp, image)
    scale_x = -stamp.scale_x if stamp.mirror else stamp.scale_x
    xs = np.arange(box.x, box.x + box.width, dtype=np.float64)
    ys = np.arange(box.y, box.y + box.height, dtype=np.float64)
    if stamp.angle == 0:
        columns = _nearest(xs / scale_x, centre_x - visible.x, visible.width)
        rows = _nearest(ys / stamp.scale_y, centre_y - visible.y, visible.height)
        return bordered.take(rows, axis=0).take(columns, axis=1)

    cos, sin = _turn(stamp)
    columns = _nearest(np.add.outer(ys * sin, xs * cos) / scale_x, centre_x - visible.x, visible.width)
    rows = _nearest(np.add.outer(ys * cos, xs * -sin) / stamp.scale_y, centre_y - visible.y, visible.height)
    return bordered.take(rows * bordered.shape[1] + columns)


def blend(under: Bitmap, over: Bitmap) -> None:
    """Lay `over` on `under`, in place, with straight alpha."""
    blended = Image.alpha_composite(as_image(under), as_image(over))
    under[:] = np.frombuffer(blended.tobytes(), PIXEL).reshape(under.shape)


def as_image(bitmap: Bitmap) -> Image.Image:
    height, width = bitmap.shape
    return Image.frombuffer("RGBA", (width, height), bitmap.tobytes(), "raw", "RGBA", 0, 1)


def _centre(stamp: Stamp, image: Art) -> tuple[int, int]:
    """The column and row that land on the layer's position."""
    height, width = image.shape
    return (width if stamp.mirror else width + 1) // 2, (height + 1) // 2


def _turn(stamp: Stamp) -> tuple[float, float]:
    radians = math.radians(stamp.angle)
    return math.cos(radians), math.sin(radians)


def _nearest(offsets: NDArray[np.float64], centre: int, size: int) -> NDArray[np.int32]:
    """Offsets from `centre` as places in a line of `size` pixels with a border at each end."""
    offsets += centre + 1.5  # 1 for the border, and a half so that truncating rounds
    np.maximum(offsets, 0.0, out=offsets)  # on a few hundred numbers, `clip` takes several times as long
    return np.minimum(offsets, size + 1.0, out=offsets).astype(np.int32)


def _tinted(bitmap: Bitmap, tint: tuple[int, int, int, int]) -> Bitmap:
    if tint == UNTINTED:
        return bitmap
    tinted = bitmap.copy()
    for channel, level in enumerate(tint):
        if level != 255:
            values = channels(tinted)[..., channel]
            values[:] = values * np.uint16(level) // 255
    tinted[tinted < FAINTEST] = 0
    return tinted
