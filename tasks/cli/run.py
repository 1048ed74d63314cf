"""`run`, the default command: build the named tasks."""

import os
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path
from typing import Any, TextIO

from doit import cmd_run

from gamelode.build.cache import Cache
from gamelode.build.console import Console
from gamelode.build.context import Build
from gamelode.build.engine import Engine
from gamelode.build.guard import exclusive, refuse_foreign
from gamelode.build.runner import QuietReporter, StepRunner
from gamelode.errors import GamelodeError

from .. import Goal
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
    ) -> int:
        request, picks = self.loader.request, self._picks(pos_args)
        if not picks:
            if stray := [name for name in request.variables if name not in ("out", "config")]:
                readers = [goal.name for goal in self.loader.goals if stray[0] in goal.variables.split()]
                raise GamelodeError(
                    f"{stray[0]}= was given, but no task.", f"These read it: {', '.join(readers)}."
                )
            print(self.help_on([]))
            return 0
        request.refuse_unread(" ".join(goal.name for goal in picks), list(picks))
        settings = request.settings(Cache(self.ledger.out, writable=False))
        refuse_unsafe(settings)
        if all(goal.uses_out == "reads" for goal in picks):
            return Session(Build(settings, Engine(self.ledger, Console(), None)), request).run(picks)
        refuse_foreign(settings.out)
        with ExitStack() as stack:
            stack.enter_context(exclusive(self.ledger))
            if isinstance(outfile, str):
                refuse_unsafe(replace(settings, out=Path(outfile)))
                outfile = stack.enter_context(open(outfile, "w", encoding="utf-8"))
            report = self.reporters[reporter](outfile, {"verbosity": verbosity})
            runner = StepRunner(self.dep_manager, report, max(num_process, 0))
            stack.callback(runner.finish)
            stack.callback(runner.stop)
            goals = {goal.name for goal in self.loader.goals}
            engine = Engine(self.ledger, Console(), runner, always=always, announced=goals)
            request.remember(engine.cache)
            return Session(Build(settings, engine), request).run(picks)

    def help_on(self, arguments: list[str]) -> str:
        named = [goal for goal in self.loader.goals if goal.name in arguments]
        return "\n\n".join(map(task_help, named)) or overview(self.loader.goals, self.bin_name)

    def _picks(self, names: list[str]) -> dict[Goal, list[str]]:
        """Each goal, with the targets picked from it as in `tables:Unit`. With none, it is built whole."""
        picks: dict[Goal, list[str]] = {}
        for name in names:
            family, colon, _ = name.partition(":")
            goal = self.loader.goal(family)
            picks.setdefault(goal, [])
            if colon and not (goal.listed and "only" in goal.variables.split()):
                raise GamelodeError(f"There is no task {name!r}.", f"{family} has no parts to pick.")
            if colon and family not in names:
                picks[goal].append(name)
        return picks
