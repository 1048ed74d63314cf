"""Drawing an effect's frames."""

import math
from collections.abc import Iterable, Iterator, Mapping, Sequence, Set
from functools import lru_cache, partial
from typing import NamedTuple

import numpy as np
from cachetools import LRUCache
from PIL import Image

from gamelode.pictures.png import Pixels
from gamelode.ragnarok.effects.blending import lay_over, light_and_cover, plane_gains
from gamelode.ragnarok.effects.timeline import Quad
from gamelode.ragnarok.sprites.boxes import Box, ink
from gamelode.ragnarok.sprites.sprite import PIXEL, Bitmap

SCREEN = Box(-400, -400, 800, 700)
"""What is drawn, about the origin. Meteors start far outside it, and some flashes have no edge."""

_WHOLE = (0, 0, 1, 1)
_WHITE = (255, 255, 255, 255)
_KEPT_TEXTURES = 32
_KEPT_PIXELS = 4_000_000
_REACH = 2  # texels by which filtering can spread a colour
_WHOLE_QUAD, _UPPER, _LOWER = range(3)


def bounds(corners: Iterable[complex], within: Box) -> Box | None:
    """The pixels that a shape with these corners can touch."""
    xs, ys = zip(*((corner.real, corner.imag) for corner in corners), strict=True)
    left, right = max(math.floor(min(xs)), within.x), min(math.ceil(max(xs)), within.x + within.width)
    top, bottom = max(math.floor(min(ys)), within.y), min(math.ceil(max(ys)), within.y + within.height)
    return Box(left, top, right - left, bottom - top) if left < right and top < bottom else None


class _Layer(NamedTuple):
    """A texture's light and cover, or the part of it that shows."""

    padded: Pixels
    """With one more texel all around."""
    corner: complex
    size: complex
    """Of the part, as shares of the whole texture."""


class _Patch(NamedTuple):
    """Light and cover, and where on the screen they lie."""

    pixels: Bitmap
    box: Box


class Painter:
    """`recurring` are the quads that several frames show. Each is drawn once, as far as memory allows."""

    def __init__(self, textures: Mapping[str, Pixels], scale: float, recurring: Set[Quad]) -> None:
        planes = {name: np.moveaxis(pixels, 2, 0).copy() for name, pixels in textures.items()}
        self._scale, self._recurring = scale, recurring
        self._screen = Box(*(round(side * scale) for side in SCREEN))
        self._prepared = lru_cache(_KEPT_TEXTURES)(partial(_prepare, planes))
        self._kept = LRUCache[Quad, list[_Patch]](
            _KEPT_PIXELS, lambda drawn: sum(it.box.area for it in drawn)
        )

    def draw(self, quads: Sequence[Quad]) -> tuple[Bitmap, Box] | None:
        """A frame's light and cover without margins, and where they lie."""
        box = bounds((c * self._scale for q in quads for c in q.corners), self._screen) if quads else None
        if box is None:
            return None
        frame = np.zeros((box.height, box.width), PIXEL)
        for quad in quads:
            if (patches := self._kept.get(quad)) is None:
                patches = [*self._patches(quad)]
                if quad in self._recurring:
                    self._kept[quad] = patches
            for pixels, place in patches:
                lay_over(place.moved(-box.x, -box.y).of(frame), pixels)
        shown = ink(frame)
        return shown and (shown.of(frame).copy(), shown.moved(box.x, box.y))

    def _patches(self, quad: Quad) -> Iterator[_Patch]:
        a, b, c, d = corners = [corner * self._scale for corner in quad.corners]
        is_parallelogram = abs(a + c - b - d) < 0.5
        # Most layers fade at every frame. Where that only scales each plane, the rest is done once.
        gains = plane_gains(quad.colour, quad.blend)
        colour = _WHITE if gains else quad.colour
        layer = self._prepared(quad.texture, quad.uv, colour, quad.blend, is_parallelogram)
        if layer is None or (within := bounds(corners, self._screen)) is None:
            return
        texture = _as_texture(_faded(layer.padded, gains) if gains else layer.padded)
        if not is_parallelogram:  # so two triangles, each stretched in its own way
            yield from _skewed(within, texture, a, b - a, d - a, _UPPER)
            yield from _skewed(within, texture, b + d - c, c - d, c - b, _LOWER)
            return
        corner = a + (b - a) * layer.corner.real + (d - a) * layer.corner.imag
        across, down = (b - a) * layer.size.real, (d - a) * layer.size.imag
        if _is_upright(across, down, texture):
            yield from _stretched(within, texture, corner, across.real, down.imag)
        else:
            yield from _skewed(within, texture, corner, across, down, _WHOLE_QUAD)


