"""GND: a map's ground, a grid of cubes with a textured top and two walls each, and from 1.8 its water."""

from dataclasses import dataclass, replace

import numpy as np

from gamelode.pictures.png import Pixels
from gamelode.ragnarok.formats.mapfile import (
    Records,
    Version,
    Water,
    file_name,
    read_array,
    read_count,
    read_list,
    read_size,
    read_version,
    read_water,
)
from gamelode.reading.cursor import Bytes, Cursor

MAX_SIDE = 512
MAX_FACES = 400_000
MAX_TEXTURES = 4096
MAX_LIGHTMAP_SIDE = 256
MAX_WATER_SIDE = 64

SURFACE = np.dtype(
    [("u", "<f4", 4), ("v", "<f4", 4), ("texture", "<i2"), ("lightmap", "<u2"), ("bgra", "u1", 4)]
)
CUBE = np.dtype([("heights", "<f4", 4), ("top", "<i4"), ("north", "<i4"), ("east", "<i4")])
"""Each face is the number of a surface, or negative for none."""


@dataclass(frozen=True)
class WaterGrid:
    """The map cut into equal rectangles with a water plane each, south row first."""

    columns: int
    rows: int
    planes: tuple[Water, ...]
    default: Water | None = None
    """In a GND, what 1.8's planes share but for their level."""


@dataclass(frozen=True)
class Gnd:
    version: Version
    width: int
    height: int
    zoom: float
    """The side of a cube, in map units."""
    textures: tuple[str, ...]
    shadows: Pixels
    """[lightmap, row, column]: how much of the sun reaches each texel. The outer ring is padding."""
    glows: Pixels
    """[lightmap, row, column, RGB]: the baked point lights, added on top."""
    surfaces: Records
    cubes: Records
    """[row, column], south row first."""
    water: WaterGrid | None
    trailing: int


def read_gnd(data: Bytes, source: str) -> Gnd:
    cursor = Cursor(data, source)
    version = read_version(cursor, b"GRGN", (1, 7), (1, 9))
    width, height = read_size(cursor, "cubes", MAX_SIDE)
    zoom = cursor.f32("the cube size")
    if not 0.01 <= zoom <= 10_000:
        raise cursor.error(f"a cube is said to be {zoom:g} units wide; 10 is usual.", cursor.offset - 4)
    texture_count = read_count(cursor, "textures", 1, MAX_TEXTURES)
    name_size = cursor.i32("the size of a texture name")
    textures = tuple(file_name(cursor.take(name_size, "a texture name")) for _ in range(texture_count))
    shadows, glows = _read_lightmaps(cursor)
    surfaces = read_list(cursor, SURFACE, "surfaces")
    cubes = read_array(cursor, CUBE, width * height, "cubes").reshape(height, width)
    if (faces := sum(np.count_nonzero(cubes[face] >= 0) for face in ("top", "north", "east"))) > MAX_FACES:
        raise cursor.error(f"{faces:,} faces pass the limit of {MAX_FACES:,}.")
    water = _read_water(cursor, version) if version >= (1, 8) else None
    return Gnd(
        version, width, height, zoom, textures, shadows, glows, surfaces, cubes, water, cursor.remaining
    )


def _read_lightmaps(cursor: Cursor) -> tuple[Pixels, Pixels]:
    count = cursor.count("lightmaps", 4)
    start = cursor.offset
    width, height, cells = (cursor.i32(f"the lightmap {field}") for field in ("width", "height", "cells"))
    if count == 0:
        width = height = 8
    elif cells != 1 or not (2 < width <= MAX_LIGHTMAP_SIDE and 2 < height <= MAX_LIGHTMAP_SIDE):
        raise cursor.error(f"lightmaps are said to be {width}x{height}x{cells}; 8x8x1 is usual.", start)
    record = np.dtype([("shadow", "u1", (height, width)), ("glow", "u1", (height, width, 3))])
    lightmaps = read_array(cursor, record, count, "lightmaps")
    return lightmaps["shadow"], lightmaps["glow"]


def _read_water(cursor: Cursor, version: Version) -> WaterGrid:
    default = read_water(cursor)
    start = cursor.offset
    columns, rows = cursor.i32("the water's columns"), cursor.i32("the water's rows")
    if not (0 <= columns <= MAX_WATER_SIDE and 0 <= rows <= MAX_WATER_SIDE):
        raise cursor.error(
            f"the water is cut into {columns:,}x{rows:,} planes; the limit is {MAX_WATER_SIDE} a side.", start
        )
    planes = tuple(
        read_water(cursor) if version >= (1, 9) else replace(default, level=cursor.f32("a water level"))
        for _ in range(columns * rows)
    )
    return WaterGrid(columns, rows, planes, default) if planes else WaterGrid(1, 1, (default,), default)
