"""Stages as doit's delayed tasks. doit's dispatcher alone decides what runs when.

Each stage is a group task with a `DelayedLoader`, as `create_after` makes. doit calls the loader once the
group's `task_dep` have ended. The loader yields a round of tasks, and the group again, which now depends on
those. A stage is thus a generator of rounds, which doit resumes each time that a round has ended.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import partial

from doit.exceptions import InvalidTask
from doit.task import DelayedLoader, Task

from gamelode.engine.context import Awaited, Build
from gamelode.engine.filters import NoSuchTask
from gamelode.engine.orphans import prune
from gamelode.engine.planning import Part, Role
from gamelode.engine.steps import Judged, plain_task, step_tasks
from gamelode.engine.workers import Pool
from gamelode.errors import GamelodeError, NoSource, explained

_Rounds = Iterator[Sequence[Task | str]]
_PORTION = 2000  # a task costs doit 5 KB, so a large stage is handed over in several rounds


class Unmet(GamelodeError):
    """A task that the stage needs has failed, and has said so itself."""


class Graph:
    def __init__(self, build: Build) -> None:
        self.build, self.pool = build, Pool(build.records.out)
        self.groups: dict[str, list[str]] = defaultdict(list)
        """The doit tasks of each stage: its own name for all of it, and `_tables.1` for some of its tasks."""
        self.tasks: dict[str, Task] = {}
        """The dispatcher's own, so a group that is added during the run is found there."""
        self._unplanned: dict[tuple[str, Role], Part] = {}
        self._followed: set[str] = set()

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
        if part.name == name or name not in self.groups[name]:  # or else the whole stage sees to them
            for follower in stage.then:
                if not outcome.error or build.stages[follower].despite == "errors":
                    yield [self._following(follower)]
        if not (build.listing or outcome.error):
            yield [plain_task(part, task, self.add) for task in part.last]
        if not isinstance(outcome.error, NoSource):
            build.give_verdict(name)

    def _following(self, follower: str) -> str:
        """A stage that sums up another, as an index does, is judged anew after each part of that one."""
        if follower in self._followed:
            self.build.outcomes[follower].judged.clear()
            return self.add(f"{follower}:*", "needed")
        self._followed.add(follower)
        return follower

    def _work(self, part: Part) -> _Rounds:
        build, stage = self.build, part.stage
        if build.listing and part.owner in build.unlisted:
            return
        for word in stage.needed(build.settings):  # doit calls a loader even after they have failed
            needed = build.outcomes[word.partition(":")[0]]
            if needed.error and stage.despite != "errors":
                raise needed.error
            if needed.failed and stage.despite == "nothing" and ":" not in word:
                raise Unmet(f"Not all of {word} was built, so {part.owner} was not.")
        while waited := part.judge():
            yield [self.add(each, "optional") for each in waited]
        if build.listing:
            return
        if part.stale or part.gone:
            part.begin()
            yield [plain_task(part, task, self.add) for task in part.first]
            if part.outcome.error:
                raise part.outcome.error
            prune(build.records, stage.name, part.gone)
        for start in range(0, len(part.stale), _PORTION):
            yield step_tasks(part, part.stale[start : start + _PORTION], self.pool)
        self.pool.renew()
        part.end()
