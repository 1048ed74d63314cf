"""The feed's heroes, each with its entry of `skillNumbers.json`."""

from gamelode.afkj.rules.flattening import flat_numbers, flat_skills
from gamelode.kinds.kind import Field, Kind

KIND = Kind(
    "heroes",
    "hero",
    plural="heroes",
    file="api/{language}/skills.json",
    table="feed_hero",
    within="heroes",
    keyed=True,
    key=("slug",),
    beside={"numbers": "api/skillNumbers.json"},
    note=lambda hero: hero["title"],
    fields={
        "name": Field(text=True),
        "title": Field(text=True),
        "damage": Field("damage type"),
        "skills": Field(column=None, flat=flat_skills),
        "numbers": Field(column=None, flat=flat_numbers),
    },
    order=10,
)
