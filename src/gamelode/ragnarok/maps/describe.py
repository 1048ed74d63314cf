"""A map's manifest: plain values, gathered an array at a time and validated once."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict
from typing import Any

import numpy as np

from gamelode.ragnarok.formats.gnd import Gnd, WaterGrid
from gamelode.ragnarok.formats.rsw import Effect, Light, Sound, Sun
from gamelode.ragnarok.maps.collision import WATER, Cells
from gamelode.ragnarok.maps.ground import face_count, used_textures
from gamelode.ragnarok.maps.level import Level
from gamelode.ragnarok.maps.manifest import Frame, MapManifest
from gamelode.ragnarok.maps.space import HALF_TURN, Floats, rounded, tame, towards_sun
from gamelode.ragnarok.maps.water import water_texture
from gamelode.reading.portable import portable

Json = dict[str, Any]

_POINTS_AT_ONCE = 1 << 18


def describe(level: Level, residents: Mapping[str, object] | None = None) -> MapManifest:
    """`residents` are its warps, NPCs and spawns."""
    frame, textures, rsw = _frame(level), level.textures, level.rsw
    sounds = _objects(level, frame, rsw.sounds if rsw else (), "volume", "range", "cycle")
    for sound in sounds:
        name = level.assets.name("wav/", sound["file"])
        sound |= {"file": portable(name), "missing": level.assets.find(name) is None}
    return MapManifest.model_validate(
        {
            "name": level.name,
            "sources": _sources(level),
            "size": level.size and {"width": level.size[0], "height": level.size[1]},
            "frame": frame,
            "collision": level.cells and _collision(level.cells),
            "ground": level.gnd and _ground(level, level.gnd),
            "scene": "scene.glb" if level.has_scene else None,
            "water": level.water and _water(level, level.water),
            "light": rsw and _sunlight(rsw.sun),
            "models": _models(level, frame),
            "lights": _objects(level, frame, rsw.lights if rsw else (), "colour", "range"),
            "sounds": sounds,
            "effects": _objects(level, frame, rsw.effects if rsw else (), "emit_speed", "parameters"),
            **(residents or {}),
            "assets": {
                "models": {
                    prop.file: sorted({textures[name] for name in prop.shape.textures}) if prop.shape else []
                    for prop in sorted(level.props, key=lambda prop: prop.file)
                },
                "textures": sorted(set(textures.values())),
            },
            "missing": sorted(level.assets.missing.values()),
        }
    )


def _frame(level: Level) -> Frame:
    """The ground is centred on the origin, and the cells start at its south-west corner."""
    width, height = level.size or (0, 0)
    cell = level.gnd.zoom / 2 if level.gnd else 5.0
    west, south = (level.gnd.width, level.gnd.height) if level.gnd else (width / 2, height / 2)
    return Frame(cell_size=cell, west=0 - west * cell, north=(south - height) * cell)


def _sources(level: Level) -> Json:
    sources = {}
    for kind, file in (("gat", level.gat), ("gnd", level.gnd), ("rsw", level.rsw)):
        entry = level.entries[kind]
        sources[kind] = file and entry and {"file": entry.path, "version": "{}.{}".format(*file.version)}
    return sources


def _collision(cells: Cells) -> Json:
    return {
        "walkable_cells": np.count_nonzero(cells.walkable),
        "shootable_cells": np.count_nonzero(cells.shootable),
        "water_cells": np.count_nonzero(cells.types == WATER),
        "unknown_cells": cells.unknown,
    }


def _ground(level: Level, gnd: Gnd) -> Json:
    heights = tame(gnd.cubes["heights"])
    east, south = gnd.width * gnd.zoom / 2, gnd.height * gnd.zoom / 2
    return {
        "width": gnd.width,
        "height": gnd.height,
        "triangles": 2 * face_count(gnd),
        "bounds": rounded(np.array([(-east, -heights.max(), -south), (east, -heights.min(), south)])),
        "textures": sorted({level.textures[name] for name in used_textures(gnd)}),
        "lightmap": "lightmap.png" if len(gnd.shadows) else None,
        "lightmaps": len(gnd.shadows),
        "pixels_per_cell": level.pixels_per_cell,
    }


def _water(level: Level, water: WaterGrid) -> Json:
    planes = []
    for plane in water.planes:
        waves = {key: rounded(tame([value]))[0] for key, value in asdict(plane).items() if "wave" in key}
        surface, texture = rounded(-tame([plane.level]))[0], level.textures.get(water_texture(plane))
        planes.append(asdict(plane) | waves | {"level": surface, "texture": texture})
    return {"columns": water.columns, "rows": water.rows, "planes": planes}


def _sunlight(sun: Sun) -> Json:
    direction, diffuse, ambient = rounded(tame([towards_sun(sun), sun.diffuse, sun.ambient]))
    return asdict(sun) | {
        "direction": direction,
        "diffuse": diffuse,
        "ambient": ambient,
        "shadow_strength": rounded(tame([sun.shadow_strength]))[0],
    }


def _cells(level: Level, frame: Frame, positions: Floats) -> list[list[int] | None]:
    width, height = level.size or (0, 0)
    x, y = positions[:, 0] - frame.west, frame.north + height * frame.cell_size - positions[:, 2]
    cells = np.floor(np.stack((x, y), axis=-1) / frame.cell_size).astype(np.int64)
    inside = np.all((cells >= 0) & (cells < (width, height)), axis=1)
    return [cell if on_grid else None for cell, on_grid in zip(cells.tolist(), inside.flat, strict=True)]


def _objects(
    level: Level, frame: Frame, objects: Sequence[Light | Sound | Effect], *floats: str
) -> list[Json]:
    """Their fields under the same names, with the position in our frame and the `floats` fit for JSON."""
    if not objects:
        return []
    columns: Json = dict(zip(objects[0]._fields, zip(*objects, strict=True), strict=True))
    positions = tame(columns["position"]) * HALF_TURN
    columns |= {field: rounded(tame(columns[field])) for field in floats}
    columns |= {"position": rounded(positions), "cell": _cells(level, frame, positions)}
    return [dict(zip(columns, row, strict=True)) for row in zip(*columns.values(), strict=True)]


def _models(level: Level, frame: Frame) -> list[Json]:
    transforms = level.transforms
    matrices = transforms.matrices()
    files = [""] * len(matrices)
    bounds = np.full((len(matrices), 2, 3), np.nan)
    for prop in level.props:
        for index in prop.placements.tolist():
            files[index] = prop.file
        if prop.shape and len(points := prop.shape.points):
            step = _POINTS_AT_ONCE // len(points) + 1
            for start in range(0, len(prop.placements), step):
                chosen = prop.placements[start : start + step]
                turned = matrices[chosen] @ points.T
                bounds[chosen, 0], bounds[chosen, 1] = turned.min(axis=2), turned.max(axis=2)
    rows = zip(
        level.placements,
        files,
        _cells(level, frame, transforms.translations),
        rounded(transforms.translations),
        rounded(transforms.rotations, 7),
        rounded(transforms.scales, 6),
        rounded(bounds + transforms.translations[:, None]),
        np.isfinite(bounds[:, 0, 0]).tolist(),
        strict=True,
    )
    return [
        {
            "name": placement.name,
            "file": file,
            "cell": cell,
            "transform": {"translation": translation, "rotation": rotation, "scale": scale},
            "bounds": box if solid else None,
        }
        for placement, file, cell, translation, rotation, scale, box, solid in rows
    ]
