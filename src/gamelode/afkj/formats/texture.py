"""The loose textures under `ui/`: GPU blocks in LZ4, named `.png` whatever they hold."""

import io
import struct
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
import texture2ddecoder

from gamelode.afkj.formats.lz4block import decompress
from gamelode.errors import FormatError
from gamelode.pictures.png import SIGNATURE, Pixels
from gamelode.reading.cursor import Cursor

MAX_PIXELS = 8192 * 4096

_HEADER = struct.Struct("<3sHHBi")  # magic, width, height, format code, size of the blocks
_BAND_PIXELS = 1 << 16  # decoded at a time, so that the work stays in the processor's cache


@dataclass(frozen=True)
class Codec:
    name: str
    block_width: int
    block_height: int
    block_bytes: int
    to_bgra: Callable[[bytes, int, int], bytes]

    def size(self, width: int, height: int) -> int:
        return -(-width // self.block_width) * -(-height // self.block_height) * self.block_bytes


def _astc(width: int, height: int) -> Codec:
    def to_bgra(blocks: bytes, *size: int) -> bytes:
        texels: bytes = texture2ddecoder.decode_astc(blocks, *size, width, height)
        return texels

    return Codec(f"ASTC {width}x{height}", width, height, 16, to_bgra)


_ETC1 = Codec("ETC1", 4, 4, 8, texture2ddecoder.decode_etc1)
_CODECS = {
    b"AST": {0x0D: _astc(6, 6), 0x0E: _astc(8, 8)},
    # 0x0B is called "ETC1 RGBA". Where it keeps alpha is not known, so a larger size is refused.
    b"DXT": {0x0A: _ETC1, 0x0B: _ETC1, 0x10: Codec("BC7", 4, 4, 16, texture2ddecoder.decode_bc7)},
}
_EVERY_ASTC = (
    *(_astc(side, side) for side in (4, 5, 6, 8, 10, 12)),
    *(_astc(*size) for size in ((5, 4), (6, 5), (8, 5), (8, 6), (10, 5), (10, 6), (10, 8), (12, 10))),
)

SRGB = bytes(
    round(255 * (12.92 * light if light <= 0.0031308 else 1.055 * light ** (1 / 2.4) - 0.055))
    for light in (level / 255 for level in range(256))
)
"""The sRGB level of each level of linear light, which is what the texels hold."""


@dataclass(frozen=True)
class Texture:
    width: int
    height: int
    codec: Codec
    blocks: bytes
    """Rows of blocks from the bottom of the picture up."""
    unknown_code: int | None
    """The format code, if it is a new one and the codec was worked out from the size."""

    def pixels(self, linear: bool = False) -> Pixels:
        """Upright RGBA, in sRGB unless `linear`."""
        pixels = np.empty((self.height, self.width, 4), np.uint8)
        band_height = self.codec.block_height * max(_BAND_PIXELS // self.codec.block_height // self.width, 1)
        band_bytes = self.codec.size(self.width, band_height)
        for index, row in enumerate(range(0, self.height, band_height)):
            band = pixels[::-1][row : row + band_height]
            blocks = self.blocks[index * band_bytes : (index + 1) * band_bytes]
            texels = self.codec.to_bgra(blocks, self.width, len(band))
            colours = np.frombuffer(texels if linear else bytearray(texels).translate(SRGB), np.uint8)
            band[:] = bgra = colours.reshape(band.shape)
            band[..., 0] = bgra[..., 2]
            band[..., 2] = bgra[..., 0]
            band[..., 3] = np.frombuffer(texels, np.uint8).reshape(band.shape)[..., 3]
        return pixels


def read_texture(data: bytes, source: str) -> Texture:
    cursor = Cursor(data, source)
    magic, width, height, code, size = cursor.unpack(_HEADER, "the texture's header")
    if magic not in _CODECS:
        raise cursor.error(f"expected an AST, DXT or PNG texture, found {data[:4]!r}.", 0)
    check_size(width, height, source)
    known = _CODECS[magic].get(code)
    if known and known.size(width, height) != size:
        expected = known.size(width, height)
        raise cursor.error(f"{width}x{height} in {known.name} is {expected:,} bytes, not {size:,}.", 8)
    fitting = (
        [known] if known else [c for c in _EVERY_ASTC if magic == b"AST" and c.size(width, height) == size]
    )
    if len(fitting) != 1:
        raise cursor.error(
            f"{magic.decode()} format {code:#04x} is unknown, and {size:,} bytes for {width}x{height} "
            "do not single one out.",
            7,
            "If the game shows this picture, report the format code to gamelode.",
        )
    blocks = decompress(cursor.data[cursor.offset :], size, source, cursor.offset)
    return Texture(width, height, fitting[0], blocks, None if known else code)


def read_png(data: bytes, source: str) -> Pixels:
    """The RGBA pixels of a true PNG."""
    from PIL.PngImagePlugin import PngImageFile

    try:
        image = PngImageFile(io.BytesIO(data))
        check_size(*image.size, source)
        return np.asarray(image.convert("RGBA"))
    except (OSError, SyntaxError, ValueError) as error:
        raise FormatError(source, f"the PNG does not decode: {error}.") from error


def decode_texture(data: bytes, source: str = "texture", *, linear: bool = False) -> Pixels:
    """Any file under `ui/` as upright RGBA. A true PNG is in sRGB already, and is not converted."""
    return read_png(data, source) if data.startswith(SIGNATURE) else read_texture(data, source).pixels(linear)


def check_size(width: int, height: int, source: str) -> None:
    if not 0 < width * height <= MAX_PIXELS:
        raise FormatError(source, f"expected 1 to {MAX_PIXELS:,} pixels, found {width}x{height}.")
