"""What the build remembers of each task, and so which files under `out` are its own.

A path is logged before it is first written, and again when its task lets go of it. A sweep then deletes
the logged paths that no record lists. So a kill at any moment leaves nothing behind for good, and a file
that gamelode did not write is never deleted.
"""

import errno
import json
import marshal
import os
import sqlite3
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from contextlib import closing, suppress
from dataclasses import dataclass, field, fields, replace
from operator import attrgetter
from stat import S_ISREG
from typing import Any, Literal, NamedTuple

from gamelode.engine import retry
from gamelode.engine.publish import SCRATCH, STATE, OutFolder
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

    state: Literal["new", "done", "failed last time", "forgotten"] = "done"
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
    """Rows of a SQLite file, so that one can be read without the rest. They are `writable` only while the
    lock on `out` is held. A kill loses the changes since `commit`."""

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

    def get(self, stage: str, name: str, *, brief: bool = False) -> Record:
        """A `brief` record lacks its outputs, and must not be put back."""
        query = f"SELECT record, {'NULL' if brief else 'outputs'} FROM task WHERE family = ? AND name = ?"
        for summary, outputs in self._rows(query, stage, _key(name)):
            with suppress(ValueError, EOFError, TypeError, AttributeError):  # damage only makes it run again
                owned = marshal.loads(outputs) if outputs else {}
                values: Any = (*marshal.loads(summary), {target: Output(*it) for target, it in owned.items()})
                return Record(*values)
        return Record("new")

    def items(self, stage: str, *, brief: bool = False) -> Iterator[tuple[str, Record]]:
        """One at a time, by name."""
        return ((name, self.get(stage, name, brief=brief)) for name in self.names(stage))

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

    def damage(self, stage: str, name: str, record: Record) -> str | None:
        """Look at each of a task's outputs. One that was only touched gets its new signature."""
        touched = {}
        for target, output in record.outputs.items():
            if not (intact := output.checked(path := self.out.path(target))):
                return f"output {'damaged' if os.path.lexists(path) else 'missing'}: {target}"
            if intact is not output:
                touched[target] = intact
        if touched:
            self.put(stage, name, replace(record, outputs=record.outputs | touched))
        return None

    def forget(self, stage: str, name: str) -> None:
        """Make a task run again, and trust none of its outputs."""
        if (record := self.get(stage, name)).state == "done":
            self.put(stage, name, replace(record, state="forgotten"))

    def prune(self, stage: str, names: Iterable[str]) -> None:
        """Drop the tasks that have left, and delete the outputs that no other task has taken over."""
        for name in names:
            log_paths(self.out, stage, self.get(stage, name).outputs)
            self._rows("DELETE FROM task WHERE family = ? AND name = ?", stage, _key(name))
        self.sweep()

    def sweep(self, *, workers_too: bool = True) -> None:
        """Delete the logged files that have no owner. No task may be running.

        After tasks that all succeeded, whatever the workers logged has an owner, and need not be read.
        """
        self.commit()
        logs, logged = [*(self.out.root / SCRATCH).glob("*.paths")], defaultdict[str, set[str]](set)
        for log in (log for log in logs if workers_too or log.stem == str(os.getpid())):
            for line in log.read_bytes().splitlines():
                with suppress(ValueError, TypeError):
                    stage, *targets = json.loads(line)
                    logged[stage].update(targets)
        for stage, orphans in logged.items():
            self._delete_unless_owned(stage, orphans)
        for log in logs:
            os.truncate(log, 0)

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

    def _delete_unless_owned(self, stage: str, orphans: set[str]) -> None:
        """On macOS and Windows, a name that only changed its case is the owned file, spelt as before."""
        folded, twins = {target.casefold() for target in orphans}, dict[str, str]()
        for _, record in self.items(stage):
            orphans.difference_update(record.outputs)
            twins |= {target.casefold(): target for target in record.outputs if target.casefold() in folded}
        for target in [it for it in orphans if it.casefold() in twins]:
            if _same_file(*(paths := (self.out.path(target), self.out.path(twins[target.casefold()])))):
                retry.replace(*paths)
                orphans.remove(target)
        self.out.remove(*orphans)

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


def log_paths(out: OutFolder, stage: str, targets: Collection[str]) -> None:
    """Each process has its own log. A line starts with its newline, so a torn one cannot spoil the next."""
    if targets:
        with open(out.writable(f"{SCRATCH}/{os.getpid()}.paths"), "ab") as log:
            log.write(b"\n" + json.dumps([stage, *targets]).encode())


def _same_file(*paths: str) -> bool:
    return all(map(os.path.lexists, paths)) and os.path.samestat(*map(os.lstat, paths))


def _is_damaged(path: str) -> bool:
    with closing(sqlite3.connect(path, timeout=_PATIENCE)) as database:
        try:
            return bool(database.execute("PRAGMA quick_check(1)").fetchone() != ("ok",))
        except sqlite3.DatabaseError as error:
            return error.sqlite_errorcode & 0xFF in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)


def _key(name: str) -> bytes:
    """A game's file may have a name that is not Unicode, which SQLite takes only as bytes."""
    return name.encode(errors="surrogatepass")
