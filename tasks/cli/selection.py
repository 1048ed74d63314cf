"""doit's own choice of tasks, in which a word or a user's dependency may name gamelode's too."""

import fnmatch
from collections.abc import Sequence
from pathlib import Path

from doit.control import TaskControl
from doit.task import Task

from gamelode.engine.graph import Graph
from gamelode.engine.planning import Role
from gamelode.engine.runner import is_own
from gamelode.errors import GamelodeError
from gamelode.notes.baseline import BASELINE

from .running import make_way_for_real_games


class Selection(TaskControl):  # type: ignore[misc]
    def __init__(self, graph: Graph, own: list[Task], words: list[str], *, single: bool = False) -> None:
        self.graph, self._stages = graph, graph.build.stages
        self.own: dict[str, Task] = {}
        """The user's tasks that are asked for, or that those need."""
        self.paths: list[Path] = []
        """gamelode's targets that were named."""
        super().__init__(own)
        self.tasks = graph.tasks = _Tasks(graph, own)
        self.process(words)
        for task in own:
            if single and not task.has_subtask and {task.name, task.subtask_of} & {*self.selected_tasks}:
                task.task_dep = []
        self._reach(self.selected_tasks)

    def _check_dep_names(self) -> None:
        """A name is checked when it is reached."""

    def _get_wild_tasks(self, pattern: str) -> list[str]:
        listed = (name for name in self._stages.public if name not in self.graph.build.unlisted)
        return [*fnmatch.filter(listed, pattern), *super()._get_wild_tasks(pattern)] or [pattern]

    def _process_filter(self, words: list[str]) -> list[str]:
        words = super()._process_filter(words)
        return [self._group(word, "asked") or self._writer(word, "asked") or word for word in words]

    def _reach(self, names: Sequence[str]) -> None:
        """Add all that the user's tasks among these depend on, and point their edges at it."""
        for task in (self.tasks[name] for name in names if name not in self.own):
            if is_own(task):
                self.own[task.name] = task
                task.task_dep, task.setup_tasks = self._edges(task.task_dep), self._edges(task.setup_tasks)
                task.task_dep += filter(None, (self._writer(path, "used") for path in task.file_dep))
                self._reach([*task.task_dep, *task.setup_tasks, *task.calc_dep])

    def _edges(self, words: list[str]) -> list[str]:
        """As in doit, a glob among them may match nothing."""
        return [edge for word in words if "*" not in (edge := self._group(word, "used") or word)]

    def _group(self, word: str, role: Role) -> str | None:
        """The doit task for a stage or some of its tasks."""
        name, colon, _ = word.partition(":")
        if not self._stages.get(name):
            return None
        if colon and self._stages[name].topic and not (self._has_parts(name) or self.graph.build.listing):
            raise GamelodeError(f"There is no task {word!r}.", f"{name} has no parts to pick.")
        return self.graph.add(word, role)

    def _writer(self, word: str, role: Role) -> str | None:
        """The doit task for a path under `out`. A task that reads the baseline must not run `accept`."""
        path, out = Path(word).resolve(), self.graph.build.out
        is_users = word in self.tasks or word in self.targets
        if is_users or not path.is_relative_to(out) or path.is_relative_to(out / BASELINE):
            return None
        for owner in self._stages.public:
            for stage in self._stages.within(owner):
                if any(path.is_relative_to(out / place) for place in stage.outputs):
                    if role == "asked":
                        self.paths.append(path)
                    part = f"{owner}:/{path.relative_to(out).as_posix()}"
                    return self.graph.add(part if stage.topic and self._has_parts(owner) else owner, role)
        return None

    def _has_parts(self, name: str) -> bool:
        return name not in self.graph.build.unlisted and "only" in self._stages[name].reads


class _Tasks(dict[str, Task]):
    """A user's `create_after` or `calc_dep` may name a stage only once the run has begun."""

    def __init__(self, graph: Graph, own: list[Task]) -> None:
        super().__init__((task.name, task) for task in own)
        self._graph = graph

    def __missing__(self, name: str) -> Task:
        if ":" in name:
            raise GamelodeError(f"There is no task {name!r} at this point.", "Depend on its whole task.")
        self._graph.add(name, "used")
        make_way_for_real_games(self._graph.build)
        return self[name]
