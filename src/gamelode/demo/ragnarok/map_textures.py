"""The made-up maps' textures, painted from noise. Each tiles."""

import io
import zlib

import numpy as np
from PIL import Image

from gamelode.ragnarok.maps.space import Floats

Rgb = tuple[int, int, int]

GRASS, SAND, PAVING, ROCK, EARTH = (
    f"필드바닥/lode_{name}.bmp" for name in ("grass", "sand", "paving", "rock", "earth")
)
MASONRY, PLASTER, RED_ROOF, BLUE_ROOF, PLANKS = (
    f"마을/lode_{name}.bmp" for name in ("masonry", "plaster", "roof_red", "roof_blue", "planks")
)
LEAVES, NEEDLES, BLOSSOM = (f"나무/lode_{name}.bmp" for name in ("leaves", "needles", "blossom"))
CRYSTAL = "던전/lode_crystal.tga"
SEA, POOL = 0, 1
"""Water types."""

_SIDE = 128
_Y, _X = np.mgrid[:_SIDE, :_SIDE]
_MAGENTA = (255, 0, 255)


def noise(seed: str, side: int, bumps: int) -> Floats:
    """A square of smooth values from about 0 to 1 that tiles, with so many bumps a side."""
    coarse = np.random.RandomState(zlib.crc32(seed.encode())).rand(bumps, bumps).astype(np.float32)
    middle = (bumps, bumps, 2 * bumps, 2 * bumps)
    return np.asarray(
        Image.fromarray(np.tile(coarse, (3, 3))).resize((side, side), Image.Resampling.BICUBIC, middle)
    )


def _mottled(dark: Rgb, light: Rgb) -> Floats:
    mix = sum(noise(f"{dark}", _SIDE, bumps) * share for bumps, share in ((6, 0.3), (16, 0.35), (48, 0.35)))
    channels = zip(dark, light, strict=True)
    return np.dstack([np.interp(mix, (0.25, 0.75), ends) for ends in channels])


def _courses(dark: Rgb, light: Rgb, width: int, height: int) -> Floats:
    """Bricks, tiles or boards: staggered rows of blocks, each in its own shade, with dark joints."""
    row = _Y // height
    along = (_X + row % 2 * width // 2) % _SIDE
    shade = 0.86 + 0.24 * noise("blocks", 16, 16)[row, along // width]
    joints = (_Y % height < 2) | (along % width < 2)
    blocks: Floats = _mottled(dark, light) * np.where(joints, 0.66, shade)[..., None]
    return blocks


def _timbered() -> Floats:
    beams = (_X % 64 < 5) | (_Y < 6) | (_Y > 120)
    window = (abs(_X % 64 - 34) < 11) & (abs(_Y - 54) < 18)
    wall = np.where(window[..., None], (60, 84, 112), _mottled((222, 208, 178), (244, 236, 214)))
    return np.where(beams[..., None], (88, 60, 40), wall)


def _foliage(dark: Rgb, light: Rgb) -> Floats:
    gaps = noise("gaps", _SIDE, 20) > 0.86
    return np.where(gaps[..., None], _MAGENTA, _mottled(dark, light))


def _ripples(dark: Rgb, light: Rgb) -> Floats:
    crests: Floats = np.exp(-(((noise("ripples", _SIDE, 9) - 0.5) * 14) ** 2))
    return _mottled(dark, light) + np.atleast_3d(14 * crests)


def textures(patched: bool) -> dict[str, bytes]:
    """By name under `data/texture/`. The patch repaints the blue roofs, which only the town has."""
    roof = ((40, 120, 104), (72, 160, 136)) if patched else ((58, 88, 146), (90, 126, 184))
    pictures = {
        GRASS: _mottled((92, 142, 62), (134, 176, 82)),
        SAND: _mottled((208, 188, 136), (232, 216, 168)),
        EARTH: _mottled((146, 116, 80), (182, 152, 108)),
        ROCK: _mottled((98, 94, 96), (152, 146, 140)),
        PAVING: _courses((182, 172, 156), (208, 200, 184), 16, 16),
        MASONRY: _courses((140, 138, 136), (176, 172, 164), 32, 16),
        PLANKS: _courses((128, 90, 54), (166, 122, 76), 128, 16),
        RED_ROOF: _courses((172, 72, 50), (210, 106, 70), 16, 16),
        BLUE_ROOF: _courses(*roof, 16, 16),
        PLASTER: _timbered(),
        LEAVES: _foliage((46, 104, 46), (112, 168, 66)),
        NEEDLES: _foliage((26, 76, 56), (62, 122, 76)),
        BLOSSOM: _foliage((222, 138, 164), (252, 206, 216)),
        CRYSTAL: np.dstack((_mottled((90, 170, 235), (200, 240, 255)), np.full((_SIDE, _SIDE), 220))),
        f"워터/water{SEA}00.jpg": _ripples((34, 112, 164), (50, 134, 182)),
        f"워터/water{POOL}00.jpg": _ripples((16, 70, 84), (26, 92, 104)),
    }
    return {name: encode_picture(name[-3:], pixels) for name, pixels in pictures.items()}


def encode_picture(extension: str, pixels: Floats) -> bytes:
    file = io.BytesIO()
    kind = {"bmp": "BMP", "tga": "TGA", "jpg": "JPEG"}[extension]
    Image.fromarray(pixels.clip(0, 255).astype(np.uint8)).save(file, kind)
    return file.getvalue()
