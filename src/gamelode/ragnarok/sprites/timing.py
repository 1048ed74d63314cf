"""How long frames last, and how to say so in formats that count in whole units of time."""

from functools import lru_cache
from typing import NamedTuple

TICK_MS = 24
"""As timed on the client by RagLite's authors. Some other tools take 25."""
USUAL_DELAY = 4.0

_SHORTEST_MS = 20  # browsers stretch a frame of 10 ms or less to 100 ms
_LONGEST_DELAY = 2_500  # a minute; APNG can count no more than 65 seconds in milliseconds


class Showing(NamedTuple):
    frame: int
    ms: int


@lru_cache(maxsize=256)
def frame_ms(delay: float | None) -> float:
    """The length of each frame of an action. One with no usable delay plays at the usual speed."""
    if delay is None or not 0.001 <= delay <= _LONGEST_DELAY:
        delay = USUAL_DELAY
    return round(delay * TICK_MS, 3)


@lru_cache(maxsize=256)
def schedule(count: int, ms: float, unit: int) -> tuple[Showing, ...]:
    """Time `count` frames of `ms` each in multiples of `unit`, so that rounding never adds up to a drift.

    A frame too short for a browser stays up for longer, and the frames that it then covers are left out.
    """
    total = max(round(count * ms / unit) * unit, _SHORTEST_MS)
    starts = {0: 0}
    latest = 0
    for frame in range(1, count):
        start = round(frame * ms / unit) * unit
        if latest + _SHORTEST_MS <= start <= total - _SHORTEST_MS:
            starts[frame] = latest = start
    ends = [*starts.values(), total][1:]
    return tuple(
        Showing(frame, end - start) for (frame, start), end in zip(starts.items(), ends, strict=True)
    )
