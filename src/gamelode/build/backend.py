"""The ledger as a doit backend. doit's own backends save only on a clean exit."""

from dataclasses import replace
from pathlib import Path
from typing import Any

from gamelode.build.ledger import Ledger
from gamelode.build.step import task_name
from gamelode.publish import OutFolder


class JournalBackend:
    """A task's doit "values" are its step's family, name and record. doit's other keys are not needed."""

    desc = "a journal under out/, written as each task finishes"

    def __init__(self, name: str, codec: object = None, *, module_name: str | None = None) -> None:
        self.name = name
        self.ledger = Ledger(OutFolder(Path(name)))

    def get(self, task: str, key: str) -> None:
        """doit is handed only the steps already found stale, so it has nothing to compare."""

    def in_(self, task: str) -> bool:
        return self._step(task) is not None

    def set(self, task: str, key: str, value: Any) -> None:
        if key == "_values_:" and value:
            self.ledger.put(value["family"], value["name"], value["record"])

    def remove(self, task: str) -> None:
        if step := self._step(task):
            self._forget(*step)

    def remove_all(self) -> None:
        for family in self.ledger.families():
            for name in list(self.ledger.records(family)):
                self._forget(family, name)

    def dump(self) -> None:
        self.ledger.close()

    def _forget(self, family: str, name: str) -> None:
        record = self.ledger.records(family)[name]
        if record.state == "done":
            self.ledger.put(family, name, replace(record, state="forgotten"))

    def _step(self, task: str) -> tuple[str, str] | None:
        family, _, name = task.partition(":")
        records = self.ledger.records(family)
        if name in records:
            return family, name
        return next(((family, name) for name in records if task_name(family, name) == task), None)
