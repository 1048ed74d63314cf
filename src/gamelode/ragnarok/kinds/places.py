"""Every map that the client's tables name, whether or not it has the map's files."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from gamelode.kinds.kind import Entity, Field, Kind, Link
from gamelode.ragnarok.tables.joins import Join
from gamelode.ragnarok.tables.links import (
    MINIMAPS,
    Linker,
    Picture,
)
from gamelode.ragnarok.tables.mapnames import map_facts
from gamelode.ragnarok.tables.rows import (
    JoinedRow,
    navigation,
)

if TYPE_CHECKING:
    from gamelode.ragnarok.tables.reader import ClientTables

_COLUMNS = ("map", "name", "type", "width", "height")
_INDOORS = 5003


class Place(Entity):
    map: str
    """The name of its files, in lower case."""
    name: str | None
    """As the game shows it."""
    width: int | None
    """In cells. This and the next two are null for a map that the navigation tables do not list."""
    height: int | None
    indoors: bool | None
    music: str | None
    """A file of the client's folder."""
    clone_of: str | None
    """The map whose files it uses."""
    clones: list[str]
    has_files: bool
    """Whether the client has a GAT, GND or RSW of its name, so that `ro_maps` can build it."""
    minimap: Picture | None


def _rows(tables: ClientTables, link: Linker) -> Iterator[JoinedRow]:
    charted = {row["map"]: row for row in navigation(tables, "Navi_Map", "queryNavi_MapInfo", _COLUMNS)}
    facts = map_facts(tables)
    for map in sorted({*facts.names, *facts.music, *facts.originals, *facts.originals.values(), *charted}):
        chart = charted.get(map, {})
        yield {
            "map": map,
            "name": facts.names.get(map) or chart.get("name") or None,
            "width": chart.get("width"),
            "height": chart.get("height"),
            "indoors": chart["type"] == _INDOORS if chart else None,
            "music": facts.music.get(map),
            "cloneOf": facts.originals.get(map),
            "clones": facts.clones.get(map, []),
            "hasFiles": link.has_map(map),
            "minimap": next(filter(None, (link.picture(MINIMAPS, it) for it in facts.minimaps(map))), None),
        }


KIND = Kind(
    "places",
    "place",
    file="ragnarok/data/places.json",
    table="ro_place",
    record=Place,
    key=("map",),
    title=lambda place: place["name"] or place["map"],
    fields={
        "map": Field(searched=True, link=Link("maps", back="Who and what is here")),
        "cloneOf": Field(link=Link("places", back="Clones")),
        "hasFiles": Field(noted=False),
    },
    order=20,
)
JOIN = Join(_rows, {"mapTbl": "mapinfo", "Navi_Map": "navigation/navi_map"})
