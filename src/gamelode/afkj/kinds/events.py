"""The wiki's events and banners."""

from collections.abc import Mapping
from typing import Any

from gamelode.kinds.kind import Field, Kind, Link


def latest_start(record: Mapping[str, Any]) -> Any:
    """The day on which the last run of an event or a banner starts."""
    return record["runs"] and record["runs"][-1]["start"][:10] + " UTC"


KIND = Kind(
    "events",
    "event",
    file="wiki/data/{language}/events.json",
    table="wiki_event",
    record="gamelode.afkj.wiki.models:Event",
    keyed=True,
    note=latest_start,
    fields={
        "name": Field(text=True),
        "featuredHero": Field(link=Link("heroes", back="Events")),
        "banner": Field(link=Link("banners", back="Events")),
        "shop": Field(text=True),
        "rewards": Field(text=True),
    },
    order=63,
)
