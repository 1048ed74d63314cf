"""How a mode strengthens, weakens or bans a hero; and the draft's themes, the duel's pool and the arena."""

from collections import defaultdict
from typing import NamedTuple

from gamelode.afkj.rules.tables import Cell, Row, Tables


class Mode(NamedTuple):
    key: str
    label: str


class Theme(NamedTuple):
    """One set of the draft's rules."""

    about: Row | None
    """Its row of `DraftEnvMod`, which names it. The groups of earlier drafts have none."""
    start_day: int | None
    """In days since the draft opened."""
    end_day: int | None
    """Exclusive. None for the last theme."""
    modifiers: list[Row]


DRAFT = "DraftHeroMod"
MODES = {
    DRAFT: Mode("draft", "Draft"),
    "DuelHeroInfluence": Mode("duel", "Duel"),
    "FightPitHeroInfluence": Mode("fightPit", "Fight Pit"),
    "TournamentHeroMod": Mode("tournament", "Tournament"),
}
"""By table. Each has a row for a `HeroID`, with `MakeDmgFix` and `TakeDmgFix`."""

FIRST_DRAFT = 511101
"""The group that the draft's rows were given when game 1.7.2 added `GroupID`."""


def draft_group(row: Row) -> int:
    return row.integer("GroupID") if row.has("GroupID") else FIRST_DRAFT


def is_allowed(row: Row) -> bool:
    """A mode with no `Enable` column bans nobody."""
    return not row.has("Enable") or row.flag("Enable")


def stat_changes(row: Row) -> dict[str, Cell]:
    """By the game's code for the stat. An unused pair of columns can come before a used one."""
    return {
        stat: row.cell(f"AttrValue{column.removeprefix('AttrName')}")
        for column in row.sheet.columns
        if column.startswith("AttrName") and (stat := row.string(column))
    }


def has_effect(row: Row) -> bool:
    """Most heroes have a row in each mode, even where it changes nothing."""
    numbers = (row["MakeDmgFix"], row["TakeDmgFix"], *(cell.value for cell in stat_changes(row).values()))
    return not is_allowed(row) or any(numbers)


def draft_themes(tables: Tables) -> dict[int, Theme]:
    """By group: first those that have days, in their order."""
    modifiers = defaultdict(list)
    for row in tables.rows_if_any(DRAFT):
        modifiers[draft_group(row)].append(row)
    starts = {row: row.integer("StartTimeDay") for row in tables.rows_if_any("DraftEnvMod")}
    themes = {}
    for row, start in sorted(starts.items(), key=lambda entry: entry[1]):
        end = min((day for day in starts.values() if day > start), default=None)
        group = row.integer("BattleGroupID")
        themes[group] = Theme(row, start, end, modifiers.get(group, []))
    unnamed = sorted(modifiers.keys() - themes.keys())
    return themes | {group: Theme(None, None, None, modifiers[group]) for group in unnamed}


def duel_pool(tables: Tables) -> set[int] | None:
    """The heroes of the Honor Duel, by `Unit.ID`. None if the build does not say."""
    rows = tables.rows_if_any("DuelUnit")
    return {row.integer("HeroID") for row in rows if row.flag("Enable")} if rows else None


def arena_map_columns(week: Row) -> list[tuple[str, str]]:
    """The columns with the name and the picture of each map, in a row of `WzArenaDefendMap`."""
    names = (column for column in week.sheet.columns if column.startswith("DisplayName") and week[column])
    return [(name, name.replace("DisplayName", "MapPreview")) for name in names]
