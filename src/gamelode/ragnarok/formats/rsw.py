"""RSW: what stands on a map (models, lights, sounds, effects), its sun, and before 2.6 its water.

Positions count from the centre of the map.
"""

import struct
from dataclasses import dataclass
from typing import NamedTuple

from gamelode.errors import FormatError
from gamelode.ragnarok.formats.mapfile import (
    Vector,
    Version,
    Water,
    file_name,
    read_count,
    read_vector,
    read_version,
    read_water,
    text,
)
from gamelode.reading.cursor import Bytes, Cursor

MAX_OBJECTS = 20_000
QUADTREE_SIZE = 1365 * 48
MODEL, LIGHT, SOUND, EFFECT = range(1, 5)

_SMALLEST_OBJECT = 112
_MODEL_HEAD = struct.Struct("<40sifi")
_MODEL_NAMES = struct.Struct("<80s80s")
_PARAMETERS = struct.Struct("<4f")


@dataclass(frozen=True)
class Sun:
    longitude: int = 45
    latitude: int = 45
    diffuse: Vector = (1.0, 1.0, 1.0)
    ambient: Vector = (0.3, 0.3, 0.3)
    shadow_strength: float = 0.5


class Placement(NamedTuple):
    name: str
    file: str
    position: Vector
    rotation: Vector
    """Degrees, applied about y, then x, then z."""
    scale: Vector
    animation_type: int = 0
    animation_speed: float = 1.0
    block_type: int = 0


class Light(NamedTuple):
    name: str
    position: Vector
    colour: Vector
    range: float


class Sound(NamedTuple):
    name: str
    file: str
    position: Vector
    volume: float
    width: int
    height: int
    range: float
    cycle: float = 4.0
    """Seconds between plays."""


class Effect(NamedTuple):
    name: str
    position: Vector
    id: int
    emit_speed: float
    parameters: tuple[float, float, float, float]


Object = Placement | Light | Sound | Effect


@dataclass(frozen=True)
class Rsw:
    version: Version
    build: int | None
    gnd: str
    gat: str
    water: Water | None
    sun: Sun
    models: tuple[Placement, ...] = ()
    lights: tuple[Light, ...] = ()
    sounds: tuple[Sound, ...] = ()
    effects: tuple[Effect, ...] = ()
    has_quadtree: bool = False
    trailing: int = 0


def read_rsw(data: Bytes, source: str) -> Rsw:
    cursor = Cursor(data, source)
    version = read_version(cursor, b"GRSW", (1, 2), (2, 7))
    build = cursor.i32("the build number") if version >= (2, 5) else None
    if version >= (2, 2):
        cursor.skip(1, "a byte of unknown meaning")
    _ini, gnd, gat = (file_name(cursor.take(40, f"the {kind} file's name")) for kind in ("INI", "GND", "GAT"))
    if version >= (1, 4):
        cursor.skip(40, "the source file's name")
    water = None
    if (1, 3) <= version < (2, 6):
        water = read_water(cursor, waves=version >= (1, 8), pace=version >= (1, 9))
    sun = _read_sun(cursor, version) if version >= (1, 5) else Sun()
    if version >= (1, 6):
        cursor.skip(16, "the ground's edges")
    if version >= (2, 7):
        cursor.skip(4 * cursor.count("values of unknown meaning", 4), "values of unknown meaning")
    objects = _read_objects(cursor, version, build or 0)
    has_quadtree = version >= (2, 1) and cursor.remaining >= QUADTREE_SIZE
    return Rsw(
        version,
        build,
        gnd,
        gat,
        water,
        sun,
        models=tuple(item for item in objects if isinstance(item, Placement)),
        lights=tuple(item for item in objects if isinstance(item, Light)),
        sounds=tuple(item for item in objects if isinstance(item, Sound)),
        effects=tuple(item for item in objects if isinstance(item, Effect)),
        has_quadtree=has_quadtree,
        trailing=cursor.remaining - has_quadtree * QUADTREE_SIZE,
    )


