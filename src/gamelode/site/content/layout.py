"""Where each map goes on the overview. The client has no position for most, so the warps must tell.

A portal at the east edge of one map that leads to the west edge of another makes them neighbours. Maps
joined so are a region, laid out two cells apart. Doors, stairs and ferries then hang each region on another.
"""

from collections import defaultdict, deque
from collections.abc import Container, Iterator, Mapping, Sequence
from heapq import heappop, heappush
from itertools import count

from gamelode.kinds.kind import Json

Cell = tuple[int, int]
"""From the north-west."""
Layout = dict[str, Cell]

_ACROSS = 0.6
"""How much of a map's side must lie between where a portal leaves one map and where it enters the next."""


def lay_out(places: Mapping[str, Json], warps: Sequence[Json]) -> Layout:
    joined: dict[str, list[tuple[bool, str]]] = defaultdict(list)
    beside: dict[str, dict[str, Cell]] = defaultdict(dict)
    for warp in warps:
        start, end = warp["map"], warp["toMap"]
        joined[start].append((warp["means"] != "portal", end))
        joined[end].append((warp["means"] != "portal", start))
        if step := _step(warp, places[start], places[end]):
            beside[start].setdefault(end, step)
            beside[end].setdefault(start, (-step[0], -step[1]))

    regions: dict[str, Layout] = {}
    for name in sorted(joined, key=lambda name: -len(joined[name])):
        if name not in regions:
            regions |= dict.fromkeys(region := _region(name, beside), region)

    layout: Layout = {}
    taken: set[Cell] = set()
    for first in sorted(regions, key=lambda name: -len(regions[name])):
        below = (0, max((y for _, y in taken), default=0) + 3)
        # Portals go first, so that a dungeon hangs on its door and not on whoever teleports there.
        waiting = [(False, 0, first, below)]
        while waiting:
            _, depth, name, near = heappop(waiting)
            if name not in layout:
                for each, cell in _fit(regions[name], name, near, taken).items():
                    layout[each] = cell
                    taken.add(cell)
                    for carried, other in joined[each]:
                        heappush(waiting, (carried, depth + 1, other, cell))
    west, north = (min((cell[axis] for cell in taken), default=0) for axis in (0, 1))
    return {name: (x - west, y - north) for name, (x, y) in layout.items()}


def _step(warp: Json, start: Json, end: Json) -> Cell | None:
    """From one map to the other, if the warp crosses their common border."""
    outdoors = all(place["width"] and place["height"] and not place["indoors"] for place in (start, end))
    if warp["means"] != "portal" or not outdoors:
        return None
    east = warp["x"] / start["width"] - warp["toX"] / end["width"]
    north = warp["y"] / start["height"] - warp["toY"] / end["height"]
    if max(abs(east), abs(north)) < _ACROSS:
        return None
    return (2 if east > 0 else -2, 0) if abs(east) > abs(north) else (0, -2 if north > 0 else 2)


def _region(first: str, beside: Mapping[str, Mapping[str, Cell]]) -> Layout:
    region, taken, waiting = {first: (0, 0)}, {(0, 0)}, deque([first])
    while waiting:
        x, y = region[name := waiting.popleft()]
        for other, (east, south) in beside[name].items():
            if other not in region:
                region[other] = next(cell for cell in _around((x + east, y + south)) if cell not in taken)
                taken.add(region[other])
                waiting.append(other)
    return region


def _fit(region: Layout, name: str, near: Cell, taken: Container[Cell]) -> Layout:
    """The region, moved to free cells with `name` as near as it can be. One of several maps gets a margin."""
    margin = (0,) if len(region) == 1 else (0, -1, 1)
    cells = {each: (x - region[name][0], y - region[name][1]) for each, (x, y) in region.items()}
    room = [(x + across, y + down) for across in margin for down in margin for x, y in cells.values()]
    east, south = next(
        at for at in _around(near) if not any((x + at[0], y + at[1]) in taken for x, y in room)
    )
    return {each: (x + east, y + south) for each, (x, y) in cells.items()}


def _around(middle: Cell) -> Iterator[Cell]:
    """All cells, in growing squares. Corners come first, which leaves the lines between neighbours clear."""
    x, y = middle
    yield middle
    for reach in count(1):
        for along in range(-reach, reach):
            yield from ((x + along, y - reach), (x + reach, y + along))
            yield from ((x - along, y + reach), (x - reach, y - along))
