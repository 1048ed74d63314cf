"""The doit loader. It reads the variables once, and plans nothing until a command asks."""

from collections.abc import Sequence
from contextlib import ExitStack
from typing import Any

from doit import doit_cmd
from doit.cmd_base import DodoTaskLoader, TaskLoader2
from doit.exceptions import InvalidCommand
from doit.task import Task

from gamelode.build.cache import Cache
from gamelode.build.console import Console
from gamelode.build.context import Build
from gamelode.build.engine import Engine
from gamelode.build.guard import exclusive
from gamelode.build.ledger import Ledger
from gamelode.build.step import task_name
from gamelode.errors import GamelodeError, did_you_mean, explain
from gamelode.publish import STATE

from .. import GOALS, Goal
from .variables import Request


class Loader(TaskLoader2):  # type: ignore[misc]
    goals: Sequence[Goal] = GOALS

    def load_doit_config(self) -> dict[str, object]:
        try:
            # doit's `get_var` cannot list the names given, and a misspelt one must not be ignored.
            self.request = Request(doit_cmd._CMDLINE_VARS)
        except (GamelodeError, OSError) as error:
            raise InvalidCommand(str(explain(error))) from None
        listed = [goal.name for goal in self.goals if goal.listed]
        return {"backend": "journal", "dep_file": str(self.request.out), "default_tasks": listed}

    def load_tasks(self, cmd: Any, pos_args: list[str]) -> list[Task]:
        """Task objects for doit's own commands. Ours ask for steps instead, a stage at a time."""
        ledger = cmd.dep_manager.backend.ledger
        try:
            goals = [self.goal(name) for name in pos_args] if cmd.name in ("info", "forget") else []
            if cmd.name == "info" and goals:
                return self._judged(ledger, goals[0], pos_args[0])
            if cmd.name == "forget":
                return self._recorded(ledger)
        except (GamelodeError, OSError) as error:
            raise InvalidCommand(str(explain(error))) from None
        return [Task(goal.name, None, doc=goal.summary) for goal in self.goals]

    def goal(self, task: str) -> Goal:
        """The goal that builds a task: `feed`, `tables:Unit`, or an inner stage such as `feed_text`."""
        family = task.partition(":")[0]
        owners = [
            goal
            for goal in self.goals
            if family == goal.name or (goal.listed and family.startswith(f"{goal.name}_"))
        ]
        if not owners:
            names = [*(goal.name for goal in self.goals), "list", "clean", "info", "forget", "help"]
            raise GamelodeError(
                f"There is no task {family!r}.", did_you_mean(family, names, "`gamelode` lists them.")
            )
        return max(owners, key=lambda goal: len(goal.name))

    def dry_build(self, ledger: Ledger) -> Build:
        settings = self.request.settings(Cache(ledger.out, writable=False))
        return Build(settings, Engine(ledger, Console(quiet=True), None))

    def _judged(self, ledger: Ledger, goal: Goal, wanted: str) -> list[Task]:
        build = self.dry_build(ledger)
        if goal.listed:
            goal.load()(build)
        stale = [
            f"{family}: {tally.outlook()}"
            for family, tally in build.engine.tallies.items()
            if tally.stale or tally.gone
        ]
        verdicts: list[object] = [*map(_Verdict, stale)] or [goal.listed or None]
        tasks = {goal.name: Task(goal.name, None, doc=goal.summary, uptodate=verdicts)}
        for family, tally in build.engine.tallies.items():
            for name in tally.steps:
                if task_name(family, name) == wanted != goal.name:
                    record = ledger.records(family).get(name)
                    tasks[wanted] = Task(
                        wanted,
                        None,
                        targets=[ledger.out.path(target) for target in (record.outputs if record else ())],
                        uptodate=[_Verdict(tally.stale[name]) if name in tally.stale else True],
                        meta=record and record.inputs | record.read | record.seen,
                    )
        if wanted not in tasks:
            names = (
                task_name(family, name)
                for family, tally in build.engine.tallies.items()
                for name in tally.steps
            )
            raise GamelodeError(f"There is no task {wanted!r}.", did_you_mean(wanted, names))
        return list(tasks.values())

    def _recorded(self, ledger: Ledger) -> list[Task]:
        """Forgetting needs only the records, so it works with no game present."""
        self._lock = ExitStack()  # held until doit exits
        if (ledger.out.root / STATE).exists():
            self._lock.enter_context(exclusive(ledger))
        groups = {goal.name: Task(goal.name, None, has_subtask=True) for goal in self.goals}
        tasks = []
        for family in ledger.families():
            if family.startswith("_"):
                continue
            group = groups[self.goal(family).name]
            for name in (task_name(family, step) for step in ledger.records(family)):
                if name != group.name:
                    tasks.append(Task(name, None, subtask_of=group.name))
                    group.task_dep.append(name)
        return [*groups.values(), *tasks]


class DodoLoader(Loader):
    """For `doit` in a checkout: the goals are those of `dodo.py`."""

    cmd_options = DodoTaskLoader.cmd_options

    def setup(self, opt_values: dict[str, Any]) -> None:
        dodo = DodoTaskLoader()
        dodo.setup(opt_values)
        self.goals = dodo.namespace["GOALS"]


class _Verdict:
    """An `uptodate` check that has failed, and that `doit info` prints as the reason."""

    def __init__(self, reason: str) -> None:
        self.reason = reason

    def __call__(self) -> bool:
        return False

    def __repr__(self) -> str:
        return self.reason
