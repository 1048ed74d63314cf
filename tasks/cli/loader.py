"""The doit loader: gamelode's stages, and the tasks of the user's `dodo.py` if there is one."""

import os
import sys
import traceback
from collections.abc import Sequence
from contextlib import ExitStack
from pathlib import Path
from typing import Any

from doit import doit_cmd
from doit.cmd_base import DodoTaskLoader
from doit.exceptions import InvalidCommand, InvalidDodoFile
from doit.globals import Globals
from doit.task import Task

from gamelode.engine.console import Console
from gamelode.engine.context import Build
from gamelode.engine.graph import Graph
from gamelode.engine.judge import Judge
from gamelode.engine.stage import Stages
from gamelode.errors import GamelodeError, explain

from .. import PUBLIC, UNLISTED, definitions
from .describing import described
from .selection import Selection
from .variables import read_settings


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
        self.stages = Stages(PUBLIC, definitions, self.namespace.values(), UNLISTED)

    def load_doit_config(self) -> dict[str, object]:
        """doit opens a backend before it asks for the tasks. This one is inert, and `Judge` replaces it."""
        checker = self.config.get("GLOBAL", {}).get("check_file_uptodate", "md5")
        inert = {"backend": "json", "dep_file": "", "codec_cls": "json"}
        return {"check_file_uptodate": checker, **super().load_doit_config(), **inert}

    def load_tasks(self, cmd: Any, pos_args: list[str]) -> list[Task]:
        """gamelode's commands get the user's tasks, and an empty `graph`. doit's plugins get all as tasks."""
        try:
            settings, cache = read_settings(doit_cmd._CMDLINE_VARS, self.arguments)
            runs = cmd.execute_tasks and hasattr(cmd, "select")
            self.build = build = Build(settings, cache, self.stages, listing=not runs)
            self.graph, build.asked = Graph(build), [*(getattr(cmd, "sel_tasks", None) or ())]
            self.closing.callback(build.records.close)
            if cmd.dep_manager:
                Globals.dep_manager = cmd.dep_manager = Judge(build, type(cmd.dep_manager.checker))
            only_ours = pos_args and all(self.stages.get(word.partition(":")[0]) for word in pos_args)
            own = [] if only_ours and runs else self.own_tasks(cmd, build.asked)
            return own if hasattr(cmd, "select") else self._for_plugin(cmd, own)
        except (GamelodeError, OSError) as error:
            raise InvalidCommand(str(explain(error))) from None

    def own_tasks(self, cmd: Any, words: list[str]) -> list[Task]:
        tasks = super().load_tasks(cmd, words)
        for name in (task.name for task in tasks if self.stages.get(task.name)):
            Console().warn(f"gamelode has a task called {name}, so the one in your dodo.py is left out.")
        return [task for task in tasks if not self.stages.get(task.name.partition(":")[0])]

    def _for_plugin(self, cmd: Any, own: list[Task]) -> list[Task]:
        """`graph` gets the stages as tasks. `auto` gets one, which runs gamelode and watches the game."""
        words, everything = self.build.asked, [*PUBLIC, *(task.name for task in own)]
        with self.closing:
            tasks = described(Selection(self.graph, own, words or everything))
        if not cmd.execute_tasks:
            return tasks
        files = {Path(file).resolve() for task in tasks for file in (*task.file_dep, *task.watch)}
        files.add(self.build.settings.config.resolve())
        watched = [str(it) for it in files if os.path.exists(it) and not it.is_relative_to(self.build.out)]
        dodo = ["-f", self.namespace["__file__"], "-d", os.getcwd()] if self.other_file else []
        variables = map("=".join, doit_cmd._CMDLINE_VARS.items())
        command = [sys.executable, "-m", __package__, *dodo, *words, *variables]
        cmd.sel_tasks = ["gamelode"]
        return [Task("gamelode", [command], watch=watched, io={"capture": False}, verbosity=2)]
