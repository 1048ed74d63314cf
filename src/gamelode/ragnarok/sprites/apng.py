"""Animated PNGs, put together from frames that are each compressed once."""

import struct
from collections.abc import Sequence

from gamelode.pictures.png import chunk, compress_rows, opening
from gamelode.ragnarok.sprites.sprite import Bitmap, channels

_SIZE = struct.Struct(">II")
_PLACE = struct.Struct(">IIHHBB")  # x, y, the delay as a fraction, what follows, how it is laid down
_CLEAR_AFTERWARDS, _REPLACE, _FOR_EVER = 1, 0, 0


def encode_frame(bitmap: Bitmap) -> bytes:
    """The size and the compressed pixels: all that is the same wherever the frame is put."""
    height, width = bitmap.shape
    return b"".join((_SIZE.pack(width, height), *compress_rows(channels(bitmap), smooth=False)))


def encode_apng(width: int, height: int, frames: Sequence[tuple[bytes, int, int, int]]) -> bytes:
    """A looping PNG of (frame, x, y, milliseconds), of which the first fills the canvas."""
    parts = [*opening(width, height, 4, "srgb"), *chunk(b"acTL", struct.pack(">II", len(frames), _FOR_EVER))]
    for number, (frame, x, y, ms) in enumerate(frames):
        size, pixels = frame[: _SIZE.size], frame[_SIZE.size :]
        place = _PLACE.pack(x, y, ms, 1000, _CLEAR_AFTERWARDS, _REPLACE)
        # One count runs through the fcTL and fdAT chunks.
        parts += chunk(b"fcTL", max(2 * number - 1, 0).to_bytes(4), size, place)
        parts += chunk(b"fdAT", (2 * number).to_bytes(4), pixels) if number else chunk(b"IDAT", pixels)
    return b"".join((*parts, *chunk(b"IEND")))
