"""Monsters."""

from gamelode.kinds import Field, Kind

KIND = Kind(
    "monsters",
    "monster",
    file="ragnarok/data/monsters.json",
    table="ro_monster",
    record="gamelode.ragnarok.tables.models:Job",
    fields={"constant": Field(searched=True), "kind": Field(column=None)},
    order=11,
)