def _prepare(
    textures: Mapping[str, Pixels],
    name: str,
    uv: tuple[float, ...],
    colour: tuple[int, int, int, int],
    blend: tuple[int, int],
    trimmed: bool,
) -> _Layer | None:
    """None if it shows nothing."""
    planes = textures[name]
    if uv != _WHOLE:
        left, top, across, down = uv
        for axis, start, length in ((1, top, down), (2, left, across)):
            size = planes.shape[axis]
            texels = start * size + (np.arange(size) + 0.5) * length
            planes = planes.take(np.floor(texels % size).astype(int), axis, mode="clip")
    padded = np.pad(planes, ((0, 0), (1, 1), (1, 1)), "edge")
    layer = np.dstack(light_and_cover(padded, colour, blend))
    whole, shown = Box(0, 0, *planes.shape[:0:-1]), ink(layer.view(PIXEL)[1:-1, 1:-1, 0])
    if shown is None:
        return None
    reached = Box(shown.x - _REACH, shown.y - _REACH, shown.width + 2 * _REACH, shown.height + 2 * _REACH)
    x, y, width, height = (trimmed and reached.within(whole)) or whole
    return _Layer(
        Box(x, y, width + 2, height + 2).of(layer).copy(),
        complex(x / whole.width, y / whole.height),
        complex(width / whole.width, height / whole.height),
    )


def _faded(layer: Pixels, gains: tuple[float, ...]) -> Pixels:
    if min(gains) == 1:
        return layer
    pixel = np.array([gain * 256 + 0.5 for gain in gains], np.uint16).tobytes()
    row = np.frombuffer(pixel * layer.shape[1], np.uint16)  # numpy is slow to repeat a single pixel
    scaled = layer.astype(np.uint16)
    scaled *= row.reshape(-1, 4)
    scaled += 128
    scaled >>= 8
    return scaled.astype(np.uint8)


def _as_texture(layer: Pixels) -> Image.Image:
    """To Pillow, CMYK is four planes that it neither copies nor treats as alpha."""
    return Image.frombuffer("CMYK", layer.shape[1::-1], layer, "raw", "CMYK", 0, 1)


def _as_bitmap(image: Image.Image) -> Bitmap:
    return np.frombuffer(image.tobytes(), PIXEL).reshape(image.height, image.width)


def _is_upright(across: complex, down: complex, texture: Image.Image) -> bool:
    """Whether the quad is an upright rectangle, and large enough that no pixel of it passes the padding."""
    upright = abs(across.imag) < 0.05 and abs(down.real) < 0.05
    return upright and 2 * abs(across) > texture.width - 2 and 2 * abs(down) > texture.height - 2


def _stretched(
    within: Box, texture: Image.Image, corner: complex, width: float, height: float
) -> Iterator[_Patch]:
    """As `_skewed`, for a rectangle. Resizing is three times as fast as an affine transform."""
    x, columns, left, right = _covered(corner.real - within.x, width, within.width, texture.width - 2)
    y, rows, top, bottom = _covered(corner.imag - within.y, height, within.height, texture.height - 2)
    if columns and rows:
        resized = texture.resize((columns, rows), Image.Resampling.BILINEAR, (left, top, right, bottom))
        pixels = _as_bitmap(resized)[:: 1 if height > 0 else -1, :: 1 if width > 0 else -1]
        yield _Patch(pixels, Box(within.x + x, within.y + y, columns, rows))


def _covered(start: float, length: float, pixels: int, texels: int) -> tuple[int, int, float, float]:
    """Along one axis: the first pixel whose centre a quad covers, how many, and their edges in texels."""
    first, end = (min(max(math.ceil(edge - 0.5), 0), pixels) for edge in sorted((start, start + length)))
    low, high = sorted(1 + (edge - start) / length * texels for edge in (first, end))
    return first, end - first, low, high


def _skewed(
    within: Box, texture: Image.Image, corner: complex, across: complex, down: complex, part: int
) -> Iterator[_Patch]:
    """The texture, stretched over a parallelogram: whole, or on one side of its diagonal."""
    area = (across.conjugate() * down).imag
    corners = (corner, corner + across, corner + down, corner + across + down)
    box = bounds(corners, within)
    if box is None or abs(area) < 0.01:
        return
    # From a pixel of the box to the share of the way across the texture, and down it.
    start = complex(box.x, box.y) - corner
    u = np.array([down.imag, -down.real, (start.conjugate() * down).imag]) / area
    v = np.array([-across.imag, across.real, (across.conjugate() * start).imag]) / area
    texture = texture.crop((1, 1, texture.width - 1, texture.height - 1))
    matrix = [*u * texture.width, *v * texture.height]
    size = box.width, box.height
    pixels = _as_bitmap(texture.transform(size, Image.Transform.AFFINE, matrix, Image.Resampling.BILINEAR))
    if part != _WHOLE_QUAD:
        per_x, per_y, at_start = u + v
        sums = (
            per_x * (np.arange(box.width) + 0.5) + per_y * (np.arange(box.height)[:, None] + 0.5) + at_start
        )
        pixels = pixels * ((sums < 1.000001) == (part == _UPPER))
    yield _Patch(pixels, box)
