"""Where a map's water is: its level over each cell, and the sheets that show it."""

from dataclasses import replace

import numpy as np

from gamelode.ragnarok.formats.gnd import Gnd, WaterGrid
from gamelode.ragnarok.formats.mapfile import Water
from gamelode.ragnarok.formats.rsw import Rsw
from gamelode.ragnarok.maps.ground import TOP_CORNERS, corner_positions, quad_triangles
from gamelode.ragnarok.maps.space import UP, Floats, Integers, Part, tame

CUBES_PER_PICTURE = 4


def water_grid(gnd: Gnd | None, rsw: Rsw | None) -> WaterGrid | None:
    """The water moved from the RSW to the GND; where both have some, the GND's counts."""
    if gnd and gnd.water:
        return gnd.water
    return WaterGrid(1, 1, (rsw.water,)) if rsw and rsw.water else None


def water_texture(plane: Water) -> str:
    """The first picture of the plane's animation."""
    return f"워터/water{plane.type}00.jpg"


def plane_numbers(water: WaterGrid, width: int, height: int, per_cube: int = 1) -> Integers:
    """[row, column]: the plane over each square of a grid that has `per_cube` squares to a cube's side."""

    def along(squares: int, planes: int) -> Integers:
        return np.arange(squares) // per_cube * planes // -(-squares // per_cube)

    return along(height, water.rows)[:, None] * water.columns + along(width, water.columns)


def levels(water: WaterGrid, width: int, height: int, per_cube: int = 1) -> Floats:
    """The stored level, y down, over each square of such a grid."""
    stored = tame([plane.level for plane in water.planes]).astype(np.float32)
    if len(stored) == 1:
        return np.broadcast_to(stored[0], (height, width))
    return stored[plane_numbers(water, width, height, per_cube)]


def wet_cubes(water: WaterGrid, gnd: Gnd) -> dict[str, Integers]:
    """The (row, column) of each cube whose top has a corner below the waves' crests, by texture."""
    crests = replace(water, planes=tuple(Water(plane.level - plane.wave_height) for plane in water.planes))
    level = levels(crests, gnd.width, gnd.height)
    wet = np.logical_or.reduce([gnd.cubes["heights"][..., corner] > level for corner in range(4)])
    wet &= gnd.cubes["top"] >= 0
    textures = [water_texture(plane) for plane in water.planes]
    distinct, numbers = np.unique(textures, return_inverse=True)
    over = numbers[plane_numbers(water, gnd.width, gnd.height)] if len(distinct) > 1 else 0
    found = ((str(texture), np.argwhere(wet & (over == number))) for number, texture in enumerate(distinct))
    return {texture: cubes for texture, cubes in found if len(cubes)}


def water_parts(water: WaterGrid, gnd: Gnd) -> list[Part]:
    level = levels(water, gnd.width, gnd.height)
    parts = []
    for texture, cubes in wet_cubes(water, gnd).items():
        corners = cubes[:, None, ::-1] + TOP_CORNERS
        positions = corner_positions(gnd, corners, level[*cubes.T][:, None]).reshape(-1, 3)
        uvs = corners.reshape(-1, 2).astype(np.float32) / CUBES_PER_PICTURE
        normals = np.broadcast_to(UP, positions.shape)
        parts.append(Part(texture, positions, normals, uvs, quad_triangles(len(cubes))))
    return parts
