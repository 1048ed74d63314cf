"""How each game mode strengthens, weakens and bans heroes and artifacts."""

from collections import Counter
from collections.abc import Iterator, Sequence

from gamelode.afkj.notes.patch import Patch, about, cells, whole_row
from gamelode.afkj.notes.rows import Edit
from gamelode.afkj.notes.units import stat_name
from gamelode.afkj.rules.modes import DRAFT, MODES, draft_group, is_allowed, stat_changes
from gamelode.afkj.rules.tables import Row, Sheet
from gamelode.afkj.rules.units import HERO
from gamelode.notes.changes import Cell, Change, paired

_DAMAGE = {"MakeDmgFix": "damage dealt", "TakeDmgFix": "damage taken"}


def mode_changes(patch: Patch) -> Iterator[Change]:
    for table in MODES:
        if table in patch.differences and (old := patch.old.open(table)) and (new := patch.new.open(table)):
            yield from _mode(patch, table, old, new)
    for key, edit in patch.of("Fairy").changed.items():
        if "DuelEnable" in edit.columns:
            title = f"{name} (artifact)" if (name := patch.now.name(edit.now)) else f"Artifact {key}"
            yield about("mode", f"artifact-{key}", title).but(
                part="Duel",
                summary="allowed" if edit.now["DuelEnable"] else "banned",
                cells=cells("Fairy", "DuelEnable", {key: edit}),
            )


def _mode(patch: Patch, table: str, old: Sheet, new: Sheet) -> Iterator[Change]:
    difference = patch.of(table)
    for key, edit in difference.changed.items():
        told = [cell for column in edit.columns for cell in cells(table, column, {key: edit})]
        yield from _line(patch, table, Row(old, key, edit.was), Row(new, key, edit.now), told, edit)

    added = [Row(new, key, row) for key, row in difference.added.items()]
    removed = [Row(old, key, row) for key, row in difference.removed.items()]
    if table == DRAFT:  # a whole group is a season's new set of rules, and is only counted
        before, after = ({draft_group(row) for row in side.rows(table)} for side in (patch.old, patch.new))
        public = [row for row in added if not patch.is_unreleased(table, row.cells)]
        yield from _groups([row for row in public if draft_group(row) not in before])
        added = [row for row in added if draft_group(row) in before]
        removed = [row for row in removed if draft_group(row) in after]
    for row in added:
        yield from _line(patch, table, None, row, [whole_row(table, row.key, "added")])
    for row in removed:
        yield from _line(patch, table, row, None, [whole_row(table, row.key, "removed")])


def _line(
    patch: Patch, table: str, was: Row | None, now: Row | None, told: Sequence[Cell], edit: Edit | None = None
) -> Iterator[Change]:
    """All that changed for one hero in one mode. With no row, a hero is allowed and unchanged."""
    row = next(filter(None, (now, was)))
    id = row.integer("HeroID")
    if id not in patch.units:
        return
    is_unpublished = patch.units[id].get("UnitType") == HERO and id not in patch.after.heroes
    unreleased = is_unpublished or id in patch.withheld.now.units
    phrases = []
    if (allowed := now is None or is_allowed(now)) != (was is None or is_allowed(was)):
        phrases.append("no longer banned" if allowed else "banned")
    for label, before, after in paired(_modifiers(patch, was), _modifiers(patch, now)):
        unit = "%" * (label in _DAMAGE.values())
        phrases.append(f"{label} {_signed(before, unit)} → {_signed(after, unit)}")
    for column in edit.columns if edit else ():
        if edit and column not in (*_DAMAGE, "Enable") and not column.startswith(("AttrName", "AttrValue")):
            phrases.append(f"{column} {edit.was[column]} → {edit.now[column]}")
    if phrases:
        part = MODES[table].label + (f" group {draft_group(row)}" if row.has("GroupID") else "")
        owner = about("mode", patch.after.heroes.get(id, id), patch.unit_name(id))
        section = "heroes" * (id in patch.after.heroes)
        yield owner.but(
            part=part, summary=", ".join(phrases), cells=told, section=section, unreleased=unreleased
        )


def _modifiers(patch: Patch, row: Row | None) -> dict[str, float]:
    if row is None:
        return {}
    found = {label: row.get(column) for column, label in _DAMAGE.items()}
    found |= {stat_name(patch, stat): cell.value for stat, cell in stat_changes(row).items()}
    return {label: value for label, value in found.items() if value}


def _signed(value: float | None, unit: str) -> str:
    return f"{value:+g}{unit}".replace("-", "−") if value else f"0{unit}"


def _groups(rows: list[Row]) -> Iterator[Change]:
    sizes = Counter(map(draft_group, rows))
    for group in sorted(sizes):
        theirs = [row for row in rows if draft_group(row) == group]
        banned = sum(not is_allowed(row) for row in theirs)
        adjusted = sum(
            is_allowed(row) and any([*map(row.get, _DAMAGE), *stat_changes(row)]) for row in theirs
        )
        yield about("mode", f"draft-{group}", f"{MODES[DRAFT].label} group {group}").but(
            kind="added",
            summary=f"new set of rules, with {banned} banned and {adjusted} adjusted",
            cells=[whole_row(DRAFT, row.key, "added") for row in theirs],
        )
