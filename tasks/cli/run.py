"""`run`, the default command: build the named tasks."""

import os
from contextlib import ExitStack
from pathlib import Path
from typing import Any, TextIO

from doit import cmd_run
from doit.control import TaskControl
from doit.task import Stream

from gamelode.engine.doit_tasks import Delayed
from gamelode.engine.runner import QuietReporter, WorkerRunner
from gamelode.errors import GamelodeError

from .command import Command
from .running import locked, refuse_sources, running
from .usage import overview, task_help


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


class Run(Command, cmd_run.Run):  # type: ignore[misc]
    doc_purpose = "run tasks"
    doc_usage = "TASK|TARGET... [name=value...]"
    cmd_options = (
        cmd_run.opt_num_process
        | {"default": _cores(), "help": "worker processes; 0 for none [default: all cores]"},
        cmd_run.opt_always,
        cmd_run.opt_verbosity | {"help": "2 names each task that runs"},
        cmd_run.opt_reporter | {"default": "quiet"},
        cmd_run.opt_outfile,
        cmd_run.opt_continue
        | {"help": "run your own tasks even after another has failed, as gamelode's always do"},
        cmd_run.opt_parallel_type | {"help": "has no effect: workers are processes"},
    )

    def get_reporters(self) -> dict[str, Any]:
        reporters: dict[str, Any] = super().get_reporters() | {"quiet": QuietReporter}
        self.cmdparser["reporter"].choices["quiet"] = QuietReporter.desc
        return reporters

    def _execute(
        self,
        num_process: int,
        always: bool,
        continue_: bool,
        verbosity: int | None,
        force_verbosity: bool,
        reporter: Any,
        outfile: str | TextIO,
    ) -> int:
        request = self.loader.request
        graph, asking = self.loader.ask(self, workers=max(num_process, 0), always=always)
        build = graph.build
        build.asked = [*(self.sel_tasks or (asking.own if self.loader.other_file else ()))]
        selected = asking.select(build.asked)
        if asking.reached:
            request.warn_of_misspelling(build.console)
        else:
            request.refuse_unread(build.asked, self.loader.families, build.plans)
        if not selected:
            print(overview(self.loader.families.public(), asking.own, self.bin_name))
            return 0

        with ExitStack() as stack:
            writes = bool(asking.reached) or any(plan.family.writes for plan in build.plans.values())
            control = TaskControl([*Delayed(graph).values(), *asking.own_tasks()])
            control.process(selected)
            stack.enter_context(locked(build, request, writes=writes))
            graph.catch_up()
            tasks = Delayed(graph)
            tasks.update({name: task for name, task in control.tasks.items() if name not in tasks})
            if isinstance(outfile, str):
                refuse_sources(build, Path(outfile))
                outfile = stack.enter_context(open(outfile, "w", encoding="utf-8"))
            report = self.reporters.get(reporter, reporter)(outfile, {"verbosity": verbosity})
            runner = WorkerRunner(
                build, self.dep_manager, report, Stream(verbosity, force_verbosity), go_on=continue_
            )
            stack.callback(runner.finish)
            with running(build, self.loader.families):
                if hasattr(report, "initialize"):
                    report.initialize(tasks, control.selected_tasks)
                runner.run_in_order(tasks, control.targets, control.selected_tasks)
                for path in (path for path in asking.paths if not path.exists() and not build.console.errors):
                    build.fail(
                        GamelodeError(f"No task writes {path}.", "`gamelode list --all` names the targets.")
                    )
        return 1 if build.console.errors else 0

    def help_on(self, arguments: list[str]) -> str:
        families = self.families().public()
        named = [family for family in families if family.name in arguments]
        return "\n\n".join(map(task_help, named)) or overview(families, {}, self.bin_name)
