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
    """Any of doram, baby, madogear, wereform, mercenary and, of a mercenary, female."""


def _read() -> dict[int, Job]:
    _, *rows = csv.reader(Path(__file__).with_suffix(".csv").read_text("utf-8").splitlines())
    return {
        int(number): Job(name, weapon, palette, imf, frozenset(traits.split()))
        for number, name, weapon, palette, imf, traits in rows
    }


JOBS = _read()
MERCENARIES = {
    number: Job(name, f"용병/{name}_{weapon}", traits=frozenset(traits.split()))
    for first, name, weapon, traits in (
        (6017, "활용병", "활", "mercenary female"),
        (6027, "창용병", "창", "mercenary"),
        (6037, "검용병", "검", "mercenary"),
    )
    for number in range(first, first + 10)
}
"""Archers, lancers and swordsmen. Each has one body and one weapon."""

_SUITS = {"마도기어": "마도아머", "meister_madogear1": "meister_madogear2"}
_SECOND_LOOKS = {
    4332: 4054, 4333: 4058, 4334: 4059, 4335: 4055, 4336: 4057, 4337: 4056, 4338: 4066, 4339: 4071,
    4340: 4072, 4341: 4067, 4342: 4070, 4343: 4068, 4344: 4069, 4345: 4080, 4346: 4084, 4347: 4086,
    4348: 4082,
}  # fmt: skip
"""The ids that stand for a third job in its outfit 1, as in rAthena and roBrowserLegacy."""
_LAST_OUTFIT = 4
_FIRST_ADVANCED_JOB = 4001


def in_suit(madogear: Job) -> Job:
    """A madogear's other look."""
    name = _SUITS.get(madogear.name, madogear.name)
    return Job(name, f"{madogear.weapon.partition('/')[0]}/{name}", name, name, madogear.traits)


def shown_as(job: int, body: int) -> tuple[int, int]:
    """The job and the outfit to draw. Older servers keep an outfit in `body`, and newer ones a job's id."""
    if body <= _LAST_OUTFIT or (body < _FIRST_ADVANCED_JOB and body not in JOBS):
        return (_SECOND_LOOKS[job], 1) if job in _SECOND_LOOKS else (job, body)
    shown, outfit = (_SECOND_LOOKS[body], 1) if body in _SECOND_LOOKS else (body, 0)
    if job in JOBS and shown in JOBS:  # a baby stays small, in whichever body
        baby = "baby" in JOBS[job].traits
        alike = (it for it in (job, shown, *JOBS) if JOBS[it].name == JOBS[shown].name)
        shown = next((it for it in alike if ("baby" in JOBS[it].traits) == baby), shown)
    return shown, outfit
