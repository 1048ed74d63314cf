"""The parts as one file."""

import os
import sqlite3
from collections.abc import Sequence

from gamelode.database.connection import new_database, quoted
from gamelode.engine.job import Job

DATABASE = "gamelode.sqlite"


def write_database(parts: Sequence[str], job: Job) -> None:
    """The first part is copied as a file, so it alone may have a full-text index."""
    paths = [job.out / part for part in parts]
    with new_database(job, DATABASE, paths[0] if paths else None) as database:
        for path in paths[1:]:
            database.execute("ATTACH CAST(? AS TEXT) AS part", [os.fsencode(path)])
            _copy_part(database)
            database.execute("DETACH part")


def _copy_part(database: sqlite3.Connection) -> None:
    schema = database.execute(
        "SELECT type, name, sql FROM part.sqlite_master WHERE sql NOT NULL ORDER BY rowid"
    ).fetchall()
    database.execute("BEGIN")
    for _, _, statement in schema:
        database.execute(statement)
    # Into an empty twin, SQLite copies records and index entries without decoding them.
    for table in (quoted(name) for kind, name, _ in schema if kind == "table"):
        database.execute(f"INSERT INTO main.{table} SELECT * FROM part.{table}")
    database.commit()
