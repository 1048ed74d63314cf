"""Stages as doit's delayed tasks. doit's dispatcher alone decides what runs when.

Each stage is a group task with a `DelayedLoader`, as `create_after` makes. doit calls the loader once the
group's `task_dep` have ended. The loader yields a round of tasks, and the group again, which now depends on
those. A stage is thus a generator of rounds, which doit resumes each time that a round has ended.
"""

import time
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import partial, wraps
from typing import Any

from doit.exceptions import InvalidTask, TaskFailed
from doit.task import DelayedLoader, Task, dict_to_task

from gamelode.engine.console import progress
from gamelode.engine.context import Awaited, Build
from gamelode.engine.filters import NoSuchTask, task_name
from gamelode.engine.part import Part, Role
from gamelode.engine.stage import TaskDict
from gamelode.engine.workers import Pool
from gamelode.errors import GamelodeError, NoSource, explained

_Rounds = Iterator[Sequence[Task | str]]
_PORTION = 2000  # a task costs doit 5 KB, so a large stage is handed over in several rounds
# Saving each record alone would add a tenth to a quick job. A kill loses those that were not yet saved.
_SAVING_SECONDS, _FEW_LEFT = 0.25, 8


class Unmet(GamelodeError):
    """A task that the stage needs has failed, and has said so itself."""


class Judged(Task):  # type: ignore[misc]
    """A task whose staleness gamelode has judged, and whose record gamelode keeps."""

    def __init__(self, name: str, work: Any = None, reason: str | None = None, **options: Any) -> None:
        """`work` returns the task's error, if it has one. `reason` says why it must run."""
        super().__init__(name, work and [work], **options)
        self._work, self.reason = work, reason

    def execute(self, stream: object) -> Any:
        return TaskFailed(error) if (error := self._work and self._work()) else None


