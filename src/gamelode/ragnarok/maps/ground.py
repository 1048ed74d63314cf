"""The ground as textured quads: each cube's top, and its walls to the north and east."""

from dataclasses import dataclass

import numpy as np

from gamelode.pictures.png import Pixels
from gamelode.ragnarok.formats.gnd import Gnd
from gamelode.ragnarok.formats.mapfile import NE, NW, SE, SW
from gamelode.ragnarok.maps.space import Floats, Integers, Mask, Part, sum_by_group, tame, unit

TOP_CORNERS = np.array([(0, 0), (1, 0), (0, 1), (1, 1)])

# For each kind of face, its four points in the order of its UVs: the step east and north to the point's
# grid corner, the step to the cube that gives its height, and which of that cube's heights.
_POINTS = {
    "top": [(0, 0, 0, 0, SW), (1, 0, 0, 0, SE), (0, 1, 0, 0, NW), (1, 1, 0, 0, NE)],
    "north": [(0, 1, 0, 0, NW), (1, 1, 0, 0, NE), (0, 1, 0, 1, SW), (1, 1, 0, 1, SE)],
    "east": [(1, 1, 0, 0, NE), (1, 0, 0, 0, SE), (1, 1, 1, 0, NW), (1, 0, 1, 0, SW)],
}


@dataclass(frozen=True)
class Quads:
    """Faces of one kind, in the order of their cubes. The last four fields are [quad, point, ...]."""

    cubes: Mask
    textures: Integers
    """Numbers of the GND's textures; one past the last for none."""
    lightmaps: Integers
    """Numbers of its lightmaps; one past the last for none."""
    positions: Floats
    normals: Floats
    uvs: Floats
    colours: Pixels


@dataclass(frozen=True)
class GroundPart:
    part: Part
    colours: Pixels
    lightmap_uvs: Floats


def faces(gnd: Gnd, kind: str) -> Mask:
    """The cubes that have a face of this kind. A wall needs a neighbour to reach to."""
    present: Mask = gnd.cubes[kind].view(np.uint32) < len(gnd.surfaces)
    if kind == "north":
        present[-1] = False
    if kind == "east":
        present[:, -1] = False
    return present


def face_count(gnd: Gnd) -> int:
    return sum(int(np.count_nonzero(faces(gnd, kind))) for kind in _POINTS)


def dangling_faces(gnd: Gnd) -> int:
    """How many faces name a surface that the file does not have."""
    return sum(int(np.count_nonzero(gnd.cubes[kind] >= len(gnd.surfaces))) for kind in _POINTS)


def used_textures(gnd: Gnd) -> list[str]:
    """The textures that some surface has. Editors leave others in the list."""
    counts = np.bincount(gnd.surfaces["texture"].view(np.uint16))
    return [name for name, count in zip(gnd.textures, counts, strict=False) if count and name]


def corner_positions(gnd: Gnd, corners: Integers, heights: Floats) -> Floats:
    """Grid corners (column, row) at stored heights, as points of the scene."""
    x = (corners[..., 0] - gnd.width / 2) * gnd.zoom
    z = (gnd.height / 2 - corners[..., 1]) * gnd.zoom
    return np.stack(np.broadcast_arrays(x, -heights, z), axis=-1, dtype=np.float32)


def quad_triangles(count: int) -> Integers:
    return np.arange(4 * count, dtype=np.int32).reshape(-1, 4)[:, [0, 1, 3, 0, 3, 2]].reshape(-1, 3)


