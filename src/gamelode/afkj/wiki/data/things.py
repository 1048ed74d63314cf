"""The entries of skins, items and events. `slugs` are the published heroes', by `Unit.ID`."""

from collections.abc import Mapping

from gamelode.afkj.feed.nodes import Tree
from gamelode.afkj.rules.events import Event
from gamelode.afkj.rules.items import CURRENCY_COLUMNS, ITEM_COLUMNS
from gamelode.afkj.rules.tables import Row
from gamelode.afkj.wiki.data.units import text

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
    is_currency = row.sheet.name == "AssetCurrency"
    columns = CURRENCY_COLUMNS if is_currency else ITEM_COLUMNS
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


def event_entry(event: Event, slugs: Mapping[int, str], subject: str) -> Tree:
    return {
        "id": event.schedule.cell("ID"),
        "name": text(event.named_by, "Name", subject),
        "type": event.schedule.cell("Type"),
        "featuredHero": slugs.get(event.featured_hero or 0),
        "runs": [run._asdict() for run in event.runs],
    }
