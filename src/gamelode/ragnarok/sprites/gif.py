"""Animated GIFs, put together from frames that are each compressed once.

Pillow's writer quantises and compresses a frame again for each GIF that it appears in, and changes
colours even where they would all fit. Here only its LZW coder is used.
"""

import struct
from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from gamelode.pictures.palette import ColourTable, Indices
from gamelode.ragnarok.sprites.layers import as_image
from gamelode.ragnarok.sprites.sprite import PIXEL, Bitmap, channels

UNIT_MS = 10

_OPAQUE = 0xFF00_0000
_HAS_PALETTE = 0x80
_KEEP_AFTERWARDS, _CLEAR_AFTERWARDS, _HAS_TRANSPARENCY = 1 << 2, 2 << 2, 1
_FRAME = struct.Struct("<3sBH2xcHH")  # its control block, and the start of its image block
_LOOP_FOR_EVER = b"!\xff\x0bNETSCAPE2.0\x03\x01\0\0\0"


def encode_frame(bitmap: Bitmap) -> bytes:
    """An image block from its width on: all of it that is the same wherever the frame is put."""
    indices, colours = _index(_flatten(bitmap))
    return encode_indexed(indices, channels(colours)[:, :3])


def encode_indexed(indices: Indices, colours: NDArray[np.uint8]) -> bytes:
    """As `encode_frame`, for indices into RGB colours."""
    height, width = indices.shape
    bits = max((len(colours) - 1).bit_length(), 1)
    header = struct.pack("<HHB", width, height, _HAS_PALETTE | bits - 1)
    palette = colours.tobytes().ljust(3 << bits, b"\0")
    blocks = Image.frombuffer("L", (width, height), indices, "raw", "L", 0, 1).tobytes("gif", "L")
    return b"".join((header, palette, b"\x08", blocks, b"\0"))  # 8 bits a pixel, before coding


def encode_gif(
    width: int, height: int, frames: Iterable[tuple[bytes, int, int, int]], *, opaque: bool = False
) -> bytes:
    """A looping GIF of (frame, x, y, milliseconds). Unless `opaque`, each is cleared before the next."""
    flags = _KEEP_AFTERWARDS if opaque else _CLEAR_AFTERWARDS | _HAS_TRANSPARENCY
    blocks = [b"GIF89a", struct.pack("<HHBBB6x", width, height, _HAS_PALETTE, 0, 0), _LOOP_FOR_EVER]
    for frame, x, y, ms in frames:
        start = _FRAME.pack(b"!\xf9\x04", flags, ms // UNIT_MS, b",", x, y)
        blocks += start, frame
    return b"".join((*blocks, b";"))


def _flatten(bitmap: Bitmap) -> Bitmap:
    """Make each pixel solid or clear. The cut is at half the strongest alpha, so a ghost does not vanish."""
    faintest_kept = (int(bitmap.max()) >> 25) + 1 << 24
    solid: Bitmap = bitmap | np.uint32(_OPAQUE)
    solid *= bitmap >= faintest_kept
    return solid


def _index(bitmap: Bitmap) -> tuple[Indices, Bitmap]:
    """Indices and their colours, of which the first is clear. They are exact for up to 255 colours."""
    table = ColourTable()
    if (exact := table.index(bitmap)) is not None:
        return exact, table.colours
    solid = bitmap != 0
    indices = np.zeros(bitmap.shape, np.uint8)
    reduced = as_image(bitmap[solid][np.newaxis]).quantize(255, Image.Quantize.FASTOCTREE)
    indices[solid] = np.frombuffer(reduced.tobytes(), np.uint8) + 1
    return indices, np.frombuffer(bytes([0, 0, 0, 0, *(reduced.getpalette("RGBA") or ())]), PIXEL)
