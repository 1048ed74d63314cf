"""Items, and currencies, which the game keeps in a table of another shape."""

from typing import NamedTuple

from gamelode.afkj.rules.tables import Row, Tables, partition

ITEM = "Item"


class Columns(NamedTuple):
    id: str
    name: str
    icon: str


ITEM_COLUMNS = Columns("ID", "Name", "Icon")
CURRENCY_COLUMNS = Columns("Name", "DisplayName", "IconRes")


def items(tables: Tables) -> list[Row]:
    """The rows of each partition that `ItemIndex` names and the source has, or without it the main one's."""
    names = [f"{ITEM}/{ITEM}_Main"]
    if tables.open("ItemIndex"):
        # It also lists the columns of a look-up table, as if they were items.
        names = sorted({partition(row, ITEM) for row in tables.rows("ItemIndex") if row.key.isdigit()})
    return [row for name in names if tables.open(name) for row in tables.rows(name)]


def currencies(tables: Tables) -> list[Row]:
    return tables.rows("AssetCurrency")


def level_costs(tables: Tables) -> dict[int, dict[int, int]]:
    """Item or currency → hero level → the amount that reaching it takes. An absent level is unknown."""
    costs: dict[int, dict[int, int]] = {}
    for row in tables.rows("UnitLevel"):
        flat = row.integers("UpToCost")
        if len(flat) % 3:
            raise row.unexpected("UpToCost", "a list of kind, id and amount")
        for item, amount in zip(flat[1::3], flat[2::3], strict=True):
            costs.setdefault(item, {})[row.integer("Level")] = amount
    return costs
