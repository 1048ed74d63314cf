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
from gamelode.afkj.wiki.pages.titles import Titles, claim_pages
from gamelode.kinds.kind import Json


def page_titles(tables: Tables, english: Wording, heroes: Mapping[int, str], unreleased: Unreleased) -> Pages:
    """`heroes` are the published slugs by id."""
    worn = skins(tables) if tables.open("HeroSkin") else []
    every_series = [*all_series(*_events_and_banners(tables, english, heroes, unreleased))]
    pages = claim_pages(
        Titles(),
        {id: (slug, english.unit_name(tables.row("Unit", id).cells)) for id, slug in heroes.items()},
        {
            unit.integer("ID"): english.boss_name(tables, unit.cells)
            for unit in bosses(tables)
            if unit.integer("ID") not in unreleased.units
        },
        {
            row.integer("HeroSkinID"): (heroes[row.integer("UnitID")], english.label(row.get("Name")))
            for row in worn
            if row.integer("UnitID") in heroes and row.integer("HeroSkinID") not in unreleased.skins
        },
        (series.name for series in every_series),
    )
    for series in every_series:
        if title := pages.get(("series", series.name)):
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
