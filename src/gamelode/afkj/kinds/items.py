"""The wiki's items and currencies."""

from gamelode.kinds.kind import Field, Kind, Link

KIND = Kind(
    "afk-items",
    "item",
    file="wiki/data/{language}/items.json",
    table="wiki_item",
    record="gamelode.afkj.wiki.models:Item",
    keyed=True,
    note=lambda item: item["category"],
    fields={
        "name": Field(text=True),
        "description": Field(text=True, searched=True),
        "hero": Field(link=Link("heroes", back="Items")),
    },
    order=62,
)
