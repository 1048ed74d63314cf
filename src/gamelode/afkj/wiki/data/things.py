"""The entries of skins and items. `slugs` are the published heroes', by `Unit.ID`."""

from collections.abc import Mapping

from gamelode.afkj.feed.nodes import Tree
from gamelode.afkj.rules.items import CURRENCY, columns_of
from gamelode.afkj.rules.tables import Row
from gamelode.afkj.wiki.data.names import text

_SKIN_TEXTS = {"name": "Name", "rarity": "QualityDes", "description": "Description", "source": "RequireDes"}


def skin_entry(row: Row, slugs: Mapping[int, str], subject: str) -> Tree:
    return {
        "id": row.cell("HeroSkinID"),
        "hero": slugs[row.integer("UnitID")],
        **{field: text(row, column, subject) for field, column in _SKIN_TEXTS.items()},
        "icon": row.cell("HeroSkinListIcon"),
        "art": row.cell("GetSkinShowPic"),
    }


def item_entry(
    row: Row, slugs: Mapping[int, str], costs: Mapping[int, Mapping[int, int]], subject: str
) -> Tree:
    is_currency = row.sheet.name == CURRENCY
    columns = columns_of(row.sheet.name)
    number = row.integer(columns.id)
    return {
        "id": number,
        "name": text(row, columns.name, subject),
        "description": text(row, "Description", subject),
        "category": "Currency" if is_currency else row.cell("Category"),
        "quality": row.cell("Quality"),
        "icon": row.cell(columns.icon),
        "hero": None if is_currency else slugs.get(row.integer("HeroID")),
        "heroLevelCost": {str(level): amount for level, amount in sorted(costs.get(number, {}).items())},
    }
