"""The one judgement of whether a task must run, and why. Runs, `list` and `info` all ask it."""

import os

from gamelode.engine.action import Action
from gamelode.engine.cache import FileDigests
from gamelode.engine.code import code_digest
from gamelode.engine.filters import task_name
from gamelode.engine.records import FEW, Record, Records
from gamelode.reading.fingerprint import ABSENT

MOST_SETTLED = 100_000
"""About 25 MB of outputs' fingerprints. A task that reads a later output goes by the file itself."""


class Staleness:
    def __init__(self, records: Records, digests: FileDigests) -> None:
        self._records = records
        self._digests = digests
        self._settled: dict[str, str] = {}
        self.hidden: tuple[str, ...] = ()
        self.awaited: set[str] = set()
        """In a listing, the outputs of stale tasks, which nobody can know yet."""

    def reason(self, stage: str, action: Action) -> str | None:
        """A few words, perhaps followed by ": " and a name; None if the task is current."""
        record = self._records.get(stage, action.name)
        if record is None:
            return "new"
        if record.state != "done":
            return "failed last time" if record.state == "failed" else "forgotten"
        if code_digest(action.function) != record.code:
            return "code changed"
        if (now := action.inputs) != record.inputs:
            label = next(key for key in now | record.inputs if now.get(key) != record.inputs.get(key))
            return f"{label.replace('_', ' ')} changed"
        for target in (*record.read, *action.file_dep):
            if target in self.awaited:
                return f"waiting for an input: {target}"
            if self.digest(target) != record.read.get(target):
                return f"input changed: {target}"
        for name, fingerprint in record.seen.items():
            if action.lookup is None or action.lookup(name) != fingerprint:
                is_file = "/" in name or "." in name  # else a label, such as "array pool"
                return f"a file it reads changed: {name}" if is_file else f"{name} changed"
        return self.damage(stage, action.name, record)

    def damage(self, stage: str, name: str, record: Record) -> str | None:
        """Look at each of a task's outputs."""
        out, touched = self._records.out, False
        for target, output in record.outputs.items():
            if not (intact := output.checked(out.path(target))):
                return f"output {'damaged' if os.path.lexists(out.path(target)) else 'missing'}: {target}"
            if intact is not output:
                record.outputs[target], touched = intact, True
        if self._records.writable and touched:
            self._records.put(stage, name, record)
        self.settle(record)
        return None

    def digest(self, target: str) -> str:
        """The fingerprint of a file under `out`, or `ABSENT`."""
        if self.hidden and f"{target}/".startswith(self.hidden):
            return ABSENT
        if fingerprint := self._settled.get(target):
            return fingerprint
        path = self._records.out.path(target)
        try:
            return self._digests(path, os.stat(path))
        except (FileNotFoundError, NotADirectoryError, IsADirectoryError):
            return ABSENT

    def settle(self, record: Record) -> None:
        """Note outputs that were just checked or written, so that later tasks need not hash them."""
        if len(record.outputs) <= FEW and len(self._settled) < MOST_SETTLED:
            for target, output in record.outputs.items():
                self._settled[target] = output.fingerprint

    def unsettle(self, stage: str, name: str, action: Action | None, *, listing: bool) -> None:
        """Stop trusting the outputs of a task that is stale or has left."""
        outputs = (self._records.get(stage, name, brief=not listing) or Record()).outputs
        for target in outputs:
            self._settled.pop(target, None)
        if listing:
            self.awaited.update(outputs, action.targets if action else ())

    def edited(self, read: dict[str, str]) -> list[str]:
        """An error for each of these outputs that was not as its task left it when it was read."""
        return [
            f"{self._records.out.path(target)} is not as gamelode wrote it.\n"
            f"Run the task that builds it again ({task_name(stage, name)}), which repairs it."
            for stage in self._records.stages()
            for name, record in self._records.items(stage)
            for target in read.keys() & record.outputs.keys()
            if read[target] != record.outputs[target].fingerprint
        ]
