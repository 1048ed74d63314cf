"""`list`: what is stale, and why."""

from typing import Any

from doit import cmd_list

from gamelode.engine.console import Console
from gamelode.engine.doit_tasks import described
from gamelode.engine.filters import task_name
from gamelode.engine.graph import Graph
from gamelode.engine.plan import Plan
from gamelode.errors import GamelodeError, NoSource

from .command import Command, flag


class List(Command, cmd_list.List):  # type: ignore[misc]
    doc_purpose = "show how many targets of each task are stale, and why"
    doc_usage = "[TASK...] [name=value...]"
    doc_description = "It writes nothing. With --quiet, --deps or --template it is doit's own list."
    cmd_options = (flag("stale", "", "name each stale target"), *cmd_list.List.cmd_options)

    def _execute(
        self, pos_args: list[str], stale: bool, subtasks: bool, quiet: bool, list_deps: bool,
        template: str | None, status: bool, private: bool, sort: str,
    ) -> Any:  # fmt: skip
        doits = quiet or list_deps or template
        graph, asking = self.loader.ask(self, listing=True, keep_current=bool(doits))
        families, plans = self.loader.families, graph.build.plans
        if doits and not pos_args:
            asking.select_all()
        else:
            asking.select(pos_args or [each.name for each in families.public() if each.listed])
        if not asking.reached:
            self.loader.request.refuse_unread(["list"], families, plans)
        if not doits or subtasks or list_deps or status:  # the names alone need no source
            graph.survey()
        if doits:
            shown = (plan for plan in plans.values() if subtasks or pos_args or plan.family.topic)
            self.task_list = [
                *(task for plan in shown for task in described(graph, plan)),
                *asking.own_tasks(),
            ]
            return super()._execute(subtasks, quiet, status, private, list_deps, template, sort, pos_args)
        if plans and not asking.reached and not any(plan.family.listed for plan in plans.values()):
            raise GamelodeError(f"{pos_args[0]} is never stale or current: it runs whenever it is asked for.")
        own = [task for task in asking.own.values() if not pos_args or task.name in asking.reached]
        lines = {task.name: task.doc for task in own if not task.subtask_of and not task.name.startswith("_")}
        return _sum_up(graph, lines, named=stale or subtasks, current_too=subtasks)


def _sum_up(graph: Graph, own: dict[str, str], *, named: bool, current_too: bool) -> int:
    build, families = graph.build, graph.families
    for line in build.console.said:
        print(line)
    plans = [plan for plan in build.plans.values() if plan.family.listed]
    problems = [plan.error for plan in plans if plan.error and plan.family.topic]
    width = 4 + max(map(len, (*(plan.name for plan in plans if plan.family.topic or plan.judged), *own, "")))
    for owner in families.public():
        its_own = (plan for plan in plans if families.owner(plan.family) is owner)
        for plan in sorted(its_own, key=lambda plan: plan.family is not owner):
            if plan.family is owner and plan.error:
                print(f"{plan.name:<{width}}unavailable: {plan.error.problem}")
            elif plan.family is owner or (plan.judged and (current_too or plan.due)):
                print(f"{'  ' * (plan.family is not owner) + plan.name:<{width}}{plan.outlook()}")
            if named:
                _name_targets(plan, current_too=current_too)
    for name, doc in own.items():
        print(f"{name:<{width}}{doc}".rstrip())
    broken = [problem for problem in problems if not isinstance(problem, NoSource)]
    nameless = problems if build.source[0] is None else ()  # one game is all that most have
    for hint in dict.fromkeys(problem.hint for problem in (*broken, *nameless) if problem.hint):
        print(hint)
    for error in build.console.errors:  # such as one unreadable archive among a client's several
        if error not in map(str, broken):
            Console().error(error)
    return 1 if broken or build.console.errors else 0


def _name_targets(plan: Plan, *, current_too: bool) -> None:
    for name in sorted(plan.gone.union(plan.chosen if current_too else plan.stale)):
        reason = "to remove" if name in plan.gone else plan.stale.get(name, "current")
        print(f"    {task_name(plan.name, name)}  {reason}")
