"""One turn of a stage: which of its tasks are stale or have left the game, their jobs, and their records."""

import fnmatch
import re
from collections.abc import Callable, Iterator, Sequence
from typing import Literal

from gamelode.engine.action import Action, takes_job
from gamelode.engine.code import code_digest
from gamelode.engine.context import Build
from gamelode.engine.filters import escaped, matching_tasks, task_name
from gamelode.engine.job import BUG, Job
from gamelode.engine.provenance import Provenance, note_run
from gamelode.engine.records import Record, log_paths
from gamelode.engine.stage import FILTERS, Stage, TaskDict
from gamelode.errors import GamelodeError

Role = Literal["asked", "used", "needed", "optional"]
"""Who wants a stage: the command line, a user's task, another stage, or one that can do without it."""


def why_stale(build: Build, stage: str, action: Action) -> str | None:
    """A few words, perhaps followed by ": " and a name; None if the task is current."""
    if (record := build.records.get(stage, action.name)).state != "done":
        return record.state
    if code_digest(action.function) != record.code:
        return "code changed"
    if (now := action.inputs) != record.inputs:
        label = next(key for key in now | record.inputs if now.get(key) != record.inputs.get(key))
        return f"{label.replace('_', ' ')} changed"
    for target in (*record.read, *action.file_dep):
        if target in build.awaited:
            return f"waiting for an input: {target}"
        if build.digest(target) != record.read.get(target):
            return f"input changed: {target}"
    for name, fingerprint in record.seen.items():
        if action.lookup(name) != fingerprint:  # it is a file's name, or a label such as "array pool"
            return f"a file it reads changed: {name}" if "/" in name or "." in name else f"{name} changed"
    return build.records.damage(stage, action.name, record)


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
        self._names, self._taken = set[str](), 0

    def plan(self) -> Iterator[Sequence[str]]:
        """Judge the creator's tasks. This yields the stages that the creator stops to wait for."""
        build, stage, errors = self.build, self.stage.name, self.build.console.error_count
        created, is_named, prunes = self.stage.creator(build), self._chooser(), not self._filters
        for task in [created] if isinstance(created, dict) else created:
            if (name := task.get("name", "")) is None:
                if unknown := task.keys() - {"name", "meta", "task_dep"}:
                    raise GamelodeError(f"The group task of {stage} cannot have {unknown.pop()!r}.")
                prunes &= task.get("meta", {}).get("prune", True)
                if task.get("task_dep"):
                    yield task["task_dep"]
                    errors = build.console.error_count
            elif not takes_job(task):
                (self.last if self._names else self.first).append(task)
            elif name in self._names:
                raise GamelodeError(f"Two tasks are called {task_name(stage, name)}.")
            else:
                self._names.add(name)
                is_wanted = is_named(name, task) and self._passes_filters(name, task)
                if is_wanted and name not in self.outcome.judged:
                    self._judge(name, task)
        self.outcome.flawed |= build.console.error_count > errors
        if not self._names:
            self.first, self.last = [], self.first
        if self.patterns and self.role in ("asked", "used"):  # refuse one that matches nothing
            for pattern in (each for each in self.patterns if not each.startswith("/")):
                matching_tasks(f"{stage}:{pattern}", [task_name(stage, name) for name in self._names])
        elif prunes and not self.outcome.flawed:  # after an error, a task may be missing only by mistake
            gone = {*build.records.names(stage)} - self._names
            self.gone = gone if gone and (not self.game or self.game.is_readable(build)) else set()
        self.outcome.gone |= self.gone
        for name in (*self.stale, *self.gone) if build.listing else ():
            declared = () if name in self.gone else self.outcome.actions[name].targets
            build.awaited.update(build.records.get(stage, name).outputs, declared)

    def begin(self) -> None:
        if self.game and (self.gone or self.build.console.errors):
            self.game.before_pruning(self.build)
        self.build.cache.save()
        self.build.write_manifest("running")
        self.build.give_verdict(self.stage.name, passed=False)  # which is what a kill leaves
        self._note_provenance(exact=False)

    def job(self, name: str) -> Job:
        build, stage, action = self.build, self.stage.name, self.outcome.actions[name]
        build.reader, last = self.owner, build.records.get(stage, name)
        read = {target: build.digest(target) for target in action.file_dep}
        record = Record(code=code_digest(action.function), inputs=action.inputs, read=read)
        trusted = last.state != "forgotten" and not build.always
        hidden = build.hidden[self.owner]
        return Job(stage, name, action.bound(), record, last.outputs, trusted, action.timeout, hidden)

    def finish(self, job: Job, record: Record) -> None:
        """Save a task's record, and tell what it had to say."""
        build, outcome, task = self.build, self.outcome, task_name(job.stage, job.name)
        log_paths(build.records.out, job.stage, job.previous.keys() - record.outputs.keys())
        if record.errors and record.errors[-1].startswith(BUG):
            record.errors = [*self._edited_inputs(record)] or record.errors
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

    def end(self) -> None:
        build, stage, outcome = self.build, self.stage.name, self.outcome
        build.console.sum_up()
        if self._names:
            checked = outcome.judged.keys() >= {*build.records.names(stage)}
            self._note_provenance(exact=checked and not outcome.left_old)
        if (self.stale or self.gone) and self.stage.topic:
            build.say(f"{stage}: {', '.join(f'{n:,} {what}' for what, n in outcome.counts().items() if n)}")

    def _judge(self, name: str, task: TaskDict) -> None:
        build, stage, outcome, action = self.build, self.stage.name, self.outcome, Action(task)
        reason = "always" if build.always else why_stale(build, stage, action)
        if reason and (narrowed := task.get("meta", {}).get("part")):
            action, outcome.left_old = Action(task | {"actions": [narrowed]}), True
            reason = "always" if build.always else why_stale(build, stage, action)
        outcome.judged[name] = reason
        if reason or build.listing:
            outcome.actions[name] = action
        if reason:
            self.stale.append(name)

    def _chooser(self) -> Callable[[str, TaskDict], bool]:
        """A path names the tasks whose targets lie in it or hold it, and any that declares no target."""
        globs = [fnmatch.translate(each) for each in self.patterns if re.search(r"[*?[]", each)]
        matches_glob = re.compile("|".join(globs) or "(?!)").match  # which matches nothing
        paths = [f"{pattern[1:]}/" for pattern in self.patterns if pattern.startswith("/")]

        def is_named(name: str, task: TaskDict) -> bool:
            if not self.patterns or {name, escaped(name)} & self.patterns or matches_glob(name):
                return True
            targets = [f"{target}/" for target in task.get("targets", ())] or [""]
            return any(it.startswith(path) or path.startswith(it) for path in paths for it in targets)

        return is_named

    def _passes_filters(self, name: str, task: TaskDict) -> bool:
        if "part" in (meta := task.get("meta", {})):
            return meta["part"] is not None
        if "only" in self._filters and not self.build.matches(name, *meta.get("aliases", ())):
            return False
        self._taken += 1
        limit = self.build.settings.limit
        return "limit" not in self._filters or limit is None or self._taken <= limit

    def _edited_inputs(self, record: Record) -> Iterator[str]:
        """A task that crashed on an output that someone has edited shows no bug."""
        for stage in self.build.records.stages():
            for target, fingerprint in self.build.written(stage).items():
                if record.read.get(target, fingerprint) != fingerprint:
                    hint = f"Run `gamelode {stage}`, which repairs it."
                    yield f"{self.build.out / target} is not as gamelode wrote it.\n{hint}"

    def _note_provenance(self, *, exact: bool) -> None:
        if self.game and self.stage.outputs:
            words, whole = self.build.words_for(self.stage.name), not (self.patterns or self._filters)
            shaping = tuple(word for word in words if word.partition("=")[0] not in FILTERS)
            run = Provenance(*self.game.identify(self.build), exact, whole=whole, variables=shaping)
            note_run(self.build.records, self.game.title, self.stage.name, run)
