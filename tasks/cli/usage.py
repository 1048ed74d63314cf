"""`help`, and what bare `doit` prints."""

from collections.abc import Sequence
from itertools import groupby
from typing import Literal, get_args, get_origin

from doit.cmdparse import CmdOption
from doit.task import Task

from gamelode.engine.settings import VARIABLES
from gamelode.engine.stage import Stage, Stages

_COMMANDS = {
    "list": "What is stale, and why",
    "clean": "Delete the outputs; keep the baseline",
    "info TASK": "Why one task would run, and what it wrote",
    "forget TASK": "Make a task run again",
    "help TASK": "What a task does, and its variables",
    "help run": "The options of every task, such as -n",
}


def help_text(own: Sequence[Task], stages: Stages, words: Sequence[str], program: str) -> str:
    """Of the tasks among the words or, with none, of the whole program."""
    texts = [_stage_help(stage) for word in words if (stage := stages.get(word))]
    texts += (_own_help(task) for task in own if task.name in words)
    return "\n\n".join(texts) or _overview(stages, own, program)


def own_options(task: Task) -> list[CmdOption]:
    return [CmdOption(option) for option in (*task.params, *task.creator_params)]


def _own_help(task: Task) -> str:
    options = (line for option in own_options(task) for line in option.help_doc())
    return "\n".join([f"{task.name}: {task.doc}", *options])


def _overview(stages: Stages, own: Sequence[Task], program: str) -> str:
    lines = [
        "gamelode turns a game's packed files into validated data and pictures.",
        "",
        f"Usage: {program} [-n WORKERS] TASK... [name=value...]",
        f"  {program} demo",
        f"  {program} feed source=path/to/afk-journey",
        f"  {program} ro client=path/to/ragnarok",
    ]
    for topic, names in groupby(stages.public, lambda name: str(stages[name].topic)):
        lines += ["", topic, *(f"  {name:<13}{stages[name].doc.splitlines()[0]}" for name in names)]
    if tasks := [task for task in own if not task.subtask_of and not task.name.startswith("_")]:
        lines += ["", "From dodo.py", *(f"  {task.name:<12} {task.doc}".rstrip() for task in tasks)]
    return "\n".join([*lines, "", "Commands", *(f"  {name:<13}{text}" for name, text in _COMMANDS.items())])


def _stage_help(stage: Stage) -> str:
    lines = [f"{stage.name}: {stage.doc}", "", "Variables"]
    for name in (*stage.reads, "out", "config"):
        variable = VARIABLES[name]
        default = int(variable.default) if isinstance(variable.default, bool) else variable.default
        shown = "" if default in (None, ()) else f" [{default}]"
        choices = f": {', '.join(get_args(variable.type))}" if get_origin(variable.type) is Literal else ""
        lines.append(f"  {name + '=':<11}{variable.metadata['meaning']}{choices}{shown}")
    return "\n".join(lines)
