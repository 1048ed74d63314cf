"""`run`, the default command: build the named tasks."""

import os
from contextlib import ExitStack, chdir
from pathlib import Path
from typing import Any, TextIO

from doit import cmd_run
from doit.action import PythonAction
from doit.cmdparse import CmdParse
from doit.task import Stream, Task

from gamelode.engine.runner import BuildRunner, QuietReporter
from gamelode.errors import GamelodeError

from .. import PUBLIC
from .command import Command
from .running import locked, refuse_sources, running
from .usage import help_text, own_options

_CORES = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


class Run(Command, cmd_run.Run):  # type: ignore[misc]
    doc_purpose = "run tasks"
    doc_usage = "TASK|TARGET... [name=value...]"
    cmd_options = (
        cmd_run.opt_num_process | {"default": _CORES, "help": "worker processes; 0 for none [all cores]"},
        cmd_run.opt_verbosity | {"help": "2 names each task that runs"},
        cmd_run.opt_reporter | {"default": QuietReporter, "help": "one of doit's reporters"},
        cmd_run.opt_continue | {"help": "run your own tasks even after a failure, as gamelode's always do"},
        cmd_run.opt_single | {"help": "run your own tasks without their task_dep"},
        cmd_run.opt_parallel_type | {"help": "has no effect: workers are processes"},
        *(cmd_run.opt_always, cmd_run.opt_outfile, cmd_run.opt_pdb),
    )

    def _execute(
        self, num_process: int, always: bool, continue_: bool, verbosity: int | None, force_verbosity: bool,
        reporter: Any, outfile: str | TextIO, single: bool, pdb: bool,
    ) -> int:  # fmt: skip
        build, graph = self.loader.build, self.loader.graph
        build.always, graph.pool.size, PythonAction.pm_pdb = always, max(num_process, 0), pdb
        if self.loader.other_file and not build.asked:
            for task in self.task_list:
                build.asked.append(task.name)
                task.pos_arg_val = []  # or it would take the names after its own for arguments
        selection = self.select(build.asked, single=single)
        if not build.asked:
            print(help_text([], build.stages, self.task_list, self.bin_name))
            return 0
        dispatcher, owners = selection.task_dispatcher(), map(build.stages.owner, build.outcomes)
        with ExitStack() as stack:
            writes = bool(selection.own) or any(build.stages[name].outputs for name in owners)
            stack.enter_context(locked(build, writes=writes))
            stack.callback(graph.pool.close)
            if isinstance(outfile, str):
                refuse_sources(build, Path(outfile))
                outfile = stack.enter_context(open(outfile, "w", encoding="utf-8"))
            reporter = self.reporters.get(reporter, reporter)(outfile, {"verbosity": verbosity})
            stream = Stream(verbosity, force_verbosity)
            runner = BuildRunner(build, dispatcher, self.dep_manager, reporter, stream, continue_)
            stack.callback(reporter.complete_run)
            stack.callback(runner.teardown)
            with running(build):
                if hasattr(reporter, "initialize"):
                    reporter.initialize(selection.tasks, selection.selected_tasks)
                runner.run_tasks(dispatcher)
                missing = [path for path in selection.paths if not path.exists()]
                if missing and not build.console.errors:
                    raise GamelodeError(f"No task writes {missing[0]}.", "`gamelode list --all` names them.")
        return 1 if build.console.errors else 0

    def options_of(self, word: str, before: list[str]) -> Any:
        """A task of the user's own may have options, even with the same letters as this command's."""
        own = () if word.partition(":")[0] in PUBLIC else self._own_tasks(before)
        return CmdParse([option for task in own if task.name == word for option in own_options(task)])

    def help_on(self, arguments: list[str]) -> str:
        own = self._own_tasks([])
        known = {*self.loader.stages.public, *(task.name for task in own)}
        return help_text(
            [word for word in arguments if word in known], self.loader.stages, own, self.bin_name
        )

    def _own_tasks(self, options: list[str]) -> list[Task]:
        """A look at the user's tasks before doit loads them. Loading enters their file's folder."""
        with chdir(os.curdir):
            self.loader.setup({**self.cmdparser.parse(options)[0], **self.opt_vals})
            return self.loader.own_tasks(self, [])
