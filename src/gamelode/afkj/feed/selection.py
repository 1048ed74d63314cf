"""Chooses the roster from the tables, the English names and `config.json`."""

from collections.abc import Iterable, Mapping
from dataclasses import replace

from gamelode.afkj.feed.config import FeedConfig, HeroName
from gamelode.afkj.formats.text import text_key
from gamelode.afkj.rules.findings import Findings, listed
from gamelode.afkj.rules.roster import PERMANENT, Member, Roster, slugify
from gamelode.afkj.rules.tables import Row, Tables
from gamelode.afkj.rules.template import plain, source_wording
from gamelode.afkj.rules.units import HERO
from gamelode.errors import did_you_mean

ARTIFACT = 1
"""As `Fairy.FairyType`."""


def name_keys(tables: Tables) -> set[str]:
    """The keys of all the texts that a slug may be made from."""
    rows = (row for name in ("Unit", "Fairy") if tables.open(name) for row in tables.rows(name))
    return {text_key(str(row.get("DisplayName"))) for row in rows}


def choose_roster(
    tables: Tables, english: Mapping[str, str], config: FeedConfig, findings: Findings
) -> Roster:
    """The four parts are read apart, so that a fault in one does not hide the findings of the others."""
    roster, overrides = Roster(), config.slug_overrides

    def entry(row: Row, entry_id: int, named_by: Row, slugs: Mapping[int, str], suffix: str = "") -> Member:
        cell = named_by.string("DisplayName") or ""
        name = plain(english.get(text_key(cell)) or source_wording(cell) or "").strip()
        return Member(slugs.get(entry_id) or slugify(name.removesuffix(suffix)), name, entry_id, row.key)

    with findings.reading("Unit"):
        tables.filled("Unit")
        units = tables.grouped("Unit", "UnitType")[HERO]
        everyone = [entry(row, row.integer("ID"), row, overrides.heroes) for row in units]
        # The two generic soldiers are enabled too, but have no quest.
        released = {row.integer("ID") for row in units if row.flag("Enable") and row.integer("QuestID")}
        chosen = _configured(everyone, released, config, findings)
        roster = replace(
            roster,
            heroes=_unique("heroes", [hero for hero in everyone if hero.id in chosen], findings),
            unpublished=[hero for hero in everyone if hero.id not in chosen],
        )
        _check_overrides("heroes", overrides.heroes, everyone, findings)
        if not chosen:
            findings.error(
                "S7", "Unit", "No hero is left to publish.", "Check the source and holdBackHeroes."
            )

    with findings.reading("Season"):
        roster = replace(roster, season=_current_season(tables, config, findings))

    with findings.reading("Fairy"):
        sets = {roster.season: "season", PERMANENT: "pre-season"}
        artifacts = [
            replace(entry(row, row.integer("FairyID"), row, overrides.artifacts, " Spell"), set=sets[season])
            for row in tables.grouped("Fairy", "FairyType")[ARTIFACT]
            if (season := row.integer("SeasonType")) in sets
        ]
        roster = replace(roster, artifacts=_unique("artifacts", artifacts, findings))
        _check_overrides("artifacts", overrides.artifacts, artifacts, findings)

    with findings.reading("CampPet"):
        pets = [(row, row.integer("CampPetUnitID")) for row in tables.rows("CampPet")]
        phantimals = [entry(row, unit, tables.row("Unit", unit), overrides.phantimals) for row, unit in pets]
        roster = replace(roster, phantimals=_unique("phantimals", phantimals, findings))
        _check_overrides("phantimals", overrides.phantimals, phantimals, findings)
    return roster


def named(setting: str, names: Iterable[HeroName], heroes: list[Member], findings: Findings) -> set[int]:
    """The ids of the heroes that a setting names. Of several with one slug, the first is meant."""
    ids = {hero.slug: hero.id for hero in reversed(heroes) if hero.slug}
    slugs = list(ids)
    ids |= {str(hero.id): hero.id for hero in heroes}
    found = set()
    for name in map(str, names):
        if slugify(name) in ids:
            found.add(ids[slugify(name)])
        else:
            hint = did_you_mean(name, slugs, "Give a hero's slug or Unit.ID.")
            findings.error("C1", setting, f"There is no hero {name!r}.", hint)
    return found


def blocklisted(roster: Roster, config: FeedConfig, findings: Findings) -> set[int]:
    """The ids of the heroes on `awakeningLv2Blocklist`."""
    everyone = roster.heroes + roster.unpublished
    names = config.awakening_lv2_blocklist if everyone else []
    return named("awakeningLv2Blocklist", names, everyone, findings)


def held_back(roster: Roster, config: FeedConfig) -> set[str]:
    """The slugs of the heroes on `holdBackHeroes`."""
    ids = named("holdBackHeroes", config.hold_back_heroes, roster.unpublished, Findings())
    return {hero.slug for hero in roster.unpublished if hero.id in ids}


def _configured(
    everyone: list[Member], released: set[int], config: FeedConfig, findings: Findings
) -> set[int]:
    # A disabled row can share the name of a released hero.
    heroes = sorted(everyone, key=lambda hero: hero.id not in released)
    included = named("includeHeroes", config.include_heroes, heroes, findings)
    return (released | included) - named("holdBackHeroes", config.hold_back_heroes, heroes, findings)


def _current_season(tables: Tables, config: FeedConfig, findings: Findings) -> int | None:
    tables.filled("Season")
    seasons = {row.integer("SeasonType"): row.flag("IsOnline") for row in tables.rows("Season")}
    online = [season for season, is_online in seasons.items() if is_online and season > 100]
    if config.season is None and len(online) == 1:
        return online[0]
    if config.season is None:
        problem = f"Seasons {listed(map(str, online))} are all online." if online else "No season is online."
        likely = max(online or seasons, default=None)
        findings.error("S8", "Season", problem, "Name the one to publish.", {"season": likely})
    elif config.season not in seasons:
        hint = f"The Season table has {', '.join(map(str, seasons))}."
        findings.error("C1", "season", f"There is no season {config.season}.", hint)
    elif len(online) == 1 and online != [config.season]:
        message = f"config.json asks for season {config.season}, but the game is in {online[0]}."
        findings.warn("S8", "season", message, "Remove the season key to follow the game.")
    return config.season


def _unique(kind: str, entries: list[Member], findings: Findings) -> list[Member]:
    """M7. Sorted by slug. An entry with no slug of its own goes on under the suggested one."""
    by_slug: dict[str, Member] = {}
    for entry in sorted(entries, key=lambda entry: entry.id):
        if not entry.slug or entry.slug in by_slug:
            slug = f"{entry.slug or 'unnamed'}-{entry.id}"
            problem = (
                f"The {kind} {by_slug[entry.slug].id} and {entry.id} have the same slug."
                if entry.slug
                else f"Among the {kind}, {entry.id} has no English name to make a slug from."
            )
            config = {"slugOverrides": {kind: {str(entry.id): slug}}}
            fix, cause = f"Choose a slug for {entry.id}.", f"{kind} named {entry.slug}"
            findings.error("M7", entry.slug or slug, problem, fix, config, cause=cause)
            entry = replace(entry, slug=slug)
        by_slug[entry.slug] = entry
    return [by_slug[slug] for slug in sorted(by_slug)]


def _check_overrides(kind: str, slugs: Mapping[int, str], entries: list[Member], findings: Findings) -> None:
    for unused in sorted(slugs.keys() - {entry.id for entry in entries}):
        message = f"None of the {kind} has the id {unused}."
        findings.warn("C1", "slugOverrides", message, "Correct the id, or remove the entry.")
