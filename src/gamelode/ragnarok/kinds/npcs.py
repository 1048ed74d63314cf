"""Where NPCs stand, from the server's scripts or else the navigation tables."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from gamelode.kinds.kind import Entity, Field, Kind, Link
from gamelode.ragnarok.tables.joins import Join
from gamelode.ragnarok.tables.links import (
    Linker,
)
from gamelode.ragnarok.tables.rows import (
    JoinedRow,
    navigation,
)

if TYPE_CHECKING:
    from gamelode.ragnarok.tables.reader import ClientTables

_COLUMNS = ("map", "id", "type", "job", "name", "uniqueName", "x", "y")
_SHOP = 102


class Npc(Entity):
    id: int
    """Its number in the list, which changes whenever the list does."""
    name: str
    unique_name: str
    """What the server adds to tell namesakes apart."""
    map: str
    x: int
    y: int
    job: int | None
    """Its look: an id of `jobs.json`."""
    shop: bool


def _rows(tables: ClientTables, link: Linker) -> Iterator[JoinedRow]:
    for row in navigation(tables, "Navi_Npc", "queryNavi_NpcInfo", _COLUMNS):
        shop = row.pop("type") == _SHOP
        yield row | {"shop": shop}


KIND = Kind(
    "npcs",
    "NPC",
    file="ragnarok/data/npcs.json",
    table="ro_npc",
    record=Npc,
    key=("map", "x", "y"),
    title=lambda npc: f"{npc['name'] or 'NPC'} in {npc['map']} {npc['x']},{npc['y']}",
    fields={
        "id": Field(noted=False),
        "map": Field(link=Link("places", back="NPCs")),
        "job": Field("look", link=Link("jobs", back="NPCs that look like this")),
    },
    order=22,
)
JOIN = Join(_rows, {"Navi_Npc": "navigation/navi_npc"})
