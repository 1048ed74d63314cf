"""A stage's dicts as doit tasks: steps, which workers run, and plain tasks, which doit runs itself."""

import time
from collections.abc import Callable, Iterator, Sequence
from functools import partial, wraps
from typing import Any

from doit.exceptions import TaskFailed
from doit.task import Task, dict_to_task

from gamelode.engine.code import code_digest
from gamelode.engine.console import progress
from gamelode.engine.context import Build
from gamelode.engine.filters import task_name
from gamelode.engine.job import BUG, Job
from gamelode.engine.orphans import log_paths, sweep
from gamelode.engine.planning import Part, Role
from gamelode.engine.records import Record
from gamelode.engine.stage import TaskDict
from gamelode.engine.workers import Pool
from gamelode.errors import explained

# Saving each record alone would add a tenth to a quick job. A kill loses those that were not yet saved.
_SAVING_SECONDS, _FEW_LEFT = 0.25, 8


class Judged(Task):  # type: ignore[misc]
    """A task whose staleness gamelode has judged, and whose record gamelode keeps."""

    def __init__(self, name: str, work: Any = None, reason: str | None = None, **options: Any) -> None:
        """`work` returns the task's error, if it has one. `reason` says why it must run."""
        super().__init__(name, work and [work], **options)
        self._work, self.reason = work, reason

    def execute(self, stream: object) -> Any:
        return TaskFailed(error) if (error := self._work and self._work()) else None


def step_tasks(part: Part, names: Sequence[str], pool: Pool) -> list[Task]:
    """doit runs one task at a time. So the first step of a round starts the whole round in the workers,
    and each step then only waits for its own job."""
    stage, left = part.stage.name, {*names}
    running = _run(part, names, left, pool)

    def wait(name: str) -> str | None:
        while name in left:
            next(running, None)
        return part.outcome.failed.get(name) if part.outcome.required else None

    return [Judged(task_name(stage, it or "_"), partial(wait, it), "stale", subtask_of=stage) for it in names]


def plain_task(part: Part, task: TaskDict, add: Callable[[str, Role], str]) -> Task:
    """A dict with no `job` goes to doit as it is, but for its paths and edges, and our way with errors."""
    given = {"io": {"capture": False}, "verbosity": 2, **task}
    given["name"] = f"{part.name}:{task.get('name', '_run')}"
    given["task_dep"] = [add(word, "needed") for word in task.get("task_dep", ())]
    for key in {"targets", "file_dep"} & task.keys():
        given[key] = [part.build.out / path for path in task[key]]
    if isinstance(actions := task.get("actions"), list | tuple):
        given["actions"] = [_reporting(part, action) for action in actions]
    made = dict_to_task(given)
    made.subtask_of, made.part = part.stage.name, part
    return made


def _reporting(part: Part, action: Any) -> Any:
    """The same action, with a message in place of a traceback for an error that the user can fix."""
    function, *arguments = action if isinstance(action, tuple) else (action,)

    @wraps(function)
    def report(*args: Any, **kwargs: Any) -> Any:
        part.build.reader, errors = part.owner, part.build.console.error_count
        try:
            return function(*args, **kwargs)
        except Exception as error:
            if not (problem := explained(error)):
                raise
            part.outcome.error = problem
            return part.build.fail(problem)
        finally:
            part.outcome.flawed |= part.build.console.error_count > errors

    return (report, *arguments) if callable(function) else action


def _run(part: Part, names: Sequence[str], left: set[str], pool: Pool) -> Iterator[None]:
    """Yields whenever a job has ended and is recorded, except after the last."""
    saved = time.monotonic()
    with progress(part.stage.name, len(names)) as advance:
        for job, record in pool.run(names, partial(_job, part)):
            _finish(part, job, record)
            left.remove(job.name)
            if len(left) < _FEW_LEFT or time.monotonic() - saved > _SAVING_SECONDS:
                part.build.records.commit()
                saved = time.monotonic()
            advance(1)
            if left:
                yield
    sweep(part.build.records, workers_too=not part.outcome.failed.keys().isdisjoint(names))


def _job(part: Part, name: str) -> Job:
    build, stage, action = part.build, part.stage.name, part.outcome.actions[name]
    build.reader = part.owner
    last = build.records.get(stage, name) or Record("forgotten")
    read = {target: build.digest(target) for target in action.file_dep}
    record = Record(code=code_digest(action.function), inputs=action.inputs, read=read)
    trusted = last.state != "forgotten" and not build.always
    check = build.once(part.game.before_publishing) if part.game else None
    hidden = build.hidden[part.owner]
    return Job(stage, name, action.bound(), record, last.outputs, trusted, action.timeout, check, hidden)


def _finish(part: Part, job: Job, record: Record) -> None:
    """Save a task's record, and tell what it had to say."""
    build, outcome, task = part.build, part.outcome, task_name(job.stage, job.name)
    log_paths(build.records.out, job.stage, job.previous.keys() - record.outputs.keys())
    if record.errors and record.errors[-1].startswith(BUG):
        record.errors = [*_edited_inputs(build, record)] or record.errors
    build.records.put(job.stage, job.name, record)
    del outcome.actions[job.name]
    outcome.left_old |= record.left_old
    for warning in record.warnings:
        build.console.warn(f"{task}: {warning}", job.stage)
    if record.errors:
        build.console.failed(task, record.errors, optional=not outcome.required)
        outcome.failed[job.name] = "\n".join(record.errors)
    else:
        outcome.built.append(job.name)


def _edited_inputs(build: Build, record: Record) -> Iterator[str]:
    """A task that crashed on an output that someone has edited shows no bug."""
    for stage in build.records.stages():
        for target, fingerprint in build.written(stage).items():
            if record.read.get(target, fingerprint) != fingerprint:
                hint = f"Run `gamelode {stage}`, which repairs it."
                yield f"{build.out / target} is not as gamelode wrote it.\n{hint}"
