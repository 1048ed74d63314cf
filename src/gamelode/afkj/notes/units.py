"""Heroes, bosses, Phantimals and artifacts: who is new, and what changed outside their skills."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from typing import Any

from gamelode.afkj.formats.table import RawRow
from gamelode.afkj.notes.columns import STATS, is_told, path_in_feed
from gamelode.afkj.notes.patch import Patch, about, came, cells, levels, named, went
from gamelode.afkj.notes.rows import Edit
from gamelode.afkj.rules.facts import BY_COLUMN, FACTS, Fact
from gamelode.afkj.rules.roster import slugify
from gamelode.afkj.rules.tables import Unreadable
from gamelode.afkj.rules.units import BOSS, HERO, boss_skills, fact_value, release_date, traits
from gamelode.notes.changes import Change
from gamelode.notes.edits import shown

OTHER = "unit"
"""The subject for monsters, and for the casters of a mode's or a season's effects."""
_FOR_DUEL = 2
"""As `FairyType`. Above it are the powers of events and monsters."""


def unit_owner(patch: Patch, id: int) -> Change | None:
    """The hero, Phantimal, boss or other unit whose notes list this unit's changes; None if it is new."""
    for subject, section in (("hero", "heroes"), ("Phantimal", "phantimals")):
        if slug := getattr(patch.after, section).get(id):
            return patch.member(subject, slug, section) if id in getattr(patch.before, section) else None
    unit = patch.units.get(id)
    if unit is None or str(id) in patch.of("Unit").added or patch.is_revealed("Unit", unit):
        return None
    if unit["UnitType"] == HERO:
        return unreleased_hero(patch, id)
    subject = "boss" if unit["UnitType"] == BOSS else "summon" if _is_summoned(patch, unit) else OTHER
    return _unit(patch, subject, unit)


def unreleased_hero(patch: Patch, id: int) -> Change:
    name = patch.unit_name(id)
    return about("hero", slugify(name) or id, name).but(unreleased=True)


def artifact_owner(patch: Patch, id: int) -> Change | None:
    if slug := patch.after.artifacts.get(id):
        return patch.member("artifact", slug, "artifacts") if id in patch.before.artifacts else None
    row = patch.rows("Fairy").get(str(id))
    if row is None or not _is_for_duel(row) or str(id) in patch.of("Fairy").added:
        return None
    return named("artifact", id, patch.now.name(row))


def newcomers(patch: Patch) -> Iterator[Change]:
    for id, slug in patch.after.heroes.items():
        if id not in patch.before.heroes:
            words = traits(patch.new.row("Unit", id))
            kind = " ".join(words[name] for name in ("faction", "class") if name in words).title()
            yield came(patch.member("hero", slug, "heroes"), "Unit", str(id), kind, _released(patch, id))
    for subject, section, table in (("Phantimal", "phantimals", "Unit"), ("artifact", "artifacts", "Fairy")):
        for id, slug in getattr(patch.after, section).items():
            if id not in getattr(patch.before, section):
                yield came(patch.member(subject, slug, section), table, str(id))
    for key, row in patch.of("Fairy").added.items():
        if _is_for_duel(row):
            yield came(named("artifact", key, patch.now.name(row)), "Fairy", key, "for Honor Duel")
    for key, row in patch.of("Unit").added.items():
        if row["UnitType"] == HERO and row["ID"] not in patch.after.heroes:
            yield came(unreleased_hero(patch, row["ID"]), "Unit", key)
    yield from _bosses(patch)


def _bosses(patch: Patch) -> Iterator[Change]:
    """Each mode has a unit of its own for a boss, so a new unit may be a boss that players know."""
    had, has = (
        {row.get("DisplayName") for row in side.rows("Unit") if row.get("UnitType") == BOSS}
        for side in (patch.old, patch.new)
    )
    for key, row in patch.new_rows("Unit", patch.rows("Unit")).items():
        if row["UnitType"] == BOSS and boss_skills(patch.new, row["ID"]):
            boss = came(_unit(patch, "boss", row), "Unit", key)
            is_back = row.get("DisplayName") in had and key in patch.of("Unit").added
            yield boss.but(summary="new version") if is_back else boss
    for key, row in patch.of("Unit").removed.items():
        if row["UnitType"] == BOSS:
            boss = went(named("boss", key, patch.was.unit_name(row)), "Unit", key)
            yield boss.but(
                unreleased=patch.is_unreleased("Unit", row, gone=True),
                posted=boss.posted and row.get("DisplayName") not in has,
            )


def unit_changes(patch: Patch) -> Iterator[Change]:
    for key, edit in patch.of("Unit").changed.items():
        if (owner := unit_owner(patch, edit.now["ID"])) and owner.subject != OTHER:
            for column in filter(lambda column: is_told("Unit", column), edit.columns):
                yield from _unit_cell(patch, owner, key, edit, column)


def fact_changes(patch: Patch) -> Iterator[Change]:
    """The changes to heroes' facts in the tables that no other part compares, such as release dates."""
    for fact in (fact for fact in FACTS if fact.table not in ("Unit", "Skill", "Exclusive")):
        for key, edit in patch.of(fact.table).changed.items():
            if fact.column in edit.columns and (owner := _hero(patch, int(key))):
                values = _fact_values(patch, fact, key)
                was, now = patch.was.cell(values[0]), patch.now.cell(values[1])
                if was != now:
                    patch.tell(owner, path_in_feed("hero", fact.table, fact.column))
                    summary = f"{fact.label} {shown(was)} → {shown(now)}"
                    told = cells(fact.table, fact.column, {key: edit})
                    yield owner.but(summary=summary, before=was, after=now, cells=told)


