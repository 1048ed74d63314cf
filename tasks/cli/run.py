"""`run`, the default command: build the named tasks, and end with the manifest and a last line."""

import os
from collections.abc import Iterator
from contextlib import ExitStack
from pathlib import Path
from typing import Any, TextIO

from doit import cmd_run
from doit.action import PythonAction
from doit.exceptions import UnmetDependency
from doit.reporter import ZeroReporter
from doit.runner import Runner
from doit.task import Stream, Task

from gamelode.engine.console import Console
from gamelode.engine.context import Status
from gamelode.engine.graph import Judged
from gamelode.errors import GamelodeError, explain

from .command import Command
from .selection import Selection, in_plain_names, is_own
from .usage import help_text

_CORES = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


class _QuietReporter(ZeroReporter):  # type: ignore[misc]
    """The build prints its own totals and failures. This names the user's tasks and, at `-v 2`, the steps."""

    def execute_task(self, task: Task) -> None:
        is_named_step = isinstance(task, Judged) and task.subtask_of and task.verbosity == 2
        if is_named_step or (is_own(task) and task.actions and not task.name.startswith("_")):
            Console().say(f".  {task.title().removesuffix(':_')}")


class Run(Command, cmd_run.Run):  # type: ignore[misc]
    doc_purpose = "run tasks"
    doc_usage = "TASK|TARGET... [name=value...]"
    cmd_options = (
        cmd_run.opt_num_process | {"default": _CORES, "help": "worker processes; 0 for none [all cores]"},
        cmd_run.opt_verbosity | {"help": "2 names each task that runs"},
        cmd_run.opt_reporter | {"default": _QuietReporter, "help": "one of doit's reporters"},
        cmd_run.opt_continue | {"help": "run your own tasks even after a failure, as gamelode's always do"},
        cmd_run.opt_single | {"help": "run your own tasks without their task_dep"},
        cmd_run.opt_parallel_type | {"help": "has no effect: workers are processes"},
        *(cmd_run.opt_always, cmd_run.opt_outfile, cmd_run.opt_pdb),
    )

    def _execute(
        self, num_process: int, always: bool, continue_: bool, verbosity: int | None, force_verbosity: bool,
        reporter: Any, outfile: str | TextIO, single: bool, pdb: bool,
    ) -> int:  # fmt: skip
        build, pool = self.loader.build, self.loader.graph.pool
        build.always, pool.size, PythonAction.pm_pdb = always, max(num_process, 0), pdb
        selection = self.select(build.asked or (None if self.loader.other_file else []), single=single)
        if not selection.selected_tasks:
            print(help_text(self.task_list, build.stages, [], self.bin_name))
            return 0
        writes = any(build.stages[build.stages.owner(name)].outputs for name in build.outcomes)
        with self.locked(writes=writes or bool(selection.own)), ExitStack() as stack:
            stack.callback(pool.close)
            if isinstance(outfile, str):
                self.refuse_sources(Path(outfile))
                outfile = stack.enter_context(open(outfile, "w", encoding="utf-8"))
            reporter = self.reporters.get(reporter, reporter)(outfile, {})
            stream = Stream(verbosity, force_verbosity)
            runner = _Runner(selection, self.dep_manager, reporter, stream, continue_)
            runner.run_all(runner.dispatcher)
        return 1 if build.console.errors else 0


class _Runner(Runner):  # type: ignore[misc]
    """gamelode's tasks always go on after a failure. A user's own do so only with `go_on`, as in doit."""

    def __init__(self, selection: Selection, judge: Any, reporter: Any, stream: Stream, go_on: bool) -> None:
        self.build, self.dispatcher, self._selection = selection.build, selection.task_dispatcher(), selection
        super().__init__(judge, reporter, continue_=True, always_execute=self.build.always, stream=stream)
        self._go_on, self._own_run = go_on, list[str]()

    def run_tasks(self, dispatcher: Any) -> None:
        build = self.build
        build.cache.writable = build.records.writable
        try:
            self._selection.make_way_for_real_games()
            super().run_tasks(dispatcher)
            if not build.console.errors:
                self._selection.refuse_unmatched()
        except KeyboardInterrupt:
            self._record("interrupted")
            build.say("FAILED: interrupted. Run it again to resume.")
            raise
        except (GamelodeError, OSError, MemoryError) as error:
            build.fail(explain(error))
        except Exception as error:
            build.console.errors[repr(error)] = None
            self._record("failed")
            raise
        self._record("failed" if build.console.errors else "passed")
        for line in (*build.conclusions, *self._last_line()):
            build.say(line)

    def select_task(self, node: Any, tasks: dict[str, Task]) -> Any:
        if is_own(node.task) and self.build.console.errors and not (self._go_on or node.bad_deps):
            self.reporter.get_status(node.task)
            return self._handle_task_error(node, UnmetDependency("an earlier task"))
        return super().select_task(node, tasks)

    def process_task_result(self, node: Any, failure: Any) -> None:
        super().process_task_result(node, failure)
        if isinstance(node.task, Judged) and node.task.subtask_of:  # only its group waits for it
            del self.dispatcher.nodes[node.task.name], self.dispatcher.tasks[node.task.name]
        elif is_own(node.task) and node.task.actions:
            self._own_run.append(node.task.name)

    def _handle_task_error(self, node: Any, failure: Any) -> None:
        task, why, unmet = node.task, failure.get_msg().strip(), isinstance(failure, UnmetDependency)
        if not isinstance(task, Judged) and (task.actions or not unmet):
            how = f"was not run, because {in_plain_names(why)} failed." if unmet else f"failed: {why}"
            self.build.fail(error := GamelodeError(f"{task.name} {how}"))
            if not is_own(task):
                task.part.outcome.error = error
        super()._handle_task_error(node, failure)

    def _record(self, status: Status) -> None:
        """A run that came to no task leaves the manifest as it was."""
        build = self.build
        try:
            build.cache.save()
            if build.records.writable and any(it.judged or it.gone for it in build.outcomes.values()):
                build.write_manifest(status)
        except (GamelodeError, OSError) as error:
            build.fail(explain(error))

    def _last_line(self) -> Iterator[str]:
        build, errors = self.build, self.build.console.errors
        due = [name for name, outcome in build.outcomes.items() if outcome.due]
        count = sum(len(outcome.judged) for outcome in build.outcomes.values())
        if errors and not "".join(build.conclusions[-1:]).startswith("FAILED"):
            first, *others = (error.partition("\n")[0] for error in errors)
            yield f"FAILED with {len(errors):,} errors, listed above." if others else f"FAILED: {first}"
        elif count and not (errors or build.conclusions or {*due} & {*build.stages.public}):
            done = ", ".join([*due, *self._own_run])
            yield f"Brought up to date: {done}." if done else f"Nothing to do: {count:,} up to date."
