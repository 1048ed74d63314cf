"""Spawns, warps, NPCs and shops, from the header lines of the scripts."""

import re
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from gamelode.kinds.kind import Json
from gamelode.ragnarok.server.items import Items
from gamelode.ragnarok.server.maps import Maps
from gamelode.ragnarok.server.monsters import Monsters
from gamelode.ragnarok.server.rows import BadRow, Problems, Sheet
from gamelode.ragnarok.server.text_db import leading_number

INVISIBLE = 32767

_SHOPS = ("shop", "cashshop", "itemshop", "pointshop", "marketshop")
_FOR_ZENY = ("shop", "marketshop")
_DUPLICATE = re.compile(r"duplicate\((.+)\)")
_OFFER = re.compile(r"\s*(\d{1,10}):\s*(-?\d{1,10})")
_LOOK = re.compile(r"\s*([^\s,/]*)")
_NUMBER = re.compile(r"-?\d+|0x[0-9a-f]+", re.IGNORECASE)
_MOST_SPAWNED = 1000


class _Spot(NamedTuple):
    map: str
    x: int
    y: int


class _Original(NamedTuple):
    """What a duplicate takes over: a warp's destination, a shop's stock, or for a script nothing."""

    to: _Spot | None = None
    stock: Json | None = None


class World:
    def __init__(
        self,
        sheets: Iterable[Sheet],
        items: Items,
        monsters: Monsters,
        maps: Maps,
        looks: Mapping[str, int],
        battle: Mapping[str, int],
        problems: Problems,
    ) -> None:
        self._items, self._monsters, self._maps, self._looks = items, monsters, maps, looks
        self._battle, self._problems = battle, problems
        self._originals: dict[str, _Original] = {}
        self._spawns: dict[tuple[object, ...], Json] = {}
        self.npcs: list[Json] = []
        self.warps: list[Json] = []
        self.shops: list[Json] = []
        self.ways: list[tuple[str, int, int, str, int, int, str]] = []
        """Every warp's two ends and its line, with those that the server skips for leading to no map."""
        for sheet in sheets:
            problems.apply(sheet, self._read)
        self.spawns = [*self._spawns.values()]

    def _read(self, header: list[str]) -> None:
        place, kind, name, details = header
        spot = None if place == "-" else _spot(place.split(","))
        if spot and not self._maps.admits(*spot):
            return
        lower = kind.lower()
        if lower in ("monster", "boss_monster") and spot:
            self._add_spawn(spot.map, name, details, boss=lower == "boss_monster")
        elif lower.startswith("warp"):
            if len(cells := details.split(",")) < 5:
                raise BadRow("a warp needs its width, its height, and the map, x and y that it leads to")
            self._add(spot, name, details, _Original(to=_spot(cells[2:])))
        elif lower in _SHOPS:
            self._add(spot, name, details, _Original(stock=self._stock(lower, details)))
        elif lower.startswith("script"):
            self._add(spot, name, details, _Original())
        elif not (duplicate := _DUPLICATE.fullmatch(kind)):
            raise BadRow(f"{kind!r:.40} is not a kind of NPC; a tab may be missing or doubled")
        elif duplicate[1] not in self._originals:
            raise BadRow(f"there is no NPC {duplicate[1]!r:.60} to duplicate")
        else:
            self._add(spot, name, details, self._originals[duplicate[1]])

    def _add(self, spot: _Spot | None, full_name: str, details: str, original: _Original) -> None:
        """A name is `shown#hidden::unique`, and only its first part is needed."""
        label, _, unique = full_name.partition("::")
        shown, _, hidden = label.partition("#")
        names = {"name": shown, "uniqueName": hidden or unique}
        if spot and (to := original.to):
            self.ways.append((*spot, *to, self._problems.where))
            if not self._maps.knows(to.map):
                raise BadRow(f"the warp leads to {to.map!r:.40}, which is not in map_index.txt")
            ends = {**spot._asdict(), "toMap": to.map, "toX": to.x, "toY": to.y}
            self.warps.append({"id": len(self.warps) + 1, **names, "means": "portal", **ends, "job": None})
        elif spot:
            facts = {"job": self._look(details), "shop": bool(original.stock)}
            self.npcs.append({"id": len(self.npcs) + 1, **names, **spot._asdict(), **facts})
        if original.stock:
            where = spot._asdict() if spot else dict.fromkeys(_Spot._fields)
            self.shops.append({"uniqueName": unique or label, "name": shown, **where, **original.stock})
        self._originals.setdefault(unique or label, original)

    def _look(self, details: str) -> int | None:
        """None for an NPC that is never sent to the client."""
        name = match[1] if (match := _LOOK.match(details)) else ""
        look = leading_number(name) if _NUMBER.fullmatch(name) else self._looks.get(name.upper())
        if look is None and name and (look := self._monsters.find(name)) is None:
            self._problems.add(f"there is no look {name!r:.60}, so the NPC is invisible.")
            return INVISIBLE
        return None if look is None or look < 0 else look

    def _stock(self, kind: str, details: str) -> Json:
        _, *cells = details.partition("//")[0].split(",")
        currency: int | str = "zeny" if kind in _FOR_ZENY else "cash"
        if cells and kind == "itemshop":
            currency = self._items.require(leading_number(cells.pop(0)))
        elif cells and kind == "pointshop":
            currency = cells.pop(0).partition(":")[0]
        elif cells and cells[0].lower() in ("yes", "no"):  # whether the Discount skill works here
            del cells[0]
        offers = []
        for cell in filter(str.strip, cells):
            if not (offer := _OFFER.match(cell)):
                self._problems.add(f"{cell!r:.40} is not an item and its price, so the shop ends there.")
                break
            id, price = int(offer[1]), int(offer[2])
            if not (item := self._items.records.get(id)):
                self._problems.add(f"there is no item {id}, so the shop does not sell it.")
            else:
                usual = item["buy"] if kind in _FOR_ZENY else 0
                offers.append({"item": id, "price": usual if price < 0 else price})
        if not offers:
            raise BadRow("the shop sells nothing")
        return {"type": kind, "currency": currency, "items": offers}

    def _add_spawn(self, map: str, label: str, details: str, *, boss: bool) -> None:
        """Lines that put the same monster on one map are added up."""
        which, count, *_ = (*details.split(","), "")
        id = self._monsters.require(which.strip())
        if not 1 <= (amount := leading_number(count)) <= _MOST_SPAWNED:
            raise BadRow(f"it spawns {count!r:.20} monsters, outside 1 to {_MOST_SPAWNED}")
        if amount > 1:
            amount = max(amount * self._battle.get("mob_count_rate", 100) // 100, 1)
        monster, (name, _, level) = self._monsters.records[id], label.partition(",")
        name = {1: "--en--", 2: "--ja--"}.get(self._battle.get("override_mob_names", 0), name)
        spawn = {
            "id": len(self._spawns) + 1,
            "map": map,
            "monster": id,
            "name": {"--en--": monster["name"], "--ja--": self._monsters.japanese_name(id)}.get(name, name),
            "aegisName": monster["aegisName"],
            "count": 0,
            "level": max(leading_number(level), 0) or monster["level"],
            "boss": boss or monster["rank"] == "mvp",
            **{trait: monster[trait] for trait in ("race", "size", "element", "elementLevel")},
        }
        self._spawns.setdefault((map, id, spawn["name"], spawn["level"]), spawn)["count"] += amount


def _spot(cells: list[str]) -> _Spot:
    map, x, y, *_ = (*cells, "", "")
    return _Spot(map.strip().removesuffix(".gat"), leading_number(x), leading_number(y))
