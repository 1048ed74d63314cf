"""`run`, the default command: build the named tasks."""

import os
from contextlib import ExitStack
from pathlib import Path
from typing import Any, TextIO

from doit import cmd_run
from doit.action import PythonAction
from doit.cmdparse import CmdOption, CmdParse
from doit.task import Stream

from gamelode.engine.runner import BuildRunner, QuietReporter
from gamelode.errors import GamelodeError

from .command import Command
from .running import locked, refuse_sources, running
from .usage import overview, task_help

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
        build.asked = build.asked or [task.name for task in self.task_list if self.loader.other_file]
        selection = self.select(build.asked, single=single)
        if not build.asked:
            print(overview(build.stages, self.task_list, self.bin_name))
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
                getattr(reporter, "initialize", lambda *_: None)(selection.tasks, selection.selected_tasks)
                runner.run_tasks(dispatcher)
                for path in (path for path in selection.paths if not (path.exists() or build.console.errors)):
                    build.fail(GamelodeError(f"No task writes {path}.", "`gamelode list --all` names them."))
        return 1 if build.console.errors else 0

    def options_of(self, word: str, before: list[str]) -> Any:
        """A task of the user's own may have options, even with the same letters as this command's."""
        self.loader.setup({**self.cmdparser.parse(before)[0], **self.opt_vals})
        own = () if self.loader.stages.get(word.partition(":")[0]) else self.loader.own_tasks(self, [])
        options = [it for task in own if task.name == word for it in (*task.params, *task.creator_params)]
        return CmdParse([*map(CmdOption, options)])

    def help_on(self, arguments: list[str]) -> str:
        self.loader.setup({**self.cmdparser.parse([])[0], **self.opt_vals})
        stages = self.loader.stages
        named = [task_help(stages[name]) for name in stages.public if name in arguments]
        return "\n\n".join(named) or overview(stages, [], self.bin_name)
