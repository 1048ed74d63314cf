"""From the words on the command line to the families and the user's own tasks that they ask for."""

import fnmatch
from collections.abc import Callable, Sequence
from functools import cached_property
from pathlib import Path

from doit.task import Task

from gamelode.engine.family import Families, Family
from gamelode.engine.graph import Graph
from gamelode.errors import GamelodeError, did_you_mean

_HOW_TO_ASK = "`gamelode` lists them. A variable is written name=value, in quotes if it has spaces."


def family_called(name: str, families: Families, commands: Sequence[str], own: Sequence[str] = ()) -> Family:
    if family := families.get(name):
        return family
    if name in commands:
        raise GamelodeError(
            f"{name} is a command, not a task.", f"It comes first, and alone: gamelode {name} ..."
        )
    if name.startswith("-"):
        raise GamelodeError(
            f"Cannot read the options: option {name} not recognized.", "`gamelode help run` lists them."
        )
    choices = [*(family.name for family in families.public()), *own, *commands]
    raise GamelodeError(f"There is no task {name!r}.", did_you_mean(name, choices, _HOW_TO_ASK))


class Asking:
    """`load_own` gives the tasks of the user's `dodo.py`. It waits until a word is none of gamelode's."""

    def __init__(self, graph: Graph, load_own: Callable[[], list[Task]], commands: Sequence[str]) -> None:
        self._graph, self._load_own, self._commands = graph, load_own, commands
        self.reached: set[str] = set()
        """The user's tasks that are asked for, or that those need."""
        self.paths: list[Path] = []
        """gamelode's targets that were named."""

    @cached_property
    def own(self) -> dict[str, Task]:
        return {task.name: task for task in self._load_own()}

    def select(self, words: Sequence[str]) -> list[str]:
        """Want what the words name, and return them as doit is to select them."""
        selected: list[str] = []
        for word in words:
            family = word.partition(":")[0]
            if names := self._want(word):
                own = self._own_called(word) if "*" in family else []
                self.reach(own)
                selected += (*names, *own)
            elif own := self._own_called(word):
                self.reach(own)
                selected.append(word)
            elif names := self._want_path(word):
                self.paths.append(Path(word))
                selected += names
            elif any(self.own[name].params or self.own[name].pos_arg for name in self.reached):
                selected.append(word)  # an option of that task
            else:
                family_called(
                    family if family.isidentifier() else word,
                    self._graph.families,
                    self._commands,
                    [*self.own],
                )
        self._graph.order()
        return selected

    def select_all(self) -> None:
        for family in self._graph.families.public():
            self._graph.want(family.name)
        self.reach([*self.own])

    def reach(self, names: Sequence[str]) -> None:
        """Want all that the user's tasks depend on, and point their edges at the families that hold it."""
        pending = [*names]
        while pending:
            if (name := pending.pop()) in self.reached:
                continue
            self.reached.add(name)
            task = self.own[name]
            for dep in (*task.task_dep, *task.wild_dep, *task.setup_tasks, *task.calc_dep, *task.file_dep):
                pending += self._own_called(dep)
            needed = [family for path in task.file_dep for family in self._want_path(path)]
            for edges in (task.task_dep, task.wild_dep, task.setup_tasks):
                wanted = {dep: self._want(dep) for dep in edges}
                edges[:] = [dep for dep in edges if not wanted[dep] or edges is task.wild_dep]
                for dep in (dep for dep in wanted if wanted[dep] and ":" in dep):  # whatever only= says
                    self._graph.plans[dep.partition(":")[0]].selection.needed.append(dep)
                needed += (family for families in wanted.values() for family in families)
            task.task_dep += sorted(
                {each for family in needed for each in self._graph.upstream(family, whole=True)}
            )

    def own_tasks(self) -> list[Task]:
        """All, if any is asked for: doit may create more that name them. The idle ones lose their edges."""
        for task in self.own.values() if self.reached else ():
            if task.name not in self.reached:
                task.task_dep = [dep for dep in task.task_dep if dep in self.own]
                task.setup_tasks = [dep for dep in task.setup_tasks if dep in self.own]
        return [*self.own.values()] if self.reached else []

    @cached_property
    def _writers(self) -> dict[str, str]:
        return {target: task.name for task in self.own.values() for target in task.targets}

    def _own_called(self, word: str) -> list[str]:
        delayed = word.partition(":")[0]
        found = [name for name in (word, self._writers.get(word)) if name in self.own]
        found = found or ([delayed] if delayed in self.own and self.own[delayed].loader else [])
        return [name for name in found if name] or (fnmatch.filter(self.own, word) if "*" in word else [])

    def _want(self, word: str) -> list[str]:
        name, colon, _ = word.partition(":")
        if "*" in name and not colon:
            names = fnmatch.filter((each.name for each in self._graph.families.public() if each.listed), name)
            return [family for each in names for family in self._graph.want(each)]
        if not (family := self._graph.families.get(name)):
            return []
        if colon and family.topic and not (family.listed and "only" in family.reads):
            raise GamelodeError(f"There is no task {word!r}.", f"{name} has no parts to pick.")
        return self._graph.want(word)

    def _want_path(self, word: str) -> list[str]:
        path, out = Path(word).resolve(), self._graph.build.out
        target = path.relative_to(out).as_posix() if path.is_relative_to(out) else ""
        family = self._graph.families.writing(target) if target else None
        return self._graph.want(family.name, target=target) if family else []
