"""The `_stage.json` of a raw stage, which says what its files were made from."""

from collections.abc import Iterable, Mapping

import orjson

from gamelode.afkj.sources.opening import open_source
from gamelode.engine.action import Action
from gamelode.engine.context import Build
from gamelode.engine.part import why_stale
from gamelode.engine.stage import TaskDict, Tasks
from gamelode.version import VERSION

FORMAT_VERSION = 1


def stamped(
    build: Build, stage: str, tasks: Iterable[TaskDict], facts: Mapping[str, object] | None = None
) -> Tasks:
    """A raw stage's tasks, between one that marks its stamp incomplete and one that stamps it anew.

    The stamp holds afk.bin's xxHash64, so each new build stamps the stage again even if no file changes.
    """
    source, outcome, target = open_source(build), build.outcomes[stage], f"raw/{stage}/_stage.json"
    stamp = {"formatVersion": FORMAT_VERSION, "extractor": f"gamelode {VERSION}", **(facts or source.stamp())}
    count, unjudged = 0, list[TaskDict]()

    def text(complete: bool) -> bytes:
        return orjson.dumps(
            stamp | {"complete": complete}, option=orjson.OPT_INDENT_2 | orjson.OPT_APPEND_NEWLINE
        )

    def is_complete() -> bool:
        stale = (why_stale(build, stage, Action(task)) for task in unjudged)
        return not outcome.failed and len(build.records.names(stage)) == count and not any(stale)

    def write(complete: bool) -> None:
        build.write(target, {target: text(complete)}, f"{stage}_stamp")

    outcome.identity_files = [source.file_table_path] if source.file_table_path else []
    yield {"name": "_unstamp", "actions": [(write, [False])]}
    for task in tasks:
        yield task
        count += 1
        if task["name"] not in outcome.judged or "part" in task.get("meta", ()):
            unjudged.append(task)
    yield {"name": "_stamp", "actions": [lambda: write(is_complete())]}
    if build.listing and outcome.judged and not outcome.due and build.read(target) != text(is_complete()):
        outcome.judged["_stage.json"] = "stamp outdated"
