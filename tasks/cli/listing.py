"""`list` and `info`: what is stale, and why."""

from collections.abc import Iterator
from itertools import groupby
from typing import Any

from doit import cmd_info, cmd_list

from gamelode.engine.console import Console
from gamelode.engine.context import Build
from gamelode.engine.filters import matching_tasks, task_name
from gamelode.errors import GamelodeError, NoSource

from .command import Command
from .describing import described, survey

_STALE = {"name": "stale", "long": "stale", "type": bool, "default": False, "help": "name each stale target"}


class List(Command, cmd_list.List):  # type: ignore[misc]
    doc_purpose = "show how many targets of each task are stale, and why"
    doc_usage = "[TASK...] [name=value...]"
    doc_description = "It writes nothing. With --quiet, --deps or --template it is doit's own list."
    cmd_options = (_STALE, *cmd_list.List.cmd_options)

    def _execute(
        self, pos_args: list[str], stale: bool, subtasks: bool, quiet: bool, list_deps: bool,
        template: str | None, status: bool, private: bool, sort: str,
    ) -> Any:  # fmt: skip
        build, doits = self.loader.build, bool(quiet or list_deps or template)
        listed = build.stages.public if doits else build.stages.listed
        everything = [*listed, *(task.name for task in self.task_list if doits)]
        selection = self.select(pos_args or everything)
        if doits:
            tasks = described(selection, judged=subtasks or list_deps or status)  # names alone need no source
            inner = () if subtasks or pos_args else build.outcomes.keys() - listed
            self.task_list = [task for task in tasks if task.name not in inner]
            return super()._execute(subtasks, quiet, status, private, list_deps, template, sort, pos_args)
        if not (selection.own or {*listed} & build.outcomes.keys()):
            raise GamelodeError(f"{pos_args[0]} is never stale or current: it runs whenever it is asked for.")
        build.console.quiet = False
        survey(selection)
        own = selection.own.values() if pos_args else self.task_list
        lines = [*_lines(build, [it for it in listed if it in build.outcomes], stale, subtasks)]
        lines += [(task.name, task.doc) for task in own if not (task.subtask_of or task.name.startswith("_"))]
        width = 4 + max(len(name) for name, _ in lines if not name.startswith("    "))
        print(*(f"{name:<{width}}{text}".rstrip() for name, text in lines), sep="\n")
        return _tell_problems(build)


class Info(Command, cmd_info.Info):  # type: ignore[misc]
    doc_purpose = "show why a task would run, what it depends on and what it writes"

    def _execute(self, pos_args: list[str], hide_status: bool) -> Any:
        build, stage = self.loader.build, "".join(pos_args[:1]).partition(":")[0]
        selection = self.select(pos_args and [stage])
        if selection.paths or "*" in stage:
            raise GamelodeError(f"{stage} is not the name of a task.", "`gamelode list --all` names them.")
        self.task_list = described(selection)
        tasks = {task.name: task for task in self.task_list}
        if definition := build.stages.get(stage):
            if (error := build.outcomes[stage].error) and pos_args[0] != stage:
                raise error
            tasks[stage].targets += map(build.records.out.path, definition.outputs)
            tasks[stage].task_dep = [*definition.needed(build.settings), *definition.then]
        return super()._execute([matching_tasks(word, tasks)[0] for word in pos_args], hide_status)


def _lines(build: Build, public: list[str], stale_too: bool, current_too: bool) -> Iterator[tuple[str, str]]:
    """A name and a text for each stage and, as asked, for its stale or all of its tasks."""
    for game, group in groupby(public, build.game_of):
        names = [*group]
        first, *others = (build.outcomes[name] for name in names)
        if game and isinstance(first.error, NoSource) and all(it.error is first.error for it in others):
            yield game.title, first.outlook()
            continue
        for stage in (it for name in names for it in build.stages.within(name) if it.name in build.outcomes):
            outcome = build.outcomes[stage.name]
            if stage.topic or outcome.due or (current_too and outcome.judged):
                yield stage.name if stage.topic else f"  {stage.name}", outcome.outlook()
            for name, reason in sorted((outcome.judged | dict.fromkeys(outcome.gone, "to remove")).items()):
                if current_too or (stale_too and reason):
                    yield f"    {task_name(stage.name, name)}  {reason or 'current'}", ""


def _tell_problems(build: Build) -> int:
    problems = [it.error for name, it in build.outcomes.items() if it.error and name in build.stages.public]
    broken = [problem for problem in problems if not isinstance(problem, NoSource)]
    nameless = problems if build.source[0] is None else ()  # one game is all that most have
    for hint in dict.fromkeys(problem.hint for problem in (*broken, *nameless) if problem.hint):
        print(hint)
    for error in build.console.errors:  # such as one unreadable archive among a client's several
        if error not in map(str, broken):
            Console().error(error)
    return 1 if broken or build.console.errors else 0
