"""What the build remembers of each task: rows of a SQLite file, so that one can be read without the rest."""

import errno
import marshal
import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, suppress
from dataclasses import dataclass, field, fields
from operator import attrgetter
from stat import S_ISREG
from typing import Any, Literal, NamedTuple

from gamelode.engine.publish import STATE, OutFolder
from gamelode.reading.fingerprint import digest_file, signature

FILE = f"{STATE}/records.sqlite"

# WAL would be quicker, but needs shared memory, which a network drive lacks.
_SETUP = """
PRAGMA page_size = 2048; PRAGMA synchronous = OFF;
CREATE TABLE IF NOT EXISTS task (family, name, size, record, outputs, PRIMARY KEY (family, name))
"""
_PATIENCE = 600  # seconds, for a `list` that is reading beside a run
_ERRORS = {sqlite3.SQLITE_FULL: errno.ENOSPC, sqlite3.SQLITE_CANTOPEN: errno.EACCES}


class Output(NamedTuple):
    fingerprint: str
    signature: str = ""
    """When it was last checked."""
    made_from: str = ""
    """See `Job.reuse`."""

    def checked(self, path: str) -> "Output | None":
        """With today's signature, or None if the file is missing or damaged."""
        try:
            stat = os.lstat(path)
        except (FileNotFoundError, NotADirectoryError):
            return None
        if signature(stat) == self.signature:
            return self
        intact = S_ISREG(stat.st_mode) and digest_file(path) == self.fingerprint
        return self._replace(signature=signature(stat)) if intact else None


@dataclass(slots=True)
class Record:
    """A task's last run. It outlives a failure or `forget`, because it also says which files are ours."""

    state: Literal["done", "failed", "forgotten"] = "done"
    code: str = ""
    inputs: dict[str, str] = field(default_factory=dict)
    read: dict[str, str] = field(default_factory=dict)
    """Files under `out` that it read, with their fingerprints."""
    seen: dict[str, str] = field(default_factory=dict)
    """Source entries that it looked up while running, with their fingerprints."""
    result: Any = None
    warnings: list[str] = field(default_factory=list)
    errors: list[str] = field(default_factory=list)
    left_old: bool = False
    """Whether it kept outputs of an earlier run unchecked, having failed or been narrowed."""
    outputs: dict[str, Output] = field(default_factory=dict)


_summary = attrgetter(*(column.name for column in fields(Record)[:-1]))


class Records:
    """They are `writable` only while the lock on `out` is held. A kill loses the changes since `commit`."""

    def __init__(self, out: OutFolder) -> None:
        self.out, self.writable = out, False
        self._database: sqlite3.Connection | None = None

    def stages(self) -> list[str]:
        return [stage for (stage,) in self._rows("SELECT DISTINCT family FROM task ORDER BY 1")]

    def has(self, stage: str) -> bool:
        return bool(self._rows("SELECT 1 FROM task WHERE family = ? LIMIT 1", stage))

    def names(self, stage: str) -> list[str]:
        rows = self._rows("SELECT name FROM task WHERE family = ?", stage)
        return [name.decode(errors="surrogatepass") for (name,) in rows]

    def get(self, stage: str, name: str, *, brief: bool = False) -> Record | None:
        """A `brief` record lacks its outputs, and must not be put back."""
        query = f"SELECT record, {'NULL' if brief else 'outputs'} FROM task WHERE family = ? AND name = ?"
        for summary, outputs in self._rows(query, stage, _key(name)):
            with suppress(ValueError, EOFError, TypeError, AttributeError):  # damage only makes it run again
                owned = marshal.loads(outputs) if outputs else {}
                values: Any = (*marshal.loads(summary), {target: Output(*it) for target, it in owned.items()})
                return Record(*values)
        return None

    def items(self, stage: str, *, brief: bool = False) -> Iterator[tuple[str, Record]]:
        """One at a time, by name."""
        return ((name, it) for name in self.names(stage) if (it := self.get(stage, name, brief=brief)))

    def written(self, *stages: str) -> dict[str, str]:
        """The stages' outputs, with the fingerprint that each had when it was written."""
        records = (record for stage in stages for _, record in self.items(stage))
        return {target: output.fingerprint for record in records for target, output in record.outputs.items()}

    def size(self, stage: str) -> int:
        """How many outputs the stage has."""
        return int(self._rows("SELECT total(size) FROM task WHERE family = ?", stage)[0][0])

    def put(self, stage: str, name: str, record: Record) -> None:
        outputs = {target: tuple(output) for target, output in record.outputs.items()}
        stored = (marshal.dumps(part, 4) for part in (_summary(record), outputs))  # as any Python reads
        if self.writable:
            self._rows("REPLACE INTO task VALUES (?, ?, ?, ?, ?)", stage, _key(name), len(outputs), *stored)

    def forget(self, stage: str, name: str) -> None:
        """Make a task run again, and trust none of its outputs."""
        if (record := self.get(stage, name)) and record.state == "done":
            record.state = "forgotten"
            self.put(stage, name, record)

    def drop(self, stage: str, name: str) -> None:
        self._rows("DELETE FROM task WHERE family = ? AND name = ?", stage, _key(name))

    def discard(self, *stages: str) -> None:
        """Delete the stages' outputs, and only then their records, which takes room that a disk may lack."""
        for _, record in (each for stage in stages for each in self.items(stage)):
            self.out.remove(*record.outputs)
        self._rows(f"DELETE FROM task WHERE family IN ({','.join('?' * len(stages))})", *stages)
        self.commit()

    def commit(self) -> None:
        if self.writable:
            self._rows("COMMIT")

    def close(self) -> None:
        if self._database:
            with closing(self._database), suppress(OSError):  # as on a full disk, which the run has reported
                self.commit()
        self._database, self.writable = None, False

    def _rows(self, query: str, *values: object) -> list[Any]:
        try:
            database = self._database = self._database or self._connect()
            if self.writable and not database.in_transaction:  # look-ups too cost half as much in one
                database.execute("BEGIN")
            return database.execute(query, values).fetchall()
        except sqlite3.DatabaseError as error:
            code = _ERRORS.get(error.sqlite_errorcode & 0xFF, errno.EIO)
            raise OSError(code, f"{error} ({error.sqlite_errorname})", self.out.path(FILE)) from None

    def _connect(self) -> sqlite3.Connection:
        """Damaged records only make their tasks new again."""
        path = self.out.writable(FILE) if self.writable else self.out.path(FILE)
        if not os.path.exists(path) or _is_damaged(path):
            if self.writable:
                self.out.remove(FILE, f"{FILE}-journal")
            path = self.out.writable(FILE) if self.writable else ":memory:"
        database = sqlite3.connect(path, timeout=_PATIENCE, isolation_level=None)
        return database.executescript(_SETUP).connection


def _is_damaged(path: str) -> bool:
    with closing(sqlite3.connect(path, timeout=_PATIENCE)) as database:
        try:
            return bool(database.execute("PRAGMA quick_check(1)").fetchone() != ("ok",))
        except sqlite3.DatabaseError as error:
            return error.sqlite_errorcode & 0xFF in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)


def _key(name: str) -> bytes:
    """A game's file may have a name that is not Unicode, which SQLite takes only as bytes."""
    return name.encode(errors="surrogatepass")
