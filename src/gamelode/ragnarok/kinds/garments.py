"""Garments that show when worn, such as wings and backpacks, by view id."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

from gamelode.kinds.kind import Entity, Field, Kind, Link
from gamelode.ragnarok.kinds import items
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
    by_number,
    constants,
    looked_up,
    values,
)

if TYPE_CHECKING:
    from gamelode.ragnarok.tables.reader import ClientTables

NAMES = ("RobeNameTable", "RobeNameTable_Eng", "SPRITE_ROBE_IDs")


class Garment(Entity):
    id: int
    """The view id."""
    name: str
    """The name of its first item, or else its English or resource name."""
    constant: str | None
    """Its name in `SPRITE_ROBE_IDs`."""
    resource_name: str
    """Its folder under `data/sprite/로브/`, which has an animation for each job."""
    english_name: str | None
    """The folder's name in clients that use English names."""
    items: list[int]
    """The items that look like this when worn."""
    top_layer: bool
    """It is drawn over the head."""
    icon: Picture | None
    """The icon of its first item."""
    sprite: Sprite | None
    """The images that the jobs share, or else a novice's."""


def folders(tables: ClientTables) -> dict[int, tuple[Any, Any]]:
    """Each garment's folder, and its English name or None."""
    english = by_number(tables.table("RobeNameTable_Eng")) | by_number(tables.table("RobeNameTable_Eng_CLS"))
    names = looked_up(tables, "RobeNameTable", "SPRITE_ROBE_IDs", "ReqRobSprName")
    return {id: (name, english.get(id)) for id, name in names.items()}


def _rows(tables: ClientTables, link: Linker) -> Iterator[JoinedRow]:
    names, wearables = constants(tables, "SPRITE_ROBE_IDs"), items.Wearables(tables)
    on_top = values(tables.table("RobeTopLayer"))
    for id, (folder, english) in folders(tables).items():
        worn = wearables.garments(id, folder, english)
        first = next(iter(worn.values()), {})
        stems = folder, "남/초보자_남", f"{folder}/남/초보자_남"
        yield {
            "id": id,
            "name": first.get("identifiedDisplayName") or english or folder,
            "constant": names.get(id),
            "resourceName": folder,
            "englishName": english,
            "items": list(worn),
            "topLayer": id in on_top,
            "icon": link.picture(ICONS, first.get("identifiedResourceName")),
            "sprite": next(filter(None, (link.sprite(f"로브/{folder}/{stem}") for stem in stems)), None),
        }


KIND = Kind(
    "garments",
    "garment",
    file="ragnarok/data/garments.json",
    table="ro_garment",
    record=Garment,
    fields={
        "constant": Field(searched=True),
        "resourceName": Field(searched=True),
        "items": Field(link=Link("items", back="Worn as garment")),
    },
    order=14,
)
JOIN = Join(
    _rows,
    {"RobeNameTable": "datainfo/spriterobename"},
    {"SPRITE_ROBE_IDs": "datainfo/spriterobeid"},
    extras=(ITEMS, "RobeNameTable_Eng", "RobeTopLayer"),
)
