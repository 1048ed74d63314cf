"""The Supreme Arena's maps, by week."""

from gamelode.kinds.kind import Field, Kind

KIND = Kind(
    "arena-weeks",
    "arena week",
    file="wiki/data/{language}/modes.json",
    file_model="gamelode.afkj.wiki.models:Modes",
    within="arenaWeeks",
    table="wiki_arena_week",
    record="gamelode.afkj.wiki.models:ArenaWeek",
    keyed=True,
    key=("week",),
    title=lambda week: f"Week {week['week']}",
    note=lambda week: ", ".join(each["name"] for each in week["maps"] if each["name"]),
    fields={"maps": Field(text=True)},
    order=67,
)
