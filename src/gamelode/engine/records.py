"""What the build remembers of each task. It is saved as tasks end, so a kill loses little.

The records are rows of a SQLite file, so that one can be read without the rest, and without its outputs.
"""

import errno
import marshal
import os
import sqlite3
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field, fields
from operator import attrgetter
from stat import S_ISREG
from typing import Any, Literal, NamedTuple

from gamelode.engine.publish import STATE, OutFolder
from gamelode.errors import GamelodeError
from gamelode.reading.fingerprint import digest_file, signature

FILE = f"{STATE}/records.sqlite"
FEW = 16
"""A `brief` record has its outputs only if there are at most this many."""

# WAL would be quicker, but needs shared memory, which a network drive lacks. The exclusive mode lets a
# file leave WAL there.
_SETUP = """
PRAGMA locking_mode = EXCLUSIVE; PRAGMA page_size = 2048; PRAGMA journal_mode = DELETE;
PRAGMA locking_mode = NORMAL; PRAGMA synchronous = OFF;
CREATE TABLE IF NOT EXISTS task (family, name, size, record, outputs, PRIMARY KEY (family, name))
"""
_PATIENCE = 600  # seconds, for a `list` that is reading beside a run
_WHOLE = "SELECT record, outputs FROM task WHERE family = ? AND name = ?"
_BRIEF = _WHOLE.replace("outputs", f"CASE WHEN size <= {FEW} THEN outputs END")
_ERRORS = {sqlite3.SQLITE_FULL: errno.ENOSPC, sqlite3.SQLITE_IOERR: errno.EIO}
_MARSHAL = 4  # the version that every Python we run on writes and reads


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
    """They are `writable` only while the lock on `out` is held."""

    def __init__(self, out: OutFolder) -> None:
        self.out = out
        self.writable = False
        self._connection: sqlite3.Connection | None = None

    def stages(self) -> list[str]:
        return [stage for (stage,) in self._rows("SELECT DISTINCT family FROM task ORDER BY 1")]

    def has(self, stage: str) -> bool:
        return bool(self._rows("SELECT 1 FROM task WHERE family = ? LIMIT 1", stage))

    def names(self, stage: str) -> list[str]:
        return [_text(name) for (name,) in self._rows("SELECT name FROM task WHERE family = ?", stage)]

    def get(self, stage: str, name: str, *, brief: bool = False) -> Record | None:
        """A `brief` record lacks its outputs if there are more than a few, and must not be put back."""
        for summary, outputs in self._rows(_BRIEF if brief else _WHOLE, stage, _bytes(name)):
            record = Record("forgotten")
            with suppress(ValueError, EOFError, TypeError, AttributeError):  # damage only makes it run again
                owned = marshal.loads(outputs) if outputs else {}
                record.outputs = {target: Output._make(output) for target, output in owned.items()}
                record = Record(*marshal.loads(summary), outputs=record.outputs)  # type: ignore[misc]
            return record
        return None

    def items(self, stage: str, *, brief: bool = False) -> Iterator[tuple[str, Record]]:
        """One at a time, by name."""
        for name in self.names(stage):
            if record := self.get(stage, name, brief=brief):
                yield name, record

    def written(self, *stages: str) -> dict[str, str]:
        """The stages' outputs, with the fingerprint that each had when it was written."""
        records = (record for stage in stages for _, record in self.items(stage))
        return {target: output.fingerprint for record in records for target, output in record.outputs.items()}

    def size(self, stage: str) -> int:
        """How many outputs the stage has."""
        return int(self._rows("SELECT total(size) FROM task WHERE family = ?", stage)[0][0])

    def put(self, stage: str, name: str, record: Record) -> None:
        outputs = {target: tuple(output) for target, output in record.outputs.items()}
        stored = (marshal.dumps(part, _MARSHAL) for part in (_summary(record), outputs))
        self._rows("REPLACE INTO task VALUES (?, ?, ?, ?, ?)", stage, _bytes(name), len(outputs), *stored)

    def forget(self, stage: str, name: str) -> None:
        """Make a task run again, and trust none of its outputs."""
        if (record := self.get(stage, name)) and record.state == "done":
            record.state = "forgotten"
            self.put(stage, name, record)

    def drop(self, stage: str, name: str) -> None:
        self._rows("DELETE FROM task WHERE family = ? AND name = ?", stage, _bytes(name))

    def discard(self, stages: Iterable[str], advance: Callable[[int], None] = lambda count: None) -> None:
        """Delete the stages' outputs, and then their records."""
        for stage in stages:
            for _, record in self.items(stage):
                self.out.remove(*record.outputs)
                advance(len(record.outputs))
            self._rows("DELETE FROM task WHERE family = ?", stage)

    def begin(self) -> None:
        """Until `commit`, look-ups and changes cost a fraction of what each does alone."""
        if not (self._connection and self._connection.in_transaction):
            self._rows("BEGIN")

    def commit(self) -> None:
        if self._connection and self._connection.in_transaction:
            self._rows("COMMIT")

    @contextmanager
    def together(self) -> Iterator[None]:
        """As `begin` and `commit`, but it may be nested."""
        self._rows("SAVEPOINT together")
        try:
            yield
        finally:
            if self._connection and self._connection.in_transaction:
                self._rows("RELEASE together")

    def close(self) -> None:
        if self._connection:
            with suppress(OSError):  # as on a full disk, which the run has reported
                self.commit()
            self._connection.close()
            self._connection = None

    def _rows(self, query: str, *values: object) -> list[Any]:
        try:
            return (self._connection or self._connect()).execute(query, values).fetchall()
        except sqlite3.OperationalError as error:
            code = _ERRORS.get(error.sqlite_errorcode & 0xFF, errno.EACCES)
            raise OSError(code, f"{error} ({error.sqlite_errorname})", self.out.path(FILE)) from None
        except sqlite3.DatabaseError:
            self._abandon()
            raise GamelodeError(
                f"{self.out.path(FILE)} is damaged.", "Run again, to start it anew."
            ) from None

    def _connect(self) -> sqlite3.Connection:
        path = self.out.writable(FILE) if self.writable else self.out.path(FILE)
        try:
            connection = self._open(path if self.writable or os.path.exists(path) else ":memory:")
        except sqlite3.DatabaseError as error:  # damaged records only make their tasks new again
            if isinstance(error, sqlite3.OperationalError) and error.sqlite_errorcode != sqlite3.SQLITE_ERROR:
                raise
            self._abandon()
            connection = self._open(path if self.writable else ":memory:")
        return connection

    def _open(self, path: str) -> sqlite3.Connection:
        self._connection = sqlite3.connect(path, timeout=_PATIENCE, isolation_level=None)
        self._connection.executescript(
            _SETUP if self.writable or path == ":memory:" else "SELECT * FROM task LIMIT 0"
        )
        return self._connection

    def _abandon(self) -> None:
        if self._connection:
            self._connection.rollback()
        self.close()
        for ending in ("", "-journal") if self.writable else ():
            self.out.remove(FILE + ending)


def _bytes(name: str) -> bytes:
    """A game's file may have a name that is not Unicode, which SQLite takes only as bytes."""
    return name.encode(errors="surrogatepass")


def _text(name: bytes) -> str:
    return name.decode(errors="surrogatepass")
