"""The wiki's recruitment banners."""

from gamelode.kinds.kind import Field, Kind, Link

KIND = Kind(
    "banners",
    "banner",
    file="wiki/data/{language}/banners.json",
    table="wiki_banner",
    record="gamelode.afkj.wiki.models:Banner",
    keyed=True,
    note=lambda banner: banner["runs"] and banner["runs"][-1]["start"][:10] + " UTC",
    fields={
        "name": Field(text=True),
        "featuredHero": Field(link=Link("heroes", back="Banners")),
        "rates": Field(text=True),
    },
    order=63,
)
