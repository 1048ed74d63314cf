"""doit's judge of staleness, told which tasks are gamelode's and which are the user's."""

import json
from collections import ChainMap
from fnmatch import fnmatchcase
from functools import cached_property
from typing import Any

from doit.dependency import Dependency, DependencyStatus, JsonDB
from doit.task import Task, result_dep

from gamelode.engine.context import Build
from gamelode.engine.filters import task_name
from gamelode.engine.graph import Judged
from gamelode.engine.records import Record, Records
from gamelode.engine.stage import is_under
from gamelode.reading.fingerprint import digest_file, digest_value

OWN_TASKS = "_dodo"


class Judge(Dependency):  # type: ignore[misc]
    """A `Judged` task has been judged, and saves its own record. doit judges any other as it always does."""

    def __init__(self, build: Build, checker: type) -> None:
        super().__init__(lambda *_, **__: _Backend(build.records), "", checker)
        self._build, self._get = build, self._value

    def get_status(self, task: Task, tasks: dict[str, Task], get_log: bool = False) -> Any:
        if not isinstance(task, Judged):
            # `result_dep` looks its task up. Given one with no subtasks, it asks `_value` for the result.
            named = {each.dep_name for each, *_ in task.uptodate if isinstance(each, result_dep)}
            ours = {name: Task("", None) for name in named if name.partition(":")[0] in self._build.outcomes}
            return super().get_status(task, ChainMap(ours, tasks), get_log)
        status = DependencyStatus(get_log)
        if task.reason:
            status.add_reason("uptodate_false", (task.reason, [], {}))
        return status

    def save_success(self, task: Task, result_hash: str | None = None) -> None:
        if not isinstance(task, Judged):
            super().save_success(task, result_hash)

    def _value(self, task: str, key: str) -> object:
        """To doit's `result_dep`, the result of one of gamelode's tasks is the content of its outputs."""
        build, stage = self._build, task.partition(":")[0]
        if key != "result:" or stage not in build.outcomes:
            return self.backend.get(task, key)
        if stage != task:  # one step, or all that match a glob
            steps = ((task_name(stage, name), record) for name, record in build.records.items(stage))
            chosen = (record.outputs for name, record in steps if name == task or fnmatchcase(name, task))
            return digest_value({target: each[target].fingerprint for each in chosen for target in each})
        # Reports and working files, in build/, count only for a stage that writes nothing else, as `diff`.
        written = build.written(*(name for name in build.outcomes if is_under(name, stage)))
        if kept := {target: written[target] for target in written if not target.startswith("build/")}:
            return digest_value(kept)
        places = [build.out / place for place in build.stages[stage].outputs]
        files = sorted(it for place in places for it in (place, *place.rglob("*")) if it.is_file())
        return digest_value([digest_file(it) for it in files]) if files else None


class _Backend(JsonDB):  # type: ignore[misc]
    """doit's own state, which is that of the user's tasks, is one of gamelode's records."""

    def __init__(self, records: Records) -> None:
        self.name, self._records = OWN_TASKS, records

    @cached_property
    def _db(self) -> Any:
        return json.loads(self._records.get(OWN_TASKS, "").result or "{}")

    def dump(self) -> None:
        if "_db" in vars(self):  # else it was never read
            self._records.put(OWN_TASKS, "", Record(result=json.dumps(self._db)))
