"""The names that many entries share: of goods, stats and ascensions."""

from collections.abc import Container, Iterable
from functools import cache, cached_property

from gamelode.afkj.feed.nodes import Text, Tree, label
from gamelode.afkj.rules import items
from gamelode.afkj.rules.equipment import PERCENT
from gamelode.afkj.rules.tables import Row, Tables


def text(row: Row, column: str, subject: str) -> Text:
    """A text for which no other language stands in."""
    return label(row, column, subject, column, "optional")


class Names:
    def __init__(self, tables: Tables, withheld_items: Container[int]) -> None:
        self._tables, self._withheld = tables, withheld_items
        self._name = cache(self._look_up)

    def goods(self, listed: Iterable[items.Goods]) -> list[Tree]:
        """Less the items that are unreleased."""
        return [
            each._asdict() | {"item": each.item, "name": self._goods_name(each)}
            for given in listed
            for each in items.as_shown(given, self._cost_groups)
            if each.item not in self._withheld
        ]

    def stat(self, column: str) -> Text | None:
        return self._name("UnitAttr", column.removesuffix(PERCENT), "Tips")

    def ascension(self, quality: int | None) -> Text | None:
        return self._name("UnitQualityLevel", quality, "DisplayName") if quality else None

    def _goods_name(self, goods: items.Goods) -> Text | None:
        if goods.type in items.OTHER_GOODS:
            table, column = items.OTHER_GOODS[goods.type]
        elif table := self._item_tables.get(str(goods.item), ""):
            column = items.columns_of(table).name
        else:
            return None
        return self._name(table, goods.id, column)

    @cached_property
    def _cost_groups(self) -> dict[int, list[Row]]:
        return self._tables.grouped_if_any("CostGroup", "ID")

    @cached_property
    def _item_tables(self) -> dict[str, str]:
        rows = (*items.items(self._tables), *self._tables.rows_if_any(items.CURRENCY))
        return {row.key: row.sheet.name for row in rows}

    def _look_up(self, table: str, key: int | str, column: str) -> Text | None:
        row = self._tables.open(table) and self._tables.find(table, key)
        return text(row, column, f"{table} {key}") if row and row.has(column) else None
