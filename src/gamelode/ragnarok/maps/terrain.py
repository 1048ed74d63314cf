"""A map's terrain as data: the height of each cell, and the ground's heights, textures and light."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import orjson
from numpy.typing import NDArray

from gamelode.ragnarok.formats.gat import Gat
from gamelode.ragnarok.formats.gnd import Gnd
from gamelode.ragnarok.maps.ground import atlas_shape, faces, used_textures
from gamelode.ragnarok.maps.space import Floats, Mask, tame

_PLACES = 3


def cell_heights(gat: Gat) -> Floats:
    """The mean y of each cell's four corners, north row first."""
    return _as_y(tame(gat.heights).mean(axis=2))


def heights_csv(gat: Gat) -> bytes:
    rows = orjson.dumps(cell_heights(gat), option=orjson.OPT_SERIALIZE_NUMPY)
    return rows[2:-2].replace(b"],[", b"\n") + b"\n"


def ground_data(gnd: Gnd, paths: Mapping[str, str]) -> dict[str, Any]:
    """What `manifest.GroundData` describes. `paths` gives each texture's file by its name in the GND."""
    has_top = faces(gnd, "top")
    surfaces = np.append(gnd.surfaces, np.zeros(1, gnd.surfaces.dtype))[
        np.where(has_top, gnd.cubes["top"], -1)
    ]

    textures = sorted({paths[name] for name in used_textures(gnd)})
    places = {path: place for place, path in enumerate(textures)}
    renumbered = np.array([*(places.get(paths.get(name, ""), -1) for name in gnd.textures), -1])
    texture = renumbered[np.minimum(surfaces["texture"].view(np.uint16), len(gnd.textures))]

    count, tile_height, tile_width = gnd.shadows.shape
    lit, lightmap = (
        has_top & (surfaces["lightmap"] < count),
        np.minimum(surfaces["lightmap"].astype(int), count),
    )
    row, column = np.divmod(lightmap, atlas_shape(gnd)[0])
    on_face = gnd.shadows[:, 1:-1, 1:-1] if min(tile_height, tile_width) > 2 else gnd.shadows
    means = np.append(on_face.mean(axis=(1, 2)) / 255 if count else (), 0).round(_PLACES)
    return {
        "width": gnd.width,
        "height": gnd.height,
        "cubeSize": round(gnd.zoom, _PLACES),
        "textures": textures,
        "tile": {"width": tile_width, "height": tile_height} if count else None,
        "heights": _as_y(tame(gnd.cubes["heights"])).tolist(),
        "texture": _grid(texture, has_top & (texture >= 0)),
        "lightmapX": _grid(column * tile_width, lit),
        "lightmapY": _grid(row * tile_height, lit),
        "intensity": _grid(means[lightmap], lit),
    }


def _as_y(stored: Floats) -> Floats:
    """Stored heights grow downwards, and their rows start in the south."""
    return np.ascontiguousarray(0 - stored[::-1].astype(np.float64).round(_PLACES))


def _grid(values: NDArray[Any], present: Mask) -> Any:
    return np.where(present, values.astype(object), np.array(None))[::-1].tolist()