def _read_sun(cursor: Cursor, version: Version) -> Sun:
    return Sun(
        longitude=cursor.i32("the sun's longitude"),
        latitude=cursor.i32("the sun's latitude"),
        diffuse=read_vector(cursor, "the diffuse light"),
        ambient=read_vector(cursor, "the ambient light"),
        shadow_strength=cursor.f32("the shadow strength") if version >= (1, 7) else Sun.shadow_strength,
    )


def _read_objects(cursor: Cursor, version: Version, build: int) -> list[Object]:
    """The objects, with as many bytes of unknown meaning in each model as this version and build have."""
    if version >= (2, 7):
        return _read_padded(cursor, version, 5)
    if version < (2, 6) or not 162 <= build < 186:
        return _read_padded(cursor, version, int(version == (2, 6) and build >= 186))
    # Other tools disagree on whether these builds have the byte. They have, if the file then ends properly.
    start = cursor.offset
    try:
        objects = _read_padded(cursor, version, 1)
        if cursor.remaining == 0 or cursor.remaining >= QUADTREE_SIZE:
            return objects
    except FormatError:
        pass
    cursor.offset = start
    return _read_padded(cursor, version, 0)


def _read_padded(cursor: Cursor, version: Version, padding: int) -> list[Object]:
    objects: list[Object] = []
    for _ in range(read_count(cursor, "objects", _SMALLEST_OBJECT, MAX_OBJECTS)):
        kind = cursor.i32("an object's kind")
        if kind == MODEL:
            objects.append(_read_placement(cursor, version, padding))
        elif kind == LIGHT:
            objects.append(_read_light(cursor))
        elif kind == SOUND:
            objects.append(_read_sound(cursor, version))
        elif kind == EFFECT:
            objects.append(_read_effect(cursor))
        else:
            raise cursor.error(
                f"object {len(objects):,} is of kind {kind:,}; only 1 to 4 are known.", cursor.offset - 4
            )
    return objects


def _read_placement(cursor: Cursor, version: Version, padding: int) -> Placement:
    name, animation_type, animation_speed, block_type = (
        cursor.unpack(_MODEL_HEAD, "a model's settings") if version >= (1, 3) else (b"", 0, 1.0, 0)
    )
    cursor.skip(padding, "bytes of unknown meaning")
    file, _node = cursor.unpack(_MODEL_NAMES, "a model's file and node")
    position = read_vector(cursor, "a model's position")
    rotation = read_vector(cursor, "a model's rotation")
    scale = read_vector(cursor, "a model's scale")
    return Placement(
        text(name), file_name(file), position, rotation, scale, animation_type, animation_speed, block_type
    )


def _read_light(cursor: Cursor) -> Light:
    return Light(
        name=text(cursor.take(80, "a light's name")),
        position=read_vector(cursor, "a light's position"),
        colour=read_vector(cursor, "a light's colour"),
        range=cursor.f32("a light's range"),
    )


def _read_sound(cursor: Cursor, version: Version) -> Sound:
    sound = Sound(
        name=text(cursor.take(80, "a sound's name")),
        file=file_name(cursor.take(80, "a sound's file")),
        position=read_vector(cursor, "a sound's position"),
        volume=cursor.f32("a sound's volume"),
        width=cursor.i32("a sound's width"),
        height=cursor.i32("a sound's height"),
        range=cursor.f32("a sound's range"),
    )
    return sound._replace(cycle=cursor.f32("a sound's cycle")) if version >= (2, 0) else sound


def _read_effect(cursor: Cursor) -> Effect:
    return Effect(
        name=text(cursor.take(80, "an effect's name")),
        position=read_vector(cursor, "an effect's position"),
        id=cursor.i32("an effect's id"),
        emit_speed=cursor.f32("an effect's pace"),
        parameters=cursor.unpack(_PARAMETERS, "an effect's parameters"),
    )
