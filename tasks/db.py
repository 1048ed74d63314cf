from collections.abc import Callable

from gamelode.built.outputs import feed_languages, map_names, names_under
from gamelode.database.feed import write_feed
from gamelode.database.merge import DATABASE, write_database
from gamelode.database.ragnarok import write_ragnarok
from gamelode.database.tables import write_tables
from gamelode.database.text import write_text
from gamelode.engine.context import Build
from gamelode.engine.publish import STATE
from gamelode.engine.stage import Stage, TaskDict, Tasks

from . import BOTH_GAMES
from .behind import catch_up_or_leave_out

_READS = ("feed", "wiki", "tables", "locales", "ro_tables", "ro_maps")


@Stage(after=_READS)
def task_db_parts(build: Build) -> Tasks:
    """Write a database of each thing that has been built, so that one change does not redo them all"""
    yield from catch_up_or_leave_out(build, "db", _READS)
    locales, tables = _raw(build, "locales"), _raw(build, "tables")
    languages, maps = feed_languages(build), map_names(build)
    if locales or tables:
        yield _part("text", write_text, locales)
    if tables:
        yield _part("tables", write_tables, tables)
    if languages:
        yield _part("feed", write_feed, languages)
    if maps or names_under(build, "ragnarok/data", ".json"):
        yield _part("ragnarok", write_ragnarok, maps)


@Stage(BOTH_GAMES, needs=["db_parts"], outputs=[DATABASE])
def task_db(build: Build) -> Tasks:
    """A SQLite database of everything built

    gamelode.sqlite holds the raw tables, all text with full-text search, the feed and Ragnarok's data:
    whichever of them have been built. One that is behind the source is brought up to date first.
    Open it with sqlite3 or Datasette.
    """
    parts = [_target(name) for name in build.outcomes["db_parts"].judged]
    yield {"actions": [(write_database, [parts])], "file_dep": parts, "targets": [DATABASE]}
    yield {"name": "_tell", "actions": [(build.conclude, [f"The database is {build.out / DATABASE}"])]}


def _raw(build: Build, stage: str) -> list[str]:
    return [name for name in names_under(build, f"raw/{stage}", ".json") if name != "_stage"]


def _part(name: str, write: Callable[..., None], sources: list[str]) -> TaskDict:
    return {"name": name, "actions": [(write, [sources, _target(name)])], "targets": [_target(name)]}


def _target(part: str) -> str:
    return f"{STATE}/db/{part}.sqlite"
