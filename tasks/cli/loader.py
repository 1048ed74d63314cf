"""The doit loader: gamelode's tasks, and those of the user's `dodo.py` if there is one."""

import os
import sys
import traceback
from collections.abc import Sequence
from contextlib import ExitStack
from typing import Any

from doit import doit_cmd
from doit.cmd_base import DodoTaskLoader
from doit.exceptions import InvalidCommand, InvalidDodoFile
from doit.globals import Globals
from doit.task import Task

from gamelode.engine.console import Console
from gamelode.engine.context import Build
from gamelode.engine.doit_tasks import Delayed, described
from gamelode.engine.family import Families, Family
from gamelode.engine.graph import Graph
from gamelode.engine.runner import Judge
from gamelode.errors import GamelodeError, explain

from .. import TASKS
from .asking import Asking, family_called
from .running import locked, running
from .variables import Request


class Loader(DodoTaskLoader):  # type: ignore[misc]
    def __init__(self, arguments: Sequence[str] | None = None) -> None:
        super().__init__()
        self.arguments = sys.argv[1:] if arguments is None else arguments
        self.closing = ExitStack()

    def setup(self, options: dict[str, Any]) -> None:
        self.other_file = options["dodoFile"] != "dodo.py"
        self.namespace: dict[str, Any] = {}
        if self.other_file or options["cwdPath"] or options["seek_file"] or os.path.isfile("dodo.py"):
            sys.modules.pop("dodo", None)  # of another folder, if this process has run a command before
            try:
                super().setup(options)
            except Exception as error:
                if self.other_file or isinstance(error, InvalidCommand | InvalidDodoFile):
                    raise
                where = "".join(traceback.format_exception(error, limit=-1)[1:]).strip()
                Console().warn(f"dodo.py cannot be loaded, so its tasks are left out.\n{where}")
        self.families = Families(__name__.partition(".")[0], TASKS, self.namespace.values())

    def load_doit_config(self) -> dict[str, object]:
        try:
            self.request = Request(self._variables())
        except (GamelodeError, OSError) as error:
            raise InvalidCommand(str(explain(error))) from None
        # doit opens a backend before it asks for the tasks. This one is inert, and `ask` replaces it.
        placeholder = {"backend": "json", "dep_file": "", "codec_cls": "json"}
        return {"check_file_uptodate": "md5", **super().load_doit_config(), **placeholder}

    def load_tasks(self, cmd: Any, pos_args: list[str]) -> list[Task]:
        """For doit's plugins, such as `graph` and `auto`. gamelode's own commands call `ask`."""
        if getattr(cmd, "asks", False):
            return []
        try:
            graph, asking = self.ask(cmd, listing=not cmd.execute_tasks, keep_current=True)
            if cmd.execute_tasks:
                graph.build.asked = [*(cmd.sel_tasks or ())]
                cmd.sel_tasks = asking.select(graph.build.asked)
                return self._under_lock(graph, [*Delayed(graph).values(), *asking.own_tasks()])
            with self.closing:
                asking.select(pos_args) if pos_args else asking.select_all()
                graph.survey()
                tasks = (task for plan in graph.build.plans.values() for task in described(graph, plan))
                return [*tasks, *asking.own_tasks()]
        except (GamelodeError, OSError) as error:
            raise InvalidCommand(str(explain(error))) from None

    def ask(self, cmd: Any, *, keep_current: bool = False, **options: Any) -> tuple[Graph, Asking]:
        """An empty graph, and the means to fill it. `options` are those of `Build`."""
        build = Build(self.request.settings(), **options)
        self.closing.callback(build.records.close)
        if cmd.dep_manager:
            Globals.dep_manager = cmd.dep_manager = Judge(build, type(cmd.dep_manager.checker))
        graph = Graph(build, self.families, keep_current=keep_current)
        return graph, Asking(graph, lambda: self.own_tasks(cmd), self.cmd_names)

    def own_tasks(self, cmd: Any) -> list[Task]:
        tasks: list[Task] = super().load_tasks(
            cmd, [word for word in self.arguments if word and "=" not in word]
        )
        for name in (task.name for task in tasks if self.families.get(task.name)):
            Console().warn(f"gamelode has a task called {name}, so the one in your dodo.py is left out.")
        return [task for task in tasks if not self.families.get(task.name.partition(":")[0])]

    def family(self, name: str) -> Family:
        return family_called(name, self.families, self.cmd_names)

    def _under_lock(self, graph: Graph, tasks: list[Task]) -> list[Task]:
        """Another runner knows nothing of the lock and the manifest, so they become a first task."""
        stack = self.closing

        def begin() -> None:
            stack.enter_context(locked(graph.build, self.request, writes=True))
            stack.enter_context(running(graph.build, self.families))

        for task in tasks:
            task.task_dep.insert(0, "_out")
        return [Task("_out", [begin], teardown=[stack.close], io={"capture": False}, verbosity=2), *tasks]

    def _variables(self) -> dict[str, str]:
        """doit's `get_var` cannot list the names given, and it keeps only the last value of each."""
        variables: dict[str, str] = doit_cmd._CMDLINE_VARS
        for name, equals, value in (argument.partition("=") for argument in self.arguments):
            if equals and variables.get(name, value) != value:
                raise GamelodeError(
                    f"{name}= is given twice, with different values.",
                    "Give it once. A list is separated by commas.",
                )
        return variables
