"""The wiki's heroes. The site shows them on the pages of the feed's."""

from gamelode.kinds.kind import Field, Kind

_TEXTS = ("name", "title", "biography", "weaponName", "stories", "charm", "skills")

KIND = Kind(
    "wiki-heroes",
    "hero",
    plural="heroes",
    file="wiki/data/{language}/heroes.json",
    table="wiki_hero",
    record="gamelode.afkj.wiki.models:Hero",
    keyed=True,
    key=("slug",),
    listed=False,
    fields={"skins": Field(column=None), **dict.fromkeys(_TEXTS, Field(text=True))},
    order=64,
)
