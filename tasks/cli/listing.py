"""`list`: what is stale, and why."""

from itertools import groupby
from typing import Any

from doit import cmd_list

from gamelode.engine.console import Console
from gamelode.engine.context import Build
from gamelode.engine.filters import task_name
from gamelode.errors import GamelodeError, NoSource

from .command import Command, flag
from .describing import described, survey


class List(Command, cmd_list.List):  # type: ignore[misc]
    doc_purpose = "show how many targets of each task are stale, and why"
    doc_usage = "[TASK...] [name=value...]"
    doc_description = "It writes nothing. With --quiet, --deps or --template it is doit's own list."
    cmd_options = (flag("stale", "", "name each stale target"), *cmd_list.List.cmd_options)

    def _execute(
        self, pos_args: list[str], stale: bool, subtasks: bool, quiet: bool, list_deps: bool,
        template: str | None, status: bool, private: bool, sort: str,
    ) -> Any:  # fmt: skip
        doits = bool(quiet or list_deps or template)
        asking = self.loader.ask(self, listing=True, keeps_current=doits)
        build = asking.graph.build
        listed = [name for name in build.stages.public if name not in build.unlisted]
        asking.select(pos_args or ([*build.stages.public, *asking.own] if doits else listed))
        self.loader.request.check_variables(build, ["list"], own_tasks=bool(asking.reached))
        if not doits or subtasks or list_deps or status:  # the names alone need no source
            survey(asking)
        if doits:
            shown = [name for name in build.outcomes if subtasks or pos_args or name in build.stages.public]
            self.task_list = [
                *(task for name in shown for task in described(build, name)),
                *asking.own_tasks(),
            ]
            return super()._execute(subtasks, quiet, status, private, list_deps, template, sort, pos_args)
        if not asking.reached and not {*listed} & build.outcomes.keys():
            raise GamelodeError(f"{pos_args[0]} is never stale or current: it runs whenever it is asked for.")
        lines = _lines(
            build, [name for name in listed if name in build.outcomes], stale or subtasks, subtasks
        )
        own = (task for task in asking.own.values() if not pos_args or task.name in asking.reached)
        lines += [(task.name, task.doc) for task in own if not (task.subtask_of or task.name.startswith("_"))]
        width = 4 + max(len(name) for name, _ in lines if not name.startswith("    "))
        print(*build.console.said, *(f"{name:<{width}}{text}".rstrip() for name, text in lines), sep="\n")
        return _tell_problems(build)


def _lines(build: Build, public: list[str], named: bool, current_too: bool) -> list[tuple[str, str]]:
    lines = []
    for game, members in groupby(public, build.game_of):
        names = [*members]
        first = build.outcomes[names[0]].error
        if game and isinstance(first, NoSource) and all(build.outcomes[it].error is first for it in names):
            lines.append((game.title, f"unavailable: {first.problem}"))
            continue
        for stage in (it for name in names for it in build.stages.within(name) if it.name in build.outcomes):
            outcome = build.outcomes[stage.name]
            if stage.topic:
                lines.append(
                    (
                        stage.name,
                        f"unavailable: {outcome.error.problem}" if outcome.error else outcome.outlook(),
                    )
                )
            elif outcome.due or (current_too and outcome.judged):
                lines.append((f"  {stage.name}", outcome.outlook()))
            reasons = (outcome.judged if current_too else outcome.stale) | dict.fromkeys(
                outcome.gone, "to remove"
            )
            for name in sorted(reasons) if named else ():
                lines.append((f"    {task_name(stage.name, name)}  {reasons[name] or 'current'}", ""))
    return lines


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