def _unit_cell(patch: Patch, owner: Change, key: str, edit: Edit, column: str) -> Iterator[Change]:
    fact = BY_COLUMN.get(("Unit", column))
    was, now = _fact_values(patch, fact, key) if fact else (edit.was[column], edit.now[column])
    label = "description" if column == "Description" and owner.subject != "hero" else ""
    worded = Edit({column: was}, {column: now}, [column])
    for change in patch.across_levels(owner, "Unit", column, {key: worded}, label):
        if column == "IsMelee":
            change = change.but(summary=f"now counts as {'melee' if now else 'ranged'}", posted=owner.posted)
        is_code = fact is not None and fact.type == "word" and not {was, now} <= {*fact.words.values()}
        yield change.but(cells=cells("Unit", column, {key: edit}), posted=change.posted and not is_code)


def _fact_values(patch: Patch, fact: Fact, key: str) -> list[Any]:
    """Before and after, as they are published. A value that has no word stays as the table has it."""
    rows = (tables.row(fact.table, key) for tables in (patch.old, patch.new))
    return [fact_value(fact, row) or (None if fact.type == "day" else row[fact.column]) for row in rows]


def equipment_changes(patch: Patch) -> Iterator[Change]:
    def equipment(id: int) -> Change | None:
        owner = _hero(patch, id)
        return owner and owner.but(part="Exclusive equipment")

    for key, edit in patch.of("Exclusive").changed.items():
        if owner := equipment(edit.now["HeroID"]):
            yield from patch.edits(owner, "Exclusive", key, edit)
    yield from _by_level(patch, "ExclusiveHeroLevel", "HeroID", equipment)


def artifact_changes(patch: Patch) -> Iterator[Change]:
    for key, edit in patch.of("Fairy").changed.items():
        if owner := artifact_owner(patch, edit.now["FairyID"]):
            yield from patch.edits(owner, "Fairy", key, edit, skip=["DuelEnable"])
    for table in ("FairyLevel", "FairySkill"):
        yield from _by_level(patch, table, "FairyID", lambda id: artifact_owner(patch, id))


def stat_name(patch: Patch, code: str) -> str | None:
    """As the game shows it, such as "Haste" for `HAST`. None if there is no word for it."""
    if code.endswith("_PR"):
        return (name := stat_name(patch, code.removesuffix("_PR"))) and f"{name} bonus"
    return patch.now.own(patch.rows("UnitAttr").get(code, {}).get("Tips")) or STATS.get(code)


def _by_level(
    patch: Patch, table: str, whose: str, owner_of: Callable[[int], Change | None]
) -> Iterator[Change]:
    """A table with a row for each level of a thing."""
    columns: dict[tuple[int, str], dict[str, Edit]] = defaultdict(dict)
    for key, edit in patch.of(table).changed.items():
        # Where a row pairs `AttrParam` with `AttrValue`, its columns named after stats repeat them.
        paired = [column for column in edit.columns if column.startswith("AttrValue")]
        for column in paired or edit.columns:
            if is_told(table, column):
                columns[edit.now[whose], column][key] = edit
    for (id, column), edits in columns.items():
        if owner := owner_of(id):
            rows = [edit.now for edit in edits.values()]
            stat = (
                (rows[-1].get(column.replace("AttrValue", "AttrParam")) or [column])[0]
                if "AttrValue" in column
                else column
            )
            if owner.subject == "artifact":
                patch.tell(owner, ("statBonuses", stat))
            part = f"{owner.part or 'Enhancement'} Lv{levels(row['Level'] for row in rows)}"
            label = stat_name(patch, stat)
            owner = owner.but(part=part, posted=owner.posted and bool(label))
            yield from patch.across_levels(owner, table, column, edits, label or stat)


def _hero(patch: Patch, id: int) -> Change | None:
    owner = unit_owner(patch, id)
    return owner if owner and owner.subject == "hero" else None


def _unit(patch: Patch, subject: str, unit: RawRow) -> Change:
    """A boss, summon or other unit. One with no name goes by its codename and id."""
    name = patch.now.boss_name(patch.new, unit) if subject == "boss" else patch.now.unit_name(unit)
    owner = named(subject, unit["ID"], name, f"{unit.get('Name')} ({unit['ID']})")
    return owner.but(unreleased=patch.is_unreleased("Unit", unit))


def _is_for_duel(fairy: RawRow) -> bool:
    return fairy["FairyType"] == _FOR_DUEL and bool(fairy.get("DuelEnable"))


def _is_summoned(patch: Patch, unit: RawRow) -> bool:
    is_twin = str(unit["ID"]) in patch.rows("Exclusive")
    return is_twin or (unit["UnitType"] is None and unit["ID"] in patch.owners)


def _released(patch: Patch, id: int) -> str | None:
    try:
        date = release_date(patch.new, id)
    except Unreadable as error:
        patch.remarks.append(f"The release date of {patch.unit_name(id)} could not be read: {error.reason}")
        return None
    return date and f"release date {date}"
