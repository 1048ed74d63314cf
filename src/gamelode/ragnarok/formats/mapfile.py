"""What GAT, GND, RSW and RSM files share: the header, names, arrays and the water record.

In all four, x runs east, y down and z north. Grids store the south row first, and the corners of a
square come in the order SW, SE, NW, NE.
"""

import struct
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from gamelode.ragnarok.formats.names import decode_name
from gamelode.reading.cursor import Cursor

Version = tuple[int, int]
Vector = tuple[float, float, float]
Records = NDArray[Any]
"""A read-only view of the file's bytes, most often with named fields."""

SW, SE, NW, NE = range(4)
_VECTOR = struct.Struct("<3f")


@dataclass(frozen=True)
class Water:
    level: float
    type: int = 0
    """Selects the pictures `워터/water<type>00.jpg` to `…31.jpg`."""
    wave_height: float = 1.0
    wave_speed: float = 2.0
    wave_pitch: float = 50.0
    frames_per_picture: int = 3


def read_version(cursor: Cursor, magic: bytes, oldest: Version, newest: Version) -> Version:
    cursor.expect(magic, "the signature")
    version = cursor.u8("the major version"), cursor.u8("the minor version")
    if not oldest <= version <= newest:
        raise cursor.error(
            "version {}.{} is not supported; {}.{} to {}.{} are.".format(*version, *oldest, *newest),
            len(magic),
            "If the game itself loads this file, look for a newer gamelode or report the version.",
        )
    return version


def read_size(cursor: Cursor, unit: str, limit: int) -> tuple[int, int]:
    start = cursor.offset
    width, height = cursor.i32("the width"), cursor.i32("the height")
    if not (0 < width <= limit and 0 < height <= limit):
        raise cursor.error(f"the size is {width:,}x{height:,} {unit}; a side must be 1 to {limit:,}.", start)
    return width, height


def read_vector(cursor: Cursor, what: str) -> Vector:
    return cursor.unpack(_VECTOR, what)


def read_water(cursor: Cursor, *, waves: bool = True, pace: bool = True) -> Water:
    """Early RSW files lack the last field, and the earliest all but the first."""
    level = cursor.f32("the water's level")
    if not waves:
        return Water(level)
    return Water(
        level,
        type=cursor.i32("the water's type"),
        wave_height=cursor.f32("the waves' height"),
        wave_speed=cursor.f32("the waves' speed"),
        wave_pitch=cursor.f32("the waves' pitch"),
        frames_per_picture=cursor.i32("the water's pace") if pace else Water.frames_per_picture,
    )


def read_array(cursor: Cursor, record: np.dtype[Any], count: int, what: str) -> Records:
    return np.frombuffer(cursor.view(count * record.itemsize, f"{count:,} {what}"), record)


def read_list(cursor: Cursor, record: np.dtype[Any], what: str) -> Records:
    """A count, then that many records."""
    return np.frombuffer(cursor.view(cursor.count(what, record.itemsize) * record.itemsize, what), record)


def read_count(cursor: Cursor, what: str, item_size: int, limit: int) -> int:
    """A count of items that each become a Python object, and so take far more memory than file."""
    start = cursor.offset
    count = cursor.count(what, item_size)
    if count > limit:
        raise cursor.error(f"{count:,} {what} pass the limit of {limit:,}.", start)
    return count


def text(field: bytes) -> str:
    """A name, cut at its NUL before decoding: the editor left whatever was in memory behind it."""
    return field.partition(b"\0")[0].decode("cp949", "replace")


@lru_cache(maxsize=1024)  # a map places each of its models many times
def file_name(field: bytes) -> str:
    """The same for a file's name, which is spelt as the client's entries are."""
    return decode_name(field.partition(b"\0")[0])
