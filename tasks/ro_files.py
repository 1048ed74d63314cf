"""Wiring of `ro_files`."""

from collections.abc import Iterable
from dataclasses import replace
from functools import partial

from gamelode.build.context import Build
from gamelode.build.engine import Made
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
from .written import written_by

_FAMILY = "ro_files"


def ro_files(build: Build) -> None:
    """Extract a Ragnarok Online client's files into ragnarok/files/, and list them in ragnarok/files.json.

    After a patch only the changed files are written, and removed ones go. A damaged or locked file is
    named, and the rest are written. only= and limit= choose files; ro_list shows what they would choose.
    """
    client = open_client(build)
    entries = list(client)
    plan = batches(entries, build.records(_FAMILY))

    def step(name: str, places: list[int], *, narrowed: bool = False) -> Step:
        files = "\n".join([entries[place].path + identity(entries[place]) for place in places])
        inputs = {"files": digest(files.encode()) + " narrowed" * narrowed}
        return Step(name, partial(extract, client, places, narrowed=narrowed), inputs)

    stage = Stage(_FAMILY, [step(name, places) for name, places in plan.items()])
    if build.filtered or not client.complete:
        # Write only the chosen files, and delete nothing. A batch that is current as a whole stays so.
        chosen, selected = set(chosen_entries(build)), []
        for whole in stage.steps:
            if places := [place for place in plan[whole.name] if entries[place] in chosen]:
                stale = build.engine.staleness.reason(stage, whole)
                selected.append(step(whole.name, places, narrowed=True) if stale else whole)
        stage = replace(stage, selected=selected, prune=False)

    if blocking := _in_the_way(build, plan):
        build.make(stage.part(blocking.__contains__))
    made = build.make(stage)

    if not build.filtered and (client.complete or not (build.out / FILE_LIST).exists()):
        _list_files(build, entries, made)


def _in_the_way(build: Build, names: Iterable[str]) -> set[str]:
    """The batches that wrote a file where a folder is needed now. They must let go of it first."""
    folders = {FILES + name[:end] for name in names for end, letter in enumerate(name) if letter == "/"}
    records = build.records(_FAMILY).items()
    return {name for name, record in records if not folders.isdisjoint(record.outputs)}


def _list_files(build: Build, entries: list[Entry], made: Made) -> None:
    text = file_list(entries, written_by(build, _FAMILY))
    step = Step("", partial(write_file_list, text), {"files": PENDING if made.pending else digest(text)})
    build.make(Stage(f"{_FAMILY}_list", [step]))
