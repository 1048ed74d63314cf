"""Wiring of `ro_files`."""

from dataclasses import replace
from functools import partial

from gamelode.build.context import Build
from gamelode.build.staleness import PENDING
from gamelode.build.step import Stage, Step
from gamelode.fingerprint import digest
from gamelode.ragnarok.client.entry import Entry
from gamelode.ragnarok.client.extract import (
    FILE_LIST,
    FILES,
    batches,
    extract,
    file_list,
    identity,
    write_file_list,
)

from .client import chosen_entries, open_client

_FAMILY = "ro_files"


def ro_files(build: Build) -> None:
    """Extract a Ragnarok Online client's files into ragnarok/files/, and list them in ragnarok/files.json.

    After a patch only the changed files are written, and removed ones go. A damaged or locked file is
    named, and the rest are written. only= and limit= choose files; ro_list shows what they would choose.
    """
    client = open_client(build)
    plan = batches(client, build.records(_FAMILY))
    stage = Stage(_FAMILY, [_step(name, entries) for name, entries in plan.items()])
    partly = build.filtered or not client.complete
    if partly:
        stage = _narrow(build, stage, plan, set(chosen_entries(build)))

    if blocking := _in_the_way(build, plan):
        build.make(stage.part(blocking.__contains__))
    made = build.make(stage)

    if not build.filtered and (client.complete or not (build.out / FILE_LIST).exists()):
        records = build.records(_FAMILY).values()
        hashes = {target: output[0] for record in records for target, output in record.outputs.items()}
        text = file_list(client, hashes)
        step = Step("", partial(write_file_list, text), {"files": PENDING if made.pending else digest(text)})
        build.make(Stage(f"{_FAMILY}_list", [step]))


def _step(name: str, entries: list[Entry], *, narrowed: bool = False) -> Step:
    files = "\n".join([entry.path + identity(entry) for entry in entries])
    inputs = {"files": digest(files.encode()) + " narrowed" * narrowed}
    return Step(name, partial(extract, entries, narrowed=narrowed), inputs)


def _narrow(build: Build, stage: Stage, plan: dict[str, list[Entry]], chosen: set[Entry]) -> Stage:
    """Write only the chosen entries, and delete nothing. A batch that is current as a whole stays so."""
    selected = []
    for step in stage.steps:
        if entries := [entry for entry in plan[step.name] if entry in chosen]:
            stale = build.engine.staleness.reason(stage, step)
            selected.append(_step(step.name, entries, narrowed=True) if stale else step)
    return replace(stage, selected=selected, prune=False)


def _in_the_way(build: Build, plan: dict[str, list[Entry]]) -> set[str]:
    """The batches that wrote a file where a folder is needed now. They must let go of it first."""
    folders = {FILES + name[:end] for name in plan for end, letter in enumerate(name) if letter == "/"}
    records = build.records(_FAMILY).items()
    return {name for name, record in records if not folders.isdisjoint(record.outputs)}
