"""The wiki's entries for heroes, which extend the feed's, and for bosses."""

from gamelode.afkj.feed import heroes
from gamelode.afkj.feed.config import FeedConfig
from gamelode.afkj.feed.nodes import Tree
from gamelode.afkj.feed.outline import Outline
from gamelode.afkj.rules import equipment, items, modes, units
from gamelode.afkj.rules.facts import FEED_FACTS, WIKI_ONLY_FACTS
from gamelode.afkj.rules.findings import Findings
from gamelode.afkj.rules.roster import Member
from gamelode.afkj.rules.slots import SLOTS
from gamelode.afkj.rules.tables import Row, Tables
from gamelode.afkj.wiki.data.modes import modifier_entry
from gamelode.afkj.wiki.data.names import Names, text
from gamelode.afkj.wiki.data.skills import skill_entry

_BASE_STATS = {"hp": "HP", "atk": "ATK", "physDef": "ARM", "magicDef": "MR", "growth": "GrowthValue"}
_VOICES = {"zh": "ZHCV", "jp": "JPCV", "kr": "KRCV"}


class Heroes:
    def __init__(self, tables: Tables, feed: Outline, skins: Tree, config: FeedConfig, names: Names) -> None:
        self._tables, self._feed, self._skins, self._config = tables, feed, skins, config
        self._names = names
        self._stories = tables.grouped_if_any("TrustStory", "UnitID")
        self._modes = {name: tables.grouped_if_any(name, "HeroID") for name in modes.MODES}
        self._charms = {
            slug: {"slug": charm["slug"], "tiers": charm["tiers"]}
            for charm in feed.per_language.get("charms.json", {}).get("charms", ())
            for slug in charm["heroes"]
        }

    def entry(
        self, hero: Member, worded: Tree, levels: list[Tree], upcoming_day: str | None, findings: Findings
    ) -> Tree:
        """`worded` is the hero's entry in the feed, and `levels` her `exclusive_levels`."""
        tables, slug = self._tables, hero.slug
        unit = tables.row("Unit", hero.row)
        stories = sorted(self._stories.get(hero.id, ()), key=lambda row: row.integer("StoryID"))
        rules = (row for mode in self._modes.values() for row in mode.get(hero.id, ()))
        stats = [*(level["stats"] for level in levels), *map(modes.stat_changes, rules)]
        return {fact.name: worded[fact.name] for fact in FEED_FACTS} | {
            **heroes.hero_facts(tables, hero, WIKI_ONLY_FACTS, findings),
            "baseStats": _base_stats(unit),
            "voiceActors": {code: unit.string(column) for code, column in _VOICES.items()},
            "skins": [skin for skin in self._skins.values() if skin["hero"] == slug],
            "balance": self._balance(hero),
            "stories": [
                {
                    "id": row.cell("StoryID"),
                    "unlockedAtStart": row.flag("IsDefaultUnlock"),
                    "text": text(row, "Story", slug),
                }
                for row in stories
            ],
            "charm": self._charms.get(slug),
            "skills": self._skills(hero, worded["skills"]),
            "exclusiveLevels": levels,
            "statNames": {code: self._names.stat(code) for each in stats for code in each},
            "upcomingInBuild": bool(upcoming_day) and units.release_date(tables, hero.id) == upcoming_day,
        }

    def exclusive_levels(self, hero: Member) -> list[Tree]:
        levels = []
        for row in equipment.equipment_levels(self._tables, hero.id):
            quality = equipment.ascension_needed(self._tables, row.integer("Level"))
            levels.append(
                {
                    "level": row.cell("Level"),
                    "quality": quality,
                    "ascension": self._names.ascension(quality),
                    "stats": equipment.equipment_stats(row),
                    "cost": self._names.goods(items.goods(row, "UpgradeCosts")),
                }
            )
        return levels

    def _skills(self, hero: Member, worded: Tree) -> Tree:
        scaling = units.scaling_rows(self._tables, hero.id)
        skills: Tree = {}
        for number, slot in SLOTS.items():
            if rows := self._feed.kits[hero.slug].get(slot.key):
                power = "ultimatePower" if slot.key == "ultimate" else "skillPower"
                skills[slot.key] = {
                    "label": self._config.slot_labels.get(slot.key, slot.label),
                    "ascension": self._config.slot_ascensions.get(slot.key, slot.ascension),
                    "scalesWith": power if number in scaling else None,
                    **skill_entry(worded[slot.key], rows, slot, scaling.get(number)),
                }
        return skills

    def _balance(self, hero: Member) -> Tree:
        balance: Tree = {}
        for name, mode in modes.MODES.items():
            rows = self._modes[name].get(hero.id, [])
            if name == modes.DRAFT:
                balance[mode.key] = {str(modes.draft_group(row)): modifier_entry(row) for row in rows}
            else:
                balance[mode.key] = modifier_entry(rows[0]) if rows else None
        return balance


def boss_entry(tables: Tables, unit: Row, subject: str) -> Tree:
    lore = tables.rows_if_any("DreamBossBossMessage")
    own = [row for row in lore if row["BossIcon"] and row["BossIcon"] == unit["IconSquare"]]
    skills = {}
    for slot, rows in units.boss_skills(tables, unit.integer("ID")).items():
        worded = heroes.skill_entry(rows, subject, f"skill {slot}", linked=True)
        for each in (worded["name"], *(level["description"] for level in worded["levels"])):
            each.need = "optional"
        skills[str(slot)] = skill_entry(worded, rows, SLOTS[1])  # any slot of a boss goes by its level
    return {
        "id": unit.cell("ID"),
        "codename": unit.cell("Name"),
        "name": text(unit, "DisplayName", subject),
        "description": text(unit, "Description", subject),
        "portrait": unit.cell("IconSquare"),
        "baseStats": _base_stats(unit),
        "dreamRealm": [
            {
                "seasonType": row.cell("SeasonType"),
                "name": text(row, "DisplayName", subject),
                "story": text(row, "DisplayStory", subject),
            }
            for row in sorted(own, key=lambda row: row.integer("SeasonType"))
        ],
        "skills": skills,
    }


def _base_stats(unit: Row) -> Tree:
    return {name: unit.cell(column) for name, column in _BASE_STATS.items()}
