"""Stages as doit's delayed tasks. doit's dispatcher alone decides what runs when.

Each stage is a group task with a `DelayedLoader`, as `create_after` makes. doit calls the loader once the
group's `task_dep` have ended. The loader yields a round of tasks, and the group again, which now depends on
those. A stage is thus a generator of rounds, which doit resumes each time that a round has ended.
"""

import time
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import partial

from doit.exceptions import InvalidTask, TaskFailed
from doit.task import DelayedLoader, Task

from gamelode.engine.context import Awaited, Build
from gamelode.engine.planning import Part, Plan, Role
from gamelode.engine.steps import Judged, plain_task, step_tasks
from gamelode.errors import GamelodeError, NoSource, did_you_mean, explain

_Rounds = Iterator[Sequence[Task | str]]
_PORTION = 2000  # a task costs doit 5 KB, so a large stage is handed over in several rounds
_MANY = 5_000  # so many steps get new workers, which hold nothing that an earlier stage loaded
_LONG_SECONDS = 10  # new workers then cost little, and keep this stage's memory out of the next one's


class Unmet(GamelodeError):
    """A task that the stage needs has failed, and has said so itself."""


class Graph:
    def __init__(self, build: Build) -> None:
        self.build = build
        self.groups: dict[str, list[str]] = defaultdict(list)
        """The doit tasks of each stage: its own name for all of it, and `_tables.1` for some of its tasks."""
        self._new: list[Task] = []
        self._unplanned: dict[tuple[str, Role], Part] = {}
        self._busy: dict[str, str] = {}

    def add(self, word: str, role: Role) -> str:
        """The name of the doit task that runs a stage, or the part of one that `stage:pattern` names."""
        name, colon, pattern = word.partition(":")
        if not (stage := self.build.stages.get(name)):
            raise GamelodeError(f"There is no task {name!r}.", did_you_mean(name, self.build.stages.public))
        outcome = self.build.outcomes[name]
        outcome.asked |= role in ("asked", "used")
        outcome.required |= outcome.asked or (role == "needed" and not colon)
        if not colon and name in self.groups[name]:
            return name
        if not (colon and (part := self._unplanned.get((name, role)))):
            part = Part(f"_{name}.{len(self.groups[name])}" if colon else name, stage, role)
            self.groups[name].append(part.name)
            if colon:
                self._unplanned[name, role] = part
            inner: Role = "needed" if outcome.required else "optional"
            part.ran += (self.add(each, inner) for each in stage.needed(self.build.settings))
            for follower in stage.then:
                self.add(follower, inner)
            self._new.append(self._group(part, self._rounds(part), part.ran))
        part.patterns += [pattern] if colon else []
        return part.name

    def new_tasks(self) -> list[Task]:
        """The groups that have been added since the last call, for doit to take."""
        new, self._new = self._new, []
        return new

    def _group(self, part: Part, rounds: _Rounds, edges: Sequence[str]) -> Task:
        loader = DelayedLoader(partial(self._next_round, part, rounds))
        return Judged(part.name, None, task_dep=[*dict.fromkeys(edges)], loader=loader)

    def _next_round(self, part: Part, rounds: _Rounds) -> Iterator[Task]:
        self.build.enter(part.stage.name)
        if members := next(filter(None, rounds), None):
            edges = [each if isinstance(each, str) else each.name for each in members]
            yield self._group(part, rounds, edges)
            yield from (*self.new_tasks(), *(each for each in members if isinstance(each, Task)))
            return
        outcome, stage = self.build.outcomes[part.stage.name], part.stage
        failure = TaskFailed(str(outcome.error or f"Not all of {stage.name} worked."))
        passed = outcome.passed or outcome.lacks_source or not outcome.required
        ended = Judged(part.name, [] if passed else [lambda: failure], task_dep=[*dict.fromkeys(part.ran)])
        ended.reason = "it has work to do" if outcome.due or not passed else None
        watched = () if self.build.listing else outcome.actions.values()
        ended.watch = [*{file.stored_in for action in watched for file in action.source_files()}]
        yield from (ended, *self.new_tasks())

    def _rounds(self, part: Part) -> _Rounds:
        build, stage, name = self.build, part.stage, part.stage.name
        outcome, plan = build.outcomes[name], Plan(build, part)
        yield [group for each in stage.after for group in self.groups.get(each, ())]
        while name in self._busy:
            yield [self._busy[name]]
        self._busy[name] = part.name
        self._unplanned.pop((name, part.role), None)
        try:
            yield from self._work(plan)
        except Awaited as awaited:  # a listing cannot know its tasks yet, so it counts the last run's
            outcome.judged = dict.fromkeys(
                build.records.names(name) or [""], f"waiting for an input: {awaited}"
            )
        except (GamelodeError, OSError, MemoryError, InvalidTask) as error:
            outcome.error = GamelodeError(str(error)) if isinstance(error, InvalidTask) else explain(error)
            if not (build.listing or outcome.lacks_source or isinstance(error, Unmet)):
                build.fail(outcome.error)
        del self._busy[name]
        for follower in stage.then if part.name == name or name not in self.groups[name] else ():
            if not outcome.error or build.stages[follower].despite == "errors":
                part.ran.append(follower)
                yield [follower]
        if not build.listing:
            yield [] if outcome.error else plan.last
            if not isinstance(outcome.error, NoSource):
                build.give_verdict(name)

    def _work(self, plan: Plan) -> _Rounds:
        build, part = self.build, plan.part
        if build.listing and build.stages.owner(part.stage.name) in build.unlisted:
            return
        self._check_needs(part)
        while waited := plan.judge(partial(plain_task, build, part, self.add)):
            yield [self.add(each, "optional") for each in waited]
        if build.listing:
            return
        if plan.stale or plan.gone:
            plan.begin()
            yield plan.first
            if error := plan.outcome.error:
                raise error
            plan.prune()
        if len(plan.stale) > _MANY:
            build.pool.close()
        began = time.monotonic()
        for start in range(0, len(plan.stale), _PORTION):
            yield step_tasks(build, part.stage.name, plan.stale[start : start + _PORTION])
        if time.monotonic() - began > _LONG_SECONDS:
            build.pool.close()
        plan.end()

    def _check_needs(self, part: Part) -> None:
        """doit calls a loader even after its `task_dep` have failed, but a creator plans from their work."""
        for word in part.stage.needed(self.build.settings) if part.stage.despite != "errors" else ():
            needed = self.build.outcomes[word.partition(":")[0]]
            if needed.error:
                raise needed.error
            if needed.failed and ":" not in word and part.stage.despite == "nothing":
                raise Unmet(
                    f"Not all of {word} was built, so {self.build.stages.owner(part.stage.name)} was not."
                )
