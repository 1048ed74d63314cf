"""Works out from the tables what belongs to the unpublished heroes, and which levels are hidden."""

from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import replace

from gamelode.afkj.formats.text import text_key
from gamelode.afkj.rules.events import BANNER
from gamelode.afkj.rules.items import ITEM
from gamelode.afkj.rules.layout import SKILL
from gamelode.afkj.rules.release import Unreleased, flat, picture_key
from gamelode.afkj.rules.roster import Member, Roster
from gamelode.afkj.rules.slots import SLOTS
from gamelode.afkj.rules.tables import Row, Tables, Unreadable, is_number, partition
from gamelode.afkj.rules.template import DO_NOT_TRANSLATE, source_wording
from gamelode.afkj.rules.units import BOSS, HERO, has_skills, hidden_levels, is_awakening_lv2

English = Callable[[set[str]], Mapping[str, str]]
"""Gives the English texts of these keys."""
Warn = Callable[[str], object]
"""Is told of whatever is withheld only because it cannot be read."""

_OBSTACLE = 2
"""As `Unit.UnitType`: a rock, wall or seed that a skill puts on the field."""
_TEXT_COLUMNS = ("Name", "DisplayName", "PoolName", "Description")


def find_unreleased(
    tables: Tables, roster: Roster, blocklist: Collection[int], english: English, warn: Warn
) -> Unreleased:
    """`blocklist` has the ids of `awakeningLv2Blocklist`. A table that the source lacks has no rows."""
    units = {_id(row, "ID"): row for row in tables.rows_if_any("Unit")}
    published = {hero.id: hero.slug for hero in roster.heroes}
    heroes = _heroes(units, roster)
    phantimals = {each.id for each in roster.phantimals}
    owners = unit_owners(tables, published)
    theirs = heroes.heroes | {unit for unit, hero in owners.items() if hero in heroes.heroes} - phantimals
    portraits = _pictures(units[id] for id in heroes.heroes if id in units)
    portraits -= _pictures(row for id, row in units.items() if id not in theirs)

    skins, pools = tables.rows_if_any("HeroSkin"), tables.rows_if_any("TavernPool")
    wares, lost_items = _items(tables, warn)
    currencies = tables.rows_if_any("AssetCurrency")
    schedules, activities = (
        tables.rows_if_any("Schedule", "Schedule_official"),
        tables.rows_if_any("Activity"),
    )
    goods = [*skins, *pools, *wares, *currencies, *schedules, *activities]
    equipment = tables.rows_if_any("Exclusive")

    secret = {row for id, row in units.items() if id in theirs}
    secret |= _named_after(goods, heroes, english)
    secret |= {row for row in goods if portraits & _pictures([row])}
    secret |= {row for row in skins if _id(row, "UnitID") in theirs}
    secret |= {row for row in pools if _id(row, "TavernUpHeroID") in theirs}
    secret |= {row for row in (*wares, *equipment) if _id(row, "HeroID") in theirs}
    stones = set(flat(row.get("SoulStone") for id, row in units.items() if id in theirs))
    stones -= set(flat(row.get("SoulStone") for id, row in units.items() if id not in theirs))
    secret |= {row for row in wares if _id(row, "ID") in stones}
    banners = _cells(pools, secret, "PoolID")
    secret |= {row for row in schedules if _id(row, "Type") == BANNER and _id(row, "ParamID") in banners}
    events = _cells(schedules, secret, "ID") | _cells(activities, secret, "ScheduleID")
    secret |= {row for row in activities if _id(row, "ScheduleID") in events}

    levels = {
        row for hero in roster.heroes for row in _withheld_levels(tables, hero, hero.id in blocklist, warn)
    }
    casters = theirs | {*published} | {id for id, row in units.items() if _id(row, "UnitType") == BOSS}
    skills = [row for caster in casters for row in _skills(tables, caster)]
    secret |= levels | {row for row in skills if _id(row, "CasterID") in theirs}
    public = _pictures(row for row in (*units.values(), *goods, *equipment, *skills) if row not in secret)
    return replace(
        heroes,
        units=frozenset(theirs),
        levels=frozenset((_id(row, "CasterID"), _id(row, "SkillID")) for row in levels),
        feed_levels=frozenset(
            (published[_id(row, "CasterID")], _slot(row), _id(row, "SkillLevel"))
            for row in levels
            if _slot(row) and _id(row, "UnlockSeasonLevel") != 1
        ),
        skins=_cells(skins, secret, "HeroSkinID"),
        items=_cells(wares, secret, "ID") | _cells(currencies, secret, "Name") | lost_items,
        banners=banners,
        events=events,
        pictures=frozenset(_pictures(secret) - public),
        public_pictures=frozenset(filter(heroes.may_show_in, public)),
    )


