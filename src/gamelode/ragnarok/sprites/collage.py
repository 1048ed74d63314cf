"""Pictures laid side by side in one PNG, which is indexed if 256 colours hold them all."""

from collections.abc import Iterable, Iterator, Sequence
from operator import itemgetter

import numpy as np
from numpy.typing import DTypeLike

from gamelode.pictures.palette import Colours, ColourTable
from gamelode.pictures.png import encode_bands
from gamelode.ragnarok.sprites.boxes import Box
from gamelode.ragnarok.sprites.sprite import PIXEL, Art, channels, coloured, is_indexed

Corner = tuple[int, int]
Piece = tuple[Art, Sequence[Corner]]
"""With the top left corner of each copy."""

_BAND_PIXELS = 1 << 18


def collage(whole: Box, pieces: Sequence[Piece], palette: Colours) -> bytes:
    """`palette` is that of the pieces that are indexed."""
    size = whole.width, whole.height
    if len(palette) and all(is_indexed(art) for art, _ in pieces):
        return encode_bands(*size, _bands(whole, pieces, np.uint8), palette)
    bitmaps = [(coloured(art, palette), corners) for art, corners in pieces]
    table, indexed = ColourTable(), []
    for bitmap, corners in bitmaps:
        indices = table.index(bitmap)
        if indices is None:
            return encode_bands(*size, map(channels, _bands(whole, bitmaps, PIXEL)), None)
        indexed.append((indices, corners))
    return encode_bands(*size, _bands(whole, indexed, np.uint8), table.colours)


def _bands(whole: Box, pieces: Iterable[Piece], dtype: DTypeLike) -> Iterator[Art]:
    """The picture from the top, cut between its shelves. It is mostly clear, and can be 200 MB as a whole."""
    copies = sorted([(y, x, piece) for piece, corners in pieces for x, y in corners], key=itemgetter(0))
    least_height = _BAND_PIXELS // whole.width + 1

    def band(top: int, bottom: int, inside: Iterable[tuple[int, int, Art]]) -> Art:
        rows = np.zeros((bottom - top, whole.width), dtype)
        for y, x, piece in inside:
            height, width = piece.shape
            rows[y - top : y - top + height, x : x + width] = piece
        return rows

    top = first = 0
    next_cut = least_height
    for number, (y, _, piece) in enumerate(copies):
        if y >= next_cut:
            yield band(top, y, copies[first:number])
            top, first, next_cut = y, number, y + least_height
        if y + len(piece) > next_cut:
            next_cut = y + len(piece)
    if top < whole.height:
        yield band(top, whole.height, copies[first:])
