"""The one PNG writer.

Pillow's encoder tries every filter on every row and then runs zlib, which is most of the cost of
exporting a texture. One fixed filter and ISA-L are some twenty times as fast, for files a few percent larger.
"""

import struct
from typing import Literal

import numpy as np
from isal import isal_zlib
from numpy.typing import NDArray

Pixels = NDArray[np.uint8]
"""Rows from the top: (height, width) for grey, (height, width, 3) for RGB, (height, width, 4) for RGBA."""

SIGNATURE = b"\x89PNG\r\n\x1a\n"

_COLOUR_TYPES = {1: 0, 3: 2, 4: 6}
_FILTER_NONE, _FILTER_UP = 0, 2


def _chunk(kind: bytes, body: bytes) -> bytes:
    checksum = isal_zlib.crc32(body, isal_zlib.crc32(kind))
    return b"".join((struct.pack(">I", len(body)), kind, body, struct.pack(">I", checksum)))


_COLOUR_TAGS = {"srgb": _chunk(b"sRGB", b"\0"), "linear": _chunk(b"gAMA", struct.pack(">I", 100_000))}


def encode_png(pixels: Pixels, colour: Literal["srgb", "linear"] = "srgb", *, smooth: bool = True) -> bytes:
    """A PNG of the pixels and their colour tag, and nothing else.

    `smooth` stores each row as its difference from the one above, which suits painted art.
    Masks and palette art come out smaller without it.
    """
    height, width = pixels.shape[:2]
    rows = pixels.reshape(height, -1)
    lines = np.empty((height, 1 + rows.shape[1]), np.uint8)
    if smooth:
        lines[:, 0] = _FILTER_UP
        lines[0, 1:] = rows[0]
        np.subtract(rows[1:], rows[:-1], out=lines[1:, 1:])
    else:
        lines[:, 0] = _FILTER_NONE
        lines[:, 1:] = rows
    compressed = isal_zlib.compress(lines.data, 1)
    del lines  # as large as the picture, and not needed while the file is put together
    header = struct.pack(">IIBBBBB", width, height, 8, _COLOUR_TYPES[rows.shape[1] // width], 0, 0, 0)
    return b"".join(
        (
            SIGNATURE,
            _chunk(b"IHDR", header),
            _COLOUR_TAGS[colour],
            _chunk(b"IDAT", compressed),
            _chunk(b"IEND", b""),
        )
    )
