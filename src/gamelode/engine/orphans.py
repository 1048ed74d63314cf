"""Files that gamelode wrote and that no task may own any more.

A path is logged before it is first written, and again when its task lets go of it. A sweep then
deletes the logged paths that no record lists. So a kill at any moment leaves nothing behind for
good, and a file that gamelode did not write is never deleted.
"""

import json
import os
from collections import defaultdict
from collections.abc import Collection, Iterable
from contextlib import suppress

from gamelode.engine import retry
from gamelode.engine.publish import SCRATCH, OutFolder
from gamelode.engine.records import Record, Records


def log_paths(out: OutFolder, stage: str, targets: Collection[str]) -> None:
    """Each process has its own log. A line starts with its newline, so a torn one cannot spoil the next."""
    if targets:
        with open(out.writable(f"{SCRATCH}/{os.getpid()}.paths"), "ab") as log:
            log.write(b"\n" + json.dumps([stage, *targets]).encode())


def prune(records: Records, stage: str, names: Iterable[str]) -> None:
    """Drop the records of tasks that have left, and delete the outputs that no other task has taken over."""
    for name in names:
        log_paths(records.out, stage, (records.get(stage, name) or Record()).outputs)
        records.drop(stage, name)
    sweep(records)


def sweep(records: Records, *, workers_too: bool = True) -> None:
    """Delete the logged files that have no owner. No task may be running.

    After tasks that all succeeded, whatever the workers logged has an owner, and need not be read.
    """
    records.commit()
    logs, logged = [*(records.out.root / SCRATCH).glob("*.paths")], defaultdict[str, set[str]](set)
    for log in (log for log in logs if workers_too or log.stem == str(os.getpid())):
        for line in log.read_bytes().splitlines():
            with suppress(ValueError, TypeError):
                stage, *targets = json.loads(line)
                logged[stage].update(targets)
    for stage, orphans in logged.items():
        _delete_unless_owned(records, stage, orphans)
    for log in logs:
        os.truncate(log, 0)


def _delete_unless_owned(records: Records, stage: str, orphans: set[str]) -> None:
    """On macOS and Windows, a name that only changed its case is still the owned file, spelt as before."""
    out, folded, twins = records.out, {target.casefold() for target in orphans}, dict[str, str]()
    for _, record in records.items(stage):
        orphans.difference_update(record.outputs)
        twins |= {target.casefold(): target for target in record.outputs if target.casefold() in folded}
    for target in [it for it in orphans if it.casefold() in twins]:
        if _same_file(*(paths := (out.path(target), out.path(twins[target.casefold()])))):
            retry.replace(*paths)
            orphans.remove(target)
    out.remove(*orphans)


def _same_file(*paths: str) -> bool:
    return all(map(os.path.lexists, paths)) and os.path.samestat(*map(os.lstat, paths))
