"""The tasks of `ro_lua`. Planning imports this, so the decompiler waits for a worker."""

from collections import Counter
from collections.abc import Iterator
from typing import Literal

from gamelode.engine.job import Job
from gamelode.errors import GamelodeError
from gamelode.ragnarok.client.entry import Entry
from gamelode.ragnarok.client.layered import Client

FOLDER = "ragnarok/lua"

Outcome = Literal["checked", "partial", "text"]

_HINT = "Each has its instructions in a comment, and raises an error if it is called. The rest was checked."
_NAMED = 3


def find_scripts(client: Client) -> Iterator[tuple[Entry, str]]:
    """Each script and its target. Beside an `a.lub`, a compiled `a.lua` becomes `a.lua.lua`."""
    scripts = client.entries(extensions=(".lub", ".lua"))
    stems = {script.path: script.path[: -len(".lub")] for script in scripts}
    claims = Counter(stem.lower() for stem in stems.values())
    for script in scripts:
        stem = stems[script.path]
        gives_way = claims[stem.lower()] > 1 and script.key.endswith(".lua")
        yield script, f"{FOLDER}/{script.path if gives_way else stem}.lua"


def write_source(script: Entry, target: str, job: Job) -> Outcome:
    from gamelode.ragnarok.decompiler.script import decompile
    from gamelode.ragnarok.formats.lub import SIGNATURE
    from gamelode.ragnarok.lua.compiler import MAX_SCRIPT_BYTES, compile_entry

    if script.size <= MAX_SCRIPT_BYTES:
        data = script.read()
        if SIGNATURE[:1] not in data[:4] and b"\0" not in data:
            return "text"
        del data
    # What is neither text nor bytecode is refused here, with its cause.
    result = decompile(compile_entry(script), script.source)
    job.write(target, result.text)
    if not result.problems:
        return "checked"
    more = f"; and {len(result.problems) - _NAMED:,} more" if len(result.problems) > _NAMED else ""
    problems = "; ".join(result.problems[:_NAMED]) + more
    job.fail(GamelodeError(f"{script.source}: not all of it was decompiled ({problems}).", _HINT))
    return "partial"
