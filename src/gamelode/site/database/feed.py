"""The published feed, in every language."""

import sqlite3
from collections.abc import Sequence
from functools import partial
from typing import Any

from gamelode.afkj.notes.feed import plain
from gamelode.build.job import Job
from gamelode.site.database.connection import create_tables, insert, new_database
from gamelode.site.outputs import read_feed, read_json, read_numbers

Feed = dict[str, Any]

_HERO_FACTS = ("codename", "faction", "class", "rarity", "damage", "attackRange")
_ARTIFACT_FACTS = ("fairyId", "set", "seasonType", "statBonuses")
_PHANTIMAL_FACTS = ("campSlot", "seasonType", "damageType", "attackRange")


def write_feed(languages: Sequence[str], target: str, job: Job) -> None:
    with new_database(job, target) as database:
        create_tables(database, "feed")
        _add_facts(database, read_feed(job, languages[0]), job)
        for language in languages:
            feed = read_feed(job, language)
            insert(database, "feed_language", [(language, feed["terms"])])
            insert(
                database,
                "feed_keyword",
                ((word, language, *_both(tip)) for word, tip in feed["keywords"].items()),
            )
            _add_hero_text(database, feed, language)
            _add_seasonal_text(database, feed, language)


def _add_facts(database: sqlite3.Connection, feed: Feed, job: Job) -> None:
    """What is the same in every language."""
    add = partial(insert, database)
    charms = {hero: charm["slug"] for charm in feed["charms"] for hero in charm["heroes"]}
    add("feed_charm", ([charm["slug"]] for charm in feed["charms"]))
    numbers = read_numbers(job)
    for slug, hero in feed["heroes"].items():
        add("feed_hero", [(slug, *map(hero.get, _HERO_FACTS), numbers[slug]["startMp"], charms.get(slug))])
        for slot, levels in numbers[slug]["skills"].items():
            add(
                "feed_skill",
                ((slug, slot, *map(level.get, ("level", "cd", "initCd", "range"))) for level in levels),
            )
    add(
        "feed_artifact", ((slug, *map(each.get, _ARTIFACT_FACTS)) for slug, each in feed["artifacts"].items())
    )
    add(
        "feed_phantimal",
        ((slug, *map(each.get, _PHANTIMAL_FACTS)) for slug, each in feed["phantimals"].items()),
    )
    for buff in (read_json(job, "api/buffs.json", "buffs") or {"buffs": {}})["buffs"].values():
        add("feed_buff", [(buff["id"], buff["name"], buff["row"])])
        add("feed_buff_use", ((buff["id"], use["hero"], use["slot"], use["level"]) for use in buff["usedBy"]))


def _add_hero_text(database: sqlite3.Connection, feed: Feed, language: str) -> None:
    add = partial(insert, database)
    for slug, hero in feed["heroes"].items():
        add("feed_hero_text", [(slug, language, hero["name"], hero["title"])])
        for slot, skill in hero["skills"].items():
            add("feed_skill_text", ((slug, slot, *level) for level in _levels(skill, language)))
            tiers = skill.get("refinements", ())
            add(
                "feed_refinement_text",
                ((slug, tier["tier"], language, *_both(tier["description"])) for tier in tiers),
            )


def _add_seasonal_text(database: sqlite3.Connection, feed: Feed, language: str) -> None:
    add = partial(insert, database)
    for slug, artifact in feed["artifacts"].items():
        add("feed_artifact_text", ((slug, *level) for level in _levels(artifact, language)))
    for slug, phantimal in feed["phantimals"].items():
        add("feed_phantimal_text", [(slug, language, phantimal["name"], phantimal["faction"])])
        for number, skill in enumerate(phantimal["skills"], 1):
            add("feed_phantimal_skill_text", ((slug, number, *level) for level in _levels(skill, language)))
    for charm in feed["charms"]:
        tiers = enumerate(zip(feed["tierNames"], charm["tiers"], strict=True), 1)
        add(
            "feed_charm_text",
            ((charm["slug"], tier, language, name, *_both(text)) for tier, (name, text) in tiers),
        )


def _levels(skill: dict[str, Any], language: str) -> list[tuple[object, ...]]:
    return [
        (level["level"], language, skill["name"], *_both(level["description"])) for level in skill["levels"]
    ]


def _both(markup: str) -> tuple[str, str]:
    return plain(markup), markup
