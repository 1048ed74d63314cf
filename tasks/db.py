"""Wiring of `db`."""

from collections.abc import Callable, Sequence
from functools import partial

from gamelode.build.context import Build
from gamelode.build.job import Job
from gamelode.build.step import Stage, Step
from gamelode.fingerprint import digest_value
from gamelode.publish import STATE
from gamelode.site.database.feed import write_feed
from gamelode.site.database.merge import DATABASE, write_database
from gamelode.site.database.ragnarok import write_ragnarok
from gamelode.site.database.tables import write_tables
from gamelode.site.database.text import write_text
from gamelode.site.outputs import feed_languages, map_names, names_under


def db(build: Build) -> None:
    """Write gamelode.sqlite: the raw tables, all text with full-text search, the feed and Ragnarok's data.

    It holds whichever of them have been built, and builds none of them. Open it with sqlite3 or Datasette.
    """
    locales, tables = _raw(build, "locales"), _raw(build, "tables")
    languages, maps = feed_languages(build.out), map_names(build.out)
    parts = []
    if locales or tables:
        parts.append(_part("text", write_text, locales))
    if tables:
        parts.append(_part("tables", write_tables, tables))
    if languages:
        parts.append(_part("feed", write_feed, languages))
    if maps or names_under(build.out, "ragnarok/data", ".json"):
        parts.append(_part("ragnarok", write_ragnarok, maps))
    if build.make(Stage("db_parts", parts)).failed:
        return

    targets = {part.name: _target(part.name) for part in parts}
    inputs = {name: build.digest(target) for name, target in targets.items()}
    if build.make(Stage("db", [Step("", partial(write_database, list(targets.values())), inputs)])).ok:
        build.conclude(f"The database is {build.out / DATABASE}")


def _raw(build: Build, stage: str) -> list[str]:
    return [name for name in names_under(build.out, f"raw/{stage}", ".json") if name != "_stage"]


def _part(name: str, write: Callable[[Sequence[str], str, Job], None], sources: list[str]) -> Step:
    return Step(name, partial(write, sources, _target(name)), {"list of files": digest_value(sources)})


def _target(part: str) -> str:
    return f"{STATE}/db/{part}.sqlite"
