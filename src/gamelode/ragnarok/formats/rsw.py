"""RSW: what stands on a map (models, lights, sounds, effects), its sun, and before 2.6 its water.

Positions count from the centre of the map.
"""

import struct
from dataclasses import dataclass
from typing import NamedTuple

from gamelode.cursor import Bytes, Cursor
from gamelode.errors import FormatError
from gamelode.ragnarok.formats.mapfile import (
    Vector,
    Version,
    Water,
    file_name,
    read_count,
    read_version,
    text,
)

MAX_OBJECTS = 20_000
QUADTREE_SIZE = 1365 * 48
MODEL, LIGHT, SOUND, EFFECT = range(1, 5)

_SUN = struct.Struct("<2i6f")
_LIGHT = struct.Struct("<80s7f")
_EFFECT = struct.Struct("<80s3fi5f")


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
    water = _read_water(cursor, version) if (1, 3) <= version < (2, 6) else None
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


def _read_water(cursor: Cursor, version: Version) -> Water:
    fields = "fifffi" if version >= (1, 9) else "fifff" if version >= (1, 8) else "f"
    return Water(*cursor.unpack(struct.Struct("<" + fields), "the water"))


def _read_sun(cursor: Cursor, version: Version) -> Sun:
    values = cursor.unpack(_SUN, "the sun")
    strength = cursor.f32("the shadow strength") if version >= (1, 7) else Sun.shadow_strength
    return Sun(values[0], values[1], values[2:5], values[5:8], strength)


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
    model = struct.Struct(f"<40sifi{padding}x80s80x9f" if version >= (1, 3) else "<80s80x9f")
    sound = struct.Struct("<80s80s4f2i2f" if version >= (2, 0) else "<80s80s4f2if")
    objects: list[Object] = []
    for _ in range(read_count(cursor, "objects", 4 + _LIGHT.size, MAX_OBJECTS)):
        kind = cursor.i32("an object's kind")
        if kind == MODEL:
            f = cursor.unpack(model, "a model")
            name = text(f[0]) if version >= (1, 3) else ""
            objects.append(Placement(name, file_name(f[-10]), f[-9:-6], f[-6:-3], f[-3:], *f[1:-10]))
        elif kind == LIGHT:
            f = cursor.unpack(_LIGHT, "a light")
            objects.append(Light(text(f[0]), f[1:4], f[4:7], f[7]))
        elif kind == SOUND:
            f = cursor.unpack(sound, "a sound")
            objects.append(Sound(text(f[0]), file_name(f[1]), f[2:5], *f[5:]))
        elif kind == EFFECT:
            f = cursor.unpack(_EFFECT, "an effect")
            objects.append(Effect(text(f[0]), f[1:4], f[4], f[5], f[6:]))
        else:
            raise cursor.error(
                f"object {len(objects):,} is of kind {kind:,}; only 1 to 4 are known.", cursor.offset - 4
            )
    return objects
