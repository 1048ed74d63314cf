"""`preview.png`: the map from straight above, north up, on the grid of its cells."""

from collections.abc import Iterator, Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageChops

from gamelode.errors import FormatError
from gamelode.pictures.png import Pixels
from gamelode.ragnarok.formats.gnd import Gnd, WaterGrid
from gamelode.ragnarok.formats.rsw import Sun
from gamelode.ragnarok.maps.ground import Quads, lightmap_tiles
from gamelode.ragnarok.maps.level import Level
from gamelode.ragnarok.maps.raster import MAX_OVERDRAW, Canvas, Swatches
from gamelode.ragnarok.maps.shape import Shape
from gamelode.ragnarok.maps.space import Floats, Integers, tame, towards_sun, unit
from gamelode.ragnarok.maps.textures import PLAIN_GROUND, PLAIN_MODEL, PLAIN_WATER, Texture, plain_swatch
from gamelode.ragnarok.maps.water import CUBES_PER_PICTURE, levels, wet_cubes

_QUADS_AT_ONCE = 1024
_TRIANGLES_AT_ONCE = 1 << 15
_LIGHT_SIDE = 6
"""Samples of light along a cube's side: a usual lightmap has as many."""
_NO_GROUND, _NO_MODEL = 0, 1
"""The swatches that stand in for missing textures."""


