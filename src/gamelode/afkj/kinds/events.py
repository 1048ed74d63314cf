"""The wiki's events and banners."""

from gamelode.kinds.kind import Field, Kind, Link

KIND = Kind(
    "events",
    "event",
    file="wiki/data/{language}/events.json",
    table="wiki_event",
    record="gamelode.afkj.wiki.models:Event",
    keyed=True,
    note=lambda event: event["runs"] and event["runs"][-1]["start"][:10] + " UTC",
    fields={
        "name": Field(text=True),
        "featuredHero": Field(link=Link("heroes", back="Events")),
        "banner": Field(link=Link("banners", back="Events")),
        "shop": Field(text=True),
        "rewards": Field(text=True),
    },
    order=63,
)
