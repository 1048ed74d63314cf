"""Players' skills."""

from gamelode.kinds import Field, Kind, Link

_REQUIRED = Link("skills", key="skill", heading="Requires at level {level}", back="Leads to")

KIND = Kind(
    "skills",
    "skill",
    file="ragnarok/data/skills.json",
    table="ro_skill",
    record="gamelode.ragnarok.tables.models:Skill",
    fields={
        "constant": Field(searched=True),
        "maxLevel": Field("highest level"),
        "spCost": Field("SP by level"),
        "range": Field("range by level"),
        "requires": Field(column=None, link=_REQUIRED),
    },
    order=14,
)
