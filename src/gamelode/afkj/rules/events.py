"""Events and banners, and when they run."""

from collections import defaultdict
from collections.abc import Container
from typing import NamedTuple

from gamelode.afkj.rules.tables import Row, Tables
from gamelode.afkj.rules.units import moment

BANNER = 40
"""As `Schedule.Type`."""

_NO_PLANNED_END = 999
"""As `EndDays`, or more."""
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
    """Of a schedule that repeats, the first turn."""
    repeating: Row | None = None
    """Its latest row of `ScheduleOpen`, if that repeats."""

    @property
    def repeat_days(self) -> int | None:
        return self.repeating.integer("IntervalDays") if self.repeating else None

    @property
    def is_open_ended(self) -> bool:
        """Whether its runs have no end, or one that only stands for "until further notice"."""
        return self.schedule.flag("IsEndless") or not 0 < self.schedule.integer("EndDays") < _NO_PLANNED_END

    def turn(self, number: int) -> Run | None:
        """One run of a schedule that repeats, counting from 1."""
        if not (self.repeating and self.repeat_days):
            return None
        return _run(self.schedule, self.repeating, (number - 1) * self.repeat_days)


def schedules(tables: Tables) -> list[Row]:
    return tables.rows_if_any(_official(tables, "Schedule"))


def events(tables: Tables, also: Container[int] = ()) -> list[Event]:
    """The schedules that an activity names, the banners, and `also` the schedules with these ids."""
    activities = tables.grouped_if_any("Activity", "ScheduleID")
    openings = _openings(tables)
    found = []
    for schedule in schedules(tables):
        number = schedule.integer("ID")
        if number in activities or number in also or schedule.integer("Type") == BANNER:
            named_by = next((row for row in activities.get(number, ()) if row["Name"]), schedule)
            opened = [opening for _, opening in sorted(openings[number].items())]
            runs = [_run(schedule, opening) for opening in opened]
            repeating = opened[-1] if opened and opened[-1].get("IntervalDays") else None
            found.append(Event(schedule, named_by, _featured_hero(tables, schedule), runs, repeating))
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


def _run(schedule: Row, opening: Row, days_later: int = 0) -> Run:
    start = moment(opening, "StartDate", days_later + schedule.integer("ActiveDays")).strftime(_TIME)
    if schedule.flag("IsEndless") or not (days := schedule.integer("EndDays")):
        return Run(start, None)
    return Run(start, moment(opening, "StartDate", days_later + days).strftime(_TIME))


def _featured_hero(tables: Tables, schedule: Row) -> int | None:
    if schedule.integer("Type") != BANNER or not tables.open("TavernPool"):
        return None
    pool = tables.find("TavernPool", schedule.integer("ParamID"))
    return (pool and pool.integer("TavernUpHeroID")) or None
