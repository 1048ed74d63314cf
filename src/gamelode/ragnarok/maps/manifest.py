"""The shapes of a map's `manifest.json` and of the world's `index.json`."""

from typing import Any, Literal

from pydantic import Field

from gamelode.kinds.models import Model

Point = tuple[float, float, float]
Colour = tuple[float, float, float]
Bounds = tuple[Point, Point]
Cell = tuple[int, int]


class Size(Model):
    """In cells."""

    width: int
    height: int


class Frame(Model):
    """The coordinate frame of this file and of the scene, in the map's own units."""

    axes: Literal["x east, y up, z south"] = "x east, y up, z south"
    origin: Literal["map centre"] = "map centre"
    cell_size: float
    west: float
    """The x of the grid's west edge. A point is in column (x - west) / cellSize of the masks."""
    north: float
    """The z of its north edge. A point is in row (z - north) / cellSize from the top."""


class SourceFile(Model):
    file: str
    version: str


class Sources(Model):
    """The files read. One that is absent or bad is null."""

    gat: SourceFile | None
    gnd: SourceFile | None
    rsw: SourceFile | None


class Collision(Model):
    """Files beside the manifest, with the north row first. The north and east edges are as stored."""

    walkable: Literal["walkable.png"] = "walkable.png"
    shootable: Literal["shootable.png"] = "shootable.png"
    water: Literal["water.png"] = "water.png"
    """White under water, whether or not one can stand there."""
    cells: Literal["cells.csv"] = "cells.csv"
    heights: Literal["heights.csv"] = "heights.csv"
    """The mean y of each cell's corners."""
    walkable_cells: int
    shootable_cells: int
    water_cells: int
    """Cells of type 3: water that one can walk in."""
    unknown_cells: int
    """Cells of a type outside 0 to 6. They count as walls."""


class Ground(Model):
    width: int
    """In cubes, which are two cells a side."""
    height: int
    triangles: int
    bounds: Bounds
    textures: list[str]
    data: Literal["ground.json"] = "ground.json"
    lightmap: Literal["lightmap.png"] | None
    """The atlas: RGB is light to add, and alpha is how much of the sun arrives."""
    lightmaps: int
    preview: Literal["preview.png"] = "preview.png"
    pixels_per_cell: int
    """The preview is exactly this many times the map's size."""
    topmost: Literal["topmost.png"] = "topmost.png"
    """Which of `models` the preview shows at each place, from 1, as R + 256 G + 65,536 B. 0 is none."""


class Tile(Model):
    """In pixels. The outer ring lies off the face."""

    width: int
    height: int


class GroundData(Model):
    """A map's `ground.json`. Each grid has a row of cubes for each of `height`, north row first."""

    width: int
    height: int
    cube_size: float
    textures: list[str]
    tile: Tile | None
    """The size of one lightmap in `lightmap.png`; null if the ground has none."""
    heights: list[list[tuple[float, float, float, float]]]
    """The y of each cube's south-west, south-east, north-west and north-east corner."""
    texture: list[list[int | None]]
    """The place in `textures` of the cube's top. Here and below, null is for a cube that has none."""
    lightmap_x: list[list[int | None]]
    """The left edge of the top's lightmap in `lightmap.png`."""
    lightmap_y: list[list[int | None]]
    """Its upper edge."""
    intensity: list[list[float | None]]
    """The mean share of the sun that reaches the top, from 0 to 1."""


class WaterPlane(Model):
    level: float
    """The y of the surface."""
    type: int
    texture: str | None
    """The first picture of its animation, if the map shows water of this type."""
    wave_height: float
    wave_speed: float
    wave_pitch: float
    frames_per_picture: int


class WaterPlanes(Model):
    columns: int
    rows: int
    planes: list[WaterPlane]
    """Equal rectangles, west to east, south row first."""


class Sunlight(Model):
    longitude: int
    latitude: int
    direction: Point
    """Towards the sun."""
    diffuse: Colour
    ambient: Colour
    shadow_strength: float


class Transform(Model):
    """As on a glTF node: scale, then rotate, then translate."""

    translation: Point
    rotation: tuple[float, float, float, float]
    """A quaternion xyzw."""
    scale: Point


class Located(Model):
    name: str
    cell: Cell | None
    """The game's x and y, counted from the south-west corner; null off the grid."""


class PlacedModel(Located):
    file: str
    transform: Transform
    bounds: Bounds | None
    """The least and greatest corner of the model as placed; null if it is missing or has no faces."""


class PointLight(Located):
    position: Point
    colour: Colour
    range: float


class SoundSource(Located):
    file: str
    missing: bool
    """The client lacks the file."""
    position: Point
    volume: float
    width: int
    height: int
    range: float
    cycle: float
    """Seconds between plays."""


class EffectSource(Located):
    position: Point
    id: int
    emit_speed: float
    parameters: tuple[float, float, float, float]


class AssetLinks(Model):
    models: dict[str, list[str]]
    """Each model that the map places, and its textures."""
    textures: list[str]
    """Those of the ground, the water and the models."""


class MapManifest(Model):
    """One map. A `file` is a path in the client, as under `ragnarok/files/`."""

    name: str
    sources: Sources
    size: Size | None
    frame: Frame
    collision: Collision | None
    ground: Ground | None
    scene: Literal["scene.glb"] | None
    water: WaterPlanes | None
    light: Sunlight | None
    models: list[PlacedModel]
    lights: list[PointLight]
    sounds: list[SoundSource]
    effects: list[EffectSource]
    warps: list[dict[str, Any]] = Field(default_factory=list)
    """The ways out of this map, as in `ragnarok/data/warps.json`. Likewise `npcs` and `spawns`."""
    npcs: list[dict[str, Any]] = Field(default_factory=list)
    spawns: list[dict[str, Any]] = Field(default_factory=list)
    assets: AssetLinks
    missing: list[str]
    """Grids, models and textures that the map names and the client lacks."""


class MapSummary(Model):
    name: str
    display_name: str | None
    size: Size | None
    manifest: str
    """This and `preview` are relative to the index."""
    preview: str | None
    models: int
    missing: int
    minimap: str | None = None
    """The client's own picture of it. `ro_tables` writes that as a PNG, which `places.json` names."""
    music: str | None = None
    """A file of the client's folder."""
    clone_of: str | None = None
    """The map whose files it uses, and so whose manifest and preview it has."""
    clones: tuple[str, ...] = ()


class WorldIndex(Model):
    """Every map that has been built, by name."""

    maps: list[MapSummary]
