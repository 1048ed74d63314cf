"""How each game mode strengthens, weakens and bans heroes and artifacts."""

from collections.abc import Iterator, Mapping, Sequence

from gamelode.afkj.notes.patch import Patch, about, cells, named, whole_row
from gamelode.afkj.notes.rows import Edit
from gamelode.afkj.notes.units import stat_name
from gamelode.afkj.notes.wording import Wording
from gamelode.afkj.rules.items import goods
from gamelode.afkj.rules.modes import (
    DRAFT,
    MODES,
    arena_map_columns,
    draft_group,
    draft_themes,
    duel_pool,
    is_allowed,
    stat_changes,
)
from gamelode.afkj.rules.tables import Row, Sheet
from gamelode.afkj.rules.units import HERO
from gamelode.kinds.kind import counted
from gamelode.notes.changes import Cell, Change, paired

_DUEL, _DUEL_TABLE = "Honor Duel", "DuelHeroInfluence"
_ARENA, _RANKS = "WzArenaDefendMap", "DreamBossRankReward"
_DAMAGE = {"MakeDmgFix": "damage dealt", "TakeDmgFix": "damage taken"}


def mode_changes(patch: Patch) -> Iterator[Change]:
    for table in MODES:
        if table in patch.differences and (old := patch.old.open(table)) and (new := patch.new.open(table)):
            yield from _mode(patch, table, old, new)
    yield from _duel_pool(patch)
    yield from _arena_maps(patch)
    yield from _rank_rewards(patch)
    for key, edit in patch.of("Fairy").changed.items():
        if "DuelEnable" in edit.columns:
            name = patch.now.name(edit.now)
            yield named("mode", f"artifact-{key}", name and f"{name} (artifact)", f"Artifact {key}").but(
                part=_DUEL,
                summary=_pool_move(edit.now["DuelEnable"]),
                cells=cells("Fairy", "DuelEnable", {key: edit}),
            )


def _duel_pool(patch: Patch) -> Iterator[Change]:
    """`DuelUnit` says who is in the pool. Without it, the switch beside each hero's modifiers does."""
    switched = {
        edit.now["HeroID"]: cells(_DUEL_TABLE, "Enable", {key: edit})
        for key, edit in patch.of(_DUEL_TABLE).changed.items()
        if "Enable" in edit.columns
    }
    moves = {id: bool(told[0].new) for id, told in switched.items()}
    in_pool = moves
    if (before := duel_pool(patch.old)) and (after := duel_pool(patch.new)):
        in_pool = {id: id in after for id in before ^ after}
    for id, is_in in sorted((moves | in_pool).items()):
        if id in patch.units:
            owner = _hero(patch, id)
            yield owner.but(
                part=_DUEL,
                summary=_pool_move(is_in),
                cells=switched.get(id, ()),
                posted=owner.posted and id in in_pool,
            )


def _arena_maps(patch: Patch) -> Iterator[Change]:
    def maps(week: Row, words: Wording) -> str | None:
        names = [words.label(week[column]) for column, _ in arena_map_columns(week)]
        return ", ".join(filter(None, names)) if all(names) else None

    difference = patch.of(_ARENA)
    for key in (*difference.changed, *difference.added):
        old, now = patch.old.find(_ARENA, key), maps(patch.new.row(_ARENA, key), patch.now)
        if not old or maps(old, patch.was) != now:
            edit = difference.changed.get(key)
            told = (
                [cell for column in edit.columns for cell in cells(_ARENA, column, {key: edit})]
                if edit
                else []
            )
            yield about("mode", f"arena-{key}", "Supreme Arena").but(
                part=f"week {key}",
                summary=f"maps are now {now}" if now else "new maps",
                cells=told or [whole_row(_ARENA, key, "added")],
                posted=bool(now),
            )


def _rank_rewards(patch: Patch) -> Iterator[Change]:
    for key, edit in patch.of(_RANKS).changed.items():
        if "RankReward" in edit.columns:
            rank = patch.now.label(edit.now.get("DisplayText"))
            owner = about("mode", f"dream-realm-{key}", "Dream Realm").but(
                part=f"{rank or key} reward",
                cells=cells(_RANKS, "RankReward", {key: edit}),
                posted=bool(rank),
            )
            yield patch.swapped(
                owner, *(goods(side.row(_RANKS, key), "RankReward") for side in (patch.old, patch.new))
            )


def _pool_move(is_in: bool) -> str:
    return f"{'joined' if is_in else 'left'} the {_DUEL} pool"


def _hero(patch: Patch, id: int) -> Change:
    """A mode's monsters have rules too, but only a published hero has a page."""
    slug = patch.after.heroes.get(id)
    name = patch.unit_name(id) if slug else patch.now.unit_name(patch.units[id])
    is_unpublished = patch.units[id].get("UnitType") == HERO and not slug
    return named("mode", slug or id, name, patch.unit_name(id)).but(
        section="heroes" if slug else "", unreleased=is_unpublished or id in patch.withheld.now.units
    )


