"""SPR: the images of a sprite, some indexed into one palette and some in true colour."""

import struct
import zlib
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np
from numpy.typing import NDArray

from gamelode.ragnarok.formats.pal import PALETTE_SIZE, Palette
from gamelode.ragnarok.formats.sprite_header import Version, read_header
from gamelode.reading.cursor import Cursor
from gamelode.reading.lazy import Lazy

MAX_IMAGE_PIXELS = 2048 * 2048
MAX_TOTAL_PIXELS = 24_000_000

# 2.2 and 3.2 are known from GRF Editor's source alone.
_VERSIONS = {(1, 0), (1, 1), (2, 0), (2, 1), (2, 2), (3, 2)}
_SIZE = struct.Struct("<HH")


@dataclass(frozen=True)
class Spr:
    version: Version
    indexed: Sequence[NDArray[np.uint8]]
    """Palette indices, (height, width), top row first."""
    rgba: Sequence[NDArray[np.uint8]]
    """Red, green, blue and straight alpha, (height, width, 4), top row first."""
    palette: Palette | None
    trailing_bytes: int = 0
    pixel_count: int = 0
    """Of all its images."""


def read_spr(data: bytes, source: str) -> Spr:
    """The whole file is checked now, and each indexed image is decoded when it is first asked for."""
    cursor = Cursor(data, source)
    version = read_header(cursor, b"SP", "SPR", _VERSIONS)
    indexed_count = cursor.u16("the number of indexed images")
    rgba_count = cursor.u16("the number of RGBA images") if version >= (2, 0) else 0

    indexed, rgba = [], []
    total = 0
    for number in range(indexed_count + rgba_count):
        start, what = cursor.offset, f"image {number}"
        width, height = cursor.unpack(_SIZE, f"the size of {what}")
        total += width * height
        if width * height > MAX_IMAGE_PIXELS or total > MAX_TOTAL_PIXELS:
            raise cursor.error(
                f"{what} is {width:,}×{height:,} pixels, which passes the limit of "
                f"{MAX_IMAGE_PIXELS:,} an image or {MAX_TOTAL_PIXELS:,} a file.",
                start,
            )
        if number < indexed_count:
            indexed.append(_find_indexed(cursor, version, width, height, what))
        else:
            rgba.append(_read_rgba(cursor, version, width, height, what))

    # Some files end with their images, so the last 1,024 bytes are not always a palette.
    has_palette = version >= (1, 1) and cursor.remaining >= (1 if indexed_count else PALETTE_SIZE)
    palette = Palette(cursor.take(PALETTE_SIZE, "the palette")) if has_palette else None
    images = Lazy(indexed_count, lambda number: indexed[number]())
    return Spr(version, images, tuple(rgba), palette, cursor.remaining, total)


def _find_indexed(
    cursor: Cursor, version: Version, width: int, height: int, what: str
) -> Callable[[], NDArray[np.uint8]]:
    """Step over an image. Gives the function that decodes it."""
    if version < (2, 1):
        return partial(np.frombuffer(cursor.view(width * height, what), np.uint8).reshape, height, width)
    read_length = cursor.u16 if version == (2, 1) else cursor.i32
    coded = cursor.view(read_length(f"the length of {what}"), what)
    return lambda: _expand_runs(bytes(coded), width * height).reshape(height, width)


def _expand_runs(coded: bytes, size: int) -> NDArray[np.uint8]:
    """Undo the run coding, where `00 n` is n zeros. Real files come out short or long: pad or cut them."""
    # `00 00` is no pixels. With those gone, each zero starts a run, and two bytes give at least one pixel.
    codes = np.frombuffer(coded.replace(b"\0\0", b"")[: 2 * size], np.uint8)
    (runs,) = (codes[:-1] == 0).nonzero()
    repeats = np.ones(len(codes), np.uint8)
    repeats[runs] = codes[runs + 1]
    repeats[runs + 1] = 0
    if repeats.sum() == size:
        return codes.repeat(repeats)
    needed = np.searchsorted(repeats.cumsum(), size) + 1
    expanded = np.repeat(codes[:needed], repeats[:needed])[:size]
    pixels = np.zeros(size, np.uint8)
    pixels[: len(expanded)] = expanded
    return pixels


def _read_rgba(cursor: Cursor, version: Version, width: int, height: int, what: str) -> NDArray[np.uint8]:
    size = width * height * 4
    if version < (3, 2):
        abgr_upside_down = np.frombuffer(cursor.view(size, what), np.uint8).reshape(height, width, 4)
        return abgr_upside_down[::-1, :, ::-1]

    start = cursor.offset
    packed = cursor.view(cursor.i32(f"the length of {what}"), what)
    try:
        bgra = zlib.decompressobj().decompress(packed, size + 1)
    except zlib.error as error:
        raise cursor.error(f"{what} does not inflate: {error}.", start) from None
    if len(bgra) != size:
        raise cursor.error(f"{what} does not inflate to its {width:,}×{height:,} pixels.", start)
    return np.frombuffer(bgra, np.uint8).reshape(height, width, 4)[..., [2, 1, 0, 3]]
