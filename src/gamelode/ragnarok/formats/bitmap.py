"""Textures and icons: BMP, TGA, JPEG and PNG, told apart by content. In a BMP, magenta is transparent."""

import io
import warnings

import numpy as np
from numpy.typing import NDArray
from PIL import Image, UnidentifiedImageError

from gamelode.errors import FormatError
from gamelode.pictures.png import Pixels
from gamelode.reading.cursor import Bytes

MAX_SIDE = 4096
_FORMATS = ("BMP", "JPEG", "PNG", "TGA")  # TGA has no signature, so it is tried last
_TGA_HEADER, _TGA_RUNS = 18, 8
_BMP_RUNS = (1, 2)
_END_OF_ROW, _END_OF_BITMAP = b"\0\0", b"\0\1"


def read_bitmap(data: Bytes, source: str) -> Pixels:
    """The picture as RGBA, top row first."""
    try:
        with warnings.catch_warnings(action="ignore"):  # Pillow warns of sizes far past our own limit
            image = Image.open(io.BytesIO(data), formats=_FORMATS)
            if max(image.size) > MAX_SIDE:
                raise FormatError(
                    source, f"{image.width:,}x{image.height:,} pixels pass the limit of {MAX_SIDE:,} a side."
                )
            pixels = np.array(_rgba(image, data))
    except UnidentifiedImageError:
        found = bytes(data[:8])
        raise FormatError(source, f"expected a BMP, TGA, JPEG or PNG picture, found {found!r}.") from None
    except (OSError, ValueError, SyntaxError, Image.DecompressionBombError) as error:
        raise FormatError(source, f"the picture cannot be decoded: {error}.") from None
    if image.format == "BMP":
        # Paint programs have left many texels a few levels off pure magenta.
        keyed = (pixels[..., 0] > 230) & (pixels[..., 1] < 20) & (pixels[..., 2] > 230)
        if keyed.any():
            _cut_out(pixels, keyed)
    return pixels


def _rgba(image: Image.Image, data: Bytes) -> Image.Image:
    try:
        return image.convert("RGBA")
    except (OSError, ValueError):
        if image.format == "TGA" and data[2] & _TGA_RUNS:
            mended = _without_runs(bytes(data), image.width * image.height)
        elif image.format == "BMP" and image.info.get("compression") in _BMP_RUNS:
            mended = _filled(bytes(data), image.height)
        else:
            raise
    return Image.open(io.BytesIO(mended), formats=_FORMATS).convert("RGBA")


def _without_runs(tga: bytes, pixels: int) -> bytes:
    """The same TGA, not compressed. Many writers let a run cross the end of a row, which Pillow refuses."""
    palette_bytes = int.from_bytes(tga[5:7], "little") * ((tga[7] + 7) // 8) if tga[1] else 0
    at, depth = _TGA_HEADER + tga[0] + palette_bytes, (tga[16] + 7) // 8
    plain = bytearray(tga[:at])
    plain[2] &= ~_TGA_RUNS
    size = at + pixels * depth
    while len(plain) < size and at < len(tga):
        repeated, count = tga[at] & 0x80, (tga[at] & 0x7F) + 1
        stored = tga[at + 1 : (at := at + 1 + depth * (1 if repeated else count))]
        plain += stored * count if repeated else stored
    return bytes(plain)


def _filled(bmp: bytes, height: int) -> bytes:
    """An RLE bitmap may end before its last pixel, and the rest is colour 0. A cut file is left to fail."""
    if (body := bmp.rstrip(b"\0")).endswith(_END_OF_BITMAP):
        bmp = body.removesuffix(_END_OF_BITMAP)
    elif len(bmp) < int.from_bytes(bmp[2:6], "little"):
        return bmp
    return bmp + (_END_OF_ROW + b"\1\0") * height + _END_OF_ROW


def _cut_out(pixels: Pixels, keyed: NDArray[np.bool_]) -> None:
    """Make `keyed` pixels transparent, in the colour of what is near, so that filtering leaves no fringe."""
    pixels[keyed] = 0
    neighbours = _sum_around(~keyed)[keyed]
    alone, divisors = neighbours == 0, np.maximum(neighbours, 1)
    for channel in pixels[..., 0], pixels[..., 1], pixels[..., 2]:
        near = _sum_around(channel)[keyed] // divisors
        near[alone] = int(channel.sum()) // max(keyed.size - len(neighbours), 1)
        channel[keyed] = near


def _sum_around(values: NDArray[np.uint8 | np.bool_]) -> NDArray[np.uint16]:
    height, width = values.shape
    padded = np.zeros((height + 2, width + 2), np.uint16)  # `np.pad` costs more than the rest of an icon
    padded[1:-1, 1:-1] = values
    rows = padded[:-2] + padded[1:-1] + padded[2:]
    sums: NDArray[np.uint16] = rows[:, :-2] + rows[:, 1:-1] + rows[:, 2:]
    return sums
