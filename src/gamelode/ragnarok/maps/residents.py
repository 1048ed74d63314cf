"""The warps, NPCs and spawns that are on each map, for its manifest."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from gamelode.engine.job import Job
from gamelode.errors import GamelodeError
from gamelode.ragnarok.client.layered import Client
from gamelode.ragnarok.tables.choices import Choices

if TYPE_CHECKING:
    from gamelode.ragnarok.server.layout import Layout

Residents = dict[str, list[dict[str, Any]]]
"""One map's records, by the name of their list."""

RESIDENTS = ("warps", "npcs", "spawns")


def residents_by_map(records: Callable[[str], list[dict[str, Any]]]) -> dict[str, Residents]:
    found: dict[str, Residents] = {}
    for kind in RESIDENTS:
        for record in records(kind):
            found.setdefault(record["map"].lower(), {}).setdefault(kind, []).append(record)
    return found


def find_residents(
    client: Client, choices: Choices, server: "Layout | None", job: Job
) -> dict[str, Residents]:
    """It joins these three lists itself, so that `ro_maps` need not wait for all of `ro_tables`."""
    from gamelode.ragnarok.joining.records import JoinedData
    from gamelode.ragnarok.joining.serving import ServedData

    own = JoinedData(client, choices)
    try:
        return residents_by_map((ServedData(own.records, server, choices.stated) if server else own).records)
    except GamelodeError as error:
        job.warn(f"The maps' manifests have no warps, NPCs or spawns. {error}")
        return {}
