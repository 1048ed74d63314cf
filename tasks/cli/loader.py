"""The doit loader. It reads the variables once, and plans nothing until a command asks."""

import sys
from collections.abc import Sequence
from typing import Any

from doit import doit_cmd
from doit.cmd_base import DodoTaskLoader, TaskLoader2
from doit.exceptions import InvalidCommand
from doit.task import Task

from gamelode.build.cache import Cache
from gamelode.build.console import Console
from gamelode.build.context import Build
from gamelode.build.engine import Engine
from gamelode.build.ledger import Ledger
from gamelode.errors import GamelodeError, did_you_mean, explain

from .. import GOALS, Goal
from .variables import Request

_HOW_TO_ASK = "`gamelode` lists them. A variable is written name=value, in quotes if it has spaces."


class Loader(TaskLoader2):  # type: ignore[misc]
    goals: Sequence[Goal] = GOALS

    def __init__(self, arguments: Sequence[str] | None = None) -> None:
        super().__init__()
        self._arguments = sys.argv[1:] if arguments is None else arguments

    def load_doit_config(self) -> dict[str, object]:
        try:
            self.request = Request(self._variables())
        except (GamelodeError, OSError) as error:
            raise InvalidCommand(str(explain(error))) from None
        return {
            "backend": "journal",
            "dep_file": str(self.request.out),
            "default_tasks": [goal.name for goal in self.goals if goal.listed],
            "codec_cls": "json",  # doit requires these two, although no task uses them
            "check_file_uptodate": "md5",
        }

    def load_tasks(self, cmd: Any, pos_args: list[str]) -> list[Task]:
        """Only their names: each command plans what it needs, a stage at a time."""
        return [Task(goal.name, None, doc=goal.summary) for goal in self.goals]

    def goal(self, name: str) -> Goal:
        goals = {goal.name: goal for goal in self.goals}
        if name in self.cmd_names:
            raise GamelodeError(
                f"{name} is a command, not a task.", f"It comes first, and alone: gamelode {name} ..."
            )
        if name not in goals:
            hint = did_you_mean(name, [*goals, *self.cmd_names], _HOW_TO_ASK)
            raise GamelodeError(f"There is no task {name!r}.", hint)
        return goals[name]

    def owner(self, task: str) -> Goal:
        """The goal that builds a task: `feed`, `tables:Unit`, or an inner stage such as `feed_text`."""
        family = task.partition(":")[0]
        owners = [goal for goal in self.goals if goal.owns(family)]
        return max(owners, key=lambda goal: len(goal.name)) if owners else self.goal(family)

    def dry_build(self, ledger: Ledger) -> Build:
        settings = self.request.settings(Cache(ledger.out, writable=False))
        return Build(settings, Engine(ledger, Console(quiet=True), None))

    def _variables(self) -> dict[str, str]:
        """doit's `get_var` cannot list the names given, and it keeps only the last value of each."""
        variables: dict[str, str] = doit_cmd._CMDLINE_VARS
        for name, equals, value in (argument.partition("=") for argument in self._arguments):
            if equals and variables.get(name, value) != value:
                raise GamelodeError(
                    f"{name}= is given twice: {name}={value} and {name}={variables[name]}.",
                    "Give it once. A list is separated by commas.",
                )
        return variables


class DodoLoader(Loader):
    """For `doit` in a checkout: the goals are those of `dodo.py`."""

    cmd_options = DodoTaskLoader.cmd_options

    def setup(self, opt_values: dict[str, Any]) -> None:
        dodo = DodoTaskLoader()
        dodo.setup(opt_values)
        self.goals = dodo.namespace["GOALS"]
