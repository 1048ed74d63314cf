"""Drawing an effect's frames."""

import math
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache, partial

import numpy as np
from PIL import Image

from gamelode.pictures.png import Pixels
from gamelode.ragnarok.effects.blending import lay_over, light_and_cover, plane_gains
from gamelode.ragnarok.effects.timeline import Quad
from gamelode.ragnarok.sprites.boxes import Box, ink
from gamelode.ragnarok.sprites.sprite import PIXEL, Bitmap, channels

SCREEN = Box(-400, -400, 800, 700)
"""What is drawn, about the origin. Meteors start far outside it, and some flashes have no edge."""

_WHOLE = (0, 0, 1, 1)
_WHITE = (255, 255, 255, 255)
_KEPT_TEXTURES = 32
_WHOLE_QUAD, _UPPER, _LOWER = range(3)


def bounds(corners: Iterable[complex], within: Box) -> Box | None:
    """The pixels that a shape with these corners can touch."""
    xs, ys = zip(*((corner.real, corner.imag) for corner in corners), strict=True)
    left, right = max(math.floor(min(xs)), within.x), min(math.ceil(max(xs)), within.x + within.width)
    top, bottom = max(math.floor(min(ys)), within.y), min(math.ceil(max(ys)), within.y + within.height)
    return Box(left, top, right - left, bottom - top) if left < right and top < bottom else None


class Painter:
    def __init__(self, textures: Mapping[str, Pixels], scale: float) -> None:
        planes = {name: np.moveaxis(pixels, 2, 0).copy() for name, pixels in textures.items()}
        self._scale = scale
        self._screen = Box(*(round(side * scale) for side in SCREEN))
        self._prepared = lru_cache(_KEPT_TEXTURES)(partial(_prepare, planes))

    def draw(self, quads: Sequence[Quad]) -> tuple[Bitmap, Box] | None:
        """A frame's light and cover without margins, and where they lie."""
        box = bounds((c * self._scale for q in quads for c in q.corners), self._screen) if quads else None
        if box is None:
            return None
        frame = np.zeros((box.height, box.width), PIXEL)
        for quad in quads:
            a, b, c, d = (corner * self._scale - complex(box.x, box.y) for corner in quad.corners)
            texture = self._tinted(quad)
            if abs(a + c - b - d) < 0.5 and _is_upright(b - a, d - a, texture):
                _stretch(frame, texture, a, b.real - a.real, d.imag - a.imag)
            elif abs(a + c - b - d) < 0.5:
                _paste(frame, texture, a, b - a, d - a, _WHOLE_QUAD)
            else:  # no parallelogram, so two triangles, each stretched in its own way
                _paste(frame, texture, a, b - a, d - a, _UPPER)
                _paste(frame, texture, b + d - c, c - d, c - b, _LOWER)
        shown = ink(frame)
        return shown and (shown.of(frame).copy(), shown.moved(box.x, box.y))

    def _tinted(self, quad: Quad) -> Image.Image:
        """Most layers fade at every frame. Where that only scales each plane, the rest is done once."""
        gains = plane_gains(quad.colour, quad.blend)
        layer = self._prepared(quad.texture, quad.uv, _WHITE if gains else quad.colour, quad.blend)
        height, width, _ = layer.shape
        if gains and quad.colour != _WHITE:
            row = np.tile((np.array(gains) * 256 + 0.5).astype(np.uint16), (width, 1))
            layer = ((layer * row + 128) >> 8).astype(np.uint8)
        # To Pillow, CMYK is four planes that it neither copies nor treats as alpha.
        return Image.frombuffer("CMYK", (width, height), layer, "raw", "CMYK", 0, 1)


def _prepare(
    textures: Mapping[str, Pixels],
    name: str,
    uv: tuple[float, ...],
    colour: tuple[int, int, int, int],
    blend: tuple[int, int],
) -> Pixels:
    """The layer's light and cover, with each edge repeated once around it."""
    planes = textures[name]
    if uv != _WHOLE:
        left, top, width, height = uv
        for axis, start, length in ((1, top, height), (2, left, width)):
            size = planes.shape[axis]
            texels = start * size + (np.arange(size) + 0.5) * length
            planes = planes.take(np.floor(texels % size).astype(int), axis, mode="clip")
    padded = np.pad(planes, ((0, 0), (1, 1), (1, 1)), "edge")
    return np.dstack(light_and_cover(padded, colour, blend))


def _is_upright(across: complex, down: complex, texture: Image.Image) -> bool:
    """Whether the quad is an upright rectangle, and large enough that no pixel of it passes the padding."""
    upright = abs(across.imag) < 0.05 and abs(down.real) < 0.05
    return upright and 2 * abs(across) >= texture.width and 2 * abs(down) >= texture.height


def _stretch(frame: Bitmap, texture: Image.Image, corner: complex, width: float, height: float) -> None:
    """As `_paste`, for a rectangle. Resizing is three times as fast as an affine transform."""
    columns, left, right = _covered(corner.real, width, frame.shape[1], texture.width - 2)
    rows, top, bottom = _covered(corner.imag, height, frame.shape[0], texture.height - 2)
    if (area := channels(frame[rows, columns])).size:
        resized = texture.resize(area.shape[1::-1], Image.Resampling.BILINEAR, (left, top, right, bottom))
        lay_over(area, np.asarray(resized)[:: 1 if height > 0 else -1, :: 1 if width > 0 else -1])


def _covered(start: float, length: float, pixels: int, texels: int) -> tuple[slice, float, float]:
    """Along one axis: the pixels whose centres a quad covers, and their edges in the padded texture."""
    first, end = (min(max(math.ceil(edge - 0.5), 0), pixels) for edge in sorted((start, start + length)))
    low, high = sorted(1 + (edge - start) / length * texels for edge in (first, end))
    return slice(first, end), low, high


def _paste(
    frame: Bitmap, texture: Image.Image, corner: complex, across: complex, down: complex, part: int
) -> None:
    """Blend in the texture, stretched over a parallelogram: whole, or on one side of its diagonal."""
    area = (across.conjugate() * down).imag
    corners = (corner, corner + across, corner + down, corner + across + down)
    box = bounds(corners, Box(0, 0, frame.shape[1], frame.shape[0]))
    if box is None or abs(area) < 0.01:
        return
    # From a pixel of the box to the share of the way across the texture, and down it.
    start = complex(box.x, box.y) - corner
    u = np.array([down.imag, -down.real, (start.conjugate() * down).imag]) / area
    v = np.array([-across.imag, across.real, (across.conjugate() * start).imag]) / area
    texture = texture.crop((1, 1, texture.width - 1, texture.height - 1))
    matrix = [*u * texture.width, *v * texture.height]
    size = box.width, box.height
    pixels = np.asarray(texture.transform(size, Image.Transform.AFFINE, matrix, Image.Resampling.BILINEAR))
    if part != _WHOLE_QUAD:
        per_x, per_y, at_start = u + v
        sums = (
            per_x * (np.arange(box.width) + 0.5) + per_y * (np.arange(box.height)[:, None] + 0.5) + at_start
        )
        pixels = pixels * ((sums < 1.000001) == (part == _UPPER))[..., None]
    lay_over(channels(box.of(frame)), pixels)
