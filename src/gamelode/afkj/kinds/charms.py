"""This season's charms."""

from gamelode.kinds.kind import Field, Flat, Kind, Link


def _tiers(tiers: list[str]) -> Flat:
    return (((f"Tier {number}", ""), text) for number, text in enumerate(tiers, 1))


KIND = Kind(
    "charms",
    "charm",
    file="api/{language}/charms.json",
    table="feed_charm",
    text_table="feed_charm_name",  # feed_charm_text holds its tiers
    within="charms",
    key=("slug",),
    fields={
        "heroes": Field(column=None, link=Link("heroes", back="Charm")),
        "tiers": Field(column=None, searched=True, flat=_tiers),
    },
    order=22,
)
