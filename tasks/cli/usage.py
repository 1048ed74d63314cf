"""`help`, and what bare `doit` prints."""

import inspect
from collections.abc import Sequence
from itertools import groupby
from typing import Any, Literal, get_args, get_origin

from doit import cmd_help

from .. import Goal
from .command import Command
from .variables import VARIABLES

_COMMANDS = {
    "list": "What is stale, and why",
    "clean": "Delete the outputs; keep the baseline",
    "info TASK": "Why one task would run, and what it wrote",
    "forget TASK": "Make a task run again",
    "help TASK": "What a task does, and its variables",
    "help run": "The options of every task, such as -n",
}


def overview(goals: Sequence[Goal], program: str) -> str:
    lines = [
        "gamelode turns a game's packed files into validated data and pictures.",
        "",
        f"Usage: {program} [-n WORKERS] TASK... [name=value...]",
        f"  {program} demo",
        f"  {program} feed source=path/to/afk-journey",
        f"  {program} ro client=path/to/ragnarok",
    ]
    for topic, members in groupby(goals, lambda goal: goal.topic):
        lines += ["", topic, *(f"  {goal.name:<13}{goal.summary}" for goal in members)]
    return "\n".join([*lines, "", "Commands", *(f"  {name:<13}{text}" for name, text in _COMMANDS.items())])


def task_help(goal: Goal) -> str:
    lines = [f"{goal.name}: {inspect.getdoc(goal.load()) or goal.summary}", "", "Variables"]
    for name in (*goal.variables.split(), "out", "config"):
        variable = VARIABLES[name]
        default = int(variable.default) if isinstance(variable.default, bool) else variable.default
        shown = "" if default in (None, ()) else f" [{default}]"
        choices = f": {', '.join(get_args(variable.type))}" if get_origin(variable.type) is Literal else ""
        lines.append(f"  {name + '=':<11}{variable.metadata['meaning']}{choices}{shown}")
    return "\n".join(lines)


class Help(Command, cmd_help.Help):  # type: ignore[misc]
    def execute(self, params: Any, args: list[str]) -> Any:
        if args and args[0] in self.cmds:
            return super().execute(params, args[:1])
        self.loader.setup(params)
        texts = [task_help(self.loader.goal(name)) for name in args]
        print("\n\n".join(texts) or overview(self.loader.goals, self.bin_name))
        return 0
