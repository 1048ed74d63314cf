"""From the words on the command line to the stages and the user's own tasks that they ask for."""

import fnmatch
import re
from collections.abc import Callable, Sequence
from functools import cached_property
from pathlib import Path

from doit.cmdparse import CmdOption, TaskParse
from doit.task import Task

from gamelode.engine.graph import Graph
from gamelode.engine.planning import Role
from gamelode.errors import GamelodeError, did_you_mean
from gamelode.notes.baseline import BASELINE

_HOW_TO_ASK = "`gamelode` lists them. A variable is written name=value, in quotes if it has spaces."


def unknown_task(name: str, tasks: Sequence[str], commands: Sequence[str]) -> GamelodeError:
    if name in commands:
        return GamelodeError(f"{name} is a command, not a task.", f"It comes first: gamelode {name} ...")
    return GamelodeError(f"There is no task {name!r}.", did_you_mean(name, [*tasks, *commands], _HOW_TO_ASK))


def options_of(task: Task) -> TaskParse:
    return TaskParse([CmdOption(option) for option in (*task.params, *task.creator_params)])


class Asking:
    """`load_own` gives the tasks of the user's `dodo.py`. It waits until a word is none of gamelode's."""

    def __init__(
        self, graph: Graph, load_own: Callable[[], dict[str, Task]], commands: Sequence[str]
    ) -> None:
        self.graph, self._load_own, self._commands = graph, load_own, commands
        self.reached: set[str] = set()
        """The user's tasks that are asked for, or that those need."""
        self.groups: list[str] = []
        """gamelode's tasks that the command line or those tasks name."""
        self.paths: list[Path] = []
        """gamelode's targets that were named."""

    @cached_property
    def own(self) -> dict[str, Task]:
        return self._load_own()

    def select(self, words: Sequence[str], *, single: bool = False) -> list[str]:
        """Add what the words name to the graph, and return them as doit is to select them."""
        selected, rest = list[str](), [*words]
        while rest:
            groups = self._add(word := rest.pop(0), "asked")
            own = self._own_called(word) if not groups or "*" in word.partition(":")[0] else []
            if not (groups or own):
                known = [*self.graph.build.stages.public, *self.own]
                raise unknown_task(word if "/" in word else word.partition(":")[0], known, self._commands)
            for task in (
                (it for it in self.own.values() if {it.name, it.subtask_of} & {*own}) if single else ()
            ):
                task.task_dep = [dep for dep in task.task_dep if task.has_subtask]
            self.reach(own)
            selected += (*groups, *own) if groups else [word]
            if not groups and word in self.own:  # its options follow it
                unread = [] if self.own[word].pos_arg else options_of(self.own[word]).parse(rest)[1]
                selected, rest = selected + rest[: len(rest) - len(unread)], unread
        return selected

    def reach(self, names: Sequence[str]) -> None:
        """Add all that these tasks of the user's depend on, and point their edges at it."""
        for task in (self.own[name] for name in names if name not in self.reached):
            self.reached.add(task.name)
            deps = [*task.task_dep, *task.wild_dep, *task.setup_tasks, *task.calc_dep, *task.file_dep]
            groups = {dep: self._add(dep, "used") for dep in deps}
            task.task_dep = [dep for dep in task.task_dep if not groups[dep]]
            task.task_dep += dict.fromkeys(group for dep in deps for group in groups[dep])
            task.setup_tasks = [dep for dep in task.setup_tasks if not groups[dep]]
            self.reach([name for dep in deps for name in self._own_called(dep)])

    def own_tasks(self) -> list[Task]:
        """All, if any is asked for: doit may create more that name them. The idle ones lose our edges."""
        for task in (it for it in self.own.values() if it.name not in self.reached) if self.reached else ():
            task.task_dep = [dep for dep in task.task_dep if dep in self.own]
            task.setup_tasks = [dep for dep in task.setup_tasks if dep in self.own]
        return [*self.own.values()] if self.reached else []

    @cached_property
    def _writers(self) -> dict[str, str]:
        return {target: task.name for task in self.own.values() for target in task.targets}

    def _own_called(self, word: str) -> list[str]:
        """By name or glob, by target, or as doit finds a task that is created late."""
        if word in self.own or word in self._writers:
            return [self._writers.get(word, word)]
        late = {name: task.loader.target_regex for name, task in self.own.items() if task.loader}
        found = [
            name
            for name, regex in late.items()
            if word.startswith(f"{name}:") or re.match(regex or "(?!)", word)
        ]
        return found or (fnmatch.filter(self.own, word) if "*" in word else [])

    def _add(self, word: str, role: Role) -> list[str]:
        """The groups for a stage, some of its tasks, a glob of stages or a path under `out`."""
        build, (name, colon, _) = self.graph.build, word.partition(":")
        if stage := build.stages.get(name):
            if colon and stage.topic and (name in build.unlisted or "only" not in stage.reads):
                raise GamelodeError(f"There is no task {word!r}.", f"{name} has no parts to pick.")
            words = [word]
        elif "*" in word:
            words = [each for each in fnmatch.filter(build.stages.public, word) if each not in build.unlisted]
        else:
            words = self._writing(Path(word))
            self.paths += [Path(word)] if words and role == "asked" else []
        groups = [self.graph.add(each, role) for each in words]
        self.groups += groups
        return [each.partition(":")[0] for each in words] if build.listing else groups

    def _writing(self, path: Path) -> list[str]:
        build, path = self.graph.build, path.resolve()
        if not path.is_relative_to(build.out) or path.is_relative_to(build.out / BASELINE):
            return []  # a task that reads the baseline must not run `accept`
        target = path.relative_to(build.out).as_posix()
        for stage in (each for name in build.stages.public for each in build.stages.within(name)):
            if any(f"{target}/".startswith(f"{place}/") for place in stage.outputs):
                has_parts = stage.topic and stage.name not in build.unlisted and "only" in stage.reads
                return [f"{stage.name}:/{target}" if has_parts else build.stages.owner(stage.name)]
        return []
