"""Textures and icons: BMP, TGA, JPEG and PNG, told apart by content. In a BMP, magenta is transparent."""

import io
import warnings

import numpy as np
from numpy.typing import NDArray
from PIL import Image, UnidentifiedImageError

from gamelode.cursor import Bytes
from gamelode.errors import FormatError
from gamelode.png import Pixels

MAX_SIDE = 4096
_FORMATS = ("BMP", "JPEG", "PNG", "TGA")  # TGA has no signature, so it is tried last


def read_bitmap(data: Bytes, source: str) -> Pixels:
    """The picture as RGBA, top row first."""
    try:
        with warnings.catch_warnings(action="ignore"):  # Pillow warns of sizes far past our own limit
            image = Image.open(io.BytesIO(data), formats=_FORMATS)
            if max(image.size) > MAX_SIDE:
                raise FormatError(
                    source, f"{image.width:,}x{image.height:,} pixels pass the limit of {MAX_SIDE:,} a side."
                )
            pixels = np.array(image.convert("RGBA"))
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


def _cut_out(pixels: Pixels, keyed: NDArray[np.bool_]) -> None:
    """Make `keyed` pixels transparent, in the colour of what is near, so that filtering leaves no fringe."""
    pixels[keyed] = 0
    neighbours = _sum_around(~keyed)[keyed]
    for channel in np.moveaxis(pixels[..., :3], 2, 0):
        overall = int(channel.sum()) // max(keyed.size - len(neighbours), 1)
        near = _sum_around(channel)[keyed] // np.maximum(neighbours, 1)
        channel[keyed] = np.where(neighbours > 0, near, overall)


def _sum_around(values: NDArray[np.uint8 | np.bool_]) -> NDArray[np.uint16]:
    padded = np.pad(values, 1).astype(np.uint16)
    rows = padded[:-2] + padded[1:-1] + padded[2:]
    sums: NDArray[np.uint16] = rows[:, :-2] + rows[:, 1:-1] + rows[:, 2:]
    return sums
