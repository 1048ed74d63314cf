"""`list`: what is stale, and why."""

from gamelode.build.console import Console
from gamelode.build.context import Build
from gamelode.build.step import task_name
from gamelode.build.tally import Tally
from gamelode.errors import GamelodeError, NoSource, explain

from .. import Goal
from .command import Command, flag


class List(Command):
    doc_purpose = "show how many targets of each task are stale, and why"
    doc_usage = "[TASK...] [name=value...]"
    doc_description = "It builds nothing and writes nothing."
    cmd_options = (
        flag("stale", "", "name each stale target"),
        flag("all", "", "name every target"),
        flag("status", "s", "has no effect: the status is always shown"),
    )

    def _execute(self, pos_args: list[str], stale: bool, all: bool) -> int:
        named = [self.loader.goal(name) for name in pos_args]
        goals = [goal for goal in self.loader.goals if goal.listed]
        if named and not (goals := [goal for goal in goals if any(name.owns(goal.name) for name in named)]):
            raise GamelodeError(f"{pos_args[0]} is never stale or current: it runs whenever it is asked for.")
        self.loader.request.refuse_unread("list", goals)
        build = self.loader.dry_build(self.ledger)
        problems = {goal.name: problem for goal in goals if (problem := _plan(goal, build))}
        for line in build.console.said:
            print(line)
        families = {family: self.loader.owner(family) for family in build.engine.tallies}
        width = 4 + max(map(len, (*families, *problems, "")))
        for goal in self.loader.goals:
            if goal.name in problems:
                print(f"{goal.name:<{width}}unavailable: {problems[goal.name].problem}")
            its_own = [family for family, owner in families.items() if owner is goal]
            for family in sorted(its_own, key=lambda family: family != goal.name):
                tally, inner = build.engine.tallies[family], family != goal.name
                if not inner or all or tally.due:
                    print(f"{'  ' * inner + family:<{width}}{tally.outlook()}")
                if stale or all:
                    _name_targets(family, tally, current_too=all)
        broken = [problem for problem in problems.values() if not isinstance(problem, NoSource)]
        nameless = problems.values() if build.source[0] is None else ()  # one game is all that most have
        for hint in dict.fromkeys(problem.hint for problem in (*broken, *nameless) if problem.hint):
            print(hint)
        for error in build.console.errors:  # such as one unreadable archive among a client's several
            if error not in map(str, broken):
                Console().error(error)
        return 1 if broken or build.console.errors else 0


def _name_targets(family: str, tally: Tally, *, current_too: bool) -> None:
    for name in sorted(tally.gone | (tally.steps if current_too else tally.stale.keys())):
        reason = "to remove" if name in tally.gone else tally.stale.get(name, "current")
        print(f"    {task_name(family, name)}  {reason}")


def _plan(goal: Goal, build: Build) -> GamelodeError | None:
    try:
        goal.load()(build)
    except (GamelodeError, OSError) as error:
        return explain(error)
    return None
