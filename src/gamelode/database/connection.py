"""Making one SQLite file as a step's output."""

import sqlite3
from collections.abc import Iterable, Iterator, Mapping
from contextlib import closing, contextmanager
from pathlib import Path
from shutil import copyfile

import orjson

from gamelode.engine.job import Job
from gamelode.errors import GamelodeError

# The file is published only once it is complete, so it needs no journal.
_SETTINGS = "PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF; PRAGMA cache_size = -32000;"
_INTEGERS = range(-(2**63), 2**63)


@contextmanager
def new_database(job: Job, target: str, start: Path | None = None) -> Iterator[sqlite3.Connection]:
    """An empty database, or a copy of `start`, that replaces `target` when the block has ended well."""
    path = job.scratch()
    if start:
        copyfile(start, path)
    try:
        with closing(sqlite3.connect(path)) as database:
            database.executescript(f"{_SETTINGS} PRAGMA user_version = 1;")
            yield database
            database.commit()
    except sqlite3.OperationalError as error:
        raise GamelodeError(
            f"{job.out / target}: SQLite stopped: {error}.",
            "Check the free space there and in the folder for temporary files, then run again.",
        ) from None
    job.adopt(target, path)


def create_tables(database: sqlite3.Connection, schema: str) -> None:
    database.executescript(
        (Path(__file__).with_name("templates") / f"{schema}.sql").read_text(encoding="utf-8")
    )


def insert(database: sqlite3.Connection, table: str, rows: Iterable[Mapping[str, object]]) -> None:
    """Add rows that all name the same columns, passing over any that repeats a primary key."""
    if listed := list(rows):
        columns = list(listed[0])
        names = ", ".join(map(quoted, columns))
        database.executemany(
            f"INSERT INTO {quoted(table)} ({names}) VALUES ({marks(len(columns))}) ON CONFLICT DO NOTHING",
            ([as_cell(row[column]) for column in columns] for row in listed),
        )


def as_cell(value: object) -> object:
    """Lists and maps become JSON, and so does an integer too large for SQLite, which keeps its digits."""
    fits = not isinstance(value, list | dict) and (not isinstance(value, int) or value in _INTEGERS)
    return value if fits else orjson.dumps(value).decode()


def marks(count: int) -> str:
    return ", ".join("?" * count)


def quoted(name: str) -> str:
    return '"{}"'.format(name.replace('"', '""'))
