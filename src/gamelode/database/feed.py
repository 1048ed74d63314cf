"""AFK Journey's kinds in every language, and tables for the skills and levels inside the feed's records."""

import sqlite3
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from pathlib import PurePosixPath
from typing import Any, get_args

from gamelode.afkj.kinds import buffs, charms, heroes, kinds
from gamelode.afkj.notes.feed import plain
from gamelode.built.outputs import published_languages, read_feed, read_kind, read_numbers, read_translations
from gamelode.database.connection import create_tables, insert, new_database
from gamelode.database.records import add_records, add_texts, kind_columns, record_type
from gamelode.database.schema import Column, create_table, field_columns, snake_case
from gamelode.engine.job import Job
from gamelode.kinds.kind import Json, Kind

_HERO = Column("TEXT", references="feed_hero (slug)", required=True)
_SLOT = Column("TEXT", required=True)
_LEVEL = Column("INTEGER", required=True)
_HERO_EXTRAS = {
    "startMp": Column("NUMERIC"),
    "charm": Column("TEXT", references="feed_charm (slug)"),
}


def write_feed(languages: Sequence[str], target: str, job: Job) -> None:
    published = published_languages(job, languages)
    with new_database(job, target) as database:
        create_tables(database, "feed")
        numbers = read_numbers(job) if published else {}
        for kind in kinds():
            translations = dict(read_translations(job, kind, languages))
            records = list(next(iter(translations.values()), {}).values())
            feed_model = _feed_model(kind)
            columns = kind_columns(kind, record_type(kind) or feed_model, records)
            if kind is heroes.KIND:
                columns |= _HERO_EXTRAS
                records = _with_extras(records, numbers, job, languages)
            elif kind is buffs.KIND:
                columns["row"] = replace(columns["row"], required=True)
            add_records(database, kind, columns, records, unique=bool(feed_model))
            add_texts(database, kind, columns, translations, unique=bool(feed_model))
        _add_skills(database, numbers)
        _add_buff_uses(database, read_kind(job, buffs.KIND).values())
        for language in published:
            feed = read_feed(job, language)
            insert(database, "feed_language", [{"code": language, "terms": feed["terms"]}])
            for table, row in _texts(feed):
                marked = {"language": language, "description": plain(row["markup"])}
                insert(database, table, [row | marked])


def _feed_model(kind: Kind) -> Any:
    """The model of one record, taken from the model of the feed's file. None for a kind outside the feed."""
    from gamelode.afkj.feed.models import PER_LANGUAGE, SHARED

    file = PurePosixPath(kind.file)
    if file.parts[0] != "api" or not (model := (PER_LANGUAGE | SHARED).get(file.name)):
        return None
    return get_args(model.model_fields[kind.within].annotation)[-1]


def _with_extras(records: list[Json], numbers: Json, job: Job, languages: Sequence[str]) -> list[Json]:
    """The heroes, each with its starting energy and its charm, which are in other files."""
    _, all_charms = next(read_translations(job, charms.KIND, languages), ("", dict[str, Json]()))
    charm_of = {hero: charm["slug"] for charm in all_charms.values() for hero in charm["heroes"]}
    return [
        hero | {"startMp": numbers.get(hero["slug"], {}).get("startMp"), "charm": charm_of.get(hero["slug"])}
        for hero in records
    ]


def _add_skills(database: sqlite3.Connection, numbers: Json) -> None:
    from gamelode.afkj.feed.models import LevelNumbers

    key = {"hero": _HERO, "slot": _SLOT, "level": _LEVEL}
    rows = (
        {"hero": slug, "slot": slot} | level
        for slug, hero in numbers.items()
        for slot, levels in hero["skills"].items()
        for level in levels
    )
    _add_nested(database, "feed_skill", LevelNumbers, key, rows, primary_key=list(key))


def _add_buff_uses(database: sqlite3.Connection, records: Iterable[Json]) -> None:
    from gamelode.afkj.feed.models import BuffUse

    buff = Column("INTEGER", references="feed_buff (id)", required=True)
    key = {"buff": buff, "hero": _HERO, "slot": _SLOT, "level": _LEVEL}
    rows = ({"buff": record["id"]} | use for record in records for use in record["usedBy"])
    _add_nested(database, "feed_buff_use", BuffUse, key, rows)


def _add_nested(
    database: sqlite3.Connection,
    table: str,
    model: type,
    key: dict[str, Column],
    rows: Iterable[Json],
    primary_key: Sequence[str] = (),
) -> None:
    """Create and fill a table of objects within records: the `key` columns, then the model's other fields."""
    columns = key | {field: column for field, column in field_columns(model).items() if field not in key}
    named = {snake_case(field): column for field, column in columns.items()}
    create_table(database, table, named, primary_key=primary_key)
    insert(database, table, ({snake_case(field): row.get(field) for field in columns} for row in rows))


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
