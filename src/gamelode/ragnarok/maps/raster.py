"""Textured triangles, drawn without perspective with a depth buffer, many at a time."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from gamelode.pictures.png import Pixels
from gamelode.ragnarok.maps.space import Floats, Integers
from gamelode.ragnarok.maps.textures import SWATCH_SIDE

MAX_OVERDRAW = 100_000_000
"""Pixels that one canvas will paint, counting those painted over."""

_BATCH = 1 << 14  # pixels, whose arrays then stay in the processor's cache
_SIDES = SWATCH_SIDE >> np.arange(SWATCH_SIDE.bit_length())
_CUT_OUT = 100
"""Alpha below which a texel is a hole."""


class Swatches:
    """Small textures at every halving of their size, in one array, so that one look-up serves any mix."""

    def __init__(self, swatches: Sequence[Pixels]) -> None:
        sizes = np.tile(_SIDES**2, len(swatches))
        self._starts = (np.cumsum(sizes) - sizes).reshape(len(swatches), -1)
        self._texels = np.empty(sizes.sum(), np.uint32)
        for swatch, starts in zip(swatches, self._starts.tolist(), strict=True):
            level = Image.fromarray(swatch)
            for start in starts:
                self._texels[start : start + level.width**2] = np.frombuffer(level.tobytes(), np.uint32)
                level = level.reduce(2)

    def choose(self, numbers: Integers, uv_per_pixel: Floats) -> tuple[Integers, Integers]:
        """For each face, the start and side of the halving whose texels are about the size of a pixel."""
        levels = np.log2(np.clip(uv_per_pixel * SWATCH_SIDE, 1, SWATCH_SIDE)).round().astype(np.intp)
        return self._starts[numbers, levels], _SIDES[levels]

    def sample(self, starts: Integers, sides: Integers, u: Floats, v: Floats) -> Pixels:
        return np.expand_dims(self.texels(starts, sides, u, v), -1).view(np.uint8)

    def texels(self, starts: Integers, sides: Integers, u: Floats, v: Floats) -> NDArray[np.uint32]:
        """RGBA as one word each. Textures repeat."""
        x, y = (np.floor(along * sides).astype(np.int64) & (sides - 1) for along in (u, v))
        found: NDArray[np.uint32] = self._texels.take(starts + y * sides + x)
        return found


@dataclass
class Canvas:
    colours: Pixels
    """RGBA."""
    heights: Floats
    swatches: Swatches
    painted: int = 0
    labels: NDArray[np.uint32] | None = None
    """If given, each pixel gets the label of the triangle that it shows."""

    def draw(
        self, corners: Floats, textures: Integers, light: Floats, labels: Integers | None = None
    ) -> None:
        """`corners` is [triangle, corner, (x, y, height, u, v)], in pixels. `light` multiplies RGB."""
        height, width = self.heights.shape
        x, y = corners[..., 0], corners[..., 1]
        first_rows, rows = _covered(y.min(axis=1), y.max(axis=1), height)
        edges = corners[:, 1:] - corners[:, :1]
        area = edges[:, 0, 0] * edges[:, 1, 1] - edges[:, 0, 1] * edges[:, 1, 0]
        rows[np.abs(area) < 1e-6] = 0
        area[rows == 0] = 1
        # How height, u and v change from one pixel to the next, and their values at pixel (0, 0).
        across = (edges[:, 0, 2:] * edges[:, 1, 1:2] - edges[:, 1, 2:] * edges[:, 0, 1:2]) / area[:, None]
        down = (edges[:, 1, 2:] * edges[:, 0, 0:1] - edges[:, 0, 2:] * edges[:, 1, 0:1]) / area[:, None]
        origin = corners[:, 0, 2:] + across * (0.5 - x[:, :1]) + down * (0.5 - y[:, :1])
        uv_per_pixel = np.sqrt(np.abs(across[:, 1] * down[:, 2] - across[:, 2] * down[:, 1]))
        starts, sides = self.swatches.choose(textures, uv_per_pixel)

        tint = np.full((len(corners), 4), 255.0)  # which makes any alpha that is drawn opaque
        tint[:, :3] = light

        for batch, row in _batches(first_rows, rows):
            triangle = np.arange(batch.start, batch.stop).repeat(rows[batch])
            first_columns, columns = _covered(*_span(x[triangle], y[triangle], row + 0.5), width)
            self.painted += len(row) + int(columns.sum())
            if self.painted > MAX_OVERDRAW:
                return
            at_left = (origin[triangle] + down[triangle] * row[:, None]).T
            spans = _Spans(
                triangle, row * width, at_left, across[triangle].T, starts[triangle], sides[triangle]
            )
            for batch, column in _batches(first_columns, columns):
                self._paint(
                    _Spans(*(each[..., batch] for each in spans)), columns[batch], column, tint, labels
                )

    def _paint(
        self, spans: "_Spans", lengths: Integers, column: Integers, tint: Floats, labels: Integers | None
    ) -> None:
        """Each value of a span is repeated for its pixels, which is much quicker than indexing."""
        at = column.astype(np.float64)
        level, u, v = (
            start.repeat(lengths) + step.repeat(lengths) * at
            for start, step in zip(spans.at_left, spans.across, strict=True)
        )
        texels = self.swatches.texels(spans.start.repeat(lengths), spans.side.repeat(lengths), u, v)
        pixels, levels = spans.first_pixel.repeat(lengths) + column, level.astype(np.float32)
        levels[texels < _CUT_OUT << 24] = -np.inf
        heights = self.heights.reshape(-1)
        np.maximum.at(heights, pixels, levels)
        top = np.flatnonzero((levels == heights.take(pixels)) & (levels > -np.inf))
        shown, faces = pixels.take(top), spans.triangle.repeat(lengths).take(top)
        lit = texels.take(top)[:, None].view(np.uint8) * tint.take(faces, axis=0)
        words = np.minimum(lit, 255, out=lit).astype(np.uint8).view(np.uint32)[:, 0]
        self.colours.reshape(-1, 4).view(np.uint32)[:, 0][shown] = words
        if self.labels is not None and labels is not None:
            self.labels.reshape(-1)[shown] = labels.take(faces)


class _Spans(NamedTuple):
    """Parts of triangles that each lie in one row of pixels. The last axis of each array is the span."""

    triangle: NDArray[Any]
    first_pixel: NDArray[Any]
    """Of its row."""
    at_left: NDArray[Any]
    """Height, u and v in column 0."""
    across: NDArray[Any]
    start: NDArray[Any]
    side: NDArray[Any]
    """Of its texture, as `Swatches.choose` gives them."""


def _covered(low: Floats, high: Floats, size: int) -> tuple[Integers, Integers]:
    """The first and the number of the pixels whose centres lie in each range."""
    first, end = (np.ceil(np.clip(edge - 0.5, 0, size)).astype(np.intp) for edge in (low, high))
    return first, np.maximum(end - first, 0)


def _span(x: Floats, y: Floats, line: Floats) -> tuple[Floats, Floats]:
    """Where each triangle's edges cross its line, from the left and from the right."""
    left, right = np.full(len(line), np.inf), np.full(len(line), -np.inf)
    for a, b in ((0, 1), (1, 2), (2, 0)):
        crosses = (y[:, a] <= line) != (y[:, b] <= line)
        at = x[:, a] + (line - y[:, a]) * (x[:, b] - x[:, a]) / np.where(crosses, y[:, b] - y[:, a], 1)
        np.minimum(left, at, out=left, where=crosses)
        np.maximum(right, at, out=right, where=crosses)
    return left, right


def _batches(firsts: Integers, lengths: Integers) -> Iterator[tuple[slice, Integers]]:
    """Runs of numbers written out, in batches of bounded size: which runs a batch has, and their numbers."""
    ends = np.cumsum(lengths)
    shifts, start = firsts - (ends - lengths), 0
    while start < len(ends):
        done = ends[start] - lengths[start]
        batch = slice(start, max(int(np.searchsorted(ends, done + _BATCH)), start + 1))
        yield batch, shifts[batch].repeat(lengths[batch]) + np.arange(done, ends[batch.stop - 1])
        start = batch.stop