class Graph:
    def __init__(self, build: Build) -> None:
        self.build, self.pool = build, Pool(build.records.out)
        self.groups: dict[str, list[str]] = defaultdict(list)
        """The doit tasks of each stage: its own name for all of it, and `_tables.1` for some of its tasks."""
        self.tasks: dict[str, Task] = {}
        """The dispatcher's own, so a group that is added during the run is found there."""
        self._unplanned: dict[tuple[str, Role], Part] = {}

    def add(self, word: str, role: Role) -> str:
        """The name of the doit task that runs a stage, or the part of one that `stage:pattern` names."""
        name, colon, pattern = word.partition(":")
        if not (stage := self.build.stages.get(name)):
            raise NoSuchTask(name, self.build.stages.public)
        outcome, groups = self.build.outcomes[name], self.groups[name]
        outcome.asked |= role in ("asked", "used")
        outcome.required |= outcome.asked or (role == "needed" and not colon)
        if not colon and name in groups:
            return name
        part = self._unplanned.get((name, role)) if colon else None  # one that can still take a pattern
        if part is None:
            part = Part(self.build, stage, f"_{name}.{len(groups)}" if colon else name, role)
            edges = [*groups]  # so that the parts of one stage take turns
            inner: Role = "needed" if outcome.required else "optional"
            groups.append(part.name)
            if colon:
                self._unplanned[name, role] = part
            edges += (self.add(each, inner) for each in stage.needed(self.build.settings))
            for follower in stage.then:
                self.add(follower, inner)
            self.tasks[part.name] = self._group(part, self._rounds(part), edges)
        if colon:
            part.patterns.add(pattern)
        return part.name

    def _group(self, part: Part, rounds: _Rounds, edges: Sequence[str]) -> Task:
        loader = DelayedLoader(partial(self._next_round, part, rounds))
        return Judged(part.name, task_dep=[*dict.fromkeys(edges)], loader=loader)

    def _next_round(self, part: Part, rounds: _Rounds) -> Iterator[Task]:
        self.build.reader, outcome = part.owner, part.outcome
        if members := next(filter(None, rounds), None):
            yield self._group(part, rounds, [it if isinstance(it, str) else it.name for it in members])
            yield from (it for it in members if isinstance(it, Task))
        elif outcome.passed or outcome.lacks_source or not outcome.required:
            yield Judged(part.name, None, "it has work to do" if outcome.due else None)
        else:
            error = str(outcome.error or f"Not all of {part.stage.name} worked.")
            yield Judged(part.name, lambda: error, "it failed")
        self.build.records.commit()

    def _rounds(self, part: Part) -> _Rounds:
        build, stage, name, outcome = self.build, part.stage, part.stage.name, part.outcome
        yield [group for each in stage.after for group in self.groups.get(each, ())]
        self._unplanned.pop((name, part.role), None)
        try:
            yield from self._work(part)
        except Awaited as awaited:  # a listing cannot know its tasks yet, so it counts the last run's
            known = build.records.names(name) or [""]
            outcome.judged = dict.fromkeys(known, f"waiting for an input: {awaited}")
        except Exception as error:
            outcome.error = GamelodeError(str(error)) if isinstance(error, InvalidTask) else explained(error)
            if not outcome.error or isinstance(error, NoSuchTask):
                raise
            if not (build.listing or outcome.lacks_source or isinstance(error, Unmet)):
                build.fail(outcome.error)
        is_last = part.name == name or name not in self.groups[name]  # or else the whole stage follows
        for follower in stage.then if is_last else ():
            if not outcome.error or build.stages[follower].despite == "errors":
                if not build.stages[follower].topic and (judged := build.outcomes[follower].judged):
                    judged.clear()  # it sums this stage up, as an index does, and saw only an earlier part
                    follower = self.add(f"{follower}:*", "needed")
                yield [follower]
        if not (build.listing or outcome.error):
            yield [self._plain(part, task) for task in part.last]
        if not isinstance(outcome.error, NoSource):
            build.give_verdict(name)

    def _work(self, part: Part) -> _Rounds:
        build, stage = self.build, part.stage
        if build.listing and part.owner not in build.stages.listed:
            return
        for word in stage.needed(build.settings):  # doit calls a loader even after they have failed
            needed = build.outcomes[word.partition(":")[0]]
            if needed.error and stage.despite != "errors":
                raise needed.error
            if needed.failed and stage.despite == "nothing" and ":" not in word:
                raise Unmet(f"Not all of {word} was built, so {part.owner} was not.")
        for waited in part.plan():
            yield [self.add(each, "optional") for each in waited]
        if build.listing:
            return
        if part.stale or part.gone:
            part.begin()
            yield [self._plain(part, task) for task in part.first]
            if part.outcome.error:
                raise part.outcome.error
            build.records.prune(stage.name, part.gone)
        for start in range(0, len(part.stale), _PORTION):
            yield self._steps(part, part.stale[start : start + _PORTION])
            build.records.sweep(workers_too=bool(part.outcome.failed))
        self.pool.renew()
        part.end()

    def _steps(self, part: Part, names: Sequence[str]) -> list[Task]:
        """doit runs one task at a time. So the first step of a round starts the whole round in the workers,
        and each step then only waits for its own job."""
        stage, left = part.stage.name, {*names}
        running = self._run(part, names, left)

        def wait(name: str) -> str | None:
            while name in left:
                next(running, None)
            return part.outcome.failed.get(name) if part.outcome.required else None

        return [
            Judged(task_name(stage, it or "_"), partial(wait, it), "stale", subtask_of=stage) for it in names
        ]

    def _run(self, part: Part, names: Sequence[str], left: set[str]) -> Iterator[None]:
        """Yields whenever a job has ended and is recorded, except after the last."""
        saved = time.monotonic()
        with progress(part.stage.name, len(names)) as advance:
            for job, record in self.pool.run(names, part.job):
                part.finish(job, record)
                left.remove(job.name)
                if len(left) < _FEW_LEFT or time.monotonic() - saved > _SAVING_SECONDS:
                    self.build.records.commit()
                    saved = time.monotonic()
                advance(1)
                if left:
                    yield

    def _plain(self, part: Part, task: TaskDict) -> Task:
        """A dict with no `job` goes to doit as it is, but for its paths, its edges and its errors."""
        given = {"io": {"capture": False}, "verbosity": 2, **task}
        given["name"] = f"{part.name}:{task.get('name', '_run')}"
        given["task_dep"] = [self.add(word, "needed") for word in task.get("task_dep", ())]
        for key in {"targets", "file_dep"} & task.keys():
            given[key] = [self.build.out / path for path in task[key]]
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
