"""The wiki's recruitment banners."""

from gamelode.afkj.kinds.events import latest_start
from gamelode.kinds.kind import Field, Kind, Link

KIND = Kind(
    "banners",
    "banner",
    file="wiki/data/{language}/banners.json",
    table="wiki_banner",
    record="gamelode.afkj.wiki.models:Banner",
    keyed=True,
    note=latest_start,
    fields={
        "name": Field(text=True),
        "featuredHero": Field(link=Link("heroes", back="Banners")),
        "rates": Field(text=True),
    },
    order=63,
)
