"""Headgears, by view id."""

from gamelode.kinds import Field, Kind, Link

KIND = Kind(
    "headgears",
    "headgear",
    file="ragnarok/data/headgears.json",
    table="ro_headgear",
    record="gamelode.ragnarok.tables.models:Headgear",
    fields={
        "constant": Field(searched=True),
        "resourceName": Field(searched=True),
        "items": Field(column=None, link=Link("items", back="Worn as")),
    },
    order=13,
)
