"""The feed's heroes, each with its entry of `skillNumbers.json`."""

from collections.abc import Iterable

from gamelode.afkj.rules.facts import FEED_FACTS, Fact
from gamelode.afkj.rules.flattening import flat_numbers, flat_skills
from gamelode.kinds.kind import Field, Kind


def fact_fields(facts: Iterable[Fact]) -> dict[str, Field]:
    return {fact.name: Field(fact.label, text=fact.type == "text") for fact in facts}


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
        **fact_fields(FEED_FACTS),
        "skills": Field(column=None, flat=flat_skills),
        "numbers": Field(column=None, flat=flat_numbers),
    },
    order=10,
)
