"""The players' jobs. Only the game's executable knows their file names, so `jobs.csv` lists them.

That list is zrenderer's (MIT licence, Copyright (c) 2021 zhad3; see `jobs.license`). The weapons of 4254 and
4260 are corrected to the names in a client's own `PCHands`.
"""

import csv
from pathlib import Path
from typing import NamedTuple

SHIELDS = {1: "_가드", 2: "_버클러", 3: "_쉴드", 4: "_미러쉴드"}


class Job(NamedTuple):
    name: str
    """Of its body, garments and shields."""
    weapon: str = ""
    """The folder of its weapons, and how their names start."""
    palette: str = ""
    imf: str = ""
    traits: frozenset[str] = frozenset()
    """Any of doram, baby, madogear and wereform."""


def _read() -> dict[int, Job]:
    _, *rows = csv.reader(Path(__file__).with_suffix(".csv").read_text("utf-8").splitlines())
    return {
        int(number): Job(name, weapon, palette, imf, frozenset(traits.split()))
        for number, name, weapon, palette, imf, traits in rows
    }


JOBS = _read()
