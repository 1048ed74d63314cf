"""Headgears, by view id."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from gamelode.kinds.kind import Entity, Field, Kind, Link
from gamelode.ragnarok.kinds import garments, items
from gamelode.ragnarok.tables.joins import Join
from gamelode.ragnarok.tables.links import (
    ICONS,
    Linker,
    Picture,
    Sprite,
)
from gamelode.ragnarok.tables.providers import ITEMS
from gamelode.ragnarok.tables.rows import (
    JoinedRow,
    constants,
    looked_up,
)

if TYPE_CHECKING:
    from gamelode.ragnarok.tables.reader import ClientTables

_LAST_WEAPON_VIEW = 102
"""Up to here a `ClassNum` may just as well be a weapon's: 1 is both a dagger and goggles."""


class Headgear(Entity):
    id: int
    """The view id."""
    name: str
    """The name of its first item, or else its resource name."""
    constant: str | None
    """Its name in `ACCESSORY_IDs`."""
    resource_name: str
    items: list[int]
    """The items that look like this when worn."""
    icon: Picture | None
    """The icon of its first item."""
    sprite: Sprite | None
    """As worn by a male character."""
    female_sprite: Sprite | None


def _rows(tables: ClientTables, link: Linker) -> Iterator[JoinedRow]:
    names, wearables = constants(tables, "ACCESSORY_IDs"), items.Wearables(tables)
    robes = garments.folders(tables)
    for id, resource in looked_up(tables, "AccNameTable", "ACCESSORY_IDs", "ReqAccName").items():
        own = str(resource).removeprefix("_")
        robe = wearables.garments(id, *robes.get(id, ()))
        worn = {item: row for item, row in wearables.claiming(id).items() if item not in robe}
        if id <= _LAST_WEAPON_VIEW and len({*map(items.resource, worn.values())}) > 1:
            worn = {}
        worn |= wearables.named(id, own)
        first = next(iter(worn.values()), {})
        yield {
            "id": id,
            "name": first.get("identifiedDisplayName") or own,
            "constant": names.get(id),
            "resourceName": resource,
            "items": list(worn),
            "icon": link.picture(ICONS, first.get("identifiedResourceName")),
            "sprite": link.sprite(f"악세사리/남/남{resource}"),
            "femaleSprite": link.sprite(f"악세사리/여/여{resource}"),
        }


KIND = Kind(
    "headgears",
    "headgear",
    file="ragnarok/data/headgears.json",
    table="ro_headgear",
    record=Headgear,
    fields={
        "constant": Field(searched=True),
        "resourceName": Field(searched=True),
        "items": Field(column=None, link=Link("items", back="Worn as")),
    },
    order=13,
)
JOIN = Join(
    _rows,
    {"AccNameTable": "datainfo/accname"},
    {"ACCESSORY_IDs": "datainfo/accessoryid"},
    extras=(ITEMS, *garments.NAMES),
)
