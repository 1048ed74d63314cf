"""An effect's output files."""

from collections.abc import Iterator, Mapping

import numpy as np
from PIL import Image

from gamelode.errors import FormatError
from gamelode.pictures.png import Pixels, encode_png
from gamelode.pictures.thumbnail import shrunk
from gamelode.ragnarok.client.entry import Entry
from gamelode.ragnarok.effects.film import shoot
from gamelode.ragnarok.effects.manifest import Canvas, EffectManifest
from gamelode.ragnarok.formats.bitmap import read_bitmap
from gamelode.ragnarok.formats.effect import read_str
from gamelode.ragnarok.maps.assets import Assets
from gamelode.ragnarok.sprites.animation import EXTENSIONS, Format

MAX_TEXELS = 50_000_000
THUMBNAIL_SIDE = 256


def effect_files(entry: Entry, assets: Assets, format: Format) -> Iterator[tuple[str, bytes]]:
    """`assets` start at the effect's own folder."""
    effect = read_str(entry.read(), entry.source)
    names = dict.fromkeys(name for layer in effect.layers if len(layer.keys) for name in layer.textures)
    paths = {name: assets.need("", name) for name in names if name}
    film = shoot(effect, _textures(assets, paths, entry.source), format, entry.source)
    file = None
    if animation := film.animation(format):
        file = f"effect.{EXTENSIONS[format]}"
        yield file, animation
        thumbnail = shrunk(Image.fromarray(film.poster()), (THUMBNAIL_SIDE, THUMBNAIL_SIDE))
        yield "thumbnail.png", encode_png(np.asarray(thumbnail))
    box = film.clip.canvas
    manifest = EffectManifest(
        source=entry.path,
        animation=file,
        thumbnail="thumbnail.png" if file else None,
        canvas=box
        and Canvas(width=box.width, height=box.height, origin_x=-box.x, origin_y=-box.y, scale=film.scale),
        frames=len(film.clip.pictures),
        frame_ms=round(film.clip.frame_ms, 3),
        textures=sorted(set(paths.values())),
        missing=sorted(assets.missing.values()),
    )
    yield "effect.json", manifest.model_dump_json().encode() + b"\n"


def _textures(assets: Assets, paths: Mapping[str, str], source: str) -> dict[str, Pixels]:
    textures, texels = {}, 0
    for name in paths:
        pixels = assets.read(assets.find(assets.name("", name)), read_bitmap)
        if pixels is None:
            continue
        if (texels := texels + pixels.size // 4) > MAX_TEXELS:
            raise FormatError(source, f"its textures pass the limit of {MAX_TEXELS:,} pixels.")
        if name.lower().endswith(".bmp"):  # black is clear too, or unblended layers would be black squares
            pixels[..., 3] *= (pixels[..., 0] | pixels[..., 1] | pixels[..., 2]) > 0
        textures[name] = pixels
    return textures
