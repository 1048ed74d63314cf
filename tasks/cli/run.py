"""`run`, the default command: build the named tasks."""

import os
from contextlib import ExitStack
from pathlib import Path
from typing import Any, TextIO

from doit import cmd_run
from doit.action import PythonAction
from doit.control import TaskControl, TaskDispatcher
from doit.task import Stream, Task

from gamelode.engine.graph import Graph
from gamelode.engine.runner import BuildRunner, QuietReporter
from gamelode.errors import GamelodeError

from .asking import options_of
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
        cmd_run.opt_reporter | {"default": "quiet"},
        cmd_run.opt_continue | {"help": "run your own tasks even after a failure, as gamelode's always do"},
        cmd_run.opt_single | {"help": "run your own tasks without their task_dep"},
        cmd_run.opt_parallel_type | {"help": "has no effect: workers are processes"},
        *(cmd_run.opt_always, cmd_run.opt_outfile, cmd_run.opt_pdb),
    )

    def get_reporters(self) -> dict[str, Any]:
        reporters: dict[str, Any] = super().get_reporters() | {"quiet": QuietReporter}
        self.cmdparser["reporter"].choices["quiet"] = QuietReporter.desc
        return reporters

    def _execute(
        self, num_process: int, always: bool, continue_: bool, verbosity: int | None, force_verbosity: bool,
        reporter: Any, outfile: str | TextIO, single: bool, pdb: bool,
    ) -> int:  # fmt: skip
        request, PythonAction.pm_pdb = self.loader.request, pdb
        asking = self.loader.ask(self, workers=max(num_process, 0), always=always)
        build = asking.graph.build
        build.asked = [*(self.sel_tasks or (asking.own if self.loader.other_file else ()))]
        selected = asking.select(build.asked, single=single)
        request.check_variables(build, build.asked, own_tasks=bool(asking.reached))
        if not selected:
            print(overview(build.stages, asking.own, self.bin_name))
            return 0

        control = TaskControl([*asking.graph.new_tasks(), *asking.own_tasks()])
        control.process(selected)
        dispatcher = TaskDispatcher(
            _Tasks(asking.graph, control.tasks), control.targets, control.selected_tasks
        )
        with ExitStack() as stack:
            owners = map(build.stages.owner, build.outcomes)
            writes = bool(asking.reached) or any(build.stages[name].outputs for name in owners)
            stack.enter_context(locked(build, request, writes=writes))
            if isinstance(outfile, str):
                refuse_sources(build, Path(outfile))
                outfile = stack.enter_context(open(outfile, "w", encoding="utf-8"))
            stream = Stream(verbosity, force_verbosity)
            runner = BuildRunner(build, dispatcher, self.dep_manager, stream, go_on=continue_)
            options = {"verbosity": verbosity, "is_own": runner.is_own}
            runner.reporter = self.reporters.get(reporter, reporter)(outfile, options)
            stack.callback(runner.reporter.complete_run)
            with running(build):
                getattr(runner.reporter, "initialize", lambda *_: None)(control.tasks, control.selected_tasks)
                stack.callback(runner.teardown)
                runner.run_tasks(dispatcher)
                for path in (path for path in asking.paths if not path.exists() and not build.console.errors):
                    build.fail(GamelodeError(f"No task writes {path}.", "`gamelode list --all` names them."))
        return 1 if build.console.errors else 0

    def options_of(self, word: str, before: list[str]) -> Any:
        """A task of the user's own may have options, even with the same letters as this command's."""
        self.loader.setup({**self.cmdparser.parse(before)[0], **self.opt_vals})
        task = (
            None if self.loader.stages.get(word.partition(":")[0]) else self.loader.own_tasks(self).get(word)
        )
        return task and options_of(task)

    def help_on(self, arguments: list[str]) -> str:
        self.loader.setup({**self.cmdparser.parse([])[0], **self.opt_vals})
        stages = self.loader.stages
        named = [task_help(stages[name]) for name in stages.public if name in arguments]
        return "\n\n".join(named) or overview(stages, {}, self.bin_name)


class _Tasks(dict[str, Task]):
    """A user's `create_after` or `calc_dep` may name a stage only once the run has begun."""

    def __init__(self, graph: Graph, tasks: dict[str, Task]) -> None:
        super().__init__(tasks)
        self._graph = graph

    def __missing__(self, name: str) -> Task:
        if ":" in name:
            raise GamelodeError(f"{name} was asked for too late in the run.", "Depend on its whole task.")
        self._graph.add(name, "used")
        self.update((task.name, task) for task in self._graph.new_tasks())
        return self[name]