def quads(gnd: Gnd, kind: str) -> Quads:
    cubes = faces(gnd, kind)
    rows, columns = (axis[:, None] for axis in np.nonzero(cubes))
    east, north, cube_east, cube_north, corner = np.array(_POINTS[kind]).T
    heights = tame(gnd.cubes["heights"][rows + cube_north, columns + cube_east, corner]).astype(np.float32)
    rows, columns = rows + north, columns + east
    positions = corner_positions(gnd, np.stack((columns, rows), axis=-1), heights)
    diagonals = (positions[:, 3:] - positions[:, :1], positions[:, 2:3] - positions[:, 1:2])
    normals = unit(np.cross(*np.array(diagonals, float))).repeat(4, axis=1)
    if kind == "top":  # smooth wherever tops meet at the same height
        points = (rows * (gnd.width + 1) + columns) << 32 | (heights + 0).view(np.uint32)
        normals = unit(sum_by_group(normals.reshape(-1, 3), points.ravel())).reshape(normals.shape)
    surfaces = gnd.surfaces[gnd.cubes[kind][cubes]]
    return Quads(
        cubes,
        np.minimum(surfaces["texture"].view(np.uint16), len(gnd.textures)),
        np.minimum(surfaces["lightmap"].astype(np.int32), len(gnd.shadows)),
        positions,
        normals.astype(np.float32),
        tame(np.stack((surfaces["u"], surfaces["v"]), axis=-1)).astype(np.float32),
        _corner_colours(gnd)[rows, columns],
    )


def _corner_colours(gnd: Gnd) -> Pixels:
    """RGB at each grid corner: a top's colour belongs to its SW corner, and shades into its neighbours."""
    tops = faces(gnd, "top")
    colours = np.full((gnd.height, gnd.width, 3), 255, np.uint8)
    colours[tops] = gnd.surfaces["bgra"][gnd.cubes["top"][tops], 2::-1]
    return np.pad(colours, ((0, 1), (0, 1), (0, 0)), mode="edge")


def lightmap_tiles(gnd: Gnd) -> Pixels:
    """[lightmap, row, column]: the added light in RGB and the sun's share in A, then one tile in full sun."""
    tiles = np.zeros((len(gnd.shadows) + 1, *gnd.shadows.shape[1:], 4), np.uint8)
    tiles[:-1, ..., :3], tiles[:-1, ..., 3], tiles[-1, ..., 3] = gnd.glows, gnd.shadows, 255
    return tiles


def atlas_shape(gnd: Gnd) -> tuple[int, int]:
    """Tiles across and down."""
    columns = int(np.ceil(np.sqrt(len(gnd.shadows) + 1)))
    return columns, len(gnd.shadows) // columns + 1


def lightmap_atlas(gnd: Gnd) -> Pixels:
    """The tiles in reading order, in a picture as square as can be."""
    columns, rows = atlas_shape(gnd)
    tiles = lightmap_tiles(gnd)
    count, height, width, _ = tiles.shape
    tiles = np.pad(tiles, ((0, columns * rows - count), (0, 0), (0, 0), (0, 0)), mode="edge")
    return tiles.reshape(rows, columns, height, width, 4).swapaxes(1, 2).reshape(rows * height, -1, 4)


def _lightmap_uvs(gnd: Gnd, lightmaps: Integers) -> Floats:
    """Where in the atlas each point of each quad is. A tile's outer ring of texels lies off the face."""
    shape, texels = np.array(atlas_shape(gnd)), np.array(gnd.shadows.shape[:0:-1])
    inside = (1 + TOP_CORNERS * (texels - 2)) / texels
    tiles = np.stack((lightmaps % shape[0], lightmaps // shape[0]), axis=-1)
    return np.array((tiles[:, None] + inside) / shape, np.float32).reshape(-1, 2)


def ground_parts(gnd: Gnd, tops: Quads) -> list[GroundPart]:
    """The whole ground, a part for each texture."""
    kinds = (tops, quads(gnd, "north"), quads(gnd, "east"))
    parts = []
    for number, texture in enumerate((*gnd.textures, "")):
        chosen = [(kind, np.flatnonzero(kind.textures == number)) for kind in kinds]
        lightmaps = np.concatenate([kind.lightmaps[rows] for kind, rows in chosen])
        if len(lightmaps):
            positions, normals, uvs, colours = (
                np.concatenate(field).reshape(4 * len(lightmaps), -1)
                for field in zip(
                    *((k.positions[r], k.normals[r], k.uvs[r], k.colours[r]) for k, r in chosen), strict=True
                )
            )
            part = Part(texture, positions, normals, uvs, quad_triangles(len(lightmaps)))
            parts.append(GroundPart(part, colours, _lightmap_uvs(gnd, lightmaps)))
    return parts
