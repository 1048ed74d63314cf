"""The server's shops. A client knows of none."""

from typing import Literal

from gamelode.kinds.kind import Entity, Field, Flat, Json, Kind, Link
from gamelode.ragnarok.server.records import labelled
from gamelode.ragnarok.tables.joins import Join


class Offer(Entity):
    item: int
    price: int
    """In the shop's currency. Where the script says -1, it is the item's `buy`."""


class Shop(Entity):
    unique_name: str
    """The name by which scripts open it."""
    name: str
    map: str | None
    """Null, as are `x` and `y`, for a shop that only a script opens."""
    x: int | None
    y: int | None
    type: Literal["shop", "cashshop", "itemshop", "pointshop", "marketshop"]
    currency: int | str
    """`zeny`, `cash`, an item's id, or the name of a variable that holds points."""
    items: list[Offer]


def _title(shop: Json) -> str:
    name = shop["name"] or shop["uniqueName"]
    return f"{name} in {shop['map']} {shop['x']},{shop['y']}" if shop["map"] else str(name)


def _flat_offers(offers: list[Json]) -> Flat:
    return ((("", label), offer["price"]) for label, offer in labelled(offers, lambda _: "price"))


KIND = Kind(
    "shops",
    "shop",
    file="ragnarok/data/shops.json",
    table="ro_shop",
    record=Shop,
    key=("uniqueName",),
    title=_title,
    fields={
        "map": Field(link=Link("places", back="Shops")),
        "items": Field("sells", flat=_flat_offers),
    },
    order=24,
)
JOIN = Join(lambda tables, link: (), {})
