"""Files that gamelode wrote and that no step may own any more.

A path is logged before it is first written, and again when its step lets go of it. A sweep then
deletes the logged paths that no record lists. So a kill at any moment leaves nothing behind for
good, and a file that gamelode did not write is never deleted.

A published folder must stay whole, so its files are claimed instead: a sweep gives them to their step.
"""

import os
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace

from gamelode.build.journal import Journal, read_journal
from gamelode.build.ledger import Ledger
from gamelode.build.record import Output, Record, inspect
from gamelode.publish import SCRATCH, OutFolder


class LooseLog:
    """One process's log."""

    def __init__(self, out: OutFolder) -> None:
        self._journal = Journal(out, f"{SCRATCH}/{os.getpid()}.loose")

    def add(self, family: str, targets: Iterable[str]) -> None:
        if entry := [*targets]:
            self._journal.append([family, *entry])

    def claim(self, family: str, name: str, outputs: dict[str, Output]) -> None:
        self._journal.append({"family": family, "name": name, "outputs": outputs})

    def close(self) -> None:
        self._journal.close()


def sweep(ledger: Ledger, *, workers_too: bool = True) -> None:
    """Delete the logged files that have no owner. No step may be running.

    After steps that all succeeded, whatever the workers logged has an owner, and need not be read.
    """
    out = ledger.out
    logs = list((out.root / SCRATCH).glob("*.loose"))
    logged = defaultdict(set)
    for log in (log for log in logs if workers_too or log.stem == str(os.getpid())):
        for entry in read_journal(str(log)):
            if isinstance(entry, dict):
                _grant(ledger, **entry)
            else:
                logged[entry[0]].update(entry[1:])
    for family, targets in logged.items():
        owned = {target for record in ledger.records(family).values() for target in record.outputs}
        orphans = targets - owned
        twins = {target.casefold(): target for target in owned} if orphans else {}
        for target in orphans:
            if (twin := twins.get(target.casefold())) and _same_file(out.path(target), out.path(twin)):
                os.replace(out.path(target), out.path(twin))
            else:
                out.remove(target)
    for log in logs:
        os.truncate(log, 0)


def _grant(ledger: Ledger, family: str, name: str, outputs: dict[str, Output]) -> None:
    """Record the files that a step published and was killed before it could report. It must run again."""
    record = ledger.records(family).get(name, Record())
    unowned = {
        target: output
        for target, output in outputs.items()
        if target not in record.outputs and inspect(ledger.out.path(target), output) == "touched"
    }
    if unowned:
        ledger.put(family, name, replace(record, state="failed", outputs=record.outputs | unowned))


def _same_file(path: str, twin: str) -> bool:
    """On macOS and Windows, a name that only changed its case is still the owned file, spelt as before."""
    try:
        return os.path.samestat(os.lstat(path), os.lstat(twin))
    except OSError:
        return False
