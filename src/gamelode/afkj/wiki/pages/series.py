"""Events as the wiki has them: one page for each name, and a subpage for each date of one that recurs."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field

from gamelode.afkj.rules.events import BANNER
from gamelode.afkj.wiki.pages.titles import title_of
from gamelode.kinds.kind import Json

_RATE_UP = "Rate Up Recruitment"
"""The wiki's title for a hero's banner, where the game gives none."""
_UNSCHEDULED = {
    "type": BANNER,
    "openEnded": False,
    **dict.fromkeys(("id", "featuredHero", "banner", "repeatDays")),
}
"""Stands for the event of a banner that has none of its own: a rerun, or a permanent one."""


@dataclass
class Edition:
    """All that starts under one name on one day. It can be several schedules, as with two heroes' banners."""

    run: Json | None = None
    events: list[Json] = field(default_factory=list)
    banners: list[Json] = field(default_factory=list)

    def add(self, run: Json, event: Json | None, banner: Json | None) -> None:
        is_open_ended = event is not None and event["openEnded"]
        self.run = self.run or {"start": run["start"], "end": None if is_open_ended else run["end"]}
        self.events += [event] if event else []
        self.banners += [banner] if banner else []

    def merged(self, name: str) -> list[Json]:
        """Its events' `shop` or `rewards`. Two schedules may share one."""
        lists = [event[name] for event in self.events]
        return [entry for number, each in enumerate(lists) if each not in lists[:number] for entry in each]


@dataclass
class Series:
    """All the schedules and banners that share a title. The game gives each run a new schedule."""

    name: str
    events: list[Json] = field(default_factory=list)
    dated: dict[str, Edition] = field(default_factory=lambda: defaultdict(Edition))
    """By the day that each starts."""
    undated: Edition = field(default_factory=Edition)
    """What is permanent, repeats for ever, or has no date in this build. Of several, only the newest."""

    @property
    def recurs(self) -> bool:
        """The game switches past runs off, so a second schedule counts even if it has no date."""
        has_heroes = any(banner["featuredHero"] for each in self.dated.values() for banner in each.banners)
        return bool(self.dated) and (has_heroes or len(self.dated) > 1 or len(self.events) > 1)

    @property
    def repeats(self) -> list[Json]:
        """`{start, end, days}`: the first turn of each schedule that repeats, and the days between turns."""
        turns = [
            event["runs"][-1] | {"days": event["repeatDays"]} for event in self.events if event["repeatDays"]
        ]
        return [turn for number, turn in enumerate(turns) if turn not in turns[:number]]

    def record(self, edition: Edition, runs: Iterable[Json | None]) -> Json:
        """A record shaped like those of `events.json`, for the page that shows this edition."""
        newest = (edition.events or self.events or [_UNSCHEDULED])[-1]
        return newest | {
            "name": self.name,
            "isBanner": newest["type"] == BANNER or bool(edition.banners),
            "runs": [run for run in runs if run],
            "shop": edition.merged("shop"),
            "rewards": edition.merged("rewards"),
        }


def all_series(events: Iterable[Json], banners: Mapping[str, Json]) -> Iterator[Series]:
    """`events` are in the order of their ids. The series with no English name has an empty one."""
    found: dict[str, Series] = {}

    def series_of(event: Json | None, banner: Json | None) -> Series:
        if banner and banner["featuredHero"]:  # the schedule is named after the hero, and the pool is not
            name = banner["name"] if title_of(banner["name"]) else _RATE_UP
        else:
            name = next((each["name"] for each in (event, banner) if each and title_of(each["name"])), "")
        return found.setdefault(title_of(name).casefold(), Series(name))

    scheduled = set()
    for event in events:
        banner = banners.get(str(event["banner"]))
        series = series_of(event, banner)
        series.events.append(event)
        scheduled.add(event["banner"])
        if event["repeatDays"] or not event["runs"]:
            series.undated = Edition(None, [event], [banner] if banner else [])
        for run in event["runs"][:-1] if event["repeatDays"] else event["runs"]:
            series.dated[run["start"][:10]].add(run, event, banner)
    for banner in banners.values():
        for run in (run for run in banner["runs"] if run["rerun"]):
            series_of(None, banner).dated[run["start"][:10]].add(run, None, banner)
        if banner["id"] not in scheduled and not banner["featuredHero"]:
            series_of(None, banner).undated = Edition(banners=[banner])
    yield from found.values()
