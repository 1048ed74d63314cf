"""Turning RGBA pixels into places in a palette of at most 256 colours, without changing any."""

import numpy as np
from numpy.typing import NDArray

Colours = NDArray[np.uint32]
"""Red, green, blue and alpha bytes, as one little-endian word a pixel."""
Indices = NDArray[np.uint8]

_GOLDEN = 0x9E37_79B1


class ColourTable:
    """A palette that grows as pictures are added. Index 0 is clear.

    Pixels are looked up through a hash that tells the colours apart, which is faster than searching.
    """

    def __init__(self) -> None:
        self.colours: Colours = np.zeros(1, "<u4")
        self._factor = _GOLDEN
        self._places = np.zeros(1 << 16, np.uint8)

    def index(self, pixels: Colours) -> Indices | None:
        """Each pixel's place in the palette, or None if the palette has no room for their colours."""
        if len(self.colours) > 1:
            indices = self._places.take(self._hash(pixels))
            new = pixels[self.colours.take(indices) != pixels]
            if not len(new):
                return indices
        else:
            new = pixels[pixels != 0]
        return self._places.take(self._hash(pixels)) if self._add(new) else None

    def _add(self, new: Colours) -> bool:
        ordered = np.sort(new)  # several times as fast as np.unique
        colours = np.concatenate((self.colours, ordered[:1], ordered[1:][ordered[1:] != ordered[:-1]]))
        if len(colours) > 256:
            return False
        self.colours, places = colours, np.arange(len(colours), dtype=np.uint8)
        while True:  # most factors serve
            slots = self._hash(colours)
            self._places[slots] = places
            if (self._places[slots] == places).all():
                return True
            self._factor = self._factor * _GOLDEN % (1 << 32)

    def _hash(self, pixels: Colours) -> Colours:
        slots = pixels * np.uint32(self._factor)
        slots >>= 16
        return slots
