"""Where monsters appear, from the server's scripts or else the navigation tables."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

from gamelode.kinds.kind import Entity, Field, Kind, Link
from gamelode.ragnarok.server.constants import ELEMENTS, RACES, SIZES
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

_COLUMNS = ("map", "id", "type", "look", "name", "aegisName", "level", "traits")
_BOSS = 301


class Spawn(Entity):
    id: int
    """Its number in the list, which changes whenever the list does."""
    map: str
    monster: int
    name: str
    aegis_name: str
    """The server's name for the monster. In the navigation tables, a champion has its own name and the common
    monster's id."""
    count: int | None
    """Clients from before 2014 do not say."""
    level: int
    boss: bool
    race: str | None
    size: str | None
    element: str | None
    element_level: int | None


def spawn_rows(tables: ClientTables, link: Linker) -> Iterator[JoinedRow]:
    for row in navigation(tables, "Navi_Mob", "queryNavi_MobInfo", _COLUMNS):
        look, traits, boss = row.pop("look"), row.pop("traits"), row.pop("type") == _BOSS
        count, monster = divmod(look, 1 << 16) if type(look) is int else (0, look)
        yield row | {"monster": monster, "count": count or None, "boss": boss} | _unpacked(traits)


def _unpacked(traits: Any) -> JoinedRow:
    """From the high byte down: 20 times the element's level plus the element, the size, and the race."""
    if type(traits) is not int:
        return dict.fromkeys(("race", "size", "element", "elementLevel"))
    level, element = divmod(traits >> 16, 20)
    return {
        "race": RACES.get(traits & 255),
        "size": SIZES.get(traits >> 8 & 255),
        "element": ELEMENTS.get(element) if level else None,
        "elementLevel": level or None,
    }


KIND = Kind(
    "spawns",
    "spawn",
    file="ragnarok/data/spawns.json",
    table="ro_spawn",
    record=Spawn,
    key=("map", "aegisName"),
    title=lambda spawn: f"{spawn['name']} in {spawn['map']}",
    fields={
        "id": Field(noted=False),
        "map": Field(link=Link("places", back="Monsters")),
        "monster": Field(link=Link("monsters", back="Spawns")),
    },
    order=21,
)
JOIN = Join(spawn_rows, {"Navi_Mob": "navigation/navi_mob"})
