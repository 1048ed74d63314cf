"""This season's Phantimals."""

from gamelode.afkj.rules.flattening import flat_skill
from gamelode.kinds.kind import Field, Flat, Json, Kind


def _skills(skills: list[Json]) -> Flat:
    for number, skill in enumerate(skills, 1):
        yield from flat_skill(f"Skill {number}", skill)


KIND = Kind(
    "phantimals",
    "Phantimal",
    file="api/{language}/phantimals.json",
    table="feed_phantimal",
    within="phantimals",
    keyed=True,
    key=("slug",),
    note=lambda phantimal: phantimal["faction"],
    fields={
        "name": Field(text=True),
        "faction": Field(text=True),
        "campSlot": Field("slot"),
        "skills": Field(column=None, flat=_skills),
    },
    order=21,
)
