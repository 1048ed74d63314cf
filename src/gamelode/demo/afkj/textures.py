"""Writes the game's loose textures."""

import struct
from functools import cache

import astc_encoder as astc
import numpy as np

from gamelode.afkj.formats.texture import SRGB
from gamelode.demo.afkj.containers import lz4_block
from gamelode.pictures.png import Pixels

ASTC_CODES = {6: 0x0D, 8: 0x0E}
_LINEAR = np.array([np.abs(np.array(list(SRGB)) - level).argmin() for level in range(256)], np.uint8)


def write_texture(pixels: Pixels, block: int = 6) -> bytes:
    """An `AST` file of upright sRGB pixels."""
    height, width = pixels.shape[:2]
    return wrap_blocks(astc_blocks(as_stored(pixels), block), width, height, ASTC_CODES[block])


def wrap_blocks(blocks: bytes, width: int, height: int, code: int, magic: bytes = b"AST") -> bytes:
    return struct.pack("<3sHHBi", magic, width, height, code, len(blocks)) + lz4_block(blocks)


def as_stored(pixels: Pixels) -> Pixels:
    """Bottom row first, in linear light."""
    return np.dstack((_LINEAR[pixels[::-1, :, :3]], pixels[::-1, :, 3]))


def astc_blocks(texels: Pixels, block: int) -> bytes:
    height, width = texels.shape[:2]
    image = astc.ASTCImage(astc.ASTCType.U8, width, height, 1, texels.tobytes())
    return bytes(_encoder(block).compress(image, astc.ASTCSwizzle.from_str("RGBA")))


@cache
def _encoder(block: int) -> astc.ASTCContext:
    return astc.ASTCContext(
        astc.ASTCConfig(astc.ASTCProfile.LDR, block, block, 1, astc.ASTCQualityPreset.MEDIUM)
    )
