"""The doit loader: gamelode's stages, and the tasks of the user's `dodo.py` if there is one."""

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
from gamelode.engine.graph import Graph
from gamelode.engine.runner import Judge
from gamelode.engine.stage import Stages
from gamelode.errors import GamelodeError, explain

from .. import PUBLIC, UNLISTED, definitions
from .asking import Asking
from .describing import described, survey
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
        self.stages = Stages(PUBLIC, definitions, self.namespace.values())

    def load_doit_config(self) -> dict[str, object]:
        try:
            self.request = Request(doit_cmd._CMDLINE_VARS, self.arguments)
        except (GamelodeError, OSError) as error:
            raise InvalidCommand(str(explain(error))) from None
        # doit opens a backend before it asks for the tasks. This one is inert, and `ask` replaces it.
        inert = {"backend": "json", "dep_file": "", "codec_cls": "json"}
        checker = self.config.get("GLOBAL", {}).get("check_file_uptodate", "md5")
        return {"check_file_uptodate": checker, **super().load_doit_config(), **inert}

    def load_tasks(self, cmd: Any, pos_args: list[str]) -> list[Task]:
        """For doit's plugins, such as `graph` and `auto`. gamelode's own commands call `ask`."""
        if getattr(cmd, "asks", False):
            return []
        try:
            asking = self.ask(cmd, listing=not cmd.execute_tasks, keeps_current=True)
            build = asking.graph.build
            if not cmd.execute_tasks:
                with self.closing:
                    asking.select(pos_args or [*self.stages.public, *asking.own])
                    survey(asking)
                    return [
                        *(it for name in [*build.outcomes] for it in described(build, name)),
                        *asking.own_tasks(),
                    ]
            build.asked = [*(cmd.sel_tasks or ())]
            cmd.sel_tasks = ["_out", *asking.select(build.asked)]
            # Another runner knows nothing of the lock and the manifest, so they end with a task's teardown.
            self.closing.enter_context(locked(build, self.request, writes=True))
            self.closing.enter_context(running(build))
        except (GamelodeError, OSError) as error:
            raise InvalidCommand(str(explain(error))) from None
        out = Task("_out", [lambda: True], teardown=[self.closing.close], io={"capture": False}, verbosity=2)
        return [out, *asking.graph.new_tasks(), *asking.own_tasks()]

    def ask(self, cmd: Any, **options: Any) -> Asking:
        """An empty graph, with the means to fill it. `options` are those of `Build`."""
        build = Build(self.request.settings(), self.stages, unlisted=UNLISTED, **options)
        self.closing.callback(build.records.close)
        if cmd.dep_manager:
            Globals.dep_manager = cmd.dep_manager = Judge(build, type(cmd.dep_manager.checker))
        return Asking(Graph(build), lambda: self.own_tasks(cmd), self.cmd_names)

    def own_tasks(self, cmd: Any) -> dict[str, Task]:
        tasks = super().load_tasks(cmd, [*(getattr(cmd, "sel_tasks", None) or ())])
        for name in (task.name for task in tasks if self.stages.get(task.name)):
            Console().warn(f"gamelode has a task called {name}, so the one in your dodo.py is left out.")
        return {task.name: task for task in tasks if not self.stages.get(task.name.partition(":")[0])}
