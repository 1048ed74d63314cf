"""Items, and currencies, which the game keeps in a table of another shape."""

from collections.abc import Mapping
from typing import NamedTuple

from gamelode.afkj.rules.release import CURRENCY_GOODS, ITEM_GOODS
from gamelode.afkj.rules.tables import Row, Tables, partition

ITEM, CURRENCY = "Item", "AssetCurrency"

COST_GROUP = 29
"""The type of goods that stands for any one of several ways to pay, which `CostGroup` lists."""
OTHER_GOODS = {
    10: ("Avatar", "Name"),
    20: ("TitleEntirety", "Name"),
    1002: ("AssetInside", "DisplayName"),
    5001: ("HomesteadDecoration", "Name"),
}
"""The table and column that name some other types. Each was found by holding every id of its type."""


class Goods(NamedTuple):
    type: int
    id: int
    amount: int

    @property
    def item(self) -> int | None:
        """Its id, if it is an item or a currency. Other types number things of their own."""
        return self.id if self.type in (ITEM_GOODS, CURRENCY_GOODS) else None


class Columns(NamedTuple):
    id: str
    name: str
    icon: str


ITEM_COLUMNS = Columns("ID", "Name", "Icon")
CURRENCY_COLUMNS = Columns("Name", "DisplayName", "IconRes")


def columns_of(table: str) -> Columns:
    return CURRENCY_COLUMNS if table == CURRENCY else ITEM_COLUMNS


def goods(row: Row, column: str) -> list[Goods]:
    """A cost or reward, which is one flat list of triples."""
    flat = row.integers(column)
    if len(flat) % 3:
        raise row.unexpected(column, "a list of kind, id and amount")
    return [Goods(*flat[start : start + 3]) for start in range(0, len(flat), 3)]


def as_shown(cost: Goods, groups: Mapping[int, list[Row]]) -> list[Goods]:
    """A cost group as the first way to pay that the game shows. Anything else, or what is unknown, as it is.

    `groups` are the rows of `CostGroup` by `ID`. Each is the price of one unit.
    """
    ways = groups.get(cost.id, ()) if cost.type == COST_GROUP else ()
    way = min(ways, key=lambda row: (not row.flag("ClientShow"), row.integer("Order")), default=None)
    prices = goods(way, "Cost") if way else []
    return [each._replace(amount=each.amount * cost.amount) for each in prices] or [cost]


def items(tables: Tables) -> list[Row]:
    """The rows of each partition that `ItemIndex` names and the source has, or without it the main one's."""
    names = [f"{ITEM}/{ITEM}_Main"]
    if tables.open("ItemIndex"):
        # It also lists the columns of a look-up table, as if they were items.
        names = sorted({partition(row, ITEM) for row in tables.rows("ItemIndex") if row.key.isdigit()})
    return [row for name in names if tables.open(name) for row in tables.rows(name)]


def currencies(tables: Tables) -> list[Row]:
    return tables.rows(CURRENCY)


def level_costs(tables: Tables) -> dict[int, dict[int, int]]:
    """Item or currency → hero level → the amount that reaching it takes. An absent level is unknown."""
    costs: dict[int, dict[int, int]] = {}
    for row in tables.rows("UnitLevel"):
        for each in goods(row, "UpToCost"):
            costs.setdefault(each.id, {})[row.integer("Level")] = each.amount
    return costs
