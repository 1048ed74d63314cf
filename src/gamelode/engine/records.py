"""What the build remembers of each task. It is saved as the task ends, so a kill loses only those under way.

The records are rows of a SQLite file, so that one can be read without the rest, and without its outputs.
"""

import errno
import marshal
import os
import sqlite3
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, fields
from itertools import islice
from operator import attrgetter
from pathlib import Path
from stat import S_ISREG
from typing import Any, Literal, NamedTuple

from gamelode.errors import GamelodeError
from gamelode.fingerprint import digest_file, signature
from gamelode.publish import STATE, OutFolder

FILE = f"{STATE}/records.sqlite"
FEW = 16
"""A task with more outputs than this also remembers their folders."""

_SETUP = """
PRAGMA page_size = 2048; PRAGMA journal_mode = WAL; PRAGMA synchronous = OFF;
CREATE TABLE IF NOT EXISTS task (family, name, size, record, outputs, PRIMARY KEY (family, name))
"""
_WHOLE = "SELECT record, outputs FROM task WHERE family = ? AND name = ?"
_BRIEF = _WHOLE.replace("outputs", f"CASE WHEN size <= {FEW} THEN outputs END")
_DELETERS = 4  # deleting is mostly waiting for the disk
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
    folders: dict[str, str] = field(default_factory=dict)
    """The signatures of its outputs' folders, which move when a file comes or goes."""
    outputs: dict[str, Output] = field(default_factory=dict)

    def note_folders(self, out: OutFolder) -> None:
        if len(self.outputs) > FEW:
            folders = {target.rpartition("/")[0] for target in self.outputs}
            self.folders = {folder: out.signature(folder) for folder in folders}


_summary = attrgetter(*(column.name for column in fields(Record)[:-1]))


class Records:
    """They are `writable` only while the lock on `out` is held."""

    def __init__(self, out: OutFolder) -> None:
        self.out = out
        self.writable = False
        self._connection: sqlite3.Connection | None = None

    def families(self) -> list[str]:
        return [family for (family,) in self._rows("SELECT DISTINCT family FROM task ORDER BY 1")]

    def has(self, family: str) -> bool:
        return bool(self._rows("SELECT 1 FROM task WHERE family = ? LIMIT 1", family))

    def names(self, family: str) -> list[str]:
        return [_text(name) for (name,) in self._rows("SELECT name FROM task WHERE family = ?", family)]

    def get(self, family: str, name: str, *, brief: bool = False) -> Record | None:
        """A `brief` record lacks its outputs if there are more than a few, and must not be put back."""
        for summary, outputs in self._rows(_BRIEF if brief else _WHOLE, family, _bytes(name)):
            try:
                owned = marshal.loads(outputs) if outputs else {}
                for target, output in owned.items():
                    owned[target] = Output._make(output)
                return Record(*marshal.loads(summary), outputs=owned)  # type: ignore[misc]
            except (ValueError, EOFError, TypeError, AttributeError):
                pass  # a damaged one only makes its task new again
        return None

    def items(self, family: str, *, brief: bool = False) -> Iterator[tuple[str, Record]]:
        """One at a time, by name."""
        for name in self.names(family):
            if record := self.get(family, name, brief=brief):
                yield name, record

    def written(self, *families: str) -> dict[str, str]:
        """The families' outputs, with the fingerprint that each had when it was written."""
        records = (record for family in families for _, record in self.items(family))
        return {target: output.fingerprint for record in records for target, output in record.outputs.items()}

    def size(self, family: str, of_first: int = -1) -> int:
        """How many outputs the family has, or so many of its tasks."""
        query = "SELECT total(size) FROM (SELECT size FROM task WHERE family = ? LIMIT ?)"
        return int(self._rows(query, family, of_first)[0][0])

    def put(self, family: str, name: str, record: Record) -> None:
        outputs = {target: tuple(output) for target, output in record.outputs.items()}
        stored = (marshal.dumps(part, _MARSHAL) for part in (_summary(record), outputs))
        self._rows("REPLACE INTO task VALUES (?, ?, ?, ?, ?)", family, _bytes(name), len(outputs), *stored)

    def forget(self, family: str, name: str) -> None:
        """Make a task run again, and trust none of its outputs."""
        if (record := self.get(family, name)) and record.state == "done":
            record.state = "forgotten"
            self.put(family, name, record)

    def drop(self, family: str, name: str) -> None:
        self._rows("DELETE FROM task WHERE family = ? AND name = ?", family, _bytes(name))

    def discard(self, families: Iterable[str], advance: Callable[[int], None] = lambda count: None) -> None:
        """Delete the families' outputs, and then their records."""
        from concurrent.futures import ThreadPoolExecutor  # which no worker need load

        for family in families:
            outputs = (record.outputs for _, record in self.items(family))
            with ThreadPoolExecutor(_DELETERS) as threads:
                while some := [*islice(outputs, 16 * _DELETERS)]:
                    for targets, _ in zip(
                        some, threads.map(lambda it: self.out.remove(*it), some), strict=True
                    ):
                        advance(len(targets))
            self._rows("DELETE FROM task WHERE family = ?", family)

    @contextmanager
    def together(self) -> Iterator[None]:
        """Many look-ups or changes, at a third of the cost of each alone."""
        self._rows("SAVEPOINT together")
        try:
            yield
        finally:
            if self._connection and self._connection.in_transaction:
                self._rows("RELEASE together")

    def close(self) -> None:
        if self._connection:
            self._connection.close()
            self._connection = None

    def _rows(self, query: str, *values: object) -> list[Any]:
        try:
            return (self._connection or self._connect()).execute(query, values).fetchall()
        except sqlite3.OperationalError as error:
            full = error.sqlite_errorname.startswith(("SQLITE_FULL", "SQLITE_IOERR"))
            raise OSError(errno.ENOSPC if full else errno.EACCES, str(error), self.out.path(FILE)) from None
        except sqlite3.DatabaseError:
            self._abandon()
            raise GamelodeError(
                f"{self.out.path(FILE)} is damaged.", "Run again, to start it anew."
            ) from None

    def _connect(self) -> sqlite3.Connection:
        from gamelode.engine.upgrade import import_journals

        path = self.out.writable(FILE) if self.writable else self.out.path(FILE)
        try:
            connection = self._open(path if self.writable or os.path.exists(path) else ":memory:")
        except sqlite3.OperationalError:
            raise
        except sqlite3.DatabaseError:  # damaged records only make their tasks new again
            self._abandon()
            connection = self._open(path if self.writable else ":memory:")
        import_journals(self)
        return connection

    def _open(self, path: str) -> sqlite3.Connection:
        if path == ":memory:" or self.writable or os.access(os.path.dirname(path), os.W_OK):
            self._connection = sqlite3.connect(path, isolation_level=None)
            self._connection.executescript(_SETUP)
        else:  # even a reader writes beside the file, unless it is told that nobody else can
            self._connection = sqlite3.connect(f"{Path(path).as_uri()}?immutable=1", uri=True)
        return self._connection

    def _abandon(self) -> None:
        self.close()
        for ending in ("", "-wal", "-shm") if self.writable else ():
            self.out.remove(FILE + ending)


def _bytes(name: str) -> bytes:
    """A game's file may have a name that is not Unicode, which SQLite takes only as bytes."""
    return name.encode(errors="surrogatepass")


def _text(name: bytes) -> str:
    return name.decode(errors="surrogatepass")
