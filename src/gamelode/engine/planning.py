"""Calls a stage's creator, and finds which of the wanted tasks are stale and which have left the game."""

import fnmatch
import re
from collections.abc import Sequence
from functools import cached_property
from typing import Any, Literal

from gamelode.engine.action import Action, takes_job
from gamelode.engine.context import Build
from gamelode.engine.filters import escaped, matching_tasks, task_name
from gamelode.engine.manifest import write_manifest
from gamelode.engine.provenance import Provenance, note_run
from gamelode.engine.records import Record
from gamelode.engine.stage import FILTERS, Stage, TaskDict, Tasks
from gamelode.engine.staleness import why_stale
from gamelode.errors import GamelodeError

Role = Literal["asked", "used", "needed", "optional"]
"""Who wants a stage: the command line, a user's task, another stage, or one that can do without it."""


class Part:
    """All of a stage, or those of its tasks that match the `patterns`: names, globs, or "/" and a target.

    `first` and `last` are its plain tasks, which run before and after the `stale` steps.
    """

    def __init__(self, build: Build, stage: Stage, name: str, role: Role) -> None:
        self.build, self.stage, self.name, self.role = build, stage, name, role
        self.outcome, self.game = build.outcomes[stage.name], build.game_of(stage.name)
        self.owner = build.stages.owner(stage.name)
        self.patterns: set[str] = set()
        self.first, self.last = list[TaskDict](), list[TaskDict]()
        self.stale, self.gone = list[str](), set[str]()
        # Tasks that another stage names are all needed, so `only=` and `limit=` do not choose among those.
        is_filtered = {*FILTERS} & {*build.settings.given} & {*build.stages[self.owner].reads}
        heeds_filters = is_filtered and (name == stage.name or role == "asked")
        self._filters = {*FILTERS} & {*stage.reads} if heeds_filters else set()
        self._names, self._taken, self._prune = set[str](), 0, not self._filters

    @cached_property
    def _tasks(self) -> Tasks:
        created = self.stage.creator(self.build)
        return iter([created] if isinstance(created, dict) else created)

    def judge(self) -> Sequence[str]:
        """Take the creator's tasks until it ends, or until it waits for other stages, which are returned."""
        stage, errors = self.stage.name, self.build.console.error_count
        for task in self._tasks:
            if task.get("name", "") is None:
                if unknown := task.keys() - {"name", "meta", "task_dep"}:
                    raise GamelodeError(f"The group task of {stage} cannot have {unknown.pop()!r}.")
                self._prune &= task.get("meta", {}).get("prune", True)
                if task.get("task_dep"):
                    return [*task["task_dep"]]
            elif takes_job(task):
                self._judge(task, task.get("name", ""), task.get("meta", {}))
            else:
                (self.last if self._names else self.first).append(task)
        self.outcome.flawed |= self.build.console.error_count > errors
        if not self._names:
            self.first, self.last = [], self.first
        self._take_stock()
        return ()

    def _take_stock(self) -> None:
        """With all the names known: refuse a pattern that matches none, and find the tasks that have left."""
        build, stage = self.build, self.stage.name
        if self.patterns and self.role in ("asked", "used"):
            for pattern in (each for each in self.patterns if not each.startswith("/")):
                matching_tasks(f"{stage}:{pattern}", [task_name(stage, name) for name in self._names])
        elif self._prune and not self.outcome.flawed:  # after an error, a task may be missing only by mistake
            gone = {*build.records.names(stage)} - self._names
            self.gone = gone if gone and (not self.game or self.game.is_readable(build)) else set()
        self.outcome.gone |= self.gone
        if build.listing:
            for name in (*self.stale, *self.gone):
                declared = () if name in self.gone else self.outcome.actions[name].targets
                build.awaited.update((build.records.get(stage, name) or Record()).outputs, declared)

    def begin(self) -> None:
        if self.game and (self.gone or self.build.console.errors):
            self.game.before_pruning(self.build)
        self.build.cache.save()
        write_manifest(self.build, "running")
        self.build.give_verdict(self.stage.name, passed=False)  # which is what a kill leaves
        self._note_provenance(exact=False)

    def end(self) -> None:
        build, stage, outcome = self.build, self.stage.name, self.outcome
        build.console.sum_up()
        if self._names:
            checked = outcome.judged.keys() >= {*build.records.names(stage)}
            self._note_provenance(exact=checked and not outcome.left_old)
        if (self.stale or self.gone) and self.stage.topic:
            build.say(f"{stage}: {', '.join(f'{n:,} {what}' for what, n in outcome.counts().items() if n)}")

    def _judge(self, task: TaskDict, name: str, meta: dict[str, Any]) -> None:
        build, stage, outcome = self.build, self.stage.name, self.outcome
        if name in self._names:
            raise GamelodeError(f"Two tasks are called {task_name(stage, name)}.")
        self._names.add(name)
        if not (self._is_named(name, task) and self._passes_filters(name, meta)) or name in outcome.judged:
            return
        action = Action(task)
        reason = "always" if build.always else why_stale(build, stage, action)
        if reason and meta.get("part"):
            action, outcome.left_old = Action(task | {"actions": [meta["part"]]}), True
            reason = "always" if build.always else why_stale(build, stage, action)
        outcome.judged[name] = reason
        if reason or build.keeps_current:
            outcome.actions[name] = action
        if reason:
            self.stale.append(name)

    @cached_property
    def _globs(self) -> re.Pattern[str]:
        globs = (fnmatch.translate(each) for each in self.patterns if re.search(r"[*?[]", each))
        return re.compile("|".join(globs) or "(?!)")  # which matches nothing

    @cached_property
    def _paths(self) -> list[str]:
        return [f"{pattern[1:]}/" for pattern in self.patterns if pattern.startswith("/")]

    def _is_named(self, name: str, task: TaskDict) -> bool:
        """A path names the tasks whose targets lie in it or hold it, and any that declares no target."""
        if not self.patterns or {name, escaped(name)} & self.patterns or self._globs.match(name):
            return True
        targets = [f"{target}/" for target in task.get("targets", ())] or [""]
        return any(it.startswith(path) or path.startswith(it) for path in self._paths for it in targets)

    def _passes_filters(self, name: str, meta: dict[str, Any]) -> bool:
        if "part" in meta:
            return meta["part"] is not None
        if "only" in self._filters and not self.build.matches(name, *meta.get("aliases", ())):
            return False
        self._taken += 1
        limit = self.build.settings.limit
        return "limit" not in self._filters or limit is None or self._taken <= limit

    def _note_provenance(self, *, exact: bool) -> None:
        if self.game and self.stage.outputs:
            words, whole = self.build.words_for(self.stage.name), not (self.patterns or self._filters)
            shaping = tuple(word for word in words if word.partition("=")[0] not in FILTERS)
            run = Provenance(*self.game.identify(self.build), exact, whole=whole, variables=shaping)
            note_run(self.build.records, self.game.title, self.stage.name, run)
