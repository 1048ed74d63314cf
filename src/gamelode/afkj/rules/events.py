"""Events and banners, and when they run."""

from collections import defaultdict
from typing import NamedTuple

from gamelode.afkj.rules.tables import Row, Tables
from gamelode.afkj.rules.units import moment

BANNER = 40
"""As `Schedule.Type`."""

_TIME = "%Y-%m-%dT%H:%M:%SZ"


class Run(NamedTuple):
    start: str
    """Such as `2026-07-20T00:00:00Z`."""
    end: str | None
    """Exclusive. None if it never ends."""


class Event(NamedTuple):
    schedule: Row
    named_by: Row
    """The row whose `Name` it goes by: its `Activity`, or else its schedule."""
    featured_hero: int | None
    """A banner's, as `Unit.ID`."""
    runs: list[Run]


def events(tables: Tables) -> list[Event]:
    """The schedules that an activity names, and the banners. Only the schedules' table must be there."""
    activities = tables.grouped("Activity", "ScheduleID") if tables.open("Activity") else {}
    openings = _openings(tables)
    found = []
    for schedule in tables.rows(_official(tables, "Schedule")):
        number = schedule.integer("ID")
        if number in activities or schedule.integer("Type") == BANNER:
            named = [row for row in activities.get(number, ()) if row["Name"]]
            runs = [_run(schedule, opening) for _, opening in sorted(openings[number].items())]
            found.append(Event(schedule, (*named, schedule)[0], _featured_hero(tables, schedule), runs))
    return found


def _official(tables: Tables, name: str) -> str:
    """A few dates of the plain table are a day or a week away from those that players saw."""
    return f"{name}_official" if tables.open(f"{name}_official") else name


def _openings(tables: Tables) -> dict[int, dict[int, Row]]:
    """By schedule and date."""
    openings: dict[int, dict[int, Row]] = defaultdict(dict)
    name = _official(tables, "ScheduleOpen")
    for row in tables.rows(name) if tables.open(name) else ():
        if row.flag("IsEnable") and (date := row.integer("StartDate")):
            for schedule in row.integers("ScheduleIDs"):
                openings[schedule][date] = row
    return openings


def _run(schedule: Row, opening: Row) -> Run:
    start = moment(opening, "StartDate", schedule.integer("ActiveDays")).strftime(_TIME)
    if schedule.flag("IsEndless") or not (days := schedule.integer("EndDays")):
        return Run(start, None)
    return Run(start, moment(opening, "StartDate", days).strftime(_TIME))


def _featured_hero(tables: Tables, schedule: Row) -> int | None:
    if schedule.integer("Type") != BANNER or not tables.open("TavernPool"):
        return None
    pool = tables.find("TavernPool", schedule.integer("ParamID"))
    return (pool and pool.integer("TavernUpHeroID")) or None
