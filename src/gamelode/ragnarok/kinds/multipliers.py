"""The server's multipliers for experience, HP and drops. `server/rates.py` applies them."""

from gamelode.kinds.kind import Entity, Field, Kind, Link
from gamelode.ragnarok.tables.joins import Join


class Multiplier(Entity):
    name: str
    """A setting of `conf/battle/`, such as `item_rate_card`, or `mob_item_ratio_` and an item's id."""
    value: int
    """A rate is in percent, a `_min` or `_max` in 1/10,000, and a switch is 0 or 1."""
    item: int | None
    """The item for whose drops this rate replaces the others."""
    monsters: list[int]
    """If any are listed, it does so only for them."""


KIND = Kind(
    "multipliers",
    "multiplier",
    file="ragnarok/data/multipliers.json",
    table="ro_multiplier",
    record=Multiplier,
    key=("name",),
    note=lambda multiplier: f"{multiplier['value']:,}",
    fields={"item": Field(link=Link("items", back="Drop multiplier"))},
    order=25,
)
JOIN = Join(lambda tables, link: (), {})
