"""Files that gamelode wrote and that no task may own any more.

A path is logged before it is first written, and again when its task lets go of it. A sweep then
deletes the logged paths that no record lists. So a kill at any moment leaves nothing behind for
good, and a file that gamelode did not write is never deleted.
"""

import json
import os
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import groupby
from pathlib import Path
from typing import Any, Self

from gamelode.engine import retry
from gamelode.engine.publish import SCRATCH, WRITING, OutFolder, write_fully
from gamelode.engine.records import Record, Records


class OrphanLog:
    """One process's log: lines of JSON, of which a kill or a full disk can tear only the last."""

    def __init__(self, out: OutFolder) -> None:
        self._out = out
        self._descriptor: int | None = None

    def add(self, stage: str, name: str, targets: Iterable[str]) -> None:
        if entry := [*targets]:
            if self._descriptor is None:
                path = self._out.writable(f"{SCRATCH}/{os.getpid()}.paths")
                self._descriptor = os.open(path, WRITING | os.O_APPEND, 0o666)
            # The newline comes first, so that a torn entry cannot spoil the one after it.
            write_fully(self._descriptor, b"\n" + json.dumps([stage, name, entry]).encode())

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        if self._descriptor is not None:
            os.close(self._descriptor)
            self._descriptor = None


def read_log(path: Path) -> Iterator[Any]:
    with open(path, "rb") as file:
        for line in file:
            with suppress(ValueError):
                yield json.loads(line)


def sweep(records: Records, *, workers_too: bool = True) -> None:
    """Delete the logged files that have no owner. No task may be running.

    After tasks that all succeeded, whatever the workers logged has an owner, and need not be read.
    """
    logs = list((records.out.root / SCRATCH).glob("*.paths"))
    entries = (
        entry for log in logs if workers_too or log.stem == str(os.getpid()) for entry in read_log(log)
    )
    orphans: dict[str, set[str]] = defaultdict(set)
    for (stage, name), group in groupby(entries, lambda entry: entry[:2]):
        owned = (records.get(stage, name) or Record()).outputs
        orphans[stage].update(target for *_, targets in group for target in targets if target not in owned)
    for stage, targets in orphans.items():
        if targets:
            _delete_unless_owned(records, stage, targets)
    for log in logs:
        os.truncate(log, 0)


def _delete_unless_owned(records: Records, stage: str, orphans: set[str]) -> None:
    """Another task of the stage may have taken a file over."""
    out, folded, twins = records.out, {target.casefold() for target in orphans}, dict[str, str]()
    for _, record in records.items(stage):
        orphans.difference_update(record.outputs)
        twins |= {target.casefold(): target for target in record.outputs if target.casefold() in folded}
    for target in orphans:
        if (twin := twins.get(target.casefold())) and _same_file(out.path(target), out.path(twin)):
            retry.replace(out.path(target), out.path(twin))
        else:
            out.remove(target)


def _same_file(path: str, twin: str) -> bool:
    """On macOS and Windows, a name that only changed its case is still the owned file, spelt as before."""
    try:
        return os.path.samestat(os.lstat(path), os.lstat(twin))
    except OSError:
        return False