def _mode(patch: Patch, table: str, old: Sheet, new: Sheet) -> Iterator[Change]:
    difference, themes = patch.of(table), _theme_names(patch) if table == DRAFT else {}
    for key, edit in difference.changed.items():
        columns = [column for column in edit.columns if (table, column) != (_DUEL_TABLE, "Enable")]
        told = [cell for column in columns for cell in cells(table, column, {key: edit})]
        yield from _line(patch, table, themes, Row(old, key, edit.was), Row(new, key, edit.now), told, edit)

    added = [Row(new, key, row) for key, row in difference.added.items()]
    removed = [Row(old, key, row) for key, row in difference.removed.items()]
    if table == DRAFT:  # a whole group is a season's new set of rules, and is only counted
        before, after = ({draft_group(row) for row in side.rows(table)} for side in (patch.old, patch.new))
        public = [row for row in added if not patch.is_unreleased(table, row.cells)]
        yield from _themes([row for row in public if draft_group(row) not in before], themes)
        added = [row for row in added if draft_group(row) in before]
        removed = [row for row in removed if draft_group(row) in after]
    for row in added:
        yield from _line(patch, table, themes, None, row, [whole_row(table, row.key, "added")])
    for row in removed:
        yield from _line(patch, table, themes, row, None, [whole_row(table, row.key, "removed")])


def _line(
    patch: Patch,
    table: str,
    themes: Mapping[int, str],
    was: Row | None,
    now: Row | None,
    told: Sequence[Cell],
    edit: Edit | None = None,
) -> Iterator[Change]:
    """All that changed for one hero in one mode. With no row, a hero is allowed and unchanged."""
    row = next(filter(None, (now, was)))
    id = row.integer("HeroID")
    if id not in patch.units:
        return
    phrases, raw = list[str](), list[str]()
    allowed = now is None or is_allowed(now)
    if table != _DUEL_TABLE and allowed != (was is None or is_allowed(was)):
        phrases.append("no longer banned" if allowed else "banned")
    for code, before, after in paired(_modifiers(was), _modifiers(now)):
        label, unit = _DAMAGE.get(code) or stat_name(patch, code), "%" * (code in _DAMAGE)
        (phrases if label else raw).append(
            f"{label or code} {_signed(before, unit)} → {_signed(after, unit)}"
        )
    for column in edit.columns if edit else ():
        if edit and column not in (*_DAMAGE, "Enable") and not column.startswith(("AttrName", "AttrValue")):
            raw.append(f"{column} {edit.was[column]} → {edit.now[column]}")
    owner = _hero(patch, id).but(
        part=_DUEL if table == _DUEL_TABLE else MODES[table].label,
        title=themes.get(draft_group(row), ""),
        cells=told,
    )
    if phrases:
        yield owner.but(summary=", ".join(phrases))
    if raw:
        yield owner.but(summary=", ".join(raw), posted=False)


def _modifiers(row: Row | None) -> dict[str, float]:
    """By column, or by the game's code for the stat."""
    if row is None:
        return {}
    found = {column: row.get(column) for column in _DAMAGE}
    found |= {stat: cell.value for stat, cell in stat_changes(row).items()}
    return {code: value for code, value in found.items() if value}


def _signed(value: float | None, unit: str) -> str:
    return f"{value:+g}{unit}".replace("-", "−") if value else f"0{unit}"


def _theme_names(patch: Patch) -> dict[int, str]:
    """By group. Empty for a theme that has none."""
    themes = draft_themes(patch.new).items()
    return {
        group: (each.about and patch.now.label(each.about.get("TitleTxt"))) or "" for group, each in themes
    }


def _themes(rows: list[Row], themes: Mapping[int, str]) -> Iterator[Change]:
    """The themes that have no name are posted together."""
    names = {group: themes[group] for group in sorted({*map(draft_group, rows)})}
    nameless = counted(sum(not name for name in names.values()), "new theme")
    for group, name in names.items():
        theirs = [row for row in rows if draft_group(row) == group]
        banned = sum(not is_allowed(row) for row in theirs)
        adjusted = sum(
            is_allowed(row) and any([*map(row.get, _DAMAGE), *stat_changes(row)]) for row in theirs
        )
        yield about("mode", f"draft-{group}", name or f"Draft group {group}").but(
            kind="added",
            summary=f"new Draft theme, with {counted(banned, 'hero', 'heroes')} banned, {adjusted} adjusted",
            toldAs="" if name else f"Draft: {nameless}",
            cells=[whole_row(DRAFT, row.key, "added") for row in theirs],
        )
