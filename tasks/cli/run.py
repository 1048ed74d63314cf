"""`run`, the default command: build the named tasks."""

import os
from contextlib import ExitStack
from typing import Any, TextIO

from doit import cmd_run

from gamelode.build.cache import Cache
from gamelode.build.console import Console
from gamelode.build.context import Build
from gamelode.build.engine import Engine
from gamelode.build.guard import exclusive
from gamelode.build.runner import QuietReporter, StepRunner

from .command import Command
from .session import Session, refuse_unsafe
from .usage import overview, task_help


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


class Run(Command, cmd_run.Run):  # type: ignore[misc]
    doc_purpose = "run tasks"
    doc_usage = "TASK... [name=value...]"
    cmd_options = (
        cmd_run.opt_num_process
        | {"default": _cores(), "help": "worker processes; 0 for none [default: all cores]"},
        cmd_run.opt_always,
        cmd_run.opt_verbosity | {"help": "2 names each task that runs"},
        cmd_run.opt_reporter | {"default": "quiet"},
        cmd_run.opt_outfile,
        cmd_run.opt_continue | {"help": "always on: a failed task does not stop the others"},
        cmd_run.opt_parallel_type | {"help": "has no effect: workers are processes"},
        {
            "name": "help",
            "short": "h",
            "long": "help",
            "type": bool,
            "default": False,
            "help": "describe the tasks",
        },
    )

    def get_reporters(self) -> dict[str, Any]:
        reporters: dict[str, Any] = super().get_reporters() | {"quiet": QuietReporter}
        self.cmdparser["reporter"].choices["quiet"] = QuietReporter.desc
        return reporters

    def _execute(
        self,
        pos_args: list[str],
        num_process: int,
        always: bool,
        verbosity: int | None,
        reporter: str,
        outfile: str | TextIO,
        help: bool,
    ) -> int:
        goals = list(dict.fromkeys(map(self.loader.goal, pos_args)))
        if help or not goals:
            print("\n\n".join(map(task_help, goals)) or overview(self.loader.goals, self.bin_name))
            return 0
        request = self.loader.request
        request.refuse_unread(goals)
        cache = Cache(self.ledger.out, writable=False)
        settings = request.settings(cache)
        refuse_unsafe(settings)
        if all(goal.uses_out == "reads" for goal in goals):
            return Session(Build(settings, Engine(self.ledger, Console(), None)), request).run(
                goals, pos_args
            )
        with ExitStack() as stack:
            stack.enter_context(exclusive(self.ledger))
            stream = (
                stack.enter_context(open(outfile, "w", encoding="utf-8"))
                if isinstance(outfile, str)
                else outfile
            )
            runner = StepRunner(
                self.dep_manager,
                self.reporters[reporter](stream, {"verbosity": verbosity}),
                max(num_process, 0),
            )
            stack.callback(runner.finish)
            stack.callback(runner.stop)
            engine = Engine(self.ledger, Console(), runner, always=always)
            engine.announced = {goal.name for goal in self.loader.goals}
            request.remember(engine.cache)
            return Session(Build(settings, engine), request).run(goals, pos_args)
