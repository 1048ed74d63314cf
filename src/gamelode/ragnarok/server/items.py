"""The server's items. A later YAML row changes the fields that it gives. A text row replaces them all."""

from collections.abc import Collection, Iterable, Mapping
from functools import partial
from typing import Any

from gamelode.kinds.kind import Json
from gamelode.ragnarok.server import constants
from gamelode.ragnarok.server.rows import (
    BadRow,
    Problems,
    Row,
    Sheet,
    by_lower_case,
    flag,
    flags,
    number,
    required,
    text,
)

_NUMBERS = {
    "Buy": "buy",
    "Sell": "sell",
    "Weight": "weight",
    "Attack": "attack",
    "MagicAttack": "magicAttack",
    "Defense": "defense",
    "Range": "range",
    "Slots": "slots",
    "WeaponLevel": "weaponLevel",
    "EquipLevelMin": "minLevel",
    "EquipLevelMax": "maxLevel",
    "View": "view",
}
_TEXTS = {
    "AegisName": "aegisName",
    "Name": "name",
    "SubType": "subType",
    "Script": "script",
    "EquipScript": "equipScript",
    "UnEquipScript": "unequipScript",
}
_ALL = ["All"]
_DEFAULTS: Json = {
    "aegisName": "",
    "name": "",
    "type": "Etc",
    "subType": None,
    **dict.fromkeys(_NUMBERS.values(), 0),
    "jobs": _ALL,
    "classes": _ALL,
    "gender": "Both",
    "locations": [],
    "refineable": False,
    "alias": None,
    "script": "",
    "equipScript": "",
    "unequipScript": "",
}
_TYPES = by_lower_case(constants.ITEM_TYPES.values())
_GENDERS = by_lower_case(constants.GENDERS.values())
_NAMES = by_lower_case([*constants.ALL_JOBS, *constants.CLASSES.values(), *constants.LOCATIONS.values()])
_EQUIPMENT = ("Weapon", "Armor", "Ammo", "ShadowGear")
_MOST_SLOTS = 4


class Items:
    def __init__(self, sheets: Iterable[Sheet], aliases: Iterable[Sheet], problems: Problems) -> None:
        self.records: dict[int, Json] = {}
        """By id, each as an item's `server`."""
        self._ids: dict[str, int] = {}
        self._last_rows: dict[int, tuple[bool, bool, str]] = {}
        """Whether an item's last row gave a buying and a selling price, and where a YAML one is."""
        self._problems = problems
        for sheet in sheets:
            if sheet.parsed["clear"]:
                self.records, self._ids = {}, {}
            problems.apply(sheet, partial(self._read, is_text=sheet.is_text))
        for id, item in self.records.items():
            self._settle_prices(id, item)
        for sheet in aliases:
            problems.apply(sheet, self._read_alias)

    def find(self, name: Any) -> int | None:
        """An item's id. YAML names an item by its `AegisName`, and a text table by its id."""
        if type(name) is int:
            return name if name in self.records else None
        return self._ids.get(str(name).lower())

    def require(self, name: Any) -> int:
        if (id := self.find(name)) is None:
            raise BadRow(f"there is no item {name!r:.60}")
        return id

    def _read(self, row: Row, *, is_text: bool) -> None:
        id = number("Id", required(row, "Id"))
        old = None if is_text else self.records.get(id)
        item = dict(old or _DEFAULTS)
        for key in () if old else ("AegisName", "Name"):
            required(row, key)
        for key, value in row.items():
            if field := _NUMBERS.get(key):
                item[field] = number(key, value)
            elif field := _TEXTS.get(key):
                item[field] = text(key, value).strip()
        name = item["aegisName"].lower()
        if not is_text and self._ids.get(name, id) != id:
            raise BadRow(f"item {self._ids[name]} is already called {item['aegisName']}")
        self._read_kind(row, item, is_new=not old)
        if "AliasName" in row:
            item["alias"] = self.require(row["AliasName"])
        if old:
            self._ids.pop(old["aegisName"].lower(), None)
        self.records[id], self._ids[name] = item, id
        self._last_rows[id] = "Buy" in row, "Sell" in row, "" if is_text else self._problems.where

    def _read_kind(self, row: Row, item: Json, *, is_new: bool) -> None:
        """What it is, and who can wear it where."""
        if "Type" in row:
            item["type"] = self._problems.choose("Type", row["Type"], _TYPES, "Etc")
        if "Gender" in row:
            item["gender"] = self._problems.choose("Gender", row["Gender"], _GENDERS, "Both")
        if "Refineable" in row:
            item["refineable"] = flag("Refineable", row["Refineable"])
        if "Jobs" in row:  # they start afresh, unlike the next two
            item["jobs"] = _switched([], flags("Jobs", row["Jobs"]), constants.ALL_JOBS)
        if "Classes" in row:
            before = [] if is_new else item["classes"]
            item["classes"] = _switched(before, flags("Classes", row["Classes"]), constants.CLASSES.values())
        if "Locations" in row:
            item["locations"] = _switched(item["locations"], flags("Locations", row["Locations"]), ())
        if item["type"] in _EQUIPMENT and not item["locations"]:
            self._problems.add(f"{item['aegisName']} is worn nowhere, so its type becomes Etc.")
            item["type"] = "Etc"
        item["slots"] = min(item["slots"], _MOST_SLOTS)
        if item["type"] == "Weapon":
            item["weaponLevel"] = item["weaponLevel"] or 1

    def _settle_prices(self, id: int, item: Json) -> None:
        """The server derives a missing price only if the item's last row gives the other one."""
        has_buy, has_sell, where = self._last_rows[id]
        self._problems.where = where
        if has_sell and not has_buy:
            item["buy"] = item["sell"] * 2
        elif has_buy and not has_sell:
            item["sell"] = item["buy"] // 2
        elif where and not has_buy and item["buy"] > 1 and not item["sell"]:
            self._problems.add(f"{item['aegisName']} now sells for 0. Repeat its Buy in this row.")
        if where and item["buy"] / 124 < item["sell"] / 75:
            self._problems.add(f"{item['aegisName']} could be resold at a profit, so it sells for 1.")
            item["sell"] = 1

    def _read_alias(self, row: Row) -> None:
        self.records[self.require(row["Id"])]["alias"] = row["AliasName"] or None


def _switched(before: list[str], switches: Mapping[str, bool], everything: Collection[str]) -> list[str]:
    """The names that are on afterwards. `All` is applied first, wherever it stands."""
    names = set(everything if before == _ALL else before)
    if "All" in switches:
        names = set(everything if switches["All"] else ())
    for name, is_on in switches.items():
        if name != "All":
            meant = constants.GROUPS.get(lower := name.lower()) or {_NAMES.get(lower, name)}
            names = names | meant if is_on else names - meant
    return _ALL if everything and names.issuperset(everything) else sorted(names)
