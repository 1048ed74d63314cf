"""The feed in no language yet: each file's shape, with the origin of every value and text in it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property

from gamelode.afkj.feed import heroes, seasonal
from gamelode.afkj.feed.config import FeedConfig
from gamelode.afkj.feed.nodes import StatSentence, Text, Tree, label, leaves
from gamelode.afkj.feed.selection import blocklisted
from gamelode.afkj.rules.findings import Findings
from gamelode.afkj.rules.roster import Roster
from gamelode.afkj.rules.tables import Tables


@dataclass
class Outline:
    per_language: dict[str, Tree] = field(default_factory=dict)
    """By file name."""
    shared: dict[str, Tree] = field(default_factory=dict)
    kits: dict[str, heroes.Kit] = field(default_factory=dict)
    keywords: dict[str, Text | None] | None = None
    """Every row of `SkillKeywords`, with its tip unless it has only a picture. None if that is unreadable."""
    withheld: list[Text] = field(default_factory=list)
    """What `awakeningLv2Blocklist` keeps out."""

    @cached_property
    def texts(self) -> list[Text]:
        found: list[Text] = []
        for _, leaf in leaves(self.per_language):
            if isinstance(leaf, Text):
                found.append(leaf)
            elif isinstance(leaf, StatSentence):
                found += [leaf.sentence, *(name for _, name in leaf.stats)]
        return list(dict.fromkeys(found))


def draw_outline(
    tables: Tables, roster: Roster, config: FeedConfig, term_sources: Mapping[str, str], findings: Findings
) -> Outline:
    """An entry that cannot be read is left out with a finding, so that the others can still be checked."""
    outline = Outline()
    draw_heroes(outline, tables, roster, config, term_sources, findings)
    outline.per_language["artifacts.json"] = {"artifacts": draw_artifacts(tables, roster, findings)}
    phantimals = {}
    for phantimal in roster.phantimals:
        with findings.reading(phantimal.slug):
            phantimals[phantimal.slug] = seasonal.phantimal_entry(tables, phantimal, roster.season or 0)
    outline.per_language["phantimals.json"] = {"phantimals": phantimals}
    return outline


def draw_artifacts(tables: Tables, roster: Roster, findings: Findings) -> Tree:
    artifacts = {}
    with findings.reading("FairySkill"):
        unlocks = tables.grouped("FairySkill", "FairyID")
        for artifact in roster.artifacts:
            with findings.reading(artifact.slug):
                artifacts[artifact.slug] = seasonal.artifact_entry(tables, artifact, unlocks[artifact.id])
    return artifacts


def draw_heroes(
    outline: Outline,
    tables: Tables,
    roster: Roster,
    config: FeedConfig,
    term_sources: Mapping[str, str],
    findings: Findings,
) -> None:
    """With their charms and the glossary."""
    terms = {name: Text(source, None, "termSources", name, "term") for name, source in term_sources.items()}
    entries = _heroes(outline, tables, roster, config, terms.pop("refinement"), findings)
    draw_keywords(outline, tables, findings)
    glossary = {keyword: tip for keyword, tip in (outline.keywords or {}).items() if tip}
    meta = {"generatedAt": "", "locale": "", "heroCount": len(entries), "terms": terms, "keywords": glossary}
    outline.per_language["skills.json"] = {"_meta": meta, "heroes": entries}
    with findings.reading("GemSuit"):
        outline.per_language["charms.json"] = seasonal.charms_file(tables, roster.heroes, findings)


def draw_keywords(outline: Outline, tables: Tables, findings: Findings) -> None:
    with findings.reading("SkillKeywords"):
        tables.filled("SkillKeywords")
        outline.keywords = {
            row.key: label(row, "DisplayTips", "SkillKeywords", row.key) if row["DisplayTips"] else None
            for row in sorted(tables.rows("SkillKeywords"), key=lambda row: row.key)
        }


def _heroes(
    outline: Outline, tables: Tables, roster: Roster, config: FeedConfig, sentence: Text, findings: Findings
) -> Tree:
    """The entries of `skills.json`. Their kits and numbers go into the outline."""
    entries, numbers = {}, {}
    blocked = blocklisted(roster, config, findings)
    for hero in roster.heroes:
        with findings.reading(hero.slug, hero=True):
            kit = outline.kits[hero.slug] = heroes.hero_kit(tables, hero)
            if hero.id in blocked:
                outline.withheld += heroes.withhold_awakening_lv2(kit, hero)
            entries[hero.slug] = heroes.hero_entry(tables, hero, kit, sentence, findings)
            numbers[hero.slug] = heroes.hero_numbers(tables, hero, kit)
    outline.shared["skillNumbers.json"] = {"heroes": numbers}
    return entries
