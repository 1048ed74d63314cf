"""Textures and icons: BMP, TGA, JPEG and PNG, told apart by content. In a BMP, magenta is transparent."""

import io
import warnings
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL import Image, UnidentifiedImageError
from PIL.TgaImagePlugin import TgaImageFile  # or Pillow loads all its plugins to find this one

from gamelode.errors import FormatError
from gamelode.pictures.png import Pixels
from gamelode.reading.cursor import Bytes

Texels = NDArray[np.uint32]
"""RGBA pixels as one number each, with red in the lowest byte."""

MAX_SIDE = 4096
_FORMATS = ("BMP", "JPEG", "PNG", TgaImageFile.format)  # TGA has no signature, so it is tried last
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
        texels = pixels.view("<u4")[..., 0]
        if (keyed := _is_magenta(texels)).any():
            _cut_out(texels, keyed)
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


def _is_magenta(texels: Texels) -> NDArray[np.bool_]:
    """Paint programs have left many texels a few levels off pure magenta."""
    red, green, blue = (
        texels.astype(np.uint8),
        (texels >> 8).astype(np.uint8),
        (texels >> 16).astype(np.uint8),
    )
    return (red > 230) & (green < 20) & (blue > 230)


def _cut_out(texels: Texels, keyed: NDArray[np.bool_]) -> None:
    """Make `keyed` texels transparent, in the colour of what is near, so that filtering leaves no fringe.

    One with nothing near takes the mean colour of the picture.
    """
    kept, stride = ~keyed, texels.shape[1] + 2
    colours, neighbours = _padded(texels * kept), _sum_around(kept.view(np.uint8))
    totals = (int((colours >> shift).astype(np.uint8).sum(dtype=np.uint32)) for shift in (0, 8, 16))
    mean = bytes(total // max(int(np.count_nonzero(kept)), 1) for total in totals)
    np.copyto(texels, np.uint32(int.from_bytes(mean, "little")), where=keyed)
    rows, columns = np.divmod(np.flatnonzero(keyed & (neighbours > 0)), texels.shape[1])
    around = np.add.outer([0, stride, 2 * stride], [0, 1, 2]).reshape(9, 1)
    near = colours.take(rows * stride + columns + around).view(np.uint8).reshape(9, -1, 4).sum(0, np.uint16)
    means = (near // neighbours[rows, columns, None]).astype(np.uint8)
    texels[rows, columns] = means.view("<u4")[:, 0] & 0xFFFFFF


def _padded(values: NDArray[Any]) -> NDArray[Any]:
    """With a border of zeros. `np.pad` costs more than the rest of an icon."""
    padded = np.zeros((values.shape[0] + 2, values.shape[1] + 2), values.dtype)
    padded[1:-1, 1:-1] = values
    return padded


def _sum_around(values: NDArray[np.uint8]) -> NDArray[np.uint8]:
    padded = _padded(values)
    rows = padded[:-2] + padded[1:-1] + padded[2:]
    sums: NDArray[np.uint8] = rows[:, :-2] + rows[:, 1:-1] + rows[:, 2:]
    return sums
