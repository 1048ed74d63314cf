"""A small map editor: from heights, paint and props to the walls, lightmaps and collision that follow."""

from dataclasses import dataclass, field

import numpy as np
from PIL import Image, ImageDraw, ImageFilter

from gamelode.demo.ragnarok.map_writers import write_gat, write_gnd, write_rsw
from gamelode.pictures.png import Pixels
from gamelode.ragnarok.formats.gat import WATER_FLAG, Gat
from gamelode.ragnarok.formats.gnd import CUBE, SURFACE, Gnd, WaterGrid
from gamelode.ragnarok.formats.mapfile import NE, NW, SW, Records, Vector, Version, Water
from gamelode.ragnarok.formats.rsw import Effect, Light, Placement, Rsw, Sound, Sun
from gamelode.ragnarok.maps.collision import CLIFF, GROUND, WALL
from gamelode.ragnarok.maps.ground import TOP_CORNERS
from gamelode.ragnarok.maps.space import Floats, Integers, Mask

_TEXELS = 6
"""Lightmap texels along a cube."""
_DEEPEST_WADE, _STEEPEST_CLIMB = 6, 7


@dataclass
class Editor:
    """A square map. Places are (east, north) in cubes, and heights are y up."""

    name: str
    slopes: Floats
    """[row, column] at the grid's corners."""
    steps: Floats
    """[row, column]: how far each cube is raised above the slopes. A wall stands wherever this changes."""
    textures: tuple[str, ...]
    """The last is that of the walls."""
    paint: Integers
    """[row, column]: each cube's texture."""
    water: Water
    sun: Sun = field(default_factory=Sun)
    models: list[Placement] = field(default_factory=list)
    lights: list[Light] = field(default_factory=list)
    sounds: list[Sound] = field(default_factory=list)
    effects: list[Effect] = field(default_factory=list)

    def __post_init__(self) -> None:
        self.side = len(self.steps)
        self.blocked = np.zeros((2 * self.side,) * 2, np.bool_)
        self._shadows = Image.new("L", (_TEXELS * self.side,) * 2, 255)

    def point(self, east: float, north: float, above: float = 0) -> Vector:
        """A position for the RSW, on the ground."""
        ground = float(self.slopes[round(north), round(east)] + self.steps[int(north), int(east)])
        return (east - self.side / 2) * 10, -ground - above, (north - self.side / 2) * 10

    def place(
        self,
        file: str,
        east: float,
        north: float,
        room: tuple[float, float],
        turn: float = 0,
        size: float = 1,
    ) -> None:
        """Stand a model on the ground, and block and shade its `room`: a half width and depth."""
        name = f"{file.rpartition('_')[2].partition('.')[0]}#{len(self.models)}"
        self.models.append(Placement(name, file, self.point(east, north), (0, turn, 0), (size,) * 3))
        west, south, right, top = east - room[0], north - room[1], east + room[0], north + room[1]
        self.blocked[
            max(round(2 * south), 0) : round(2 * top), max(round(2 * west), 0) : round(2 * right)
        ] = True
        cast = np.array((west - 0.3, south - 0.3, right + 1.1, top + 1.1)) * _TEXELS
        ImageDraw.Draw(self._shadows).rounded_rectangle(cast.round().tolist(), _TEXELS, fill=150)

    def darken(self, cubes: Mask) -> None:
        """Shut out the sun, and most of all over these cubes."""
        light = np.where(cubes, 0.26, 0.7).repeat(_TEXELS, axis=0).repeat(_TEXELS, axis=1)
        self._shadows = Image.fromarray((np.asarray(self._shadows) * light).astype(np.uint8))

    def files(self, gat: Version, gnd: Version, rsw: Version, build: int | None = None) -> dict[str, bytes]:
        heights = -np.stack(
            [self.slopes[y:, x:][: self.side, : self.side] + self.steps for x, y in TOP_CORNERS], -1
        )
        water = WaterGrid(1, 1, (self.water,)) if gnd >= (1, 8) else None
        world = Rsw(
            rsw,
            build,
            f"{self.name}.gnd",
            f"{self.name}.gat",
            self.water if rsw < (2, 6) else None,
            self.sun,
            tuple(self.models),
            tuple(self.lights),
            tuple(self.sounds),
            tuple(self.effects),
            has_quadtree=True,
        )
        ground = Gnd(
            gnd, self.side, self.side, 10, self.textures, *self._lightmaps(), *self._faces(heights), water, 0
        )
        return {
            f"data/{self.name}.gat": write_gat(self._collision(gat, heights)),
            f"data/{self.name}.gnd": write_gnd(ground),
            f"data/{self.name}.rsw": write_rsw(world),
        }

    def _faces(self, heights: Floats) -> tuple[Records, Records]:
        """The surfaces and the cubes. Each top has its own surface and lightmap; the walls share the last."""
        count = self.side**2
        rows, columns = np.divmod(np.arange(count), self.side)
        surfaces = np.zeros(count + 1, SURFACE)
        surfaces["bgra"], surfaces["lightmap"] = 255, np.arange(count + 1)
        surfaces["texture"] = np.append(self.paint, len(self.textures) - 1)
        surfaces["u"][:-1] = (columns[:, None] % 4 + TOP_CORNERS[:, 0]) / 4
        surfaces["v"][:-1] = 1 - (rows[:, None] % 4 + TOP_CORNERS[:, 1]) / 4
        surfaces["u"][-1], surfaces["v"][-1] = TOP_CORNERS.T / 2
        cubes = np.full((self.side, self.side), -1, CUBE)
        cubes["heights"], cubes["top"] = heights, np.arange(count).reshape(cubes.shape)
        cubes["north"][:-1][self.steps[:-1] != self.steps[1:]] = count
        cubes["east"][:, :-1][self.steps[:, :-1] != self.steps[:, 1:]] = count
        return surfaces, cubes

    def _lightmaps(self) -> tuple[Pixels, Pixels]:
        raised = self.steps.repeat(_TEXELS, axis=0).repeat(_TEXELS, axis=1)
        behind_wall = np.pad(raised, (4, 0), mode="edge")[:-4, :-4] > raised + 4
        shadows = Image.fromarray(
            (np.asarray(self._shadows) * np.where(behind_wall, 0.6, 1)).astype(np.uint8)
        )
        light = np.zeros((*raised.shape, 4), np.float32)
        light[..., 0] = np.asarray(shadows.filter(ImageFilter.GaussianBlur(1.5)))
        along = ((np.arange(len(light), dtype=np.float32) + 0.5) / _TEXELS - self.side / 2) * 10
        for lamp in self.lights:
            distance = np.hypot(along - lamp.position[0], along[:, None] - lamp.position[2])
            light[..., 1:] += np.multiply.outer(
                np.maximum(1 - distance / lamp.range, 0) ** 2 * 130, lamp.colour
            )
        padded = np.pad(light.clip(0, 255).astype(np.uint8), ((1, 1), (1, 1), (0, 0)), mode="edge")
        windows = np.lib.stride_tricks.sliding_window_view(padded, (8, 8), axis=(0, 1))[::_TEXELS, ::_TEXELS]
        tiles = np.concatenate((windows.reshape(-1, 4, 8, 8), np.zeros((1, 4, 8, 8), np.uint8)))
        tiles[-1, 0] = 255
        return tiles[:, 0], np.moveaxis(tiles[:, 1:], 1, -1)

    def _collision(self, version: Version, cube_heights: Floats) -> Gat:
        heights = cube_heights.repeat(2, axis=0).repeat(2, axis=1).astype(np.float32)
        depth = heights[..., SW] - self.water.level
        cliff = (np.ptp(heights, axis=-1) > _STEEPEST_CLIMB) | (depth > _DEEPEST_WADE)
        cliff[1:] |= abs(heights[1:, :, SW] - heights[:-1, :, NW]) > _STEEPEST_CLIMB
        cliff[:, 1:] |= abs(heights[:, 1:, NW] - heights[:, :-1, NE]) > _STEEPEST_CLIMB
        types = np.where(self.blocked, WALL, np.where(cliff, CLIFF, GROUND)).astype(np.uint32)
        if version >= (1, 3):
            types[depth > 0] |= WATER_FLAG
        return Gat(version, 2 * self.side, 2 * self.side, heights, types, 0)
