"""A stage's dicts as doit tasks: steps, which workers run, and plain tasks, which doit runs itself."""

import time
from collections.abc import Callable, Iterator, Sequence
from functools import partial, wraps
from typing import Any

from doit.action import BaseAction
from doit.exceptions import TaskFailed
from doit.task import Task, dict_to_task

from gamelode.engine.code import code_digest
from gamelode.engine.context import Build
from gamelode.engine.filters import task_name
from gamelode.engine.job import BUG, Job
from gamelode.engine.orphans import sweep
from gamelode.engine.planning import Part, Role
from gamelode.engine.progress import progress
from gamelode.engine.records import Record
from gamelode.engine.stage import TaskDict
from gamelode.errors import GamelodeError, explain, is_starved

# Saving each record alone would add a tenth to a quick job. A kill loses those that were not yet saved.
_SAVING_SECONDS, _FEW_LEFT = 0.25, 8


class Judged(Task):  # type: ignore[misc]
    """A task whose staleness gamelode has judged, and whose record gamelode keeps."""

    reason: str | None = None


class Step(BaseAction):  # type: ignore[misc]
    """doit runs one task at a time. So the first step of a round starts the whole round in the workers,
    and each step then only waits for its own job."""

    out = err = result = None

    def __init__(self, build: Build, stage: str, name: str, running: Iterator[None], left: set[str]) -> None:
        self.values: dict[str, Any] = {}
        self._outcome, self._name, self._running, self._left = build.outcomes[stage], name, running, left

    def execute(self, out: object = None, err: object = None) -> Any:
        while self._name in self._left:
            next(self._running, None)
        error = self._outcome.failed.get(self._name)
        return TaskFailed(error) if error and self._outcome.required else None


def step_tasks(build: Build, stage: str, names: Sequence[str]) -> list[Task]:
    left, tasks = {*names}, []
    running = _run(build, stage, names, left)
    for name in names:
        task = Judged(
            task_name(stage, name or "_"), [Step(build, stage, name, running, left)], subtask_of=stage
        )
        task.reason = build.outcomes[stage].judged[name]
        tasks.append(task)
    return tasks


def plain_task(build: Build, part: Part, add: Callable[[str, Role], str], task: TaskDict) -> Task:
    """A dict with no `job` goes to doit as it is, but for its paths and edges, and our way with errors."""
    given = {
        "io": {"capture": False},
        "verbosity": 2,
        **task,
        "name": f"{part.name}:{task.get('name', '_run')}",
    }
    for key in {"targets", "file_dep"} & task.keys():
        given[key] = [build.out / path for path in task[key]]
    given["task_dep"] = [add(word, "needed") for word in task.get("task_dep", ())]
    if isinstance(actions := task.get("actions"), list | tuple):
        given["actions"] = [_reporting(build, part.stage.name, action) for action in actions]
    made = dict_to_task(given)
    made.subtask_of = part.stage.name
    return made


def _reporting(build: Build, stage: str, action: Any) -> Any:
    """The same action, with a message in place of a traceback for an error that the user can fix."""
    function, *arguments = action if isinstance(action, tuple) else (action,)
    if not callable(function):
        return action

    @wraps(function)
    def report(*args: Any, **kwargs: Any) -> Any:
        build.enter(stage)
        outcome, errors, result = build.outcomes[stage], build.console.error_count, None
        try:
            result = function(*args, **kwargs)
        except Exception as error:
            if not isinstance(error, GamelodeError | OSError) and not is_starved(error):
                raise
            outcome.error = explain(error if isinstance(error, GamelodeError | OSError) else MemoryError())
            build.fail(outcome.error)
        outcome.flawed |= build.console.error_count > errors
        return result

    return (report, *arguments)


def _run(build: Build, stage: str, names: Sequence[str], left: set[str]) -> Iterator[None]:
    """Yields whenever a job has ended and is recorded, except after the last."""
    saved = time.monotonic()
    with progress(stage, len(names)) as advance:
        for job, record in build.pool.run(names, partial(_job, build, stage)):
            build.records.begin()
            _finish(build, job, record)
            left.remove(job.name)
            if len(left) < _FEW_LEFT or time.monotonic() - saved > _SAVING_SECONDS:
                build.records.commit()
                saved = time.monotonic()
            advance(1)
            if left:
                yield
    sweep(build.records, workers_too=bool(build.outcomes[stage].failed))


def _job(build: Build, stage: str, name: str) -> Job:
    build.enter(stage)
    action, game = build.outcomes[stage].actions[name], build.game_of(stage)
    last = build.records.get(stage, name) or Record("forgotten")
    read = {target: build.digest(target) for target in action.file_dep}
    record = Record(code=code_digest(action.function), inputs=action.inputs, read=read)
    job = Job(
        stage, name, action.bound(), record, last.outputs, last.state != "forgotten" and not build.always
    )
    job.timeout, job.hidden = action.timeout, build.staleness.hidden
    job.before_publishing = build.once(game.before_publishing) if game else None
    return job


def _finish(build: Build, job: Job, record: Record) -> None:
    """Save a task's record, and tell what it had to say."""
    outcome, task = build.outcomes[job.stage], task_name(job.stage, job.name)
    build.log.add(job.stage, job.name, job.previous.keys() - record.outputs.keys())
    if record.errors and record.errors[-1].startswith(BUG):
        record.errors = build.staleness.edited(record.read) or record.errors
    build.records.put(job.stage, job.name, record)
    if not build.keeps_current:
        del outcome.actions[job.name]
    outcome.left_old |= record.left_old
    for warning in record.warnings:
        build.console.warn(f"{task}: {warning}", job.stage)
    if record.errors:
        build.console.failed(task, record.errors, optional=not outcome.required)
        outcome.failed[job.name] = "\n".join(record.errors)
    else:
        outcome.built.append(job.name)
        build.staleness.settle(record)
