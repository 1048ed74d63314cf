"""The build step of the world index."""

from typing import Any

from gamelode.build.job import Job
from gamelode.errors import GamelodeError
from gamelode.ragnarok.client.layered import Client
from gamelode.ragnarok.maps.catalogue import FOLDER, INDEX
from gamelode.ragnarok.tables.mapnames import map_names
from gamelode.ragnarok.tables.text import misread


def write_index(client: Client, encoding: str, summaries: list[dict[str, Any]], job: Job) -> None:
    from gamelode.ragnarok.maps.manifest import MapSummary, WorldIndex

    try:
        titles = map_names(client, encoding)
    except GamelodeError as error:
        job.fail(error)
        titles = {}
    maps = [MapSummary(**summary, display_name=titles.get(summary["name"])) for summary in summaries]
    if count := sum("\ufffd" in (listed.display_name or "") for listed in maps):
        job.warn(misread(count, encoding))
    job.write_json(f"{FOLDER}/{INDEX}", WorldIndex(maps=maps).model_dump(), indent=True)
