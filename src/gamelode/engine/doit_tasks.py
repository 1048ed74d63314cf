"""A graph's plans as doit's tasks."""

import os
from collections import deque
from collections.abc import Iterable, Iterator
from functools import partial
from typing import Any

from doit.action import BaseAction
from doit.exceptions import TaskFailed
from doit.task import DelayedLoader, Task

from gamelode.engine.filters import task_name
from gamelode.engine.graph import Graph
from gamelode.engine.plan import Plan
from gamelode.errors import GamelodeError

_PORTION = 4000


class Planned(Task):  # type: ignore[misc]
    """A task that `Staleness` has judged, where doit would judge any other."""

    reason: str | None = None


class Work(BaseAction):  # type: ignore[misc]
    """A task's job, unless a worker has done it. The family's own task, with no name, then closes it."""

    out = err = result = None

    def __init__(self, plan: Plan, name: str) -> None:
        self.plan, self.name, self.values = plan, name, dict[str, Any]()

    @property
    def is_due(self) -> bool:
        return self.name in self.plan.stale and self.name in self.plan.actions

    def execute(self, out: object = None, err: object = None) -> Any:
        plan, build = self.plan, self.plan.build
        if self.is_due:
            job = plan.job(self.name)
            plan.finish(job, job.run(build.records.out, build.log))
        if not self.name:
            plan.close()
        if self.name in plan.failed:
            return TaskFailed(plan.failed[self.name])
        if self.name or plan.passed or plan.lacks_source:
            return None
        return TaskFailed(str(plan.error or f"Not all of {plan.name} worked."))


class Delayed(dict[str, Task]):
    """For a run: each family as a task that doit expands when its turn comes, as it does `create_after`'s."""

    def __init__(self, graph: Graph) -> None:
        self._graph = graph
        self.update((name, self._delayed(plan)) for name, plan in graph.plans.items())

    def __missing__(self, name: str) -> Task:
        """One that is found to be needed while the run goes on."""
        graph, (family, colon, subtask) = self._graph, name.partition(":")
        if not graph.families.get(family):
            raise GamelodeError(f"A task depends on {name!r}, and there is no such task.")
        plan = graph.plans.get(family)
        if not colon:
            graph.want(family)
            self[name] = self._delayed(graph.plans[family])
        elif plan and plan.ready and (plan.selection.whole or plan.error or subtask in plan.chosen):
            self[name] = Planned(name, None, task_dep=[family])
        else:
            raise GamelodeError(f"{name} was asked for too late in the run.", f"Depend on {family} itself.")
        return self[name]

    def _delayed(self, plan: Plan) -> Task:
        loader = DelayedLoader(partial(self._expand, plan))
        return Planned(plan.name, None, task_dep=[*dict.fromkeys(plan.task_dep)], loader=loader)

    def _expand(self, plan: Plan) -> Iterator[Task]:
        known = {*self._graph.plans}
        if not self._graph.judge(plan):
            again = (each for name, each in self._graph.plans.items() if name not in known or each is plan)
            yield from map(self._delayed, [*again])
            return
        if plan.judged and not plan.stale:
            plan.close()
        yield from self._portion(plan, deque(filter(None, plan.actions)))

    def _portion(self, plan: Plan, names: deque[str]) -> Iterator[Task]:
        """A task costs doit 5 KB, so it gets a few thousand, and a group that expands again after those."""
        subtasks = [_task(plan, names.popleft()) for _ in range(min(len(names), _PORTION))]
        writers = {target: task for task in subtasks for target in task.targets}
        for task in subtasks:  # doit would end the whole run over two that share one
            task.targets = [target for target in task.targets if writers[target] is task]
        if names:
            group = Planned(plan.name, None, loader=DelayedLoader(partial(self._portion, plan, names)))
        else:
            group = _task(plan, "")
            group.reason = None if plan.passed else "it has work to do"
        group.task_dep += (task.name for task in subtasks)
        yield from (group, *subtasks)


def described(graph: Graph, plan: Plan, names: Iterable[str] | None = None) -> list[Task]:
    """For a listing: a family's task and its subtasks, with all that is known of what they read."""
    tasks = {name: _task(plan, name) for name in ("", *(plan.actions if names is None else names))}
    group, *subtasks = tasks.values()
    for name, task in tasks.items():
        record = plan.build.records.get(plan.name, name, brief=True)
        read = filter(os.path.isfile, map(plan.build.records.out.path, record.read if record else ()))
        entries = (file.source for file in plan.actions[name].source_files()) if name in plan.actions else ()
        task.file_dep = sorted({*task.file_dep, *read, *entries})
    group.task_dep += (task.name for task in subtasks)
    group.has_subtask = plan.judged and "" not in plan.chosen
    if plan.error or not plan.family.listed:
        group.reason = (
            f"unavailable: {plan.error.problem}" if plan.error else "it runs whenever it is asked for"
        )
    else:
        upstream = (graph.plans[name] for name in sorted(graph.upstream(plan.name)))
        group.reason = "; ".join(f"{each.name}: {each.outlook()}" for each in upstream if each.outdated())
    return [group, *subtasks]


def _task(plan: Plan, name: str) -> Planned:
    path, group = plan.build.records.out.path, {} if name else plan.group
    targets, file_dep = [*group.get("targets", ())], [*group.get("file_dep", ())]
    if action := plan.actions.get(name):
        targets += action.targets
        file_dep += (file.stored_in for file in action.source_files())
        file_dep += filter(os.path.isfile, map(path, action.file_dep))
    has_work = name in plan.stale if name else not plan.passed
    task = Planned(task_name(plan.name, name), [Work(plan, name)] if has_work else [], file_dep)
    task.reason, task.targets = plan.stale.get(name), [*map(path, targets)]
    if name:
        task.subtask_of = plan.name
    else:
        task.doc, task.task_dep = plan.family.summary, [*dict.fromkeys(plan.task_dep)]
    return task
