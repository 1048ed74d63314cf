"""The titles that the wiki's pages will have. `diff.wiki` links to them, and is written before they are."""

from collections.abc import Mapping

from gamelode.afkj.notes.events import wiki_events
from gamelode.afkj.notes.links import Pages
from gamelode.afkj.notes.wording import Wording
from gamelode.afkj.rules.events import BANNER
from gamelode.afkj.rules.release import Unreleased
from gamelode.afkj.rules.skins import skins
from gamelode.afkj.rules.tables import Tables
from gamelode.afkj.rules.units import bosses
from gamelode.afkj.wiki.pages.series import all_series
from gamelode.afkj.wiki.pages.titles import Titles, title_of
from gamelode.kinds.kind import Json


def page_titles(tables: Tables, english: Wording, heroes: Mapping[int, str], unreleased: Unreleased) -> Pages:
    """`heroes` are the published slugs by id. Titles are claimed in the order that `Contents` claims them."""
    titles, pages = Titles(), Pages()

    def claim(section: str, noun: str, key: object, name: str, *owner: str) -> None:
        if name:
            pages[section, str(key)] = titles.claim(name, (*owner, f"{noun} {key}"), (noun, key))

    for id, slug in sorted(heroes.items()):
        name = title_of(english.unit_name(tables.row("Unit", id).cells))
        claim("heroes", "Hero", slug, name or title_of(slug))
    for unit in sorted(bosses(tables), key=lambda row: row.integer("ID")):
        if unit.integer("ID") not in unreleased.units:
            claim("bosses", "Boss", unit.key, title_of(english.boss_name(tables, unit.cells)))
    worn = skins(tables) if tables.open("HeroSkin") else []
    for row in sorted(worn, key=lambda row: row.integer("HeroSkinID")):
        wearer = pages.get(("heroes", heroes.get(row.integer("UnitID"), "")))
        if wearer and row.integer("HeroSkinID") not in unreleased.skins:
            claim("skins", "Skin", row.key, title_of(english.label(row.get("Name"))), wearer)
    for series in all_series(*_events_and_banners(tables, english, heroes, unreleased)):
        if series.name:
            title = titles.claim(title_of(series.name), ["Event"], ("Event", series.name))
            pages |= {("events", str(event["id"])): title for event in series.events}
            pages |= {("banners", str(event["banner"])): title for event in series.events if event["banner"]}
    return pages


def _events_and_banners(
    tables: Tables, english: Wording, heroes: Mapping[int, str], unreleased: Unreleased
) -> tuple[list[Json], dict[str, Json]]:
    """As much of their records as decides which page they share. Dates only add subpages."""
    events: list[Json] = [
        {
            "id": event.schedule.integer("ID"),
            "name": english.label(event.named_by.get("Name")),
            "banner": event.schedule.integer("ParamID") if event.schedule.integer("Type") == BANNER else None,
            "runs": [],
            "repeatDays": None,
        }
        for event in sorted(wiki_events(tables), key=lambda event: event.schedule.integer("ID"))
        if event.schedule.integer("ID") not in unreleased.events
    ]
    banners: dict[str, Json] = {
        pool.key: {
            "id": pool.integer("PoolID"),
            "name": english.label(pool.get("PoolName")),
            "featuredHero": heroes.get(pool.get("TavernUpHeroID")),
            "runs": [],
        }
        for pool in tables.rows_if_any("TavernPool")
        if pool.integer("PoolID") not in unreleased.banners
    }
    return events, banners
