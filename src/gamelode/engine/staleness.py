"""The one judgement of whether a task must run, and why. Runs, `list` and `info` all ask it."""

import os
from dataclasses import replace

from gamelode.engine.action import Action
from gamelode.engine.code import code_digest
from gamelode.engine.context import Build
from gamelode.engine.records import Record, Records


def why_stale(build: Build, stage: str, action: Action) -> str | None:
    """A few words, perhaps followed by ": " and a name; None if the task is current."""
    if (record := build.records.get(stage, action.name)) is None:
        return "new"
    if record.state != "done":
        return "failed last time" if record.state == "failed" else "forgotten"
    if code_digest(action.function) != record.code:
        return "code changed"
    if (now := action.inputs) != record.inputs:
        label = next(key for key in now | record.inputs if now.get(key) != record.inputs.get(key))
        return f"{label.replace('_', ' ')} changed"
    for target in (*record.read, *action.file_dep):
        if target in build.awaited:
            return f"waiting for an input: {target}"
        if build.digest(target) != record.read.get(target):
            return f"input changed: {target}"
    for name, fingerprint in record.seen.items():
        if action.lookup(name) != fingerprint:  # it is a file's name, or a label such as "array pool"
            return f"a file it reads changed: {name}" if "/" in name or "." in name else f"{name} changed"
    return damage(build.records, stage, action.name, record)


def damage(records: Records, stage: str, name: str, record: Record) -> str | None:
    """Look at each of a task's outputs. One that was only touched gets its new signature."""
    touched = {}
    for target, output in record.outputs.items():
        if not (intact := output.checked(path := records.out.path(target))):
            return f"output {'damaged' if os.path.lexists(path) else 'missing'}: {target}"
        if intact is not output:
            touched[target] = intact
    if touched:
        records.put(stage, name, replace(record, outputs=record.outputs | touched))
    return None
