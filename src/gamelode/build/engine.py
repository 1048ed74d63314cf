"""Brings stages up to date: judge each step, remove what has left, run what is stale, stamp."""

from collections import defaultdict
from collections.abc import Callable, Container, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Protocol

import orjson

from gamelode.build.cache import Cache, FileDigests
from gamelode.build.code import code_digest
from gamelode.build.console import Console
from gamelode.build.job import Job, Order, Outcome
from gamelode.build.ledger import Ledger
from gamelode.build.loose import LooseLog, sweep
from gamelode.build.progress import progress
from gamelode.build.record import Record
from gamelode.build.staleness import Staleness
from gamelode.build.step import Stage, Step, task_name
from gamelode.build.tally import Tally
from gamelode.errors import GamelodeError

_RUN_RECORDS = "_run"
"""The family that owns reports and the manifest."""


class Runner(Protocol):
    loose: LooseLog

    def execute(self, orders: Sequence[Order]) -> Iterator[tuple[Order, Outcome]]: ...

    def warm(self, preload: Sequence[str]) -> None: ...


@dataclass
class Made:
    """The outcome of one `Build.make`. Steps are by task name: `tables:Unit`."""

    ledger: Ledger
    built: list[str] = field(default_factory=list)
    failed: dict[str, str] = field(default_factory=dict)
    """With the error, which has been shown."""
    pending: list[str] = field(default_factory=list)
    """Stale steps that did not run, because this is only a listing."""

    @property
    def ok(self) -> bool:
        """Every output is current."""
        return not self.failed and not self.pending

    def result(self, family: str, name: str = "") -> Any:
        """What the step's action returned when it last ran, or None."""
        record = self.ledger.records(family).get(name)
        return record.result if record else None


