"""A map's output files."""

from collections.abc import Iterator

import orjson

from gamelode.pictures.png import encode_png
from gamelode.ragnarok.maps.collision import cells_csv, mask_png
from gamelode.ragnarok.maps.ground import lightmap_atlas, quads
from gamelode.ragnarok.maps.level import Level
from gamelode.ragnarok.maps.manifest import MapManifest
from gamelode.ragnarok.maps.preview import draw_preview
from gamelode.ragnarok.maps.scene import scene_glb
from gamelode.ragnarok.maps.terrain import ground_data, heights_csv
from gamelode.ragnarok.maps.textures import load_textures


def data_files(level: Level, manifest: MapManifest) -> Iterator[tuple[str, bytes]]:
    """The masks, the cells, the terrain and the manifest, none of which needs a texture decoded."""
    if level.cells:
        yield "walkable.png", mask_png(level.cells.walkable)
        yield "shootable.png", mask_png(level.cells.shootable)
        yield "water.png", mask_png(level.cells.water)
        yield "cells.csv", cells_csv(level.cells)
    if level.gat:
        yield "heights.csv", heights_csv(level.gat)
    if level.gnd:
        yield (
            "ground.json",
            orjson.dumps(ground_data(level.gnd, level.textures), option=orjson.OPT_APPEND_NEWLINE),
        )
    yield "manifest.json", manifest.model_dump_json().encode() + b"\n"


def art_files(level: Level) -> Iterator[tuple[str, bytes]]:
    if not level.has_scene:
        return
    textures = load_textures(level.assets, level.textures)
    tops = quads(level.gnd, "top") if level.gnd else None
    if level.gnd and tops:
        if len(level.gnd.shadows):
            yield "lightmap.png", encode_png(lightmap_atlas(level.gnd))
        preview, topmost = draw_preview(level, level.gnd, tops, textures)
        yield "preview.png", encode_png(preview)
        yield "topmost.png", encode_png(topmost)
    yield "scene.glb", scene_glb(level, tops, textures)  # last, so that it is not held while drawing
