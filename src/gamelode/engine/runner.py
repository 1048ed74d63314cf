"""doit's own runner, judge and reporter, told which tasks are gamelode's and which are the user's."""

import json
import re
from collections import ChainMap
from contextlib import suppress
from typing import Any, TextIO

from doit.dependency import Dependency, DependencyStatus, JsonDB
from doit.exceptions import UnmetDependency
from doit.reporter import ZeroReporter
from doit.runner import Runner
from doit.task import Task, result_dep

from gamelode.engine.console import Console
from gamelode.engine.context import Build
from gamelode.engine.publish import STATE
from gamelode.engine.records import Record
from gamelode.engine.steps import Judged
from gamelode.errors import GamelodeError
from gamelode.reading.fingerprint import digest_file, digest_value

_OWN_TASKS = f"{STATE}/dodo.json"


class Judge(Dependency):  # type: ignore[misc]
    """A `Judged` task has been judged, and saves its own record. doit judges any other as it always does."""

    def __init__(self, build: Build, checker: type) -> None:
        super().__init__(_Backend, build.records.out.path(_OWN_TASKS), checker)
        self._build, self._get = build, self._value

    def _value(self, task: str, key: str) -> object:
        """To doit's `result_dep`, the result of one of gamelode's tasks is the content of its outputs."""
        build, (stage, colon, name) = self._build, task.partition(":")
        if key != "result:" or stage not in build.outcomes:
            return self.backend.get(task, key)
        if colon:
            outputs = (build.records.get(stage, name) or Record()).outputs
            return digest_value({target: output.fingerprint for target, output in outputs.items()})
        within = (each for each in build.outcomes if f"{each}_".startswith(f"{stage}_"))
        written = build.written(*within)  # of which build/ holds only reports and working files
        if kept := {target: written[target] for target in written if not target.startswith("build/")}:
            return digest_value(kept)
        places = [build.out / place for place in build.stages[stage].outputs]  # as `diff`'s, in no record
        files = sorted(it for place in places for it in (place, *place.rglob("*")) if it.is_file())
        return digest_value([digest_file(it) for it in files]) if files else None

    def get_status(self, task: Task, tasks: dict[str, Task], get_log: bool = False) -> Any:
        if not isinstance(task, Judged):  # its `result_dep` may name a step, which doit does not keep
            named = {each.dep_name for each, *_ in task.uptodate if isinstance(each, result_dep)}
            absent = {name: Task("", None) for name in named if name not in tasks}
            return super().get_status(task, ChainMap(absent, tasks), get_log)
        status = DependencyStatus(get_log)
        if task.reason:
            status.add_reason("uptodate_false", (task.reason, [], {}))
        return status

    def save_success(self, task: Task, result_hash: str | None = None) -> None:
        if not isinstance(task, Judged) and (task.subtask_of not in self._build.outcomes or task.file_dep):
            super().save_success(task, result_hash)
            self.close()

    def close(self) -> None:
        if self._build.records.writable and (self.backend._db or self.backend.existed):
            self._build.records.out.write(_OWN_TASKS, json.dumps(self.backend._db).encode())


class _Backend(JsonDB):  # type: ignore[misc]
    """Damage only makes the tasks run again."""

    existed = False

    def _load(self) -> Any:
        self.existed = True
        with suppress(ValueError), open(self.name, "rb") as file:
            return json.load(file)
        return {}


class QuietReporter(ZeroReporter):  # type: ignore[misc]
    """The build prints its own progress, failures and totals."""

    desc = "totals and your own tasks; with -v 2, each task that runs"

    def __init__(self, outstream: TextIO, options: dict[str, Any]) -> None:
        super().__init__(outstream, options)
        self._verbose, self._is_own = options["verbosity"] == 2, options["is_own"]

    def execute_task(self, task: Task) -> None:
        if isinstance(task, Judged):
            if self._verbose and task.subtask_of:
                Console().say(f".  {task.name.removesuffix(':_')}")
        elif self._is_own(task) and task.actions and not task.name.startswith("_"):
            Console().say(f".  {task.title()}")


class BuildRunner(Runner):  # type: ignore[misc]
    """gamelode's tasks always go on after a failure. A user's own do so only with `go_on`, as in doit."""

    def __init__(self, build: Build, dispatcher: Any, judge: Judge, stream: Any, *, go_on: bool) -> None:
        super().__init__(judge, None, continue_=True, always_execute=build.always, stream=stream)
        self._build, self._dispatcher, self._go_on = build, dispatcher, go_on

    def is_own(self, task: Task) -> bool:
        return not isinstance(task, Judged) and task.subtask_of not in self._build.outcomes

    def select_task(self, node: Any, tasks: dict[str, Task]) -> Any:
        if self.is_own(node.task) and self._build.console.errors and not (self._go_on or node.bad_deps):
            self.reporter.get_status(node.task)
            return self._handle_task_error(node, UnmetDependency("an earlier task"))
        return super().select_task(node, tasks)

    def process_task_result(self, node: Any, failure: Any) -> None:
        super().process_task_result(node, failure)
        if isinstance(node.task, Judged) and node.task.subtask_of:  # only its group waits for it
            del self._dispatcher.nodes[node.task.name], self._dispatcher.tasks[node.task.name]
        elif node.run_status == "successful" and self.is_own(node.task) and node.task.actions:
            self._build.own_tasks_run.append(node.task.name)

    def _handle_task_error(self, node: Any, failure: Any) -> None:
        task, why, unmet = node.task, failure.get_msg().strip(), isinstance(failure, UnmetDependency)
        if not isinstance(task, Judged) and (task.actions or not unmet):
            needed = re.sub(r"\b_(\w+)\.\d+\b", r"\1", why)  # `_tables.0` is a part of `tables`
            how = f"was not run, because {needed} failed." if unmet else f"failed: {why}"
            self._build.fail(error := GamelodeError(f"{task.name} {how}"))
            if not self.is_own(task):
                self._build.outcomes[task.subtask_of].error = error
        super()._handle_task_error(node, failure)
