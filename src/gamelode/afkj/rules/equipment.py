"""A hero's exclusive equipment, level by level."""

from gamelode.afkj.rules.tables import Row, Tables, is_number

PERCENT = "_PR"
"""Ends the column of a stat that is raised by a percentage, such as `HP_PR`."""

_MOST_LEVELS = 1000
"""Bounds the search where `MaxLevel` is damaged. The game has 29."""
_NO_STATS = {"HeroID", "Level", "GsConst", "GsRatio", "PVPGsRatio", "ExtraSkillCaster", "ExtraSkill"}
"""The other numbers of a level: its key, its weight in the power rating, and the skill that it adds."""


def equipment_levels(tables: Tables, hero: int) -> list[Row]:
    """Her `ExclusiveHeroLevel` rows from +0. A row above `Exclusive.MaxLevel` is not in the game yet."""
    equipment = tables.open("Exclusive") and tables.find("Exclusive", hero)
    if not (equipment and tables.open("ExclusiveHeroLevel")):
        return []
    levels = range(min(equipment.integer("MaxLevel"), _MOST_LEVELS) + 1)
    return [row for level in levels if (row := tables.find("ExclusiveHeroLevel", hero, level))]


def equipment_stats(level: Row) -> dict[str, float]:
    """All that the equipment gives at this level, by column."""
    cells = level.cells.items()
    return {column: cell for column, cell in cells if cell and is_number(cell) and column not in _NO_STATS}


def ascension_needed(tables: Tables, level: int) -> int | None:
    """As `UnitQualityLevel.Quality`."""
    row = tables.open("ExclusiveCommonLevel") and tables.find("ExclusiveCommonLevel", level)
    return (row.integer("QualityLimit") or None) if row else None
