"""The one judgement of whether a step must run, and why. Runs, `list` and `info` all ask it."""

import os

from gamelode.build.cache import FileDigests
from gamelode.build.code import code_digest
from gamelode.build.ledger import Ledger
from gamelode.build.record import Record, inspect
from gamelode.build.step import Stage, Step
from gamelode.fingerprint import ABSENT

PENDING = "pending"
"""The fingerprint of an output whose step is stale and, since this is only a listing, has not run."""


class Staleness:
    def __init__(self, ledger: Ledger, digests: FileDigests, *, writable: bool) -> None:
        self._ledger = ledger
        self._digests = digests
        self._writable = writable
        self._settled: dict[str, str] = {}

    def reason(self, stage: Stage, step: Step) -> str | None:
        """A few words, perhaps followed by ": " and a name; None if the step is current."""
        record = self._ledger.records(stage.family).get(step.name)
        if record is None:
            return "new"
        if record.state != "done":
            return "failed last time" if record.state == "failed" else "forgotten"
        if step.inputs != record.inputs:
            label = next(
                key for key in step.inputs | record.inputs if step.inputs.get(key) != record.inputs.get(key)
            )
            return f"waiting for {label}" if step.inputs.get(label) == PENDING else f"{label} changed"
        if code_digest(step.action) != record.code:
            return "code changed"
        for target, fingerprint in record.read.items():
            if (now := self.digest(target)) != fingerprint:
                return f"waiting for an input: {target}" if now == PENDING else f"input changed: {target}"
        for name, fingerprint in record.seen.items():
            if stage.lookup is None or stage.lookup(name) != fingerprint:
                is_file = "/" in name or "." in name  # else a label, such as "array pool"
                return f"a file it reads changed: {name}" if is_file else f"{name} changed"
        return self._damage(stage.family, step.name, record)

    def digest(self, target: str) -> str:
        """The fingerprint of a file under `out`."""
        if fingerprint := self._settled.get(target):
            return fingerprint
        path = self._ledger.out.path(target)
        try:
            return self._digests(path, os.stat(path))
        except (FileNotFoundError, NotADirectoryError, IsADirectoryError):
            return ABSENT

    def settle(self, record: Record) -> None:
        """Note outputs that were just checked or written, so that later stages need not hash them."""
        if record.state == "done":
            self._settled.update((target, output[0]) for target, output in record.outputs.items())

    def unsettle(self, record: Record, *, pending: bool) -> None:
        for target in record.outputs:
            if pending:
                self._settled[target] = PENDING
            else:
                self._settled.pop(target, None)

    def _damage(self, family: str, name: str, record: Record) -> str | None:
        touched = False
        for target, output in record.outputs.items():
            found = inspect(self._ledger.out.path(target), output)
            if found in ("missing", "damaged"):
                return f"output {found}: {target}"
            touched |= found == "touched"
        if touched and self._writable:
            self._ledger.put(family, name, record)
        return None
