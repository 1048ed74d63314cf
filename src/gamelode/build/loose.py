"""Files that gamelode wrote and that no step may own any more.

A path is logged before it is first written, and again when its step lets go of it. A sweep then
deletes the logged paths that no record lists. So a kill at any moment leaves nothing behind for
good, and a file that gamelode did not write is never deleted.
"""

import os
from collections import defaultdict
from collections.abc import Iterable

from gamelode.build.journal import Journal, read_journal
from gamelode.build.ledger import Ledger
from gamelode.publish import SCRATCH, OutFolder


class LooseLog:
    """One process's log."""

    def __init__(self, out: OutFolder) -> None:
        self._journal = Journal(out, f"{SCRATCH}/{os.getpid()}.loose")

    def add(self, family: str, targets: Iterable[str]) -> None:
        if entry := [*targets]:
            self._journal.append([family, *entry])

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
        for family, *targets in read_journal(str(log)):
            logged[family].update(targets)
    for family, targets in logged.items():
        owned = {target for record in ledger.records(family).values() for target in record.outputs}
        orphans = targets - owned
        twins = {target.casefold(): target for target in owned} if orphans else {}
        for target in orphans:
            if not _same_file(out, target, twins.get(target.casefold())):
                out.remove(target)
    for log in logs:
        os.truncate(log, 0)


def _same_file(out: OutFolder, target: str, twin: str | None) -> bool:
    """On macOS and Windows, a name that only changed its case is still the owned file."""
    try:
        return twin is not None and os.path.samefile(out.path(target), out.path(twin))
    except OSError:
        return False
