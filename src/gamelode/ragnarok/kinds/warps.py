"""The ways from map to map, from the server's scripts or else the navigation tables."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING, Literal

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

_COLUMNS = ("map", "id", "type", "job", "name", "uniqueName", "x", "y", "toMap", "toX", "toY")
_MEANS = {200: "portal", 201: "npc", 202: "dungeon", 203: "dungeon", 204: "teleport", 205: "airship"}


class Warp(Entity):
    id: int
    """Its number in the list, which changes whenever the list does."""
    name: str
    unique_name: str
    means: Literal["portal", "npc", "dungeon", "teleport", "airship"] | None
    """`dungeon` and `teleport` are the paid services of the Kafra Corporation and its rival."""
    map: str
    x: int
    y: int
    to_map: str
    to_x: int
    to_y: int
    job: int | None
    """The look of the NPC to talk to: an id of `jobs.json`. Null for a portal."""


def _rows(tables: ClientTables, link: Linker) -> Iterator[JoinedRow]:
    for row in navigation(tables, "Navi_Link", "queryNavi_LinkInfo", _COLUMNS):
        kind = row.pop("type")
        yield row | {"means": _MEANS.get(kind) if type(kind) is int else None}


KIND = Kind(
    "warps",
    "warp",
    file="ragnarok/data/warps.json",
    table="ro_warp",
    record=Warp,
    key=("map", "x", "y", "toMap"),
    title=lambda warp: f"{warp['map']} {warp['x']},{warp['y']} to {warp['toMap']}",
    fields={
        "id": Field(noted=False),
        "map": Field(link=Link("places", back="Ways out")),
        "toMap": Field(link=Link("places", back="Ways in")),
        "job": Field("look"),
    },
    order=23,
)
JOIN = Join(_rows, {"Navi_Link": "navigation/navi_link"})
