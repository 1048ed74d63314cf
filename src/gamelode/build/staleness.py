"""The one judgement of whether a task must run, and why. Runs, `list` and `info` all ask it."""

import os
from collections.abc import Iterable
from functools import cache
from itertools import accumulate

from gamelode.build.action import Action
from gamelode.build.cache import FileDigests
from gamelode.build.code import code_digest
from gamelode.build.records import FEW, Record, Records
from gamelode.fingerprint import ABSENT

MOST_CHECKED = 20_000
"""In a family with more outputs than this, only those in a folder where a file came or went are looked at."""


class Staleness:
    def __init__(self, records: Records, digests: FileDigests) -> None:
        self._records = records
        self._digests = digests
        self._settled: dict[str, str] = {}
        self.awaited: set[str] = set()
        """In a listing, the outputs of stale tasks, which nobody can know yet."""
        self.vast = cache(lambda family: any(n > MOST_CHECKED for n in accumulate(records.sizes(family))))

    def reason(self, family: str, action: Action) -> str | None:
        """A few words, perhaps followed by ": " and a name; None if the task is current."""
        record = self._records.get(family, action.name, brief=True)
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
        out = self._records.out
        unmoved = (out.signature(folder) == known for folder, known in record.folders.items())
        if record.folders and self.vast(family) and all(unmoved):
            return None
        return self.damage(family, action.name, None if record.folders else record)

    def damage(self, family: str, name: str, whole: Record | None = None) -> str | None:
        """Look at each of a task's outputs."""
        out, record = self._records.out, whole or self._records.get(family, name) or Record()
        before = dict(record.outputs), record.folders
        for target, output in before[0].items():
            if not (intact := output.checked(out.path(target))):
                return f"output {'damaged' if os.path.lexists(out.path(target)) else 'missing'}: {target}"
            record.outputs[target] = intact
        record.note_folders(out)
        if self._records.writable and (record.outputs, record.folders) != before:
            self._records.put(family, name, record)
        self.settle(record)
        return None

    def digest(self, target: str) -> str:
        """The fingerprint of a file under `out`, or `ABSENT`."""
        if fingerprint := self._settled.get(target):
            return fingerprint
        path = self._records.out.path(target)
        try:
            return self._digests(path, os.stat(path))
        except (FileNotFoundError, NotADirectoryError, IsADirectoryError):
            return ABSENT

    def settle(self, record: Record) -> None:
        """Note outputs that were just checked or written, so that later tasks need not hash them."""
        if len(record.outputs) <= FEW:
            for target, output in record.outputs.items():
                self._settled[target] = output.fingerprint

    def unsettle(self, targets: Iterable[str]) -> None:
        for target in targets:
            self._settled.pop(target, None)
