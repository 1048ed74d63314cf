"""The kinds that a server has a part in, and how its records meet the client's."""

from collections.abc import Callable
from typing import Any

from gamelode.engine.publish import STATE
from gamelode.kinds.kind import Json
from gamelode.ragnarok.kinds import items, monsters

_MERGED = {"items": ("items", items.with_server), "monsters": ("jobs", monsters.with_server)}
"""Each with the client's list that it starts from."""
SERVED = (*_MERGED, "spawns", "npcs", "warps", "shops", "multipliers")
"""The rest are the server's alone."""


def served_target(name: str) -> str:
    """Where a part of what `server.loading.load_server` gives waits."""
    return f"{STATE}/ro_tables/server/{name}.json"


def with_server(name: str, client: Callable[[str], Any], server: Callable[[str], Any]) -> list[Json] | None:
    """A kind's records, given each side's lists by name. None if a list that it needs could not be made."""
    served: list[Any] | None = server(name)
    if name not in _MERGED or served is None:
        return served
    start, merge = _MERGED[name]
    return None if (own := client(start)) is None else merge(own, dict(served))
