"""For the commands that only look: judge the stages, and describe them as ordinary doit tasks."""

import os
from collections.abc import Iterator

from doit.control import TaskDispatcher
from doit.dependency import MD5Checker
from doit.reporter import ZeroReporter
from doit.runner import Runner
from doit.task import Task

from gamelode.engine.context import Build
from gamelode.engine.filters import task_name
from gamelode.engine.graph import Judged
from gamelode.engine.judge import Judge

from .selection import Selection, in_plain_names


def survey(selection: Selection) -> None:
    """A run's own dispatcher, on a listing's graph, which hands it no work."""
    build, groups = selection.build, selection.graph.groups
    asked = [group for stage in groups if build.outcomes[stage].asked for group in groups[stage]]
    runner = Runner(Judge(build, MD5Checker), ZeroReporter(None, {}), continue_=True)
    runner.run_tasks(TaskDispatcher(selection.tasks, {}, asked))


def described(selection: Selection, *, judged: bool = True) -> list[Task]:
    """Each stage and then its subtasks, with what is known of their inputs and outputs; last, the user's."""
    build = selection.build
    if judged:
        survey(selection)
    for task in selection.own.values():
        task.task_dep = [*map(in_plain_names, task.task_dep)]
        task.setup_tasks = [*map(in_plain_names, task.setup_tasks)]
    return [*(task for stage in [*build.outcomes] for task in _stage(build, stage)), *selection.own.values()]


def _stage(build: Build, stage: str) -> list[Task]:
    outcome = build.outcomes[stage]
    group, *subtasks = tasks = [_task(build, stage, name) for name in dict.fromkeys(("", *outcome.actions))]
    writers = {target: task for task in tasks for target in task.targets}
    for task in tasks:  # steps may share a folder, where doit lets a target have only one task
        task.targets = [target for target in task.targets if writers[target] is task]
    group.doc, group.has_subtask = build.stages[stage].doc.partition("\n")[0], bool(subtasks)
    group.task_dep = [*dict.fromkeys(_edges(build, stage)), *(task.name for task in subtasks)]
    outdated = (name for name in sorted(_upstream(build, stage)) if build.outcomes[name].due)
    group.reason = "; ".join(f"{name}: {build.outcomes[name].outlook()}" for name in outdated)
    if outcome.error or build.stages.owner(stage) not in build.stages.listed:
        group.reason = outcome.outlook() if outcome.error else "it runs whenever it is asked for"
    return tasks


def _task(build: Build, stage: str, name: str) -> Judged:
    outcome, path = build.outcomes[stage], build.records.out.path
    record, action = build.records.get(stage, name), outcome.actions.get(name)
    files = action.source_files() if action else ()
    read = {*filter(os.path.isfile, map(path, (*record.read, *(action.file_dep if action else ()))))}
    read.update(name for file in files for name in (file.stored_in, file.source))
    task = Judged(task_name(stage, name), None, outcome.judged.get(name), subtask_of=stage if name else None)
    task.file_dep = sorted(read.union(() if name else outcome.identity_files))
    task.targets = sorted(map(path, record.outputs or (action.targets if action else ())))
    task.meta = record.inputs | record.read | record.seen
    return task


def _edges(build: Build, stage: str) -> Iterator[str]:
    definition = build.stages[stage]
    return (word.partition(":")[0] for word in (*definition.needed(build.settings), *definition.then))


def _upstream(build: Build, stage: str) -> set[str]:
    return {stage}.union(*(_upstream(build, name) for name in {*_edges(build, stage)}))
