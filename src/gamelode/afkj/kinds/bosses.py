"""The wiki's bosses."""

from gamelode.kinds.kind import Field, Kind

KIND = Kind(
    "bosses",
    "boss",
    plural="bosses",
    file="wiki/data/{language}/bosses.json",
    table="wiki_boss",
    record="gamelode.afkj.wiki.models:Boss",
    keyed=True,
    title=lambda boss: boss["name"] or boss["codename"],
    fields={
        "name": Field(text=True),
        "description": Field(text=True, searched=True),
        "dreamRealm": Field("Dream Realm", text=True),
        "skills": Field(text=True, searched=True),
    },
    order=60,
)
