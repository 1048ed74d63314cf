from collections.abc import Callable
from functools import partial
from typing import Any

import orjson

from gamelode.engine.action import known_by
from gamelode.engine.context import Build
from gamelode.engine.stage import Stage, Tasks
from gamelode.errors import GamelodeError
from gamelode.kinds.kind import Json, counted
from gamelode.notes.baseline import BASELINE
from gamelode.ragnarok.check import actions
from gamelode.ragnarok.check.finding import CHECK, PICTURES, REPORT
from gamelode.ragnarok.check.named import NAMING, Batches, named_by_files, named_by_tables
from gamelode.ragnarok.check.report import by_code, new_errors, totals
from gamelode.ragnarok.client.opening import open_client
from gamelode.ragnarok.game import RAGNAROK
from gamelode.ragnarok.joining.data import joined_target
from gamelode.ragnarok.joining.served import served_target
from gamelode.ragnarok.server.maps import cached_maps
from gamelode.ragnarok.server.opening import note_server, open_server
from gamelode.reading.fingerprint import digest, digest_value

_ROUNDS = ("ro_check_named", "ro_check_models", "ro_check_textures")
_SHOWN = 10


@Stage(needs=["ro_tables"], despite="failures")
def task_ro_check_named(build: Build) -> Tasks:
    """Decode the files that the tables name, and each map's RSW"""
    plan = partial(named_by_tables, open_client(build), actions.reader(build.read, joined_target))
    return _examine(build, _ROUNDS[0], [build.digest(joined_target(name)) for name in NAMING], plan)


@Stage(needs=["ro_check_named"])
def task_ro_check_models(build: Build) -> Tasks:
    """Decode the grids, grounds and models that the maps name"""
    return _examine_further(build, 1)


@Stage(needs=["ro_check_models"])
def task_ro_check_textures(build: Build) -> Tasks:
    """Decode the textures that those name"""
    return _examine_further(build, 2)


@Stage(needs=["ro_check_textures"])
def task_ro_check_parts(build: Build) -> Tasks:
    """Find the missing and damaged files, and the blocked warps"""
    client = open_client(build)
    lacks = f"{client.fingerprint} {client.listing.absent} {client.complete}"
    yield {"name": "files", "actions": [(actions.check_files, [known_by(client, lacks), _facts(build, 3)])]}
    if layout := open_server(build):
        yield {"name": "warps", "actions": [(actions.check_warps, [layout.map_caches])]}


@Stage(needs=["ro_check_parts"], outputs=[PICTURES])
def task_ro_check_cells(build: Build) -> Tasks:
    """Compare the cells of each map that both sides have"""
    yield {"name": "_start", "actions": [partial(note_server, build, "ro_check", finished=False)]}
    client, layout = open_client(build), open_server(build)
    cached = cached_maps(layout.map_caches) if layout else {}
    for name, shown_by in (build.once(_maps) or {}).items():
        gat = client.find(f"data/{name}.gat") or client.find(f"data/{shown_by}.gat")
        if gat and (cells := cached.get(name)):
            known = known_by(cells, f"{cells.source} {cells.width} {cells.height} {digest(cells.deflated)}")
            yield {"name": name, "actions": [(actions.check_cells, [name, gat, known])]}


@Stage(
    RAGNAROK,
    "server renewal encoding iteminfo prefer",
    needs=["ro_check_cells"],
    outputs=[CHECK, REPORT],
)
def task_ro_check(build: Build) -> Tasks:
    """What will break for players: the client's files, and the client against server=

    The findings go to ragnarok/check.json and check.md. It fails only for errors that the baseline does not
    have, so after `gamelode accept` an old server's known errors pass.
    """
    cells = [each for _, found in sorted(build.results("ro_check_cells").items()) for each in found]
    yield {"actions": [(actions.write_check, [build.once(_maps), cells])], "targets": [CHECK, REPORT]}
    yield {"name": "_verdict", "actions": [(_verdict, [build])]}


def _examine_further(build: Build, earlier_rounds: int) -> Tasks:
    client, facts = open_client(build), _facts(build, earlier_rounds)
    return _examine(build, _ROUNDS[earlier_rounds], facts, partial(named_by_files, client, facts))


def _examine(build: Build, stage: str, inputs: object, plan: Callable[[], Batches]) -> Tasks:
    client = open_client(build)
    batches = build.cache.memo(stage, digest_value([client.fingerprint, inputs]), plan)
    for name, (keys, fingerprint) in batches.items():
        yield {"name": name, "actions": [(actions.examine_files, [known_by(client, fingerprint), keys])]}


def _facts(build: Build, rounds: int) -> dict[str, Json]:
    batches = (batch for stage in _ROUNDS[:rounds] for batch in build.results(stage).values())
    return dict(sorted(fact for batch in batches for fact in batch.items()))


def _maps(build: Build) -> dict[str, str | None] | None:
    """The server's maps, each with the client's map that shows it: itself, its original, or none."""
    if not open_server(build):
        return None
    client = open_client(build)
    originals = {it["map"]: it["cloneOf"] for it in actions.reader(build.read, joined_target)("places")}
    loaded: Any = actions.reader(build.read, served_target)("maps")
    return {
        name: next(
            (
                it
                for it in (name.lower(), originals.get(name.lower()))
                if it and client.find(f"data/{it}.rsw")
            ),
            None,
        )
        for name in loaded
    }


def _verdict(build: Build) -> None:
    """A stage that only catches up on the check, as `site` does, is not failed by its findings."""
    outcome = build.outcomes["ro_check"]
    if not outcome.passed:
        return
    note_server(build, "ro_check", finished=True)
    if not outcome.asked:
        return
    findings = orjson.loads(build.read(CHECK) or b"{}")["findings"]
    for code, counts in by_code(findings):
        build.say(f"  {code:<17}{counts}")
    new = new_errors(findings, build.out / BASELINE)
    summary = f"{totals(findings)}: see {build.out / REPORT}"
    if not new:
        build.conclude(f"No new errors; {summary}")
        return
    lines = [
        f"{counted(len(new), 'new error')}; in all {summary}",
        *(f"{it['code']}: {it['message']}" for it in new[:_SHOWN]),
    ]
    hint = "Fix them. Or run `gamelode accept`, and only later errors will fail the check."
    build.fail(GamelodeError("\n".join(lines), hint))
