"""`Plan`: one family in one run. Which of its tasks are stale, which have left, and how they fared."""

from collections import Counter
from typing import Any

import orjson

from gamelode.engine.action import Action, takes_job
from gamelode.engine.code import code_digest
from gamelode.engine.context import Build
from gamelode.engine.family import Family, TaskDict
from gamelode.engine.filters import matching_tasks, task_name
from gamelode.engine.game import Game
from gamelode.engine.job import BUG, Job
from gamelode.engine.manifest import write_manifest
from gamelode.engine.orphans import sweep
from gamelode.engine.provenance import Provenance, combined, recall, remember
from gamelode.engine.records import Record
from gamelode.engine.selection import Selection
from gamelode.errors import GamelodeError, NoSource, explain


class Plan:
    """Subtasks are by their short names: `Unit`. A family's only task has the empty one."""

    def __init__(self, family: Family, game: Game | None, build: Build) -> None:
        self.game = game
        self.family, self.name, self.build = family, family.name, build
        self.selection = Selection(family, build)
        self.task_dep: list[str] = []
        self.group: TaskDict = {}
        """What the creator said of the family as a whole."""
        self.actions: dict[str, Action] = {}
        """Those to hand to doit."""
        self.chosen: list[str] = []
        self.stale: dict[str, str] = {}
        """With the reason."""
        self.gone: set[str] = set()
        """Those whose source has left the game."""
        self.built: list[str] = []
        self.failed: dict[str, str] = {}
        """With the error."""
        self.error: GamelodeError | None = None
        """What kept it from being planned."""
        self.judged = self.ready = self.passed = False
        """Its creator has yielded its tasks; they have run, if they ever will; nothing went wrong."""
        self._left_old = False
        self._names: set[str] = set()
        self._unjudged: list[TaskDict] = []

    @property
    def due(self) -> bool:
        return bool(self.stale or self.gone)

    @property
    def lacks_source(self) -> bool:
        """No failure, as long as nobody asked for the family itself."""
        return isinstance(self.error, NoSource) and not self.selection.asked

    @property
    def refused(self) -> bool:
        return self.error is not None and not isinstance(self.error, NoSource)

    def outdated(self) -> bool:
        return self.due or self.stamp_is_outdated()

    @property
    def meta(self) -> dict[str, Any]:
        meta: dict[str, Any] = self.group.get("meta", {})
        return meta

    def judge(self, *, keep_current: bool) -> None:
        """Call the creator, and find which of the wanted tasks must run."""
        errors, created = self.build.console.error_count, self.family.creator(self.build)
        try:
            with self.build.records.together():
                for task in [created] if isinstance(created, dict) else created:
                    if task.get("name", "") is None or not takes_job(task):
                        self.group |= task
                    else:
                        self._judge(task, keep_current)
        except NoSource as error:
            if not self.group:
                raise
            self.error = error  # having described itself, the family is empty, and its outputs go
        for pick in self.selection.picked:
            matching_tasks(pick, [task_name(self.name, name) for name in self._names])
        understood = self.build.console.error_count == errors  # or a task may be missing by mistake
        if self.meta.get("prune", True) and understood and not self.selection.narrowed:
            self.gone = set(self.build.records.names(self.name)) - self._names
        self.judged = bool(self._names or self.gone) or "actions" not in self.group
        for name in (*self.stale, *self.gone):
            self._unsettle(name)

    def begin(self) -> None:
        """Make ready for the stale tasks: download what they read, and remove what has left."""
        build, records = self.build, self.build.records
        if self.game and (self.gone or any(plan.refused for plan in build.plans.values())):
            self.game.before_pruning(build)
        build.digests.save()
        write_manifest(build, "running")
        if before := self.meta.get("before"):
            before(list(self.stale))
        if (fetch := self.meta.get("fetch")) and self.stale:
            fetch(list({file: None for name in self.stale for file in self.actions[name].source_files()}))
        self._note_provenance(exact=False)
        self._stamp(complete=False)
        records.out.remove(*self.meta.get("in_the_way", ()))
        with records.together():
            for name in self.gone:
                build.log.add(self.name, name, (records.get(self.name, name) or Record()).outputs)
                records.drop(self.name, name)
        sweep(records)

    def job(self, name: str) -> Job:
        build, action = self.build, self.actions[name]
        last = build.records.get(self.name, name) or Record("forgotten")
        read = {target: build.digest(target) for target in action.file_dep}
        record = Record(code=code_digest(action.function), inputs=action.inputs, read=read)
        trusted = last.state != "forgotten" and not build.always
        check = build.once(self.game.before_publishing) if self.game else None
        return Job(
            self.name,
            name,
            action.bound(),
            record,
            last.outputs,
            trusted,
            action.timeout,
            check,
            build.staleness.hidden,
        )

    def finish(self, job: Job, record: Record) -> None:
        """Save a task's record, and tell what it had to say."""
        build, task = self.build, task_name(self.name, job.name)
        build.log.add(self.name, job.name, job.previous.keys() - record.outputs.keys())
        if record.errors and record.errors[-1].startswith(BUG):
            record.errors = self._edited(record.read) or record.errors
        build.records.put(self.name, job.name, record)
        del self.actions[job.name]
        self._left_old |= record.left_old
        for warning in record.warnings:
            build.console.warn(f"{task}: {warning}", self.name)
        if record.errors:
            build.console.failed(
                task, record.errors, optional=self.selection.optional or "optional" in self.meta
            )
            self.failed[job.name] = "\n".join(record.errors)
        else:
            self.built.append(job.name)
            build.staleness.settle(record)

    def close(self) -> None:
        """After its tasks: stamp it, count it, and run the group's own actions."""
        if self.ready:
            return
        console, errors = self.build.console, self.build.console.error_count
        console.sum_up_failures()
        try:
            if self.judged and not self.build.listing:
                self._note_provenance(
                    exact=not self._left_old and {*self.build.records.names(self.name)} <= {*self.chosen}
                )
            if "stamp" in self.meta:
                self._stamp(complete=self._complete())
            if self.due and self.family.topic:
                counts = (f"{count:,} {word}" for word, count in self.counts().items() if count)
                console.say(f"{self.name}: {', '.join(counts)}")
            if not self.error and "" not in self.failed:
                for function, arguments in self.group.get("actions", ()):
                    function(*arguments)
        except (GamelodeError, OSError, MemoryError) as error:
            console.error(str(explain(error)))
        self.ready, self.passed = True, not (self.failed or self.error) and console.error_count == errors

    def stop(self, error: GamelodeError) -> None:
        """None of its tasks will run."""
        self.error, self.ready, self.judged = error, True, False
        self.actions, self.stale, self.chosen, self.gone = {}, {}, [], set()

    def wait_for(self, target: str) -> None:
        """A listing cannot say which tasks there will be, so it counts the last run's."""
        self.chosen, self.judged = self.build.records.names(self.name) or [""], True
        self.stale = dict.fromkeys(self.chosen, f"waiting for an input: {target}")

    def counts(self) -> dict[str, int]:
        current = len(self.chosen) - len(self.stale)
        return {
            "built": len(self.built),
            "current": current,
            "failed": len(self.failed),
            "removed": len(self.gone),
        }

    def outlook(self) -> str:
        """Such as "412 of 918 stale: 398 array pool changed, 14 new"."""
        reasons = Counter(reason.partition(": ")[0] for reason in self.stale.values())
        because = ", ".join(f"{count:,} {reason}" for reason, count in reasons.most_common())
        rest = f"; {len(self.gone):,} to remove" if self.gone else ""
        rest += "; _stage.json is outdated" if not self.due and self.stamp_is_outdated() else ""
        return f"{len(self.stale):,} of {len(self.chosen):,} stale{because and f': {because}'}{rest}"

    def stamp_is_outdated(self) -> bool:
        if "stamp" not in self.meta or not self.chosen:
            return False
        path = self.build.out / self.group["targets"][0]
        return not path.is_file() or path.read_bytes() != self._stamp_text(self._complete())

    def _judge(self, task: TaskDict, keep_current: bool) -> None:
        build = self.build
        self._names.add(task.get("name", ""))
        if not self.selection.admits(task):
            if "stamp" in self.meta:
                self._unjudged.append(task)
            return
        action = Action(task)
        reason = "always" if build.always else build.staleness.reason(self.name, action)
        if reason and (part := task.get("meta", {}).get("part")):
            self._unjudged.append(task)
            action = Action(task | {"actions": [part]})
            reason = "always" if build.always else build.staleness.reason(self.name, action)
        if build.listing and not reason and self.family.follows and build.plans[self.family.follows].due:
            reason = f"waiting for {self.family.follows}"
        self.chosen.append(action.name)
        if reason:
            self.stale[action.name] = reason
        if reason or keep_current:
            self.actions[action.name] = action

    def _unsettle(self, name: str) -> None:
        staleness = self.build.staleness
        record = self.build.records.get(self.name, name) or Record()
        staleness.unsettle(record.outputs)
        if self.build.listing:
            staleness.awaited.update(
                record.outputs, self.actions[name].targets if name in self.actions else ()
            )

    def _edited(self, read: dict[str, str]) -> list[str]:
        """An error for each output that was not as its task left it. Its readers may assume its shape."""
        records = self.build.records
        return [
            f"{records.out.path(target)} is not as gamelode wrote it.\n"
            f"Run the task that builds it again ({task_name(family, name)}), which repairs it."
            for family in records.families()
            for name, record in records.items(family)
            for target in read.keys() & record.outputs.keys()
            if read[target] != record.outputs[target].fingerprint
        ]

    def _note_provenance(self, *, exact: bool) -> None:
        build = self.build
        if self.game and self.family.targets and self.family.name != "verify":
            reads = build.families.owner(self.family).variables.split()
            given = {name: text for name, text in build.settings.given.items() if name in reads}
            filters = [given.pop(name, None) for name in ("only", "limit", "hero")]
            identity, words = self.game.identify(build), tuple(map("=".join, sorted(given.items())))
            run = Provenance(
                *identity, exact, whole=self.selection.whole and not any(filters), variables=words
            )
            before = recall(build.records, self.name) if build.records.has(self.name) else None
            remember(build.records, self.name, combined(before, run))
            remember(build.records, self.game.title, Provenance(*identity))

    def _complete(self) -> bool:
        build = self.build
        with build.records.together():
            return (
                not self.failed
                and len(build.records.names(self.name)) == len(self._names)
                and not any(build.staleness.reason(self.name, Action(task)) for task in self._unjudged)
            )

    def _stamp(self, *, complete: bool) -> None:
        if "stamp" in self.meta:
            target = self.group["targets"][0]
            files = {} if self.error else {target: self._stamp_text(complete)}
            self.build.write(target, files, f"{self.name}_stamp")

    def _stamp_text(self, complete: bool) -> bytes:
        options = orjson.OPT_INDENT_2 | orjson.OPT_APPEND_NEWLINE
        return orjson.dumps({**self.meta["stamp"], "complete": complete}, option=options)
