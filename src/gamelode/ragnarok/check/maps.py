"""`map-missing`, `map-cells` and `warp-blocked`: the server's maps against the client's."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from gamelode.engine.job import Job
from gamelode.errors import FormatError
from gamelode.kinds.kind import Json, counted
from gamelode.pictures.png import encode_png
from gamelode.ragnarok.check.finding import cells_picture, finding
from gamelode.ragnarok.client.entry import Entry
from gamelode.ragnarok.formats.gat import read_gat
from gamelode.ragnarok.maps.collision import CLIFF, LAST_KNOWN, WALL, classify
from gamelode.ragnarok.server.map_cache import CachedMap

_RECACHE = "Make the server's map_cache.dat again from this client, or ship the map that it was made from."
_COLOURS = np.array([(64, 64, 72), (60, 130, 255), (235, 40, 40), (232, 232, 226)], np.uint8)
"""Walkable for neither, only for the server, only in the client, and for both."""
_PICTURE_SIDE = 800


def compare_cells(name: str, gat: Entry, cached: CachedMap, job: Job) -> list[Json]:
    """The map's finding, if any. Water is not compared, since it stops nobody."""
    try:
        client = classify(read_gat(gat.read(), gat.source), None).walkable
    except FormatError:
        return []  # it is reported as `file-damaged`
    try:
        server = _walkable(cached)
    except FormatError as error:
        return [finding("map-cells", name, f"{name}: {error.problem}", error.hint, error=True)]
    if client.shape != server.shape:
        sizes = f"{cached.width}x{cached.height} cells on the server, and {client.shape[1]}x{len(client)}"
        return [finding("map-cells", name, f"{name} has {sizes} in the client.", _RECACHE, error=True)]
    if not len(differing := np.argwhere(client != server)):
        return []
    scale = max(_PICTURE_SIDE // max(client.shape), 1)
    picture = _COLOURS[2 * client[::-1] + server[::-1]].repeat(scale, axis=0).repeat(scale, axis=1)
    job.write(cells_picture(name), encode_png(picture, smooth=False))
    walls, (y, x) = int((client & ~server).sum()), differing[0]
    message = (
        f"{name} differs from the server's map in {counted(len(differing), 'cell')}, the first at {x},{y}. "
        f"Invisible walls, red in {cells_picture(name)}: {walls:,}. "
        f"Walls only in the client, blue: {len(differing) - walls:,}."
    )
    return [finding("map-cells", name, message, _RECACHE)]


def blocked_warps(
    ways: Iterable[Sequence[Any]], loaded: set[str], maps: Mapping[str, CachedMap]
) -> Iterator[Json]:
    """`ways` are those of `server.world.World`."""

    @cache
    def walkable(name: str) -> NDArray[np.bool_] | None:
        with suppress(KeyError, FormatError):
            return _walkable(maps[name])
        return None

    for map, x, y, to_map, to_x, to_y, where in ways:
        start = f"The warp in {map} {x},{y} ({where}) leads to {to_map}"
        if loaded and to_map not in loaded:
            message = f"{start}, a map that the server does not load."
            fix = "Correct the name, or add the map to map_index.txt, maps_athena.conf and map_cache.dat."
        elif (
            (cells := walkable(to_map)) is None
            or to_x == to_y == 0
            or (0 <= to_y < len(cells) and 0 <= to_x < cells.shape[1] and cells[to_y, to_x])
        ):  # which means anywhere
            continue
        else:
            message, fix = f"{start} {to_x},{to_y}, where nobody can stand.", "Lead it to a walkable cell."
        yield finding("warp-blocked", f"{map},{x},{y}", message, fix, error=True)


def _walkable(cached: CachedMap) -> NDArray[np.bool_]:
    types = np.frombuffer(cached.cells(), np.uint8).reshape(cached.height, cached.width)
    walkable: NDArray[np.bool_] = (types <= LAST_KNOWN) & (types != WALL) & (types != CLIFF)
    return walkable
