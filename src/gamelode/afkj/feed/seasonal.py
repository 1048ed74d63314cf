"""The rules for what changes with the season: charms, artifacts and Phantimals."""

import re
from collections import defaultdict

from gamelode.afkj.feed.heroes import skill_entry
from gamelode.afkj.feed.nodes import Text, Tree, description, label
from gamelode.afkj.rules.findings import Findings
from gamelode.afkj.rules.roster import Member
from gamelode.afkj.rules.tables import Row, Tables, Unreadable
from gamelode.afkj.rules.units import attack_range, shown_skills

USUAL_QUALITIES = {1: 4, 2: 6, 3: 8, 4: 10}
"""The gem quality that unlocks each tier of a charm, for a season whose `GemSuit` does not say."""


def charms_file(tables: Tables, heroes: list[Member], findings: Findings) -> Tree:
    suits = tables.grouped("GemSuit", "HeroID")
    owners: dict[tuple[str, int], list[str]] = defaultdict(list)
    qualities: dict[int, list[int]] = defaultdict(list)
    for hero in heroes:
        with findings.reading(hero.slug, hero=True):
            charms = set()
            for suit in suits[hero.id]:
                if skill_id := suit.integer("SkillID"):
                    skill = tables.skill(caster := suit.integer("CasterID"), skill_id)
                    charms.add((skill.string("SkillName") or "", caster))
                    qualities[skill.integer("SkillLevel")].append(suit.integer("SuitUnlockQuality"))
            if len(charms) > 1:
                names = " and ".join(sorted(name for name, _ in charms))
                raise Unreadable(f"GemSuit gives the hero more than one charm: {names}.")
            for charm in charms:
                owners[charm].append(hero.slug)

    tier_names = []
    for tier, usual in USUAL_QUALITIES.items():
        quality = tables.row("GemQuality", min(qualities[tier], default=usual))
        tier_names.append(label(quality, "Name", "GemQuality", f"tier {tier} name", "required"))
    entries: dict[str, Tree] = {}
    for (name, caster), slugs in sorted(owners.items()):
        entry = _charm(tables, name, caster, slugs)
        if entries.setdefault(entry["slug"], entry) is not entry:
            message = f"The skill {name} of unit {caster} gives a second charm this slug."
            fix = "Hold its heroes back until the game corrects it."
            findings.error("M7", entry["slug"], message, fix, {"holdBackHeroes": slugs})
    return {"tierNames": tier_names, "charms": list(entries.values())}


def _charm(tables: Tables, skill_name: str, caster: int, heroes: list[str]) -> Tree:
    slug = skill_name.removeprefix("gemskill_")
    rows = tables.skills(caster).values()
    levels = {row.integer("SkillLevel"): row for row in rows if row.string("SkillName") == skill_name}
    tiers = [
        description(levels[tier], slug, f"tier {tier}", linked=True)
        for tier in USUAL_QUALITIES
        if tier in levels
    ]
    return {"slug": slug, "heroes": sorted(heroes), "tiers": tiers}


def artifact_entry(tables: Tables, artifact: Member, unlocks: list[Row]) -> Tree:
    """`unlocks` are its `FairySkill` rows: one for each of its levels, naming the skill that it then has."""
    tables.filled("FairySkill")
    fairy = tables.row("Fairy", artifact.row)
    in_order = sorted(unlocks, key=lambda row: row.integer("Level"))
    distinct = dict.fromkeys((row.integer("UnitID"), row.integer("SkillID")) for row in in_order)
    skills = [tables.skill(caster, skill_id) for caster, skill_id in distinct if skill_id]
    highest = tables.row("FairyLevel", artifact.id, fairy.integer("MaxLevel"))
    return {
        "slug": artifact.slug,
        "set": artifact.set,
        "fairyId": fairy.cell("FairyID"),
        "seasonType": fairy.cell("SeasonType"),
        "name": label(fairy, "DisplayName", artifact.slug, "name"),
        "maxLevel": fairy.cell("MaxLevel"),
        "statBonuses": _stat_bonuses(tables, highest),
        "levels": [
            {"level": level, "description": description(skill, artifact.slug, f"Lv{level}", linked=False)}
            for level, skill in enumerate(skills, 1)
        ],
    }


def _stat_bonuses(tables: Tables, row: Row) -> list[Tree]:
    pairs = (re.fullmatch(r"Attr(?:Param|Value)([0-9]{1,3})", column) for column in row.sheet.columns)
    return [
        {
            "stat": stat,
            "name": _stat_name(tables, stat.value),
            "value": row.cell(f"AttrValue{pair}"),
            "percent": "PR" in row[f"AttrParam{pair}"],
        }
        for pair in sorted({int(match[1]) for match in pairs if match})
        if (stat := row.first(f"AttrParam{pair}")).value is not None
    ]


def _stat_name(tables: Tables, stat: str) -> Text | None:
    row = tables.open("UnitAttr") and tables.find("UnitAttr", stat)
    return label(row, "Tips", "UnitAttr", stat, "optional") if row else None


def phantimal_entry(tables: Tables, phantimal: Member, season: int) -> Tree:
    unit, slug = tables.row("Unit", phantimal.id), phantimal.slug
    tag = tables.row("UnitTag", unit.integer("HeroTagID"))
    return {
        "slug": slug,
        "name": label(unit, "DisplayName", slug, "name"),
        "faction": label(tag, "DisplayName", slug, "faction", "required"),
        "campSlot": tables.row("CampPet", phantimal.row).cell("Camp"),
        "seasonType": season,  # the unit's own is null
        "damageType": unit.cell("DamageType"),
        "attackRange": attack_range(tables, phantimal.id),
        "skills": [
            skill_entry(rows, slug, f"skill {slot}", linked=False)
            for slot, rows in shown_skills(tables, phantimal.id).items()
        ],
    }
