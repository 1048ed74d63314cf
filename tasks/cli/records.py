"""doit's `info` and `forget`, given the task objects that they expect."""

from collections.abc import Iterator, Sequence
from contextlib import nullcontext
from typing import Any

from doit import cmd_forget, cmd_info
from doit.task import Task

from gamelode.build.filters import matching_tasks
from gamelode.build.guard import exclusive
from gamelode.build.step import task_name
from gamelode.build.tally import Tally
from gamelode.errors import GamelodeError, did_you_mean
from gamelode.publish import STATE

from .command import Command


class Info(Command, cmd_info.Info):  # type: ignore[misc]
    doc_purpose = "show why a task or target would run, what it depends on and what it wrote"

    def _execute(self, pos_args: list[str], hide_status: bool) -> Any:
        if len(pos_args) == 1:
            self.task_list = [self._judged(pos_args[0])]
        return super()._execute(pos_args, hide_status)

    def _judged(self, wanted: str) -> Task:
        goal, build = self.loader.owner(wanted), self.loader.dry_build(self.ledger)
        self.loader.request.refuse_unread(goal.name, [goal])
        if goal.listed:
            goal.load()(build)
        tallies = build.engine.tallies
        if wanted == goal.name:
            stale = [f"{family}: {tally.outlook()}" for family, tally in tallies.items() if tally.due]
            verdicts: list[object] = [*map(_Verdict, stale)] or [goal.listed or None]
            return Task(wanted, None, doc=goal.summary, uptodate=verdicts)
        steps = {task_name(family, name): (family, name) for family, name in _steps(tallies)}
        if wanted not in steps:
            raise GamelodeError(f"There is no task {wanted!r}.", did_you_mean(wanted, steps))
        family, name = steps[wanted]
        record, reason = self.ledger.records(family).get(name), tallies[family].stale.get(name)
        return Task(
            wanted,
            None,
            targets=[self.ledger.out.path(target) for target in (record.outputs if record else ())],
            uptodate=[_Verdict(reason) if reason else True],
            meta=record and record.inputs | record.read | record.seen,
        )


class Forget(Command, cmd_forget.Forget):  # type: ignore[misc]
    """It needs only the records, so it works with no game present."""

    doc_purpose = "make tasks or targets run again; with none named, all of them"
    sel_tasks: list[str]

    def _execute(self, forget_sub: bool, forget_disable_default: bool, forget_all: bool) -> Any:
        self.loader.request.refuse_unread("forget", ())
        with exclusive(self.ledger) if (self.ledger.out.root / STATE).exists() else nullcontext():
            recorded = [
                task_name(family, name)
                for family in self.ledger.families()
                if not family.startswith("_")
                for name in self.ledger.records(family)
            ]
            names = [name for wanted in self.sel_tasks for name in self._matching(wanted, recorded)]
            self.sel_tasks = list(dict.fromkeys(names))
            self.task_list = [Task(name, None) for name in self.sel_tasks]
            return super()._execute(forget_sub, forget_disable_default, forget_all)

    def _matching(self, wanted: str, recorded: Sequence[str]) -> list[str]:
        if (goal := self.loader.owner(wanted)).name == wanted:
            return [name for name in recorded if goal.owns(name.partition(":")[0])]
        return matching_tasks(wanted, recorded)


class _Verdict:
    """An `uptodate` check that has failed, and that `doit info` prints as the reason."""

    def __init__(self, reason: str) -> None:
        self.reason = reason

    def __call__(self) -> bool:
        return False

    def __repr__(self) -> str:
        return self.reason


def _steps(tallies: dict[str, Tally]) -> Iterator[tuple[str, str]]:
    return ((family, name) for family, tally in tallies.items() for name in tally.steps)
