"""doit's own choice of tasks, in which a word or a user's dependency may name gamelode's too."""

import fnmatch
import re
from collections.abc import Sequence
from pathlib import Path

from doit.control import TaskControl
from doit.task import Task

from gamelode.demo.folder import holds_demo, leave_demo
from gamelode.engine.graph import Graph, Judged
from gamelode.engine.part import Role
from gamelode.errors import GamelodeError
from gamelode.notes.baseline import BASELINE


def is_own(task: Task) -> bool:
    """Whether it is the user's."""
    return not (isinstance(task, Judged) or hasattr(task, "part"))


def in_plain_names(text: str) -> str:
    """With each part, such as `_tables.0`, called by its stage's name."""
    return re.sub(r"\b_(\w+)\.\d+\b", r"\1", text)


class Selection(TaskControl):  # type: ignore[misc]
    def __init__(self, graph: Graph, own: list[Task], words: list[str] | None, single: bool = False) -> None:
        """As in doit, None selects all of the user's tasks."""
        self.graph, self.build, self._stages = graph, graph.build, graph.build.stages
        self.own: dict[str, Task] = {}
        """The user's tasks that are asked for, or that those need."""
        self.paths: list[Path] = []
        """gamelode's targets that were named."""
        super().__init__(own)
        self.tasks = graph.tasks = _Tasks(self)
        self.process(words)
        for task in own:
            if single and not task.has_subtask and {task.name, task.subtask_of} & {*self.selected_tasks}:
                task.task_dep = []
        self._reach(self.selected_tasks)

    def make_way_for_real_games(self) -> None:
        for game in {self.build.game_of(stage) for stage in self.build.outcomes}:
            if game and self.build.records.writable and holds_demo(self.build.out):
                leave_demo(self.build, game.identify(self.build)[0])

    def refuse_unmatched(self) -> None:
        """After a run: each path that was named must exist, and `only=` must have admitted something."""
        for path in (path for path in self.paths if not path.exists()):
            raise GamelodeError(f"No task writes {path}.", "`gamelode list --all` names them.")
        asked = (self._stages[name] for name, outcome in self.build.outcomes.items() if outcome.asked)
        heeded = any("only" in stage.reads for stage in asked)
        if (only := self.build.settings.given.get("only")) and heeded and not self.build.matched:
            raise GamelodeError(f"only={only} matches nothing.", "Try a wider glob, such as *name*.")

    def _check_dep_names(self) -> None:
        """A name is checked when it is reached."""

    def _get_wild_tasks(self, pattern: str) -> list[str]:
        return [*fnmatch.filter(self._stages.listed, pattern), *super()._get_wild_tasks(pattern)] or [pattern]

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
        if colon and self._stages[name].topic and not (self._has_parts(name) or self.build.listing):
            raise GamelodeError(f"There is no task {word!r}.", f"{name} has no parts to pick.")
        return self.graph.add(word, role)

    def _writer(self, word: str, role: Role) -> str | None:
        """The doit task for a path under `out`. A task that reads the baseline must not run `accept`."""
        path, out = Path(word).resolve(), self.build.out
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
        return name in self._stages.listed and "only" in self._stages[name].reads


class _Tasks(dict[str, Task]):
    """A user's `create_after` or `calc_dep` may name a stage only once the run has begun."""

    def __init__(self, selection: Selection) -> None:
        super().__init__(selection.tasks)
        self._selection = selection

    def __missing__(self, name: str) -> Task:
        if ":" in name:
            raise GamelodeError(f"There is no task {name!r} at this point.", "Depend on its whole task.")
        self._selection.graph.add(name, "used")
        self._selection.make_way_for_real_games()
        return self[name]
