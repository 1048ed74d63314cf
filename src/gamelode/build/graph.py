"""From the families that are asked for to doit's tasks and edges."""

import os
from collections import deque
from collections.abc import Iterable, Iterator
from functools import partial

from doit.action import BaseAction
from doit.task import DelayedLoader, Task

from gamelode.build.context import Build, NotYet
from gamelode.build.doit_tasks import Closing, Planned, Work
from gamelode.build.family import Families, Family
from gamelode.build.filters import task_name
from gamelode.build.plan import Plan
from gamelode.errors import GamelodeError, explain
from gamelode.game import Game

_PORTION = 4000


class Unmet(GamelodeError):
    """A task that another depends on has failed, and has said so itself."""


class Graph:
    """doit is handed only the stale subtasks, unless it is to see them all."""

    def __init__(self, build: Build, families: Families, *, keep_current: bool) -> None:
        self.build, self.families, self._keep_current = build, families, keep_current
        self._targets: set[str] = set()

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
        plans = self.build.plans
        owners = {name: self.families.owner(plan.family) for name, plan in plans.items()}
        ranks = {
            name: (owner.phase, [*plans, owner.name].index(owner.name)) for name, owner in owners.items()
        }
        for name, plan in plans.items():
            earlier = (other for other in plans if ranks[name][0] and ranks[other] < ranks[name])
            plan.task_dep += [other for other in earlier if name not in self.upstream(other)]

    def upstream(self, name: str, *, whole: bool = False) -> set[str]:
        """A family and all that it waits for; with `whole`, only those that it needs all of."""
        found, pending = set(), [name]
        while pending:
            if (plan := self.build.plans[pending.pop()]).name not in found:
                found.add(plan.name)
                pending += (
                    dep for dep in plan.task_dep if not whole or self.build.plans[dep].selection.whole
                )
        return found

    def delayed(self) -> list[Task]:
        """For a run: each family as a task that doit expands when its turn comes."""
        return [*map(self._delayed, self.build.plans.values())]

    def survey(self) -> None:
        """For a listing: judge all the families now."""
        for plan in [*self.build.plans.values()]:
            self._survey(plan)

    def tasks(self, plan: Plan, names: Iterable[str] | None = None) -> Iterator[Task]:
        """A family's group task, then its subtasks."""
        group = self.task(plan, "")
        group.doc, group.task_dep = plan.family.summary, [*dict.fromkeys(plan.task_dep)]
        group.has_subtask = "" not in plan.actions and plan.judged
        yield group
        for name in filter(None, plan.actions) if names is None else names:
            task = self.task(plan, name)
            task.subtask_of = plan.name
            group.task_dep.append(task.name)
            yield task

    def _plan(self, name: str) -> Plan:
        if name not in self.build.plans:
            family = self.families.get(name)
            assert family, f"no family is called {name}"
            topic = self.families.owner(family).topic
            plan = self.build.plans[name] = Plan(
                family, topic if isinstance(topic, Game) else None, self.build
            )
            plan.task_dep += [family.follows] * bool(family.follows)
            if family.follows and family.follows not in self.build.plans:
                self.want(family.follows, asked=False)
            for task in family.needs(self.build.settings):
                plan.task_dep += (each for each in self.want(task, asked=False) if each != name)
        return self.build.plans[name]

    def _delayed(self, plan: Plan) -> Task:
        task_dep, loader = [*dict.fromkeys(plan.task_dep)], DelayedLoader(partial(self._expand, plan))
        return Planned(plan.name, None, task_dep=task_dep, loader=loader, doc=plan.family.doc)

    def _expand(self, plan: Plan) -> Iterator[Task]:
        known = {*self.build.plans}
        if not self._judge(plan):
            yield from (self._delayed(each) for name, each in self.build.plans.items() if name not in known)
            yield self._delayed(plan)
            return
        if not plan.ready and plan.judged and not plan.stale:
            Closing(plan).execute()
        yield from self._portion(plan, deque(filter(None, plan.actions)))

    def _portion(self, plan: Plan, names: deque[str]) -> Iterator[Task]:
        """A task costs doit 5 KB, so it gets a few thousand, and a group that expands again after those."""
        portion = [names.popleft() for _ in range(min(len(names), _PORTION))]
        group, *subtasks = self.tasks(plan, portion)
        if names:
            rest = DelayedLoader(partial(self._portion, plan, names))
            group, waits = Planned(plan.name, None, loader=rest), group.task_dep
            group.task_dep = waits
            self._targets.difference_update(plan.group.get("targets", ()))
        yield from (group, *subtasks)

    def _survey(self, plan: Plan) -> None:
        while not plan.ready:
            for name in plan.task_dep:
                self._survey(self.build.plans[name])
            plan.ready = not plan.family.listed or self._judge(plan)

    def _judge(self, plan: Plan) -> bool:
        """False if the creator has found that it needs another family first."""
        try:
            self._check_dependencies(plan.family)
            plan.judge(keep_current=self._keep_current)
            if plan.due and not self.build.listing:
                plan.begin()
        except NotYet as waiting:
            if self.families.get(awaited := waiting.args[0]):
                plan.task_dep += (
                    self.want(f"{awaited}:*", asked=False) if awaited not in self.build.plans else [awaited]
                )
                return False
            plan.stale = dict.fromkeys(
                self.build.records.names(plan.name) or [""], f"waiting for an input: {awaited}"
            )
            plan.chosen, plan.judged = [*plan.stale], True
        except (GamelodeError, OSError, MemoryError) as error:
            plan.error, plan.ready, plan.judged = explain(error), True, False
            plan.actions, plan.stale, plan.chosen, plan.gone = {}, {}, [], set()
        if plan.error and not (self.build.listing or plan.lacks_source or isinstance(plan.error, Unmet)):
            self.build.fail(plan.error)
        return True

    def _check_dependencies(self, family: Family) -> None:
        """As in doit, a task does not run after a `task_dep` has failed, unless it says otherwise."""
        needs = [*family.needs(self.build.settings), *filter(None, [family.follows])]
        for task in needs if family.despite != "errors" else ():
            dep = self.build.plans[task.partition(":")[0]]
            if dep.error:
                raise dep.error
            if dep.failed and not (":" in task or family.despite == "failures" or task == family.follows):
                raise Unmet(
                    f"Not all of {dep.name} was built, so {self.families.owner(family).name} was not."
                )

    def task(self, plan: Plan, name: str) -> Planned:
        action, out = plan.actions.get(name), self.build.records.out
        targets = [*(action.targets if action else ()), *(() if name else plan.group.get("targets", ()))]
        file_dep = [] if name else [*plan.group.get("file_dep", ())]
        if action:
            for file in action.source_files():  # a listing names the entry too, which doit could not open
                file_dep += [file.stored_in, file.source] if self.build.listing else [file.stored_in]
            last = self.build.records.get(plan.name, name, brief=True) if self.build.listing else None
            file_dep += filter(
                os.path.isfile, map(out.path, (*action.file_dep, *(last.read if last else ())))
            )
        if action and name in plan.stale:
            actions: list[BaseAction] = [Work(plan, name)]
        else:
            actions = [] if name or plan.passed or self.build.listing else [Closing(plan)]
        targets = [target for target in targets if target not in self._targets]  # doit allows one writer each
        self._targets.update(targets)
        task = Planned(task_name(plan.name, name), actions, file_dep, [*map(out.path, targets)])
        if self.build.listing:
            task.file_dep = sorted(task.file_dep)
        task.reason = plan.stale.get(name) if name else self._outlook(plan)
        return task

    def _outlook(self, plan: Plan) -> str | None:
        if not self.build.listing:
            return None if plan.passed else "it has work to do"
        if plan.error or not plan.family.listed:
            return f"unavailable: {plan.error.problem}" if plan.error else "it runs whenever it is asked for"
        plans = [self.build.plans[name] for name in sorted(self.upstream(plan.name))]
        return "; ".join(f"{each.name}: {each.outlook()}" for each in plans if each.outdated()) or None
