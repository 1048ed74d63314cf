"""The recruitment banners: their rates, their pity, and when they run and run again."""

from collections import defaultdict
from typing import NamedTuple

from gamelode.afkj.rules.events import BANNER, Run, events
from gamelode.afkj.rules.tables import Row, Tables


class BannerRun(NamedTuple):
    run: Run
    schedule: int
    is_rerun: bool


def rates(tables: Tables) -> dict[int, list[Row]]:
    """The `TavernProbDes` rows by a pool's `ProbDesGroupID`, in the order that the game lists them.

    `ProDisplay` is the chance with the pity counted in, and `ProDisplay2` without.
    """
    groups = tables.grouped_if_any("TavernProbDes", "GroupID").items()
    return {group: sorted(rows, key=lambda row: row.integer("DisplayOrder")) for group, rows in groups}


def pity(tables: Tables, pool: Row) -> int | None:
    """The most draws that the top prize can take. Shorter guarantees are one-off, or for lesser prizes."""
    named = pool.integers("GuaranteeIDs")
    rows = (row for row in tables.rows_if_any("TavernGuarantee") if row.integer("ID") in named)
    return max((row.integer("Max") for row in rows if row.flag("IsShow")), default=0) or None


def banner_runs(tables: Tables) -> dict[int, list[BannerRun]]:
    """By `PoolID`, earliest first. A rerun takes one turn, its `SpanID`, of a schedule that repeats."""
    reruns = tables.grouped_if_any("TavernRerun", "ScheduleID")
    found: dict[int, list[BannerRun]] = defaultdict(list)
    for event in events(tables, also=reruns):
        number = event.schedule.integer("ID")
        if event.schedule.integer("Type") == BANNER:
            found[event.schedule.integer("ParamID")] += (BannerRun(run, number, False) for run in event.runs)
        for row in reruns.get(number, ()):
            if run := event.turn(row.integer("SpanID")):
                found[row.integer("PoolID")].append(BannerRun(run, number, True))
    return {pool: sorted(runs, key=lambda each: each.run.start) for pool, runs in found.items()}
