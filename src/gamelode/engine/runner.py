"""doit's own runner, judge and reporter, told which tasks are gamelode's and which are the user's."""

import json
import re
from collections import ChainMap
from functools import cached_property
from typing import Any, TextIO

from doit.dependency import Dependency, DependencyStatus, JsonDB
from doit.exceptions import UnmetDependency
from doit.reporter import ZeroReporter
from doit.runner import Runner
from doit.task import Task, result_dep

from gamelode.engine.console import Console
from gamelode.engine.context import Build
from gamelode.engine.records import Record, Records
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
        if is_own(task) or task.file_dep:
            super().save_success(task, result_hash)
            self.backend.dump()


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
