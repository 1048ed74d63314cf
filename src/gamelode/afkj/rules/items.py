"""Items, and currencies, which the game keeps in a table of another shape."""

from typing import NamedTuple

from gamelode.afkj.rules.release import CURRENCY_GOODS, ITEM_GOODS
from gamelode.afkj.rules.tables import Row, Tables, partition

ITEM, CURRENCY = "Item", "AssetCurrency"

_ITEM_TYPES = (ITEM_GOODS, 29, CURRENCY_GOODS)
"""The types of goods whose ids are an item's or a currency's. Costs use 29."""
OTHER_GOODS = {
    10: ("Avatar", "Name"),
    20: ("TitleEntirety", "Name"),
    1002: ("AssetInside", "DisplayName"),
    5001: ("HomesteadDecoration", "Name"),
}
"""The table and column that name each other type. No table says so, but each holds every id of its type."""


class Goods(NamedTuple):
    type: int
    id: int
    amount: int

    @property
    def item(self) -> int | None:
        """Its id, if it is an item or a currency. Other types number things of their own."""
        return self.id if self.type in _ITEM_TYPES else None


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
