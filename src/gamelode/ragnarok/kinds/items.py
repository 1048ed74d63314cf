"""Items, from an itemInfo or from the text tables of older clients."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING, Any

from gamelode.kinds.kind import Entity, Field, Kind
from gamelode.ragnarok.server.records import ServerItem, flat_item
from gamelode.ragnarok.tables.joins import Join
from gamelode.ragnarok.tables.links import (
    CARDS,
    ICONS,
    PICTURES,
    Linker,
    Picture,
    Sprite,
)
from gamelode.ragnarok.tables.providers import ITEMS
from gamelode.ragnarok.tables.rows import (
    JoinedRow,
    by_number,
    lines,
    text_by_id,
    text_lines,
)

if TYPE_CHECKING:
    from gamelode.ragnarok.tables.reader import ClientTables

_STATES = ("identified", "unidentified")
_NAMED = {f"{state}{part}Name" for state in _STATES for part in ("Display", "Resource", "Description")}
_KNOWN = _NAMED | {"slotCount", "ClassNum", "costume"}
_GARMENTS = (range(2500, 2600), range(20500, 21000), range(480000, 490000))
_HEADGEARS = (
    range(2200, 2300),
    range(5000, 6000),
    range(18500, 20500),
    range(31000, 32000),
    range(400000, 430000),
)
"""The publisher's item ids for garments and headgears. No table of the client says what an item is."""


class Unidentified(Entity):
    """How an item shows until it is identified."""

    name: str
    description: list[str]
    resource_name: str


class Item(Entity):
    id: int
    name: str
    description: list[str]
    """The lines, with the game's `^RRGGBB` colour marks."""
    resource_name: str
    """The name of its icon, picture and sprite."""
    slots: int
    view_id: int
    """`ClassNum`: a headgear's id, or the kind of a weapon, shield or garment. 0 for other items, and for
    all that come from the text tables."""
    costume: bool
    extra: dict[str, Any]
    """The other fields that the script gives, such as `EffectID`."""
    unidentified: Unidentified
    icon: Picture | None
    """Null, like every link, when the client has no such file or it cannot be read."""
    picture: Picture | None
    """The large picture of its description window."""
    card_art_name: str | None
    card_art: Picture | None
    """A card's illustration."""
    sprite: Sprite | None
    """The item lying on the ground."""
    server: ServerItem | None
    """Null without `server=`, and for an item that the server lacks."""


def item_rows(tables: ClientTables, *, whole: bool = False) -> dict[int, JoinedRow]:
    """By id, with the fields of an itemInfo. Unless `whole`, text tables give only the identified names."""
    if (table := tables.table(ITEMS)) is not None:
        return {
            id: row for id, row in by_number(table).items() if isinstance(row, dict) and _NAMED & row.keys()
        }
    names = text_by_id(tables, "idnum2itemdisplaynametable")
    rows: dict[int, JoinedRow] = {id: {} for id in sorted(names)}
    for state, prefix in zip(_STATES, ("idnum2item", "num2item") if whole else ("idnum2item",), strict=False):
        shown = names if state == "identified" else text_by_id(tables, f"{prefix}displaynametable")
        resources = text_by_id(tables, f"{prefix}resnametable", files=True)
        descriptions = text_by_id(tables, f"{prefix}desctable") if whole else {}
        for id, row in rows.items():
            row[f"{state}DisplayName"] = shown.get(id, "").replace("_", " ")
            row[f"{state}ResourceName"] = resources.get(id, "")
            row[f"{state}DescriptionName"] = text_lines(descriptions.get(id, ""))
    for id, slots in text_by_id(tables, "itemslotcounttable").items() if whole else ():
        if id in rows and slots.isdecimal():
            rows[id]["slotCount"] = slots
    return rows


def resource(item: JoinedRow) -> str:
    return str(item.get("identifiedResourceName", "")).lower()


def _is_worn(id: int, item: JoinedRow) -> bool:
    """A box or a quest item can have the resource name of the hat that it shows."""
    return bool(item.get("costume")) or any(id in ids for ids in (*_GARMENTS, *_HEADGEARS))


