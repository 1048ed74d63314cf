from collections import Counter

from gamelode.engine.context import Build
from gamelode.engine.stage import Stage, Tasks
from gamelode.ragnarok.client.opening import open_client
from gamelode.ragnarok.decompiler.actions import FOLDER, find_scripts, write_source
from gamelode.ragnarok.game import RAGNAROK
from gamelode.ragnarok.tables.scripts import SCRIPT_SECONDS

from .ro import lacks


@Stage(RAGNAROK, "only limit", outputs=[FOLDER])
def task_ro_lua(build: Build) -> Tasks:
    """Each compiled script as Lua source

    The source is checked against the bytecode, and keeps each string's own bytes. client= may be a single
    script. only= and limit= choose scripts.
    """
    if not (scripts := list(find_scripts(open_client(build)))):
        lacks(build, "ro_lua", ".lub or .lua file")
    for script, target in scripts:
        yield {
            "name": script.name,
            "actions": [(write_source, [script, target])],
            "meta": {"aliases": [script.path], "timeout": SCRIPT_SECONDS},
        }
    yield {"name": "_summary", "actions": [(_summary, [build])]}


def _summary(build: Build) -> None:
    results = build.results("ro_lua")
    counts = Counter(results.get(name) for name in build.outcomes["ro_lua"].judged)
    text = f" Left alone, being text already: {counts['text']:,}." if counts["text"] else ""
    build.say(f"Scripts decompiled and checked: {counts['checked']:,}, in {build.out / FOLDER}.{text}")
