"""A hero's facts, the bosses, and a unit's skill rows: shown, hidden, and those that scale with Power."""

from collections import defaultdict
from datetime import UTC, datetime
from typing import Any

from gamelode.afkj.rules.facts import BY_NAME, FACTS, Fact
from gamelode.afkj.rules.layout import SKILL
from gamelode.afkj.rules.slots import ENEMY_LABELS, SLOTS
from gamelode.afkj.rules.tables import Cell, Row, Tables

HERO, BOSS = 1, 4
"""As `Unit.UnitType`."""

BASIC_ATTACK = 0
"""As `SkillID`."""
LEVELS_BEFORE_REFINING = 25
"""Of exclusive equipment. Refinement 1 is its next level."""

LAUNCH = "2024-03-27"
"""The tables date the first heroes 2024-01-01."""

_RANGE = "TargetShapeArgs"
"""A list, which starts with the range in tiles."""

DAY = 86_400
_LAST_SECOND = 253_402_300_799  # of the year 9999


def moment(row: Row, column: str, days_later: int = 0) -> datetime:
    """A cell of Unix seconds, in UTC."""
    seconds = row.integer(column) + days_later * DAY
    if not 0 <= seconds <= _LAST_SECOND:
        raise row.unexpected(column, "a time in seconds")
    return datetime.fromtimestamp(seconds, UTC)


def fact_cell(tables: Tables, fact: Fact, hero: int) -> Cell | None:
    """A hero's fact as it is published. None if the build lacks its table, or a row for the hero."""
    if fact.table == SKILL:
        row = tables.skills(hero).get(BASIC_ATTACK)
    else:
        row = tables.find(fact.table, hero) if tables.open(fact.table) else None
    return None if row is None else Cell(row, fact.column, fact_value(fact, row))


def fact_value(fact: Fact, row: Row) -> Any:
    """None for a value that `fact.words` has no word for. A text is still its key."""
    cell = row[fact.column]
    if fact.type == "word":
        return next((word for value, word in fact.words.items() if value == cell), None)
    if fact.type == "day":
        is_set = row.integer(fact.column)
        return max(LAUNCH, moment(row, fact.column).date().isoformat()) if is_set else None
    return row.first(fact.column).value if fact.column == _RANGE else cell


def release_date(tables: Tables, hero: int) -> str | None:
    """The UTC day, which may lie ahead. `Unit.EnableTime` is another date."""
    cell = fact_cell(tables, BY_NAME["releaseDate"], hero)
    return cell.value if cell else None


def upcoming_day(tables: Tables) -> str | None:
    """The release date that still lay ahead when this build came out, if it has one.

    No table dates a build. But each of the builds 1.6.3 to 1.7.2 came out within its online season, and
    before the last release date of its enabled heroes.
    """
    heroes = (row for row in tables.grouped("Unit", "UnitType")[HERO] if row.flag("Enable"))
    last = max(filter(None, (release_date(tables, row.integer("ID")) for row in heroes)), default="")
    online = [row for row in tables.rows_if_any("Season") if row.flag("IsOnline") and row.get("OpenTs")]
    begun = [moment(row, "OpenTs").date().isoformat() for row in online]
    return last if begun and last > max(begun) else None


def traits(unit: Row) -> dict[str, str]:
    """A hero's faction, class and other words, by fact, as far as they are set."""
    worded = (fact for fact in FACTS if fact.words and fact.table == "Unit" and unit.has(fact.column))
    return {fact.name: word for fact in worded if (word := fact_value(fact, unit))}


def has_skills(tables: Tables, caster: int) -> bool:
    """False for the many units that `SkillIndex` does not list."""
    return tables.find("SkillIndex", caster) is not None


def shown_skills(tables: Tables, caster: int) -> dict[int, list[Row]]:
    """By `DisplaySlot`, ascending, and lowest level first."""
    slots = defaultdict(list)
    for row in tables.skills(caster).values():
        if row.flag("IsShow"):
            slots[row.integer("DisplaySlot")].append(row)
    return {slot: sorted(slots[slot], key=lambda row: row.integer("SkillLevel")) for slot in sorted(slots)}


def is_awakening_lv2(row: Row) -> bool:
    slot = SLOTS.get(row.integer("DisplaySlot"))
    return slot is not None and slot.key == "awakening" and row.integer("SkillLevel") == 2


def attack_range(tables: Tables, caster: int) -> Cell | None:
    basic_attack = tables.skills(caster).get(BASIC_ATTACK)
    return None if basic_attack is None else basic_attack.first(_RANGE)


def scaling_rows(tables: Tables, hero: int) -> dict[int, Row]:
    """By `DisplaySlot`. A cell is what one point of Power adds to that column. Older builds have no Power."""
    return {
        row.integer("DisplaySlot"): row
        for row in tables.skills(hero).values()
        if not row.flag("IsShow") and row.has("UnlockSeasonLevel") and row.integer("UnlockSeasonLevel") == 1
    }


def hidden_levels(tables: Tables, hero: int) -> list[Row]:
    """The levels that the game does not show yet. Sub-skills and Power scaling are hidden too, but in use."""
    highest = {slot: rows[-1].integer("SkillLevel") for slot, rows in shown_skills(tables, hero).items()}
    return [
        row
        for skill_id, row in tables.skills(hero).items()
        if (slot := row.integer("DisplaySlot")) in SLOTS
        and row.integer("SkillLevel") > highest.get(slot, 0)
        and skill_id != BASIC_ATTACK
        and row.get("UnlockSeasonLevel") != 1
    ]


def boss_skills(tables: Tables, boss: int) -> dict[int, list[Row]]:
    """By `DisplaySlot`, lowest level first."""
    if not has_skills(tables, boss):
        return {}
    return {slot: rows for slot, rows in shown_skills(tables, boss).items() if slot in ENEMY_LABELS}


def bosses(tables: Tables) -> list[Row]:
    """Their `Unit` rows. None is enabled, and a name repeats: each game mode has a unit of its own."""
    return [row for row in tables.grouped("Unit", "UnitType")[BOSS] if boss_skills(tables, row.integer("ID"))]
