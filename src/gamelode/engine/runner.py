"""What doit lacks, as subclasses of its own: workers that survive a death, and our judge of staleness."""

import json
from collections import deque
from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import Any, TextIO

from doit.control import TaskDispatcher
from doit.dependency import Dependency, DependencyStatus, JsonDB
from doit.exceptions import UnmetDependency
from doit.reporter import ZeroReporter
from doit.runner import Runner
from doit.task import Task

from gamelode.engine.console import Console
from gamelode.engine.context import Build
from gamelode.engine.doit_tasks import Planned, Work
from gamelode.engine.fingerprint import digest
from gamelode.engine.orphans import sweep
from gamelode.engine.progress import progress
from gamelode.engine.publish import STATE
from gamelode.engine.records import Record

_OWN_TASKS = f"{STATE}/dodo.json"


class Judge(Dependency):  # type: ignore[misc]
    """gamelode's tasks have been judged, and save their own records. A user's are doit's to judge."""

    def __init__(self, build: Build, checker: type) -> None:
        super().__init__(_Backend, build.records.out.path(_OWN_TASKS), checker)
        self._records, self._plans, self._get = build.records, build.plans, self._value

    def _value(self, task: str, key: str) -> object:
        """To doit's `result_dep`, the result of one of gamelode's tasks is the content of its outputs."""
        family, colon, name = task.partition(":")
        if key != "result:" or family not in self._plans:
            return self.backend.get(task, key)
        if colon:
            outputs = (self._records.get(family, name) or Record()).outputs
            return digest(repr(sorted((target, it.fingerprint) for target, it in outputs.items())).encode())
        parts = (
            each
            for each, plan in self._plans.items()
            if self._plans[family].family.owns(each) and plan.family.listed
        )
        return digest(repr(sorted(self._records.written(*parts).items())).encode())

    def get_status(self, task: Task, tasks: dict[str, Task], get_log: bool = False) -> Any:
        if not isinstance(task, Planned):
            return super().get_status(task, tasks, get_log)
        status = DependencyStatus(get_log)
        if task.reason:
            status.add_reason("uptodate_false", (task.reason, [], {}))
        return status

    def save_success(self, task: Task, result_hash: str | None = None) -> None:
        if not isinstance(task, Planned):
            super().save_success(task, result_hash)
            self.close()

    def close(self) -> None:
        if self._records.writable and self.backend.used:
            self._records.out.write(_OWN_TASKS, json.dumps(self.backend._db).encode())

    def remove_success(self, task: Task) -> None:
        if not isinstance(task, Planned):
            super().remove_success(task)
            self.close()


class _Backend(JsonDB):  # type: ignore[misc]
    """Damage only makes the tasks run again."""

    used = False

    def _load(self) -> Any:
        self.used = True
        with suppress(ValueError), open(self.name, "rb") as file:
            return json.load(file)
        return {}

    def set(self, task: str, key: str, value: object) -> None:
        self.used = True
        super().set(task, key, value)


class QuietReporter(ZeroReporter):  # type: ignore[misc]
    """The build prints its own progress, failures and totals."""

    desc = "totals and your own tasks; with -v 2, each task that runs"

    def __init__(self, outstream: TextIO, options: dict[str, Any]) -> None:
        super().__init__(outstream, options)
        self._verbose = options.get("verbosity") == 2

    def execute_task(self, task: Task) -> None:
        own = not isinstance(task, Planned) and task.actions and not task.name.startswith("_")
        if own or (self._verbose and _is_due(task)):
            Console().say(f".  {task.title()}")


class WorkerRunner(Runner):  # type: ignore[misc]
    """doit's process runner pickles every task for each worker, and hangs when a worker is killed.

    This one takes all the tasks that the dispatcher has ready, runs them, and comes back for more.
    Creators, sweeps and a user's own tasks therefore never run beside a worker.
    """

    def __init__(self, build: Build, judge: Judge, reporter: Any, stream: Any, *, go_on: bool) -> None:
        """gamelode's tasks always go on after a failure. A user's own do only with `go_on`, as in doit."""
        super().__init__(judge, reporter, continue_=True, always_execute=build.always, stream=stream)
        self.build, self._go_on = build, go_on

    def run_in_order(self, tasks: dict[str, Task], targets: dict[str, str], names: list[str]) -> None:
        """Each of the named tasks ends before the next begins."""
        nodes: dict[str, Any] = {}
        for name in names:
            dispatcher = TaskDispatcher(tasks, targets, [name])
            dispatcher.nodes = nodes
            self.run_tasks(dispatcher)
        self.teardown()
        self.teardown_list.clear()

    def run_tasks(self, dispatcher: Any) -> None:
        ready: list[Any] = []
        finished: deque[Any] = deque()
        with suppress(StopIteration):
            while True:
                node = dispatcher.generator.send(finished.popleft() if finished else None)
                if node == "hold on":
                    if not finished:
                        finished, ready = deque(self._in_workers(ready)), []
                        _release(dispatcher, finished)
                elif not self.select_task(node, dispatcher.tasks):
                    finished.append(node)
                elif _is_due(node.task):
                    ready.append(node)
                else:
                    self.process_task_result(node, self.execute_task(node.task))
                    finished.append(node)
        deque(self._in_workers(ready), 0)

    def select_task(self, node: Any, tasks: dict[str, Task]) -> Any:
        if isinstance(node.task, Planned):
            node.bad_deps.clear()  # its plan has weighed them
        elif self.build.console.errors and not self._go_on and not node.bad_deps:
            self.reporter.get_status(node.task)
            self._handle_task_error(node, UnmetDependency("an earlier task"))
            return False
        return super().select_task(node, tasks)

    def _in_workers(self, nodes: list[Any]) -> Iterator[Any]:
        if not nodes:
            return
        works: list[Work] = [node.task.actions[0] for node in nodes]

        def started(number: int) -> None:
            if not (task := nodes[number].task).executed:
                task.executed = True
                self.reporter.execute_task(task)

        runs = self.build.pool.run(len(works), lambda n: works[n].plan.job(works[n].name), started)
        with progress(", ".join(dict.fromkeys(work.plan.name for work in works)), len(works)) as advance:
            for number, job, record in runs:
                works[number].plan.finish(job, record)
                self.process_task_result(nodes[number], nodes[number].task.execute(self.stream))
                advance(1)
                yield nodes[number]
        sweep(self.build.records, workers_too=any(work.plan.failed for work in works))

    def process_task_result(self, node: Any, failure: Any) -> None:
        super().process_task_result(node, failure)
        if node.run_status == "successful" and not isinstance(node.task, Planned) and node.task.actions:
            self.build.own_tasks_run.append(node.task.name)

    def _handle_task_error(self, node: Any, failure: Any) -> None:
        name, why, unmet = node.task.name, failure.get_msg().strip(), isinstance(failure, UnmetDependency)
        if not isinstance(node.task, Planned) and (node.task.actions or not unmet):
            self.build.console.error(
                f"{name} was not run, because {why} failed." if unmet else f"{name} failed: {why}"
            )
        super()._handle_task_error(node, failure)


def _release(dispatcher: Any, nodes: Iterable[Any]) -> None:
    """Let go of subtasks that have run. Whatever waits for one already holds its node."""
    for task in (node.task for node in nodes if node.task.subtask_of):
        del dispatcher.nodes[task.name], dispatcher.tasks[task.name]
        for target in task.targets:
            del dispatcher.targets[target]


def _is_due(task: Task) -> bool:
    return bool(task.actions) and isinstance(task.actions[0], Work) and task.actions[0].is_due
