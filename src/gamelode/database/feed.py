"""AFK Journey's kinds, in every language, and the tables of the skills and levels within the feed's."""

import sqlite3
from collections.abc import Iterable, Iterator, Sequence

from gamelode.afkj.kinds import buffs, kinds
from gamelode.afkj.notes.feed import plain
from gamelode.built.outputs import published_languages, read_feed, read_kind, read_numbers, read_translations
from gamelode.database.connection import create_tables, insert, new_database
from gamelode.database.records import add_records, add_rows, add_texts
from gamelode.engine.job import Job
from gamelode.kinds.kind import Json


def write_feed(languages: Sequence[str], target: str, job: Job) -> None:
    with new_database(job, target) as database:
        create_tables(database, "feed")
        for kind in kinds():
            for number, (language, records) in enumerate(read_translations(job, kind, languages)):
                if number == 0:
                    add_records(database, kind, records.values())
                add_texts(database, kind, records, language)
        for number, language in enumerate(published_languages(job, languages)):
            feed = read_feed(job, language)
            if number == 0:
                _add_numbers(database, feed, job)
            insert(database, "feed_language", [{"code": language, "terms": feed["terms"]}])
            for table, row in _texts(feed):
                marked = {"language": language, "description": plain(row["markup"])}
                insert(database, table, [row | marked])


def _add_numbers(database: sqlite3.Connection, feed: Json, job: Job) -> None:
    charms = {hero: charm["slug"] for charm in feed["charms"] for hero in charm["heroes"]}
    for slug, numbers in read_numbers(job).items():
        database.execute(
            "UPDATE feed_hero SET start_mp = :start_mp, charm = :charm WHERE slug = :slug",
            {"slug": slug, "start_mp": numbers["startMp"], "charm": charms.get(slug)},
        )
        for slot, levels in numbers["skills"].items():
            rows = ({"hero": slug, "slot": slot} | level for level in levels)
            add_rows(database, "feed_skill", rows)
    for buff in read_kind(job, buffs.KIND).values():
        add_rows(database, "feed_buff_use", ({"buff": buff["id"]} | use for use in buff["usedBy"]))


def _texts(feed: Json) -> Iterator[tuple[str, Json]]:
    """Each text that has markup, as a row with its table."""
    for keyword, tip in feed["keywords"].items():
        yield "feed_keyword", {"keyword": keyword, "markup": tip}
    for slug, hero in feed["heroes"].items():
        for slot, skill in hero["skills"].items():
            yield from _levels("feed_skill_text", skill, hero=slug, slot=slot)
            for tier in skill.get("refinements", ()):
                yield (
                    "feed_refinement_text",
                    {"hero": slug, "tier": tier["tier"], "markup": tier["description"]},
                )
    for slug, artifact in feed["artifacts"].items():
        yield from _levels("feed_artifact_text", artifact, artifact=slug)
    for slug, phantimal in feed["phantimals"].items():
        for number, skill in enumerate(phantimal["skills"], 1):
            yield from _levels("feed_phantimal_skill_text", skill, phantimal=slug, skill=number)
    for charm in feed["charms"]:
        for tier, (name, text) in enumerate(zip(feed["tierNames"], charm["tiers"], strict=True), 1):
            yield "feed_charm_text", {"charm": charm["slug"], "tier": tier, "tier_name": name, "markup": text}


def _levels(table: str, owner: Json, **key: object) -> Iterable[tuple[str, Json]]:
    for level in owner["levels"]:
        yield table, key | {"level": level["level"], "name": owner["name"], "markup": level["description"]}
