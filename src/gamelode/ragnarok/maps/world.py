"""The world index: every map that has been built, and its clones."""

from typing import Any

from gamelode.engine.job import Job
from gamelode.errors import GamelodeError
from gamelode.ragnarok.client.layered import Client
from gamelode.ragnarok.maps.catalogue import FOLDER, INDEX
from gamelode.ragnarok.tables.choices import Choices
from gamelode.ragnarok.tables.links import MINIMAPS
from gamelode.ragnarok.tables.mapnames import SCRIPT, MapFacts, map_facts


def write_index(client: Client, choices: Choices, summaries: list[dict[str, Any]], job: Job) -> None:
    """A clone has no files, so it is listed with those of its original."""
    from gamelode.ragnarok.maps.manifest import MapSummary, WorldIndex

    if choices.warning:
        job.warn(choices.warning)
    facts = _facts(client, choices, job)
    built = {summary["name"]: summary for summary in summaries}
    maps = []
    for original, summary in built.items():
        clones = [name for name in facts.clones.get(original, ()) if not _has_files(client, name)]
        for name in (original, *clones):
            minimaps = (client.find(f"{MINIMAPS}/{it}.bmp") for it in facts.minimaps(name))
            own = {
                "name": name,
                "displayName": facts.names.get(name),
                "minimap": next((entry.path for entry in minimaps if entry), None),
                "music": facts.music.get(name),
                "cloneOf": None if name == original else original,
                "clones": clones if name == original else [],
            }
            if name == original or name not in built:
                maps.append(MapSummary.model_validate(summary | own))
    index = WorldIndex(maps=sorted(maps, key=lambda summary: summary.name))
    job.write_json(f"{FOLDER}/{INDEX}", index.model_dump(), indent=True)


def _has_files(client: Client, name: str) -> bool:
    return any(client.find(f"data/{name}.{extension}") for extension in ("gat", "gnd", "rsw"))


def _facts(client: Client, choices: Choices, job: Job) -> MapFacts:
    from gamelode.ragnarok.tables.reader import ClientTables

    tables = ClientTables.of(client, SCRIPT, choices=choices)
    try:
        facts = map_facts(tables)
    except GamelodeError as error:
        job.fail(error)
        facts = MapFacts({}, {}, {}, {}, {})
    if failure := tables.failure("mapTbl"):
        job.fail(failure)
    for remark in (remark for remark in tables.remarks if remark.cause != "code page"):
        job.warn(f"{remark.text} {remark.advice}".strip())
    return facts
