"""Wiring of `db`."""

import sqlite3
from contextlib import closing

from gamelode.build.context import Build
from gamelode.build.job import Job
from gamelode.build.step import Stage, Step


def db(build: Build) -> None:
    """Write gamelode.sqlite, which holds the gate report."""
    build.make(Stage("db", [Step("", _database)]))


def _database(job: Job) -> None:
    path = job.scratch()
    with closing(sqlite3.connect(path)) as connection:
        connection.execute("CREATE TABLE report AS SELECT ? AS json", [job.read("build/report.json")])
    job.adopt("gamelode.sqlite", path)
