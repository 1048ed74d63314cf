"""Which parts of a map can be reached from one another on foot."""

from functools import cache
from io import BytesIO

import numpy as np
from PIL import Image

Stand = tuple[int, int, int]
"""An area's number, and the x and y of one of its cells."""


class Areas:
    """A map's walkable cells, numbered so that two have one number if a walk joins them.

    The game allows a diagonal step only past two free cells, so cells that share a side are all that count.
    """

    def __init__(self, walkable_png: bytes) -> None:
        walkable = np.asarray(Image.open(BytesIO(walkable_png)).convert("1"))[::-1]
        starts = walkable & ~np.pad(walkable, ((0, 0), (1, 0)))[:, :-1]
        runs = np.cumsum(starts).reshape(walkable.shape) * walkable  # each row's stretches, from 1
        roots = list(range(runs.max() + 1))

        def root(run: int) -> int:
            while roots[run] != run:
                roots[run] = roots[roots[run]]
                run = roots[run]
            return run

        first_touches = walkable[1:] & walkable[:-1] & (starts[1:] | starts[:-1])
        for above, below in zip(
            runs[1:][first_touches].tolist(), runs[:-1][first_touches].tolist(), strict=True
        ):
            roots[root(above)] = root(below)
        self._numbers = np.array([root(run) for run in range(len(roots))])[runs]
        self.middle = cache(self._middle)

    def around(self, x: int, y: int, reach: int) -> list[Stand]:
        """The nearest cell of each area within `reach` of a cell, nearest first."""
        west, south = max(x - reach, 0), max(y - reach, 0)
        window = self._numbers[south : max(y + reach + 1, 0), west : max(x + reach + 1, 0)]
        cells = [(west + column, south + row) for row, column in np.argwhere(window).tolist()]
        nearest: dict[int, tuple[int, int]] = {}
        for cell in sorted(cells, key=lambda cell: (cell[0] - x) ** 2 + (cell[1] - y) ** 2):
            nearest.setdefault(int(self._numbers[cell[::-1]]), cell)
        return [(area, *cell) for area, cell in nearest.items()]

    def _middle(self, area: int) -> tuple[int, int]:
        """The area's cell that is nearest to its centre, which may itself be a wall."""
        cells = np.argwhere(self._numbers == area)
        y, x = cells[((cells - cells.mean(axis=0)) ** 2).sum(axis=1).argmin()].tolist()
        return x, y
