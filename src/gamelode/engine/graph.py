"""The families that a run wants, and the edges between them."""

from glob import escape

from gamelode.engine.context import Awaited, Build, Needs
from gamelode.engine.family import Families, Family
from gamelode.engine.game import Game
from gamelode.engine.plan import Plan
from gamelode.errors import GamelodeError, explain


class Unmet(GamelodeError):
    """A task that another depends on has failed, and has said so itself."""


class Graph:
    """Its plans hold only their stale tasks, unless they are to `keep_current` ones too."""

    def __init__(self, build: Build, families: Families, *, keep_current: bool) -> None:
        self.build, self.families, self._keep_current = build, families, keep_current
        self.plans, build.families = build.plans, families

    def want(self, task: str, *, asked: bool = True, target: str = "") -> list[str]:
        """Add a family, some of its subtasks, or the one that writes a target, with all that it needs.

        Returns the families to wait for.
        """
        name, colon, _ = task.partition(":")
        selection = self._plan(name).selection
        selection.asked |= asked
        if target and selection.family.filtered:
            selection.targets.append(target)
        elif colon:
            (selection.picked if asked else selection.needed).append(task)
        else:
            selection.whole = True
        followers = self.families.followers(name) if asked or not colon else []
        for follower in map(self._plan, followers):
            follower.selection.whole = True
            follower.selection.asked |= asked
        return [name, *followers]

    def order(self) -> None:
        """Make each family of a later phase wait for the others that were asked for."""
        owners = {name: self.families.owner(plan.family) for name, plan in self.plans.items()}
        turns = sorted(dict.fromkeys(owner.name for owner in owners.values()), key=self._phase)
        for name, plan in self.plans.items():
            before = turns[: turns.index(owners[name].name)] if owners[name].phase else []
            earlier = (other for other in self.plans if owners[other].name in before)
            plan.task_dep += [other for other in earlier if name not in self.upstream(other)]

    def catch_up(self) -> None:
        """Add what the readers of `out` want brought up to date. It opens sources, so it needs the lock."""
        done: set[str] = set()
        while plan := next((it for it in self.plans.values() if it.name not in done), None):
            done.add(plan.name)
            for task in plan.family.catch_up(self.build):
                known, name = {*self.plans}, task.removesuffix(":")
                for each in self.build.records.names(name) if name != task else ():
                    self.want(f"{task}{escape(each)}", asked=False)
                followers = self.families.followers(name)
                plan.task_dep += (name, *followers)
                for each in (*followers, *[name] * (name == task)):
                    self.want(each, asked=False)
                for each in self.plans.keys() - known | {name}:
                    self.plans[each].selection.catching_up = not self.plans[each].selection.asked
        self.order()

    def upstream(self, name: str, *, whole: bool = False) -> set[str]:
        """A family and all that it waits for; with `whole`, only those that it needs all of."""
        found, pending = set(), [name]
        while pending:
            if (plan := self.plans[pending.pop()]).name not in found:
                found.add(plan.name)
                pending += (dep for dep in plan.task_dep if not whole or self.plans[dep].selection.whole)
        return found

    def survey(self, *plans: Plan) -> None:
        """For a listing: judge these families now, or all."""
        for plan in plans or [*self.plans.values()]:
            while not plan.ready:
                for name in plan.task_dep:
                    self.survey(self.plans[name])
                plan.ready = not plan.family.listed or self.judge(plan)

    def judge(self, plan: Plan) -> bool:
        """Call a family's creator, once its `task_dep` are ready. False if it has found another of those."""
        try:
            self._check_dependencies(plan.family)
            plan.judge(keep_current=self._keep_current)
            if plan.due and not self.build.listing:
                plan.begin()
        except Needs as needs:
            [family] = needs.args
            plan.task_dep += [family] if family in self.plans else self.want(f"{family}:*", asked=False)
            return False
        except Awaited as awaited:
            plan.wait_for(*awaited.args)
        except (GamelodeError, OSError, MemoryError) as error:
            plan.stop(explain(error))
        if plan.error and not (self.build.listing or plan.lacks_source or isinstance(plan.error, Unmet)):
            self.build.fail(plan.error)
        return True

    def _phase(self, name: str) -> int:
        return family.phase if (family := self.families.get(name)) else 0

    def _plan(self, name: str) -> Plan:
        if name not in self.plans:
            family = self.families.get(name)
            assert family, f"no family is called {name}"
            topic = self.families.owner(family).topic
            plan = self.plans[name] = Plan(family, topic if isinstance(topic, Game) else None, self.build)
            if family.follows:
                plan.task_dep.append(family.follows)
                if family.follows not in self.plans:
                    self.want(family.follows, asked=False)
            for task in family.needs(self.build.settings):
                plan.task_dep += (each for each in self.want(task, asked=False) if each != name)
        return self.plans[name]

    def _check_dependencies(self, family: Family) -> None:
        """As in doit, a task does not run after a `task_dep` has failed, unless it says otherwise."""
        if family.despite == "errors":
            return
        for task in filter(None, (*family.needs(self.build.settings), family.follows)):
            dep = self.plans[task.partition(":")[0]]
            if dep.error:
                raise dep.error
            if dep.failed and not (":" in task or family.despite == "failures" or task == family.follows):
                raise Unmet(
                    f"Not all of {dep.name} was built, so {self.families.owner(family).name} was not."
                )
