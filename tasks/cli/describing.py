"""For the commands that only look: judge the stages, and describe them as ordinary doit tasks."""

import os
from collections.abc import Iterator

from doit.control import TaskControl
from doit.dependency import MD5Checker
from doit.reporter import ZeroReporter
from doit.runner import Runner
from doit.task import Task

from gamelode.engine.context import Build
from gamelode.engine.filters import task_name
from gamelode.engine.records import Record
from gamelode.engine.runner import Judge
from gamelode.engine.steps import Judged

from .asking import Asking


def survey(asking: Asking) -> None:
    """A run's own dispatcher, on a listing's graph, which hands it no work."""
    control = TaskControl(asking.graph.new_tasks())
    control.process(asking.groups)
    Runner(Judge(asking.graph.build, MD5Checker), ZeroReporter(None, {}), continue_=True).run_tasks(
        control.task_dispatcher()
    )


def described(build: Build, stage: str) -> list[Task]:
    """A stage's task and then its subtasks, with what is known of their inputs and outputs."""
    definition, outcome = build.stages[stage], build.outcomes[stage]
    tasks = {name: _task(build, stage, name) for name in ("", *outcome.actions)}
    writers = {target: task for task in tasks.values() for target in task.targets}
    for task in tasks.values():  # steps may share a folder, where doit lets a target have only one task
        task.targets = [target for target in task.targets if writers[target] is task]
    group, *subtasks = tasks.values()
    group.doc, group.has_subtask = definition.doc.partition("\n")[0], bool(subtasks)
    group.task_dep = [*dict.fromkeys(_edges(build, stage)), *(task.name for task in subtasks)]
    if outcome.error:
        group.reason = f"unavailable: {outcome.error.problem}"
    elif build.stages.owner(stage) in build.unlisted:
        group.reason = "it runs whenever it is asked for"
    else:
        outdated = (name for name in sorted(_upstream(build, stage)) if build.outcomes[name].due)
        group.reason = "; ".join(f"{name}: {build.outcomes[name].outlook()}" for name in outdated)
    return [group, *subtasks]


def _task(build: Build, stage: str, name: str) -> Judged:
    outcome, path = build.outcomes[stage], build.records.out.path
    record, action = build.records.get(stage, name) or Record(), outcome.actions.get(name)
    read = {*filter(os.path.isfile, map(path, (*record.read, *(action.file_dep if action else ()))))}
    for file in action.source_files() if action else ():
        read |= {file.stored_in, file.source}
    task = Judged(task_name(stage, name), None, subtask_of=stage if name else None)
    task.file_dep, task.reason = (
        sorted({*read, *(() if name else outcome.identity_files)}),
        outcome.judged.get(name),
    )
    task.targets = sorted(map(path, record.outputs or (action.targets if action else ())))
    task.meta = record.inputs | record.read | record.seen
    return task


def _edges(build: Build, stage: str) -> list[str]:
    definition = build.stages[stage]
    return [word.partition(":")[0] for word in (*definition.needed(build.settings), *definition.then)]


def _upstream(build: Build, stage: str) -> Iterator[str]:
    yield from {stage}.union(*(_upstream(build, name) for name in _edges(build, stage)))