class Wearables:
    """Items by their look. Weapons, shields, headgears and garments each count their view ids from 1."""

    def __init__(self, tables: ClientTables) -> None:
        self._by_view: dict[object, dict[int, JoinedRow]] = defaultdict(dict)
        self._viewless: dict[str, dict[int, JoinedRow]] = defaultdict(dict)
        for id, item in item_rows(tables).items():
            if "ClassNum" not in item or (item["ClassNum"] == 0 and _is_worn(id, item)):
                self._viewless[resource(item)][id] = item
            elif type(item["ClassNum"]) is int and item["ClassNum"]:
                self._by_view[item["ClassNum"]][id] = item

    def claiming(self, view_id: int) -> dict[int, JoinedRow]:
        return self._by_view.get(view_id, {})

    def garments(self, view_id: int, *sprites: object) -> dict[int, JoinedRow]:
        official = {
            id: item for id, item in self.claiming(view_id).items() if any(id in it for it in _GARMENTS)
        }
        return dict(sorted((official | self.named(view_id, *sprites)).items()))

    def named(self, view_id: int, *sprites: object) -> dict[int, JoinedRow]:
        """Those named like one of the sprites, with this view id or with none.

        The text tables give none, and newer costumes have `ClassNum = 0`.
        """
        names = sorted({sprite.lower() for sprite in sprites if sprite and isinstance(sprite, str)})
        found = {id: item for id, item in self.claiming(view_id).items() if resource(item) in names}
        return found | {id: item for name in names for id, item in self._viewless.get(name, {}).items()}


def _appearance(item: JoinedRow, state: str) -> JoinedRow:
    return {
        "name": item.get(f"{state}DisplayName", ""),
        "description": lines(item.get(f"{state}DescriptionName")),
        "resourceName": item.get(f"{state}ResourceName", ""),
    }


def _rows(tables: ClientTables, link: Linker) -> Iterator[JoinedRow]:
    cards = text_by_id(tables, "num2cardillustnametable", files=True)
    for id, item in item_rows(tables, whole=True).items():
        art = item.get("identifiedResourceName", "")
        yield {
            "id": id,
            **_appearance(item, "identified"),
            "slots": item.get("slotCount", 0),
            "viewId": item.get("ClassNum", 0),
            "costume": bool(item.get("costume")),
            "extra": {name: value for name, value in item.items() if name not in _KNOWN},
            "unidentified": _appearance(item, "unidentified"),
            "icon": link.picture(ICONS, art),
            "picture": link.picture(PICTURES, art),
            "cardArtName": cards.get(id),
            "cardArt": link.picture(CARDS, cards.get(id)),
            "sprite": link.sprite(f"아이템/{art}"),
            "server": None,
        }


def with_server(items: list[JoinedRow], served: Mapping[int, JoinedRow]) -> list[JoinedRow]:
    """The client's items and those that only the server has, each with its `server`."""
    own = {item["id"]: item for item in items}
    return [
        (own.get(id) or _unknown_to_client(id, served[id]))
        | {"server": served[id] | {"inClient": id in own} if id in served else None}
        for id in sorted(own.keys() | served.keys())
    ]


def _unknown_to_client(id: int, item: JoinedRow) -> JoinedRow:
    appearance = {"name": item["name"], "description": [], "resourceName": ""}
    return {
        "id": id,
        **appearance,
        "slots": item["slots"],
        "viewId": item["view"],
        "costume": False,
        "extra": {},
        "unidentified": appearance,
        **dict.fromkeys(("icon", "picture", "cardArtName", "cardArt", "sprite")),
    }


KIND = Kind(
    "items",
    "item",
    file="ragnarok/data/items.json",
    table="ro_item",
    record=Item,
    title=lambda item: f"{item['name']} [{item['slots']}]" if item["slots"] else item["name"],
    fields={
        "resourceName": Field(searched=True),
        "viewId": Field("view ID"),
        "server": Field(flat=flat_item),
    },
    order=10,
)
JOIN = Join(_rows, {ITEMS: "iteminfo"}, text="idnum2itemdisplaynametable")
