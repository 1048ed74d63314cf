"""The textures of a map or model, decoded one at a time into what the scene and the preview keep of them."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

import numpy as np
from PIL import Image

from gamelode.errors import FormatError
from gamelode.pictures.png import Pixels, encode_png
from gamelode.ragnarok.formats.bitmap import read_bitmap
from gamelode.ragnarok.maps.assets import Assets

MAX_TEXTURE_BYTES = 150_000_000
"""Of all one scene's PNGs and swatches."""
SWATCH_SIDE = 128

Rgb = tuple[int, int, int]
PLAIN_GROUND: Rgb = (150, 156, 146)
PLAIN_MODEL: Rgb = (196, 150, 104)
PLAIN_WATER: Rgb = (62, 128, 178)
"""What stands in for a missing texture."""


@dataclass(frozen=True)
class Texture:
    path: str
    png: bytes
    alpha_mode: Literal["OPAQUE", "MASK", "BLEND"]
    swatch: Pixels
    """RGBA, `SWATCH_SIDE` square: more than a view from above can show."""


def load_textures(assets: Assets, paths: Mapping[str, str]) -> dict[str, Texture]:
    """By the names that the files use, as `paths` is. Missing and bad ones, and videos, are left out."""
    by_path: dict[str, Texture | None] = {}
    total = 0
    for name, path in paths.items():
        if path not in by_path:
            is_video = path.lower().endswith(".bik")  # the game plays these on signs
            pixels = (
                None if is_video else assets.read(assets.find(assets.name("texture/", name)), read_bitmap)
            )
            texture = by_path[path] = None if pixels is None else _prepare(path, pixels)
            total += len(texture.png) + texture.swatch.nbytes if texture else 0
            if total > MAX_TEXTURE_BYTES:
                problem = f"with it the scene's textures pass the limit of {MAX_TEXTURE_BYTES:,} bytes."
                assets.errors.append(FormatError(path, problem))
                return {}
    return {name: texture for name, path in paths.items() if (texture := by_path[path])}


def plain_swatch(colour: Rgb) -> Pixels:
    return np.full((SWATCH_SIDE, SWATCH_SIDE, 4), (*colour, 255), np.uint8)


def _prepare(path: str, pixels: Pixels) -> Texture:
    swatch = np.asarray(Image.fromarray(pixels).resize((SWATCH_SIDE, SWATCH_SIDE), Image.Resampling.BOX))
    alpha = pixels[..., 3]
    if alpha.min() == 255:
        return Texture(path, encode_png(pixels[..., :3]), "OPAQUE", swatch)
    translucent = ((alpha > 0) & (alpha < 255)).any()
    return Texture(path, encode_png(pixels), "BLEND" if translucent else "MASK", swatch)
