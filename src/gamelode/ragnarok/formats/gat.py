"""GAT: a map's collision grid."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from gamelode.ragnarok.formats.mapfile import Version, read_array, read_size, read_version
from gamelode.reading.cursor import Bytes, Cursor

MAX_SIDE = 2048
CELL = np.dtype([("heights", "<f4", 4), ("type", "<u4")])
WATER_FLAG = 1 << 31
"""Set in the type of a water cell. It came with version 1.3, but counts in any."""


@dataclass(frozen=True)
class Gat:
    version: Version
    width: int
    height: int
    heights: NDArray[np.float32]
    """[row, column, corner], south row first. A larger height is lower."""
    types: NDArray[np.uint32]
    """[row, column], as stored: with the water flag, and with types that have no known meaning."""
    trailing: int
    """Bytes after the last cell."""


def read_gat(data: Bytes, source: str) -> Gat:
    cursor = Cursor(data, source)
    version = read_version(cursor, b"GRAT", (1, 2), (1, 3))
    width, height = read_size(cursor, "cells", MAX_SIDE)
    cells = read_array(cursor, CELL, width * height, "cells").reshape(height, width)
    return Gat(version, width, height, cells["heights"], cells["type"], cursor.remaining)
