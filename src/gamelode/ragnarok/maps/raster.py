"""Textured triangles, drawn without perspective with a depth buffer, many at a time."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from gamelode.pictures.png import Pixels
from gamelode.ragnarok.maps.space import Floats, Integers
from gamelode.ragnarok.maps.textures import SWATCH_SIDE

MAX_OVERDRAW = 100_000_000
"""Pixels that one canvas will paint, counting those painted over."""

_BATCH = 1 << 17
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
        x, y = (np.floor(along * sides).astype(np.int64) & (sides - 1) for along in (u, v))
        return np.expand_dims(self._texels.take(starts + y * sides + x), -1).view(np.uint8)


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

        for triangle, row in _runs(first_rows, rows):
            first_columns, columns = _covered(*_span(x[triangle], y[triangle], row + 0.5), width)
            self.painted += len(row) + int(columns.sum())
            if self.painted > MAX_OVERDRAW:
                return
            at_left = origin[triangle] + down[triangle] * row[:, None]
            for span, column in _runs(first_columns, columns):
                face = triangle[span]
                level, u, v = (at_left[span] + across[face] * column[:, None]).T
                texels = self.swatches.sample(starts[face], sides[face], u % 1, v % 1)
                self._paint(row[span] * width + column, level.astype(np.float32), texels, light, face, labels)

    def _paint(
        self,
        pixels: Integers,
        levels: Floats,
        texels: Pixels,
        light: Floats,
        faces: Integers,
        labels: Integers | None,
    ) -> None:
        heights = self.heights.reshape(-1)
        solid = np.flatnonzero(texels[:, 3] >= _CUT_OUT)
        np.maximum.at(heights, pixels[solid], levels[solid])
        top = solid[levels[solid] == heights[pixels[solid]]]
        lit = np.full((len(top), 4), 255, np.uint8)
        lit[:, :3] = np.minimum(texels[top, :3] * light[faces[top]], 255)
        self.colours.reshape(-1, 4)[pixels[top]] = lit
        if self.labels is not None and labels is not None:
            self.labels.reshape(-1)[pixels[top]] = labels[faces[top]]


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


def _runs(firsts: Integers, lengths: Integers) -> Iterator[tuple[NDArray[Any], NDArray[Any]]]:
    """Runs of numbers written out, in batches of bounded size: which run each belongs to, and the number."""
    ends = np.cumsum(lengths)
    start = 0
    while start < len(ends):
        done = ends[start] - lengths[start]
        stop = max(int(np.searchsorted(ends, done + _BATCH)), start + 1)
        owners = np.repeat(np.arange(start, stop), lengths[start:stop])
        yield owners, firsts[owners] + np.arange(done, ends[stop - 1]) - (ends[owners] - lengths[owners])
        start = stop
