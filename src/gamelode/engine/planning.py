"""Calls a stage's creator, and finds which of the wanted tasks are stale and which have left the game."""

import fnmatch
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Literal

from gamelode.engine.action import Action, takes_job
from gamelode.engine.context import Build
from gamelode.engine.filters import matching_tasks, task_name
from gamelode.engine.manifest import write_manifest
from gamelode.engine.orphans import sweep
from gamelode.engine.provenance import Provenance, note_run
from gamelode.engine.records import Record
from gamelode.engine.stage import FILTERS, Stage, TaskDict, Tasks
from gamelode.errors import GamelodeError

Role = Literal["asked", "used", "needed", "optional"]
"""Who wants a stage: the command line, a user's task, another stage, or one that can do without it."""


@dataclass
class Part:
    """All of a stage, or those of its tasks that match the patterns."""

    name: str
    stage: Stage
    role: Role
    patterns: list[str] = field(default_factory=list)
    """Names, globs, or paths under `out` that start with "/"."""
    ran: list[str] = field(default_factory=list)
    """The groups that ran for it, through which `doit auto` finds the files to watch."""

    @cached_property
    def matches(self) -> Callable[[TaskDict], bool]:
        names, paths = {*self.patterns}, [f"{each[1:]}/" for each in self.patterns if each.startswith("/")]
        globs = re.compile(
            "|".join(fnmatch.translate(it) for it in names if re.search(r"[*?[]", it)) or "(?!)"
        )

        def match(task: TaskDict) -> bool:
            name = task.get("name", "")
            if name in names or globs.match(name) or ("=" in name and task_name("", name)[1:] in names):
                return True
            targets = [f"{target}/" for target in task.get("targets", ())] or [""] if paths else ()
            return any(it.startswith(path) or path.startswith(it) for it in targets for path in paths)

        return match


class Plan:
    """The work of one part. `first` and `last` are its plain tasks, which run before and after the others."""

    def __init__(self, build: Build, part: Part) -> None:
        self.build, self.part, self.name = build, part, part.stage.name
        self.outcome, self.game = build.outcomes[self.name], build.game_of(self.name)
        self.first: list[Any] = []
        self.last: list[Any] = []
        self.stale: list[str] = []
        self.gone: set[str] = set()
        self._names: set[str] = set()
        heeded = {*FILTERS} & {*part.stage.reads} if not part.patterns or part.role == "asked" else set()
        given = {*build.settings.given} & {*build.stages[build.stages.owner(self.name)].reads}
        self._filters, self._narrowed = heeded, bool(heeded and given & {*FILTERS})
        self._prune = not self._narrowed
        self._taken = 0

    @cached_property
    def _tasks(self) -> Tasks:
        created = self.part.stage.creator(self.build)
        return iter([created] if isinstance(created, dict) else created)

    def judge(self, make_plain: Callable[[TaskDict], Any]) -> Sequence[str]:
        """Take the creator's tasks until it ends, or until it waits for other stages, which are returned."""
        build, outcome, errors = self.build, self.outcome, self.build.console.error_count
        with build.records.together():
            for task in self._tasks:
                if task.get("name", "") is None:
                    if unknown := task.keys() - {"name", "meta", "task_dep"}:
                        raise GamelodeError(f"The group task of {self.name} cannot have {unknown.pop()!r}.")
                    self._prune &= task.get("meta", {}).get("prune", True)
                    if task.get("task_dep"):
                        return [*task["task_dep"]]
                elif takes_job(task):
                    self._judge(task)
                else:
                    (self.last if self._names else self.first).append(make_plain(task))
        outcome.flawed |= build.console.error_count > errors
        if not self._names:
            self.first, self.last = [], self.first
        if self.part.patterns and self.part.role in ("asked", "used"):
            self._prune = False
            for pattern in (each for each in self.part.patterns if not each.startswith("/")):
                matching_tasks(f"{self.name}:{pattern}", [task_name(self.name, it) for it in self._names])
        if self._prune and not outcome.flawed:  # after an error, a task may be missing only by mistake
            gone = {*build.records.names(self.name)} - self._names
            self.gone = gone if gone and (not self.game or self.game.is_readable(build)) else set()
        outcome.gone |= self.gone
        for name in (*self.stale, *self.gone):
            build.staleness.unsettle(self.name, name, outcome.actions.get(name), listing=build.listing)
        return ()

    def begin(self) -> None:
        build = self.build
        if self.game and (self.gone or build.console.errors):
            self.game.before_pruning(build)
        build.digests.save()
        write_manifest(build, "running")
        build.give_verdict(self.name, passed=False)  # which is what a kill leaves
        self._note_provenance(exact=False)

    def prune(self) -> None:
        records = self.build.records
        with records.together():
            for name in self.gone:
                self.build.log.add(self.name, name, (records.get(self.name, name) or Record()).outputs)
                records.drop(self.name, name)
        sweep(records)

    def end(self) -> None:
        build, outcome = self.build, self.outcome
        build.console.sum_up_failures()
        if self._names:
            checked = outcome.judged.keys() >= {*build.records.names(self.name)}
            self._note_provenance(exact=checked and not outcome.left_old)
        if (self.stale or self.gone) and self.part.stage.topic:
            build.say(
                f"{self.name}: {', '.join(f'{n:,} {what}' for what, n in outcome.counts().items() if n)}"
            )

    def _judge(self, task: TaskDict) -> None:
        build, outcome, name, meta = self.build, self.outcome, task.get("name", ""), task.get("meta", {})
        if name in self._names:
            raise GamelodeError(f"Two tasks are called {task_name(self.name, name)}.")
        self._names.add(name)
        if not self._wants(task, name, meta) or name in outcome.judged:
            return
        reason = build.why_stale(self.name, action := Action(task))
        if reason and meta.get("part"):
            reason = build.why_stale(self.name, action := Action(task | {"actions": [meta["part"]]}))
            outcome.left_old = True
        outcome.judged[name] = reason
        if reason or build.keeps_current:
            outcome.actions[name] = action
        if reason:
            self.stale.append(name)

    def _wants(self, task: TaskDict, name: str, meta: dict[str, Any]) -> bool:
        if (self.part.patterns and not self.part.matches(task)) or meta.get("part", True) is None:
            return False
        if not self._narrowed or "part" in meta:
            return True
        if "only" in self._filters and not self.build.matches(name, *meta.get("aliases", ())):
            return False
        self._taken += 1
        limit = self.build.settings.limit
        return "limit" not in self._filters or limit is None or self._taken <= limit

    def _note_provenance(self, *, exact: bool) -> None:
        if self.game and self.part.stage.outputs:
            words, whole = self.build.words_for(self.name), not (self.part.patterns or self._narrowed)
            shaping = tuple(word for word in words if word.partition("=")[0] not in FILTERS)
            run = Provenance(*self.game.identify(self.build), exact, whole=whole, variables=shaping)
            note_run(self.build.records, self.game.title, self.name, run)