def draw_preview(
    level: Level, gnd: Gnd, tops: Quads, textures: Mapping[str, Texture]
) -> tuple[Pixels, Pixels]:
    """The preview, transparent where there is nothing, and `topmost.png`, which numbers the models in it."""
    view = _View(level, gnd, textures)
    view.paint_ground(tops)
    view.light_ground(tops)
    matrices, translations = level.transforms.matrices(), level.transforms.translations
    for prop in level.props:
        if prop.shape and prop.shape.triangles:
            placed = prop.placements
            view.paint_models(prop.shape, matrices[placed], translations[placed], placed + 1)
    if view.canvas.painted > MAX_OVERDRAW:
        problem = f"its models cover more than {MAX_OVERDRAW:,} pixels, so the preview lacks some."
        level.assets.errors.append(FormatError(f"{level.name}.rsw", problem))
    view.outline_ledges()
    if level.water:
        view.paint_water(level.water)
    # Ground and cells share their south-west corner, even in the odd map where their sizes disagree.
    width, height = (side * level.pixels_per_cell for side in level.size or ())
    bottom = len(view.canvas.colours)
    preview, topmost = (
        np.asarray(Image.fromarray(pixels).crop((0, bottom - height, width, bottom)))
        for pixels in (view.canvas.colours, view.topmost[..., None].view(np.uint8))
    )
    step = max(level.pixels_per_cell // 2, 1)
    return preview, np.ascontiguousarray(topmost[step // 2 :: step, step // 2 :: step, :3])


class _View:
    def __init__(self, level: Level, gnd: Gnd, textures: Mapping[str, Texture]) -> None:
        self.gnd = gnd
        self.textures = textures
        self.sun = level.rsw.sun if level.rsw else Sun()
        self.side = 2 * level.pixels_per_cell
        """Pixels along a cube."""
        distinct = {texture.path: texture.swatch for texture in textures.values()}
        numbers = {path: number for number, path in enumerate(distinct, _NO_MODEL + 1)}
        self.numbers = {name: numbers[texture.path] for name, texture in textures.items()}
        swatches = [plain_swatch(PLAIN_GROUND), plain_swatch(PLAIN_MODEL), *distinct.values()]
        shape = (gnd.height * self.side, gnd.width * self.side)
        self.topmost = np.zeros(shape, np.uint32)
        """The number of the placed model that each pixel shows, from 1."""
        self.canvas = Canvas(
            np.zeros((*shape, 4), np.uint8),
            np.full(shape, -np.inf, np.float32),
            Swatches(swatches),
            labels=self.topmost,
        )

    def light(self, normals: Floats) -> Floats:
        """RGB factors, exposed so that level ground is bright, even in a dungeon."""
        diffuse, ambient = np.clip(tame([self.sun.diffuse, self.sun.ambient]), 0.01, 1)
        towards = np.array(towards_sun(self.sun))
        facing = np.maximum(normals @ towards, 0)[..., None]
        light: Floats = (ambient + diffuse * facing) / (ambient + diffuse * max(towards[1], 0.3)).max()
        return light.astype(np.float32)

    def paint_ground(self, tops: Quads) -> None:
        """A top fills its cube's square exactly, so it is sampled as a tile and needs no rasterising."""
        canvas, side = self.canvas, self.side
        numbers = np.array([self.numbers.get(name, _NO_GROUND) for name in (*self.gnd.textures, "")])
        across, up = tops.uvs[:, 1] - tops.uvs[:, 0], tops.uvs[:, 2] - tops.uvs[:, 0]
        uv_per_cube = np.sqrt(np.abs(across[:, 0] * up[:, 1] - across[:, 1] * up[:, 0]))
        starts, sides = canvas.swatches.choose(numbers[tops.textures], uv_per_cube / side)
        weights = _corner_weights(side)
        colours, heights = _tiles(canvas.colours.view(np.uint32)[..., 0], side), _tiles(canvas.heights, side)
        for some, rows, columns in _batches(np.argwhere(tops.cubes)):
            u, v = (tops.uvs[some, :, axis] @ weights for axis in (0, 1))
            texels = canvas.swatches.sample(starts[some, None], sides[some, None], u, v)
            colours[rows, columns] = texels.view(np.uint32).reshape(-1, side, side)
            heights[rows, columns] = (tops.positions[some, :, 1] @ weights).reshape(-1, side, side)

    def light_ground(self, tops: Quads) -> None:
        canvas = self.canvas
        picture = Image.fromarray(canvas.colours)
        shade, glow = (
            Image.fromarray(layer).resize(picture.size, Image.Resampling.BILINEAR)
            for layer in self._ground_light(tops)
        )
        lit = ImageChops.add(ImageChops.multiply(picture.convert("RGB"), shade), glow).convert("RGBA")
        lit.putalpha(picture.getchannel("A"))
        canvas.colours = np.array(lit)
        canvas.colours.view(np.uint32)[canvas.colours[..., 3:] == 0] = 0

    def _ground_light(self, tops: Quads) -> tuple[Pixels, Pixels]:
        """Two small pictures of the whole map: what to multiply the textures by, and what then to add."""
        tiles = lightmap_tiles(self.gnd)
        inner = [1 + np.arange(_LIGHT_SIDE) * (side - 2) // _LIGHT_SIDE for side in tiles.shape[1:3]]
        tiles = tiles[:, inner[0][:, None], inner[1]]
        shape = (self.gnd.height * _LIGHT_SIDE, self.gnd.width * _LIGHT_SIDE, 3)
        shade, glow = np.full(shape, 255, np.uint8), np.zeros(shape, np.uint8)
        weights = _corner_weights(_LIGHT_SIDE)
        for some, rows, columns in _batches(np.argwhere(tops.cubes)):
            baked = tiles[tops.lightmaps[some]]
            tint = weights.T @ (self.light(tops.normals[some]) * tops.colours[some])
            tint = tint.reshape(-1, _LIGHT_SIDE, _LIGHT_SIDE, 3) * baked[..., 3:] / 255
            _tiles(shade, _LIGHT_SIDE)[rows, columns] = tint.clip(0, 255).round()
            _tiles(glow, _LIGHT_SIDE)[rows, columns] = baked[..., :3]
        return shade, glow

    def paint_models(self, shape: Shape, matrices: Floats, translations: Floats, numbers: Integers) -> None:
        parts = shape.parts
        counts = [len(part.triangles) for part in parts]
        positions = np.concatenate([part.positions[part.triangles] for part in parts])
        uvs = np.concatenate([part.uvs[part.triangles] for part in parts])
        two_sided = np.repeat([part.two_sided for part in parts], counts)
        textures: Integers = np.repeat([self.numbers.get(part.texture, _NO_MODEL) for part in parts], counts)
        scale, centre = self.side / self.gnd.zoom, np.array(self.canvas.heights.shape[::-1]) / 2
        step = _TRIANGLES_AT_ONCE // len(positions) + 1
        for start in range(0, len(matrices), step):
            turns, moves = matrices[start : start + step], translations[start : start + step]
            placed = positions.reshape(-1, 3) @ turns.swapaxes(1, 2) + moves[:, None]
            placed = placed.reshape(len(turns), -1, 3, 3)
            normals = np.cross(placed[:, :, 1] - placed[:, :, 0], placed[:, :, 2] - placed[:, :, 0])
            # A one-sided face is not seen from behind, which opens ceilings to the view.
            upwards = normals[..., 1] * np.where(np.linalg.det(turns) < 0, -1, 1)[:, None]
            shown = (upwards > 0) | (two_sided & (upwards < 0))
            (copies, faces), placed, normals = np.nonzero(shown), placed[shown], normals[shown]
            corners = np.dstack((placed[..., ::2] * scale + centre, placed[..., 1], uvs[faces]))
            light = self.light(unit(normals * np.sign(normals[:, 1:2])))
            self.canvas.draw(corners, textures[faces], light, numbers[start + copies])

    def outline_ledges(self) -> None:
        """Walls cannot be seen from above, so darken the pixels at the foot of each."""
        heights = self.canvas.heights
        raised = heights + np.float32(4 * self.gnd.zoom / self.side)
        foot = np.zeros(heights.shape, np.bool_)
        for near, far in ((np.s_[1:], np.s_[:-1]), (np.s_[:-1], np.s_[1:])):
            foot[near] |= heights[far] > raised[near]
            foot[:, near] |= heights[:, far] > raised[:, near]
        self.canvas.colours[foot, :3] = self.canvas.colours[foot, :3] * np.float32(0.62)

    def paint_water(self, water: WaterGrid) -> None:
        """The deeper it is, the less of the bed shows through."""
        side, period = self.side, self.side * CUBES_PER_PICTURE
        surface = -levels(water, self.gnd.width, self.gnd.height)
        colours, heights = _tiles(self.canvas.colours, side), _tiles(self.canvas.heights, side)
        for name, cubes in wet_cubes(water, self.gnd).items():
            swatch = self.textures[name].swatch if name in self.textures else plain_swatch(PLAIN_WATER)
            picture = Image.fromarray(swatch).resize((period, period), Image.Resampling.BOX)
            ripples = _tiles(np.asarray(picture), side)
            for _, rows, columns in _batches(cubes):
                depth = surface[rows, columns, None, None] - heights[rows, columns]
                opacity = (np.clip(0.4 + depth / 30, 0, 0.88) * (depth > 0))[..., None]
                bed = colours[rows, columns].astype(np.float32)
                sheet = ripples[rows % CUBES_PER_PICTURE, columns % CUBES_PER_PICTURE]
                colours[rows, columns] = bed + (sheet - bed) * opacity


def _batches(cubes: Integers) -> Iterator[tuple[slice, Integers, Integers]]:
    """A list of cubes a few at a time, which bounds memory: their place in the list, rows and columns."""
    for start in range(0, len(cubes), _QUADS_AT_ONCE):
        some = slice(start, start + _QUADS_AT_ONCE)
        yield some, cubes[some, 0], cubes[some, 1]


def _tiles(picture: NDArray[Any], side: int) -> NDArray[Any]:
    """A view of a north-up picture as [cube row, cube column, row, column], each counted from the south."""
    height, width, *channels = picture.shape
    return picture.reshape(height // side, side, width // side, side, *channels)[::-1, ::-1].swapaxes(1, 2)


def _corner_weights(side: int) -> Floats:
    """[corner, pixel]: how much of each corner's value each pixel of a tile takes."""
    along = (np.arange(side, dtype=np.float32) + 0.5) / side
    pair = np.stack((1 - along, along))
    return np.kron(pair, pair)
