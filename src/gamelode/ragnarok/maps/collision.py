"""Where one can walk and shoot, by the table of the Hercules server."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from gamelode.pictures.png import encode_png
from gamelode.ragnarok.formats.gat import WATER_FLAG, Gat
from gamelode.ragnarok.formats.gnd import WaterGrid
from gamelode.ragnarok.formats.mapfile import SW
from gamelode.ragnarok.maps.space import Mask
from gamelode.ragnarok.maps.water import levels

GROUND, WALL, WATER, CLIFF, LAST_KNOWN = 0, 1, 3, 5, 6


@dataclass(frozen=True)
class Cells:
    """Each is [row, column], south row first. The north row and east column are as stored."""

    types: NDArray[np.uint32]
    """After the water rule."""
    walkable: Mask
    shootable: Mask
    water: Mask
    """Under water, whether or not one can stand there."""
    unknown: int
    """How many cells have a type with no known meaning. They count as walls."""


def classify(gat: Gat, water: WaterGrid | None) -> Cells:
    # A type is one byte. With other high bits set as well, as in the editors' -1 for no cell, it is no flag.
    wet = gat.types >> 8 == WATER_FLAG >> 8
    types = np.where(wet, gat.types & 0xFF, gat.types)
    if water:
        # The SW corner alone decides: with the mean of the four, the cells differ from the servers' caches.
        wet |= gat.heights[..., SW] > levels(water, gat.width, gat.height, per_cube=2)
    types[wet & (types == GROUND)] = WATER
    known = types <= LAST_KNOWN
    shootable = known & (types != WALL)
    unknown = known.size - int(np.count_nonzero(known))
    return Cells(types, shootable & (types != CLIFF), shootable, wet | (types == WATER), unknown)


def mask_png(mask: Mask) -> bytes:
    """One pixel a cell, north up, white where true."""
    return encode_png(mask[::-1].view(np.uint8) * np.uint8(255), smooth=False)


def cells_csv(cells: Cells) -> bytes:
    """The types, north row first."""
    rows = cells.types[::-1]
    if cells.unknown:
        return "".join(",".join(map(str, row.tolist())) + "\n" for row in rows).encode()
    # Every type is one digit, so a cell is the two bytes of a little-endian "0," plus its type.
    pairs = rows.astype("<u2")
    pairs += int.from_bytes(b"0,", "little")
    pairs.view(np.uint8)[:, -1] = ord("\n")
    return bytes(pairs.data)