class Engine:
    """With no runner it is dry: it judges and counts, and writes nothing.

    The `announced` families get a line when they had work: those a user can name, not the inner stages.
    """

    def __init__(
        self,
        ledger: Ledger,
        console: Console,
        runner: Runner | None,
        *,
        always: bool = False,
        announced: Container[str] = (),
    ) -> None:
        self.ledger = ledger
        self.console = console
        self.dry = runner is None
        self.cache = Cache(ledger.out, writable=not self.dry)
        self.digests = FileDigests(self.cache)
        self.staleness = Staleness(ledger, self.digests, writable=not self.dry)
        self.tallies: dict[str, Tally] = defaultdict(Tally)
        self.announced = announced
        self.on_work: Callable[[], None] = lambda: None
        self._runner = runner
        self._always = always

    def make(self, stages: Sequence[Stage]) -> Made:
        made = Made(self.ledger)
        plans = [(stage, self._judge(stage, made), self._departed(stage)) for stage in stages]
        if self._runner is None:
            made.pending = [task_name(stage.family, step.name) for stage, stale, _ in plans for step in stale]
            return made
        changing = [(stage, stale, gone) for stage, stale, gone in plans if stale or gone]
        if changing:
            self.digests.save()
            self.on_work()
            for stage, stale, gone in changing:
                self._begin(stage, stale, gone, self._runner.loose)
            sweep(self.ledger)
            self._run(self._runner, [(stage, stale) for stage, stale, _ in changing], made)
            sweep(self.ledger, workers_too=bool(made.failed))
        for stage in stages:
            if stage.stamp:
                self._stamp(stage, complete=self._complete(stage))
        for stage, stale, gone in changing:
            if stage.family in self.announced:
                self._announce(stage, stale, gone)
        return made

    def warm(self, preload: Sequence[str]) -> None:
        if self._runner:
            self._runner.warm(preload)

    def write(self, name: str, files: Mapping[str, bytes], family: str = _RUN_RECORDS) -> None:
        """Write records of the run here and now, as a step that is never stale or current."""
        if self._runner is None:
            return
        record = self.ledger.records(family).get(name)
        previous = record.outputs if record else {}

        def write_each(job: Job) -> None:
            for target, data in files.items():
                job.write(target, data)

        outcome = Job(
            Order(family, name, write_each, "", {}, previous), self.ledger.out, self._runner.loose
        ).run()
        self._runner.loose.add(family, previous.keys() - outcome.record.outputs.keys())
        if outcome.record.outputs != previous:
            self.ledger.put(family, name, Record(outputs=outcome.record.outputs))
        if outcome.errors:
            raise GamelodeError(outcome.errors[0])

    def _judge(self, stage: Stage, made: Made) -> list[Step]:
        """The chosen steps that must run."""
        tally, records, stale = self.tallies[stage.family], self.ledger.records(stage.family), []
        for step in stage.chosen:
            if step.name in tally.failed:  # earlier in this run, for another task
                self._failed(stage, step.name, [tally.failed[step.name]], made)
                continue
            forced = self._always and step.name not in tally.built
            tally.steps.add(step.name)
            if reason := "always" if forced else self.staleness.reason(stage, step):
                tally.stale[step.name] = reason
                stale.append(step)
                if step.name in records:
                    self.staleness.unsettle(records[step.name], pending=self.dry)
            else:
                self.staleness.settle(records[step.name])
        return stale

    def _departed(self, stage: Stage) -> set[str]:
        if not stage.prune:
            return set()
        records = self.ledger.records(stage.family)
        gone = records.keys() - {step.name for step in stage.steps}
        self.tallies[stage.family].gone |= gone
        for name in gone:
            self.staleness.unsettle(records[name], pending=self.dry)
        return gone

    def _begin(self, stage: Stage, stale: list[Step], gone: set[str], loose: LooseLog) -> None:
        if stage.fetch and stale:
            stage.fetch(list(dict.fromkeys(file for step in stale for file in step.files)))
        if stage.stamp:
            self._stamp(stage, complete=False)
        for name in gone:
            loose.add(stage.family, self.ledger.records(stage.family)[name].outputs)
            self.ledger.drop(stage.family, name)

    def _run(self, runner: Runner, plans: list[tuple[Stage, list[Step]]], made: Made) -> None:
        stages = {stage.family: stage for stage, _ in plans}
        orders = [self._order(stage, step) for stage, stale in plans for step in stale]
        if orders:
            with progress(", ".join(stages), len(orders)) as advance:
                for order, outcome in runner.execute(orders):
                    self._finished(stages[order.family], order.name, outcome, made)
                    advance(1)

    def _finished(self, stage: Stage, name: str, outcome: Outcome, made: Made) -> None:
        task = task_name(stage.family, name)
        for warning in outcome.record.warnings:
            self.console.warn(f"{task}: {warning}", stage.family)
        if outcome.errors:
            edited = self._edited(outcome.record.read) if outcome.crashed else []
            self._failed(stage, name, edited or outcome.errors, made)
        else:
            self.tallies[stage.family].built.add(name)
            self.staleness.settle(outcome.record)
            made.built.append(task)

    def _edited(self, read: Mapping[str, str]) -> list[str]:
        """An error for each output that was not as its step left it. Its readers may assume its shape."""
        return [
            f"{self.ledger.out.path(target)} is not as gamelode wrote it.\n"
            f"Run the task that builds it again ({task_name(family, name)}), which repairs it."
            for family in self.ledger.families()
            for name, record in self.ledger.records(family).items()
            for target in read.keys() & record.outputs.keys()
            if read[target] != record.outputs[target][0]
        ]

    def _order(self, stage: Stage, step: Step) -> Order:
        record = self.ledger.records(stage.family).get(step.name)
        trusted = record is not None and record.state != "forgotten" and not self._always
        previous = record.outputs if record else {}
        code = code_digest(step.action)
        return Order(stage.family, step.name, step.action, code, step.inputs, previous, trusted, step.timeout)

    def _failed(self, stage: Stage, name: str, errors: list[str], made: Made) -> None:
        task = task_name(stage.family, name)
        made.failed[task] = self.tallies[stage.family].failed[name] = "\n".join(errors)
        for error in errors:
            if stage.optional:
                self.console.warn(f"{task} failed: {error}", stage.family)
            else:
                self.console.error(f"{task} failed: {error}")

    def _announce(self, stage: Stage, stale: list[Step], gone: set[str]) -> None:
        failed = sum(step.name in self.tallies[stage.family].failed for step in stale)
        current = len(stage.chosen) - len(stale)
        counts = {"built": len(stale) - failed, "current": current, "failed": failed, "removed": len(gone)}
        self.console.say(
            f"{stage.family}: " + ", ".join(f"{count:,} {word}" for word, count in counts.items() if count)
        )

    def _complete(self, stage: Stage) -> bool:
        tally = self.tallies[stage.family]
        judged = set(map(id, stage.chosen))  # a narrowed step may stand in for the one of its name
        unjudged = (step for step in stage.steps if id(step) not in judged)
        return (
            not tally.failed
            and not any(self.staleness.reason(stage, step) for step in unjudged)
            and len(self.ledger.records(stage.family)) == len(stage.steps)
        )

    def _stamp(self, stage: Stage, *, complete: bool) -> None:
        assert stage.stamp
        target, facts = stage.stamp
        options = orjson.OPT_INDENT_2 | orjson.OPT_APPEND_NEWLINE
        self.write(
            target,
            {target: orjson.dumps({**facts, "complete": complete}, option=options)},
            f"{stage.family}_stamp",
        )
