"""The array pool: the lists that all tables share, stored end to end."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from gamelode.afkj.formats.table import MAX_HOLES
from gamelode.errors import FormatError


@dataclass(frozen=True)
class Pool:
    values: Sequence[Any]
    """None where a list has a hole."""
    starts: Sequence[int]
    """Where each list begins in `values`, counting from 1, and then where the next would."""

    def resolve(self, reference: Any, source: str) -> Sequence[Any]:
        starts = self.starts
        if type(reference) not in (int, float) or not 1 <= reference < len(starts) or reference % 1:
            problem = f"it refers to list {reference!r}, but the array pool has {len(starts) - 1:,}."
            raise FormatError(source, problem, hint="Take the tables and the pool from the same build.")
        return self.values[starts[int(reference) - 1] - 1 : starts[int(reference)] - 1]


def pool_size(starts: Sequence[Any], stored: int, source: str) -> int:
    """Check `starts`, and say how many values they span. `stored` of those are not holes."""
    if set(map(type, starts)) != {int} or starts[0] < 1 or sorted(starts) != list(starts):
        raise FormatError(source, "the starts of its lists are not rising positions.")
    size: int = starts[-1] - 1
    if size > 2 * stored + MAX_HOLES:
        raise FormatError(source, f"its lists end at position {size:,}, but it has only {stored:,} values.")
    return size
