"""How a game mode strengthens, weakens or bans a hero."""

from typing import NamedTuple

from gamelode.afkj.rules.tables import Cell, Row


class Mode(NamedTuple):
    key: str
    label: str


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
