"""doit's own runner, judge and reporter, told which tasks are gamelode's and which are the user's."""

import json
import re
from collections import ChainMap
from fnmatch import fnmatchcase
from functools import cached_property
from typing import Any, TextIO

from doit.dependency import Dependency, DependencyStatus, JsonDB
from doit.exceptions import UnmetDependency
from doit.reporter import ZeroReporter
from doit.runner import Runner
from doit.task import Task, result_dep

from gamelode.engine.console import Console
from gamelode.engine.context import Build
from gamelode.engine.filters import task_name
from gamelode.engine.records import Output, Record, Records
from gamelode.engine.stage import is_under
from gamelode.engine.steps import Judged
from gamelode.errors import GamelodeError
from gamelode.reading.fingerprint import digest_file, digest_value

OWN_TASKS = "_dodo"


class Judge(Dependency):  # type: ignore[misc]
    """A `Judged` task has been judged, and saves its own record. doit judges any other as it always does."""

    def __init__(self, build: Build, checker: type) -> None:
        super().__init__(lambda *_, **__: _Backend(build.records), "", checker)
        self._build, self._get = build, self._value

    def _value(self, task: str, key: str) -> object:
        """To doit's `result_dep`, the result of one of gamelode's tasks is the content of its outputs."""
        if key != "result:" or not self._is_ours(task):
            return self.backend.get(task, key)
        return _steps_result(self._build.records, task) if ":" in task else _stage_result(self._build, task)

    def _is_ours(self, task: str) -> bool:
        return task.partition(":")[0] in self._build.outcomes

    def get_status(self, task: Task, tasks: dict[str, Task], get_log: bool = False) -> Any:
        if not isinstance(task, Judged):
            # `result_dep` looks its task up. Given one with no subtasks, it asks `_value` for the result.
            named = {each.dep_name for each, *_ in task.uptodate if isinstance(each, result_dep)}
            stand_ins = {name: Task("", None) for name in named if self._is_ours(name)}
            return super().get_status(task, ChainMap(stand_ins, tasks), get_log)
        status = DependencyStatus(get_log)
        if task.reason:
            status.add_reason("uptodate_false", (task.reason, [], {}))
        return status

    def save_success(self, task: Task, result_hash: str | None = None) -> None:
        if _has_state(task):
            super().save_success(task, result_hash)
            self.backend.dump()

    def remove_success(self, task: Task) -> None:
        if _has_state(task):
            super().remove_success(task)
            self.backend.dump()


def _has_state(task: Task) -> bool:
    """Whether doit must remember it. Most of a stage's plain tasks run every time."""
    return is_own(task) or bool(task.file_dep or task.uptodate)


def _steps_result(records: Records, wanted: str) -> str:
    """Of one step, such as `tables:Unit`, or of all that match a glob."""
    stage, outputs = wanted.partition(":")[0], dict[str, Output]()
    for name in records.names(stage):
        if (task := task_name(stage, name)) == wanted or fnmatchcase(task, wanted):
            outputs |= (records.get(stage, name) or Record()).outputs
    return digest_value({target: output.fingerprint for target, output in outputs.items()})


def _stage_result(build: Build, stage: str) -> str | None:
    """Reports and working files, in build/, count only for a stage that writes nothing else, as `diff`."""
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
        return json.loads((self._records.get(OWN_TASKS, "") or Record()).result or "{}")

    def dump(self) -> None:
        if "_db" in vars(self):  # else it was never read
            self._records.put(OWN_TASKS, "", Record(result=json.dumps(self._db)))
            self._records.commit()


def in_plain_names(text: str) -> str:
    """With each part, such as `_tables.0`, called by its stage's name."""
    return re.sub(r"\b_(\w+)\.\d+\b", r"\1", text)


def is_own(task: Task) -> bool:
    """Whether it is the user's."""
    return not (isinstance(task, Judged) or hasattr(task, "part"))


class QuietReporter(ZeroReporter):  # type: ignore[misc]
    """The build prints its own totals and failures. This names the user's tasks and, at `-v 2`, the steps."""

    def __init__(self, outstream: TextIO, options: dict[str, Any]) -> None:
        super().__init__(outstream, options)
        self._verbose = options.get("verbosity") == 2

    def execute_task(self, task: Task) -> None:
        is_step = isinstance(task, Judged) and task.subtask_of
        if (is_step and self._verbose) or (is_own(task) and task.actions and not task.name.startswith("_")):
            Console().say(f".  {task.title().removesuffix(':_')}")


class BuildRunner(Runner):  # type: ignore[misc]
    """gamelode's tasks always go on after a failure. A user's own do so only with `go_on`, as in doit."""

    def __init__(
        self, build: Build, dispatcher: Any, judge: Judge, reporter: Any, stream: Any, go_on: bool
    ) -> None:
        super().__init__(judge, reporter, continue_=True, always_execute=build.always, stream=stream)
        self._build, self._dispatcher, self._go_on = build, dispatcher, go_on

    def select_task(self, node: Any, tasks: dict[str, Task]) -> Any:
        if is_own(node.task) and self._build.console.errors and not (self._go_on or node.bad_deps):
            self.reporter.get_status(node.task)
            return self._handle_task_error(node, UnmetDependency("an earlier task"))
        return super().select_task(node, tasks)

    def process_task_result(self, node: Any, failure: Any) -> None:
        super().process_task_result(node, failure)
        if isinstance(node.task, Judged) and node.task.subtask_of:  # only its group waits for it
            del self._dispatcher.nodes[node.task.name], self._dispatcher.tasks[node.task.name]
        elif node.run_status == "successful" and is_own(node.task) and node.task.actions:
            self._build.own_tasks_run.append(node.task.name)

    def _handle_task_error(self, node: Any, failure: Any) -> None:
        task, why, unmet = node.task, failure.get_msg().strip(), isinstance(failure, UnmetDependency)
        if not isinstance(task, Judged) and (task.actions or not unmet):
            how = f"was not run, because {in_plain_names(why)} failed." if unmet else f"failed: {why}"
            self._build.fail(error := GamelodeError(f"{task.name} {how}"))
            if not is_own(task):
                task.part.outcome.error = error
        super()._handle_task_error(node, failure)
