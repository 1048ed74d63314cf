"""The wiki's skins."""

from gamelode.kinds.kind import Field, Kind, Link

KIND = Kind(
    "skins",
    "skin",
    file="wiki/data/{language}/skins.json",
    table="wiki_skin",
    record="gamelode.afkj.wiki.models:Skin",
    keyed=True,
    note=lambda skin: skin["rarity"],
    fields={
        "hero": Field(link=Link("heroes", back="Skins")),
        "name": Field(text=True),
        "rarity": Field(text=True),
        "description": Field(text=True, searched=True),
        "source": Field(text=True),
    },
    order=61,
)
