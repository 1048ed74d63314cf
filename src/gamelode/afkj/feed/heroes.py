"""The rules for a hero: its facts, skills, refinements and numbers."""

from collections.abc import Iterable
from contextlib import suppress

from gamelode.afkj.feed.nodes import StatSentence, Text, Tree, description, label
from gamelode.afkj.rules.facts import FEED_FACTS, Fact
from gamelode.afkj.rules.findings import Findings
from gamelode.afkj.rules.layout import EXTRA_SKILL
from gamelode.afkj.rules.roster import Member
from gamelode.afkj.rules.slots import SLOTS
from gamelode.afkj.rules.tables import Cell, Missing, Row, Tables, Unreadable, is_number
from gamelode.afkj.rules.units import (
    LEVELS_BEFORE_REFINING,
    fact_cell,
    is_awakening_lv2,
    shown_skills,
)

AWAKENING_LV2 = "awakening Lv2"

Kit = dict[str, list[Row]]
"""A hero's shown skill rows by slot, lowest level first."""


def hero_kit(tables: Tables, hero: Member) -> Kit:
    kit: Kit = {
        SLOTS[slot].key: rows for slot, rows in shown_skills(tables, hero.id).items() if slot in SLOTS
    }
    if not kit:
        raise Unreadable(f"Unit {hero.id} has no shown skill.")
    return kit


def withhold_awakening_lv2(kit: Kit, hero: Member) -> list[Text]:
    """Take that level out of the kit, and return its text, if the hero has one."""
    levels = kit.pop("awakening", [])
    if kept := [row for row in levels if not is_awakening_lv2(row)]:
        kit["awakening"] = kept
    return [description(row, hero.slug, AWAKENING_LV2, linked=True) for row in levels if row not in kept]


def skill_entry(rows: list[Row], subject: str, slot: str, *, linked: bool) -> Tree:
    levels = {row: row.integer("SkillLevel") for row in rows}
    return {
        "name": label(rows[0], "DisplayName", subject, f"{slot} name"),
        "levels": [
            {"level": level, "description": description(row, subject, f"{slot} Lv{level}", linked=linked)}
            for row, level in levels.items()
        ],
    }


def hero_entry(tables: Tables, hero: Member, kit: Kit, sentence: Text, findings: Findings) -> Tree:
    """`sentence` is the interface string of the last refinement."""
    skills = {slot: skill_entry(rows, hero.slug, slot, linked=True) for slot, rows in kit.items()}
    entry: Tree = {
        "slug": hero.slug,
        **hero_facts(tables, hero, FEED_FACTS, findings),
        "skills": skills,
    }
    with findings.reading(hero.slug, hero=True):
        tables.filled("Exclusive")
        equipment = tables.find("Exclusive", hero.id)
        if (
            equipment
            and "ex" in skills
            and (tiers := _refinements(tables, hero, equipment, sentence, findings))
        ):
            skills["ex"]["refinements"] = tiers
    return entry


def level_numbers(row: Row) -> Tree:
    return {
        "level": row.integer("SkillLevel"),
        "cd": row.cell("CD"),
        "initCd": row.cell("InitCD"),
        "range": row.first("TargetShapeArgs"),
    }


def hero_numbers(tables: Tables, hero: Member, kit: Kit) -> Tree:
    skills = {slot: [level_numbers(row) for row in rows] for slot, rows in kit.items()}
    return {"startMp": tables.row("Unit", hero.row).cell("StartMP"), "skills": skills}


def hero_facts(tables: Tables, hero: Member, facts: Iterable[Fact], findings: Findings) -> Tree:
    return {fact.name: _fact(tables, fact, hero, findings) for fact in facts}


def _fact(tables: Tables, fact: Fact, hero: Member, findings: Findings) -> Cell | Text | None:
    if (cell := fact_cell(tables, fact, hero.id)) is None:
        return None
    if fact.type == "text":
        return label(
            cell.row, fact.column, hero.slug, fact.label, "wanted" if fact.name == "name" else "optional"
        )
    if fact.type == "word" and cell.value is None and cell.row.has(fact.column):
        message = (
            f"{fact.column} is {cell.row[fact.column]!r}, which is no known {fact.label}, so that is null."
        )
        findings.warn("S7", hero.slug, message, "A later gamelode may have a word for it.", cause=message)
    return cell


def _refinements(
    tables: Tables, hero: Member, equipment: Row, sentence: Text, findings: Findings
) -> list[Tree]:
    tiers: list[Tree] = []
    if equipment.has(*EXTRA_SKILL.split()) and (skill_id := equipment.integer("ExtraSkillID")):
        tier = equipment.integer("ExtraSkillUnlockLevel") - LEVELS_BEFORE_REFINING
        skill = tables.skill(equipment.integer("ExtraSkillCaster"), skill_id)
        text = description(skill, hero.slug, f"ex refinement {tier}", linked=True)
        tiers.append({"tier": tier, "description": text})

    top = equipment.integer("MaxLevel")
    tier = top - LEVELS_BEFORE_REFINING
    with suppress(Missing):  # the source gates say that it is left out
        if tier > 0 and (stats := _new_stats(tables, hero, top)):
            tiers.append({"tier": tier, "description": StatSentence(sentence, tier, stats)})
        elif tier > 0:
            message = (
                f"ExclusiveHeroLevel gives no new PVP stat at level {top}, so refinement {tier} is left out."
            )
            fix = "Compare it with the game. Its columns may have changed."
            findings.warn("S7", hero.slug, message, fix, cause=message)
    return tiers


def _new_stats(tables: Tables, hero: Member, level: int) -> list[tuple[Cell, Text]]:
    """The PvP stats that exclusive equipment first gives at `level`, with their names."""
    below, reached = (tables.row("ExclusiveHeroLevel", hero.id, each) for each in (level - 1, level))
    stats = []
    for column in reached.sheet.columns:
        # PVPGsRatio weighs the power rating. It is no stat, and has no name.
        if column.startswith("PVP") and column != "PVPGsRatio" and reached[column] and not below[column]:
            if not is_number(reached[column]):
                raise Unreadable(f"{reached.cell(column)} is not a number.")
            if not (stat := tables.row("UnitAttr", column)).has("Tips"):
                raise Missing("UnitAttr")
            name = label(stat, "Tips", "UnitAttr", column, "required")
            stats.append((reached.cell(column), name))
    return stats