def unit_owners(tables: Tables, published: Collection[int]) -> dict[int, int]:
    """The hero of each summon, companion and story copy. Where two heroes have a claim, the published wins.

    Few are tied to their hero by a column. The rest share her name, or have her codename in theirs.
    """
    units = tables.rows_if_any("Unit")
    heroes = [row for row in units if _id(row, "UnitType") == HERO]
    heroes.sort(key=lambda row: _id(row, "ID") in published)
    names = ((str(row.get("DisplayName") or ""), _id(row, "ID")) for row in heroes)
    # Unrelated units share the placeholder "do not translate".
    by_name = {text_key(name): id for name, id in names if name and not DO_NOT_TRANSLATE.search(name)}
    by_codename = {str(name): _id(row, "ID") for row in heroes if (name := row.get("Name"))}
    listed: dict[int, int] = {}
    for hero in heroes:
        summons = [row.get("SummonUnitList") for row in _skills(tables, _id(hero, "ID"))]
        for unit in flat([hero.get("SubordinateID"), summons]):
            listed[unit] = _id(hero, "ID")

    def owner(unit: Row) -> int | None:
        namesake = by_name.get(text_key(str(unit.get("DisplayName"))))
        if namesake or _id(unit, "UnitType") == BOSS:
            return namesake
        codename = str(unit.get("Name"))
        # Peggy's soldiers have the puppet `soldiermelee_peggy`, so the last word counts most.
        words = [*reversed(str(unit.get("Puppet")).split("_")), *codename.split("_")]
        if _id(unit, "UnitType") in (0, _OBSTACLE):  # a monster's may begin like a hero's by chance
            words += (codename[:length] for length in range(len(codename), 0, -1))
        return listed.get(_id(unit, "ID")) or next(filter(None, map(by_codename.get, words)), None)

    return {_id(row, "ID"): id for row in units if _id(row, "UnitType") != HERO and (id := owner(row))}


def _heroes(units: Mapping[int, Row], roster: Roster) -> Unreleased:
    def codenames(ids: Iterable[int]) -> set[str]:
        return {str(name).lower() for id in ids if id in units and (name := units[id].get("Name"))}

    def is_stock(unit: Row | None) -> bool:
        """The generic soldiers, whose names are ordinary words."""
        return bool(unit and unit.get("Enable") and not _id(unit, "QuestID"))

    shown = [*roster.heroes, *roster.phantimals, *roster.artifacts]
    named = [hero for hero in roster.unpublished if not is_stock(units.get(hero.id))]
    return Unreleased(
        heroes=frozenset(hero.id for hero in roster.unpublished),
        slugs=frozenset({hero.slug for hero in roster.unpublished} - {"", *(each.slug for each in shown)}),
        names=frozenset({hero.name for hero in named} - {"", *(each.name for each in shown)}),
        codenames=frozenset(
            codenames(hero.id for hero in named) - codenames(hero.id for hero in roster.heroes)
        ),
    )


def _withheld_levels(tables: Tables, hero: Member, is_blocklisted: bool, warn: Warn) -> list[Row]:
    """A published hero's hidden and blocklisted rows. If one cannot be read, every row that may be such."""
    if not (rows := _skills(tables, hero.id)):
        return []
    try:
        return [*hidden_levels(tables, hero.id), *(filter(is_awakening_lv2, rows) if is_blocklisted else ())]
    except Unreadable as error:
        warn(f"The skill rows of {hero.slug} that may be hidden are treated as unreleased: {error.reason}")
    return [
        row
        for row in rows
        if row.get("IsShow") not in (True, 1) or (is_blocklisted and _slot(row) in ("awakening", ""))
    ]


def _slot(row: Row) -> str:
    """The feed's key for a skill row's slot, or empty."""
    return slot.key if (slot := SLOTS.get(_id(row, "DisplaySlot"))) else ""


def _named_after(rows: list[Row], heroes: Unreleased, english: English) -> set[Row]:
    """The rows whose name or description names one of the heroes."""
    cells = [
        (row, cell) for row in rows for column in _TEXT_COLUMNS if isinstance(cell := row.get(column), str)
    ]
    texts = english({text_key(cell) for _, cell in cells}) if heroes.names else {}
    return {
        row
        for row, cell in cells
        if heroes.is_named_in(texts.get(text_key(cell)) or source_wording(cell) or "")
    }


def _items(tables: Tables, warn: Warn) -> tuple[list[Row], frozenset[int]]:
    """The items' rows, and the ids of the items whose partition is not known. Those are withheld."""
    names, lost, problem = {f"{ITEM}/{ITEM}_Main"}, set(), ""
    for row in (row for row in tables.rows_if_any("ItemIndex") if row.key.isdigit()):
        try:
            names.add(partition(row, ITEM))
        except Unreadable as error:
            lost.add(int(row.key))
            problem = error.reason
    rows = tables.rows_if_any(*sorted(names))
    if lost := lost - {_id(row, "ID") for row in rows}:
        warn(f"Items that cannot be looked up are treated as unreleased ({len(lost):,}): {problem}")
    return rows, frozenset(lost)


def _skills(tables: Tables, caster: int) -> list[Row]:
    """A unit's skill rows, even where another row of their partition is damaged."""
    if not tables.open("SkillIndex") or not has_skills(tables, caster):
        return []
    try:
        return list(tables.skills(caster).values())
    except Unreadable:
        name = f"{SKILL}/{SKILL}{tables.row('SkillIndex', caster).get('Partition')}"
        rows = tables.rows_if_any(name) if name in tables.opened else []
        return [row for row in rows if _id(row, "CasterID") == caster]


def _id(row: Row, column: str) -> int:
    """0 for a cell that is absent or holds no id. An id that is stored as text or as 7.0 still counts."""
    cell = row.get(column)
    if isinstance(cell, int):
        return cell
    return int(cell) if is_number(cell) or (isinstance(cell, str) and cell.isdecimal()) else 0


def _cells(rows: Iterable[Row], among: set[Row], column: str) -> frozenset[int]:
    """The ids that one column holds in those of the rows that are `among` the others."""
    return frozenset(id for row in rows if row in among and (id := _id(row, column)))


def _pictures(rows: Iterable[Row]) -> set[str]:
    cells = (cell for row in rows for cell in flat(filter(None, row.cells.values())))
    return {picture_key(cell) for cell in cells if isinstance(cell, str) and cell.lower().endswith(".png")}
