"""The one PNG writer.

Pillow's encoder tries every filter on every row and then runs zlib, which is most of the cost of
exporting a texture. One fixed filter and ISA-L are some twenty times as fast, for files a few percent larger.
"""

import struct
from collections.abc import Iterable, Iterator
from typing import Literal

import numpy as np
from isal import isal_zlib
from numpy.typing import NDArray

from gamelode.pictures.palette import Colours

Pixels = NDArray[np.uint8]
"""Rows from the top: (height, width) for grey, (height, width, 3) for RGB, (height, width, 4) for RGBA."""

SIGNATURE = b"\x89PNG\r\n\x1a\n"

_COLOUR_TYPES = {1: 0, 3: 2, 4: 6}
_INDEXED = 3
_FILTER_NONE, _FILTER_UP = 0, 2
_BAND_BYTES = 1 << 20
_NEAR_WINDOW = 11  # among differences, a match more than 2 KB back costs more bits than it saves


def chunk(kind: bytes, *parts: bytes) -> tuple[bytes, ...]:
    checksum = isal_zlib.crc32(kind)
    for part in parts:
        checksum = isal_zlib.crc32(part, checksum)
    return struct.pack(">I", sum(map(len, parts))), kind, *parts, struct.pack(">I", checksum)


_COLOUR_TAGS = {"srgb": chunk(b"sRGB", b"\0"), "linear": chunk(b"gAMA", struct.pack(">I", 100_000))}


def encode_png(pixels: Pixels, colour: Literal["srgb", "linear"] = "srgb", *, smooth: bool = True) -> bytes:
    """A PNG of the pixels and their colour tag, and nothing else.

    `smooth` stores each row as its difference from the one above, which suits painted art.
    Masks and palette art come out smaller without it.
    """
    height, width = pixels.shape[:2]
    start = opening(width, height, pixels[0, 0].size, colour)
    return b"".join((*start, *chunk(b"IDAT", *compress_rows(pixels, smooth)), *chunk(b"IEND")))


def encode_bands(width: int, height: int, bands: Iterable[Pixels], colours: Colours | None) -> bytes:
    """An sRGB PNG whose rows come a few at a time. They are RGBA, or indices into RGBA `colours`."""
    if colours is None:
        start = opening(width, height, 4, "srgb")
    else:
        rgba = colours.view(np.uint8).reshape(-1, 4)
        palette = chunk(b"PLTE", rgba[:, :3].tobytes()) + chunk(b"tRNS", rgba[:, 3].tobytes().rstrip(b"\xff"))
        start = _header(width, height, _INDEXED, "srgb") + palette
    lines = (lines for band in bands for lines in _filtered(band, smooth=False))
    return b"".join((*start, *chunk(b"IDAT", *_deflate(lines, isal_zlib.MAX_WBITS)), *chunk(b"IEND")))


def opening(width: int, height: int, channels: int, colour: Literal["srgb", "linear"]) -> tuple[bytes, ...]:
    """All that comes before the pixels."""
    return _header(width, height, _COLOUR_TYPES[channels], colour)


def _header(width: int, height: int, colour_type: int, colour: str) -> tuple[bytes, ...]:
    header = struct.pack(">IIBBBBB", width, height, 8, colour_type, 0, 0, 0)
    return SIGNATURE, *chunk(b"IHDR", header), *_COLOUR_TAGS[colour]


def compress_rows(pixels: Pixels, smooth: bool) -> list[bytes]:
    """The pixels' data, in pieces."""
    return _deflate(_filtered(pixels, smooth), _NEAR_WINDOW if smooth else isal_zlib.MAX_WBITS)


def _deflate(bands: Iterable[Pixels], window: int) -> list[bytes]:
    compressor = isal_zlib.compressobj(2, wbits=window)
    return [*(compressor.compress(lines.data) for lines in bands), compressor.flush()]


def _filtered(pixels: Pixels, smooth: bool) -> Iterator[Pixels]:
    """The rows, each behind its filter's number, a band at a time so that a large picture is never copied."""
    band_height = max(_BAND_BYTES // pixels[0].size, 1)
    for top in range(0, len(pixels), band_height):
        band = pixels[top : top + band_height]
        rows = band.reshape(len(band), -1)
        lines = np.empty((len(rows), 1 + rows.shape[1]), np.uint8)
        if smooth:
            lines[:, 0] = _FILTER_UP
            lines[0, 1:] = rows[0] - pixels[top - 1].ravel() if top else rows[0]
            np.subtract(rows[1:], rows[:-1], out=lines[1:, 1:])
        else:
            lines[:, 0] = _FILTER_NONE
            lines[:, 1:] = rows
        yield lines
