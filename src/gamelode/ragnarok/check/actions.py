"""The tasks of `ro_check` that gather findings. Each leaves its own, so that one edit does not redo all."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any

import orjson

from gamelode.engine.job import Job
from gamelode.engine.publish import STATE
from gamelode.kinds.kind import Json
from gamelode.ragnarok.check.files import file_findings
from gamelode.ragnarok.check.finding import CHECK, REPORT, finding
from gamelode.ragnarok.check.named import Facts, Records
from gamelode.ragnarok.check.report import in_order, markdown
from gamelode.ragnarok.check.tables import Mismatches
from gamelode.ragnarok.client.entry import Entry
from gamelode.ragnarok.client.layered import Client
from gamelode.ragnarok.joining.data import joined_target
from gamelode.ragnarok.joining.served import served_target
from gamelode.ragnarok.server.map_cache import CachedMap
from gamelode.ragnarok.server.maps import cached_maps
from gamelode.reading.files import File

_FILES, _WARPS = (f"{STATE}/ro_check/{name}.json" for name in ("files", "warps"))


def reader(read: Callable[[str], bytes | None], target: Callable[[str], str]) -> Records:
    """Gives the list at each name's `target`, or an empty one."""
    return lambda name: orjson.loads(read(target(name)) or b"[]")


def examine_files(client: Client, keys: Sequence[str], job: Job) -> Facts:
    from gamelode.ragnarok.check.examine import examine

    return examine(client, keys)


def check_files(client: Client, facts: Facts, job: Job) -> None:
    job.write_json(_FILES, file_findings(client, reader(job.read, joined_target), facts))


def check_cells(name: str, gat: Entry, cached: CachedMap, job: Job) -> list[Json]:
    from gamelode.ragnarok.check.maps import compare_cells

    return compare_cells(name, gat, cached, job)


def check_warps(caches: Sequence[File], job: Job) -> None:
    from gamelode.ragnarok.check.maps import blocked_warps

    served: Callable[[str], Any] = reader(job.read, served_target)
    job.write_json(_WARPS, [*blocked_warps(served("ways"), set(served("maps")), cached_maps(caches))])


def write_check(maps: Mapping[str, str | None] | None, cells: Sequence[Json], job: Job) -> None:
    """`maps` are the server's, each with the client's map that shows it, if any. None without a server."""
    files, is_whole = orjson.loads(job.read(_FILES) or b"[[], false]")
    found, used = [*cells], None
    if maps is not None:
        records = reader(job.read, "ragnarok/data/{}.json".format)
        mismatches = Mismatches(records)
        used = mismatches.used | {("map", name) for name in maps.values()}
        found += mismatches.findings + orjson.loads(job.read(_WARPS) or b"[]")
        found += _missing_maps(maps, records) if is_whole else ()
    for each in files:
        users = {(kind, id) for kind, id in each.pop("users") if kind not in ("skill", "status")}
        is_met = bool(users if used is None else users & used)
        found.append(each | {"severity": "error" if is_met else "warning"})
    findings = in_order(found)
    job.write_json(CHECK, {"findings": findings}, indent=True)
    job.write(REPORT, markdown(findings, has_server=maps is not None).encode())


def _missing_maps(maps: Mapping[str, str | None], records: Records) -> Iterator[Json]:
    """One with no warp, NPC or monster may be unused, so it is a warning."""
    in_use = {each["map"] for kind in ("warps", "npcs", "spawns") for each in records(kind)}
    in_use |= {warp["toMap"] for warp in records("warps")}
    for name in (name for name, shown_by in maps.items() if not shown_by):
        message = f"The server loads the map {name}, which the client lacks."
        fix = "Add its RSW, GND and GAT to the client, or an alias to resnametable.txt, or stop loading it."
        yield finding("map-missing", name, message, fix, error=name in in_use)
