"""A feed's entities laid flat, so that two builds can be compared key by key."""

from dataclasses import dataclass
from typing import Any

Feed = dict[str, Any]
"""The parsed files of a feed by path, such as `en/skills.json`."""

SLOT_NAMES = {
    "ultimate": "Ultimate",
    "skill2": "Skill 2",
    "skill3": "Skill 3",
    "mastery": "Mastery",
    "ex": "Exclusive",
    "awakening": "Awakening",
}
_HERO_FACTS = {
    "faction": "faction",
    "class": "class",
    "rarity": "rarity",
    "damage": "damage type",
    "attackRange": "attack range",
}
_PHANTIMAL_FACTS = {"damageType": "damage type", "attackRange": "attack range", "campSlot": "slot"}
_LEVEL_NUMBERS = {"cd": "cooldown", "initCd": "initial cooldown", "range": "range"}
_NO_TIMER = 9999


@dataclass(frozen=True)
class Thing:
    """An entity laid flat. Keys are (part, label), such as ("Ultimate Lv2", "cooldown")."""

    name: str
    texts: dict[tuple[str, str], Any]
    facts: dict[tuple[str, str], Any]
    """The same in every language."""


Things = dict[tuple[str, str], Thing]
"""By subject and id."""


def entities(feed: Feed, code: str) -> Things:
    skills, charms = feed[f"{code}/skills.json"], feed[f"{code}/charms.json"]
    numbers = feed["skillNumbers.json"]["heroes"]
    things = {("hero", slug): _hero(hero, numbers[slug]) for slug, hero in skills["heroes"].items()}
    for slug, artifact in feed[f"{code}/artifacts.json"]["artifacts"].items():
        bonuses = {("", bonus["stat"]): bonus["value"] for bonus in artifact["statBonuses"]}
        things["artifact", slug] = Thing(
            artifact["name"] or slug, {("", "name"): artifact["name"]} | _levels("", artifact), bonuses
        )
    for slug, phantimal in feed[f"{code}/phantimals.json"]["phantimals"].items():
        texts = {("", key): phantimal[key] for key in ("name", "faction")}
        for number, skill in enumerate(phantimal["skills"], 1):
            texts |= {(f"Skill {number}", "name"): skill["name"]} | _levels(f"Skill {number}", skill)
        things["Phantimal", slug] = Thing(
            phantimal["name"] or slug, texts, _facts(phantimal, _PHANTIMAL_FACTS)
        )
    for charm in charms["charms"]:
        texts = {(f"Tier {number}", ""): text for number, text in enumerate(charm["tiers"], 1)}
        things["charm", charm["slug"]] = Thing(
            charm["slug"], texts, {("", "heroes"): frozenset(charm["heroes"])}
        )
    labels = skills["_meta"]["terms"] | {
        f"charm tier {number}": name for number, name in enumerate(charms["tierNames"], 1)
    }
    for subject, glossary in (("keyword", skills["_meta"]["keywords"]), ("label", labels)):
        things |= {(subject, word): Thing(word, {("", ""): text}, {}) for word, text in glossary.items()}
    for id, buff in feed.get("buffs.json", {}).get("buffs", {}).items():
        things["buff", id] = Thing(
            buff["name"] or id, {}, {("", column): cell for column, cell in buff["row"].items()}
        )
    return things


def _hero(hero: dict[str, Any], numbers: dict[str, Any]) -> Thing:
    texts = {("", key): hero.get(key) for key in ("name", "title")}
    facts = _facts(hero, _HERO_FACTS) | {("", "initial energy"): numbers["startMp"]}
    for slot, skill in hero["skills"].items():
        texts |= {(SLOT_NAMES[slot], "name"): skill["name"]} | _levels(SLOT_NAMES[slot], skill)
        texts |= {
            (f"Refinement {tier['tier']}", ""): tier["description"] for tier in skill.get("refinements", ())
        }
        for level in numbers["skills"].get(slot, ()):
            for key, label in _LEVEL_NUMBERS.items():
                timerless = key != "range" and level[key] >= _NO_TIMER
                facts[f"{SLOT_NAMES[slot]} Lv{level['level']}", label] = None if timerless else level[key]
    return Thing(hero["name"] or hero["slug"], texts, facts)


def _levels(title: str, owner: dict[str, Any]) -> dict[tuple[str, str], Any]:
    return {(f"{title} Lv{level['level']}".strip(), ""): level["description"] for level in owner["levels"]}


def _facts(entity: dict[str, Any], labels: dict[str, str]) -> dict[tuple[str, str], Any]:
    return {("", label): entity.get(key) for key, label in labels.items()}
