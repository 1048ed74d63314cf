"""Choosing a palette for a picture of smooth colours, such as a glow."""

import numpy as np
from numpy.typing import NDArray

from gamelode.pictures.palette import Colours, Indices

_BITS = 6
"""Of each channel. Colours that agree in these fall into one cell, and get one place in the palette."""
_STEP, _MASK = 256 >> _BITS, (1 << _BITS) - 1
_SAMPLES = 1_500
_ONES = np.ones(3, np.float32)
_ROWS = 256  # of distances at a time, which then stay in the processor's cache


def quantise(pixels: Colours, size: int) -> tuple[Indices, NDArray[np.uint8]]:
    """Indices into a palette of at most `size` RGB colours, of which the first is black. Alpha is ignored.

    It is one round of k-means on a sample of the pixels. Only the cells that the picture uses are then
    looked up, which is several times as fast as Pillow's mapping to a palette, and closer.
    """
    cells = _cells(pixels)
    present = np.zeros(1 << 3 * _BITS, np.bool_)
    present[cells] = True
    used = np.flatnonzero(present)
    centres = np.empty((len(used), 3), np.float32)
    for channel in range(3):
        centres[:, channel] = used >> channel * _BITS & _MASK
    centres = centres * _STEP + (_STEP - 1) / 2

    flat = pixels.reshape(-1)
    lit = flat[:: len(flat) // (4 * _SAMPLES) | 1]
    lit = lit[lit << np.uint32(8) != 0]
    sample = lit[:: len(lit) // _SAMPLES + 1, None].copy().view(np.uint8)[:, :3].astype(np.float32)
    # The rare colours start with a place too, since the seeds are spread over the cells and not the pixels.
    by_brightness = np.argsort((centres @ _ONES).astype(np.uint16), kind="stable")
    seeds = centres[by_brightness[np.linspace(0, len(used) - 1, min(size - 1, len(used))).astype(np.intp)]]
    palette = np.vstack((np.zeros((1, 3), np.float32), seeds.round()))
    nearest = _nearest(sample, palette)
    sums = np.stack([np.bincount(nearest, channel, len(palette)) for channel in sample.T], axis=1)
    counts = np.bincount(nearest, minlength=len(palette))[:, None]
    palette = np.where(counts, sums / np.maximum(counts, 1), palette).round().astype(np.float32)
    palette[0] = 0
    places = np.zeros(len(present), np.uint8)
    places[used] = _nearest(centres, palette)
    places[0] = 0
    return places.take(cells), palette.astype(np.uint8)


def _cells(pixels: Colours) -> NDArray[np.intp]:
    drop = 8 - _BITS
    cells = pixels >> drop & _MASK
    cells |= pixels >> 2 * drop & _MASK << _BITS
    cells |= pixels >> 3 * drop & _MASK << 2 * _BITS
    return cells.astype(np.intp)


def _nearest(colours: NDArray[np.float32], palette: NDArray[np.float32]) -> NDArray[np.intp]:
    """Every product here is exact in single precision, so the choice is the same on any machine."""
    weights = np.vstack((palette.T * -2, (palette * palette).sum(axis=1)))
    points, nearest = np.ones((len(colours), 4), np.float32), np.empty(len(colours), np.intp)
    points[:, :3] = colours
    for start in range(0, len(points), _ROWS):
        (points[start : start + _ROWS] @ weights).argmin(axis=1, out=nearest[start : start + _ROWS])
    return nearest
