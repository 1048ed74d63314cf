"""The server's monsters, with their drops and looks. Later rows change earlier ones, as the items' do."""

from collections.abc import Callable, Iterable, Mapping
from functools import partial
from typing import Any

from gamelode.kinds.kind import Json
from gamelode.ragnarok.server import constants
from gamelode.ragnarok.server.items import Items
from gamelode.ragnarok.server.layout import Layout
from gamelode.ragnarok.server.rows import (
    BadRow,
    Problems,
    Row,
    Sheet,
    by_lower_case,
    flags,
    number,
    required,
    text,
)
from gamelode.ragnarok.server.text_db import leading_number

_NUMBERS = {
    **dict.fromkeys(("Level", "Hp", "Sp"), 1),
    **dict.fromkeys(("BaseExp", "JobExp", "MvpExp", "Attack", "Attack2", "Defense", "MagicDefense"), 0),
    **dict.fromkeys(("Resistance", "MagicResistance"), 0),
    **dict.fromkeys(("Str", "Agi", "Vit", "Int", "Dex", "Luk"), 1),
    **dict.fromkeys(("AttackRange", "SkillRange", "ChaseRange"), 0),
    "WalkSpeed": 150,
    "AttackDelay": 0,
    "AttackMotion": 0,
    "DamageMotion": 0,
    "ElementLevel": 1,
}
"""With their defaults."""
_FIELDS = {key: key[0].lower() + key[1:] for key in _NUMBERS}
_CHOICES = {
    "Size": (by_lower_case(constants.SIZES.values()), "small"),
    "Race": (by_lower_case([*constants.RACES.values(), "player_human", "player_doram"]), "formless"),
    "Element": (by_lower_case(constants.ELEMENTS.values()) | {"dark": "shadow"}, "neutral"),
}
_LOWEST_ID = 1001
_UNKNOWN = (0, 0)


class Monsters:
    def __init__(
        self,
        sheets: Callable[[str], Iterable[Sheet]],
        items: Items,
        looks: Mapping[str, int],
        layout: Layout,
        problems: Problems,
    ) -> None:
        self._items, self._looks, self._problems = items, looks, problems
        self._most = dict(zip(("Drops", "MvpDrops"), layout.most_drops, strict=True))
        self._lacks_items = layout.lacks_items
        self._rows: dict[int, Row] = {}
        """Each monster's rows so far, merged and checked."""
        for sheet in sheets("mob_db"):
            if sheet.parsed["clear"]:
                self._rows = {}
            problems.apply(sheet, partial(self._read, is_text=sheet.is_text))
        self._ids = {row["AegisName"].lower(): id for id, row in reversed(self._rows.items())}
        self.ratios: dict[int, Json] = {}
        """The items that have a drop multiplier of their own."""
        readers = {"mob_drop": self._read_drop, "mob_avail": self._read_look, "mob_item_ratio": self._ratio}
        for table, read_row in readers.items():
            for sheet in sheets(table):
                problems.apply(sheet, read_row)
        self.records = {id: _record(row) for id, row in self._rows.items()}
        """By id, each as a monster's `server`."""

    def find(self, name: Any) -> int | None:
        """A monster's id, given that or its `AegisName`."""
        id = leading_number(str(name)) if str(name).isdecimal() else self._ids.get(str(name).lower())
        return id if id in self._rows else None

    def require(self, name: Any) -> int:
        if (id := self.find(name)) is None:
            raise BadRow(f"there is no monster {name!r:.60}")
        return id

    def japanese_name(self, id: int) -> str:
        return str(self._rows[id]["JapaneseName"])

    def _read(self, row: Row, *, is_text: bool) -> None:
        if (id := number("Id", required(row, "Id"))) < _LOWEST_ID:
            raise BadRow(f"a monster's id is at least {_LOWEST_ID}, not {id}")
        monster = dict(self._rows[id] if id in self._rows and not is_text else _new(id, row))
        for key, value in row.items():
            if key in _NUMBERS:
                monster[key] = number(key, value)
            elif key in ("AegisName", "Name", "JapaneseName", "Class"):
                monster[key] = text(key, value)
            elif key in _CHOICES:
                monster[key] = self._problems.choose(key, value, *_CHOICES[key])
            elif key in ("Modes", "RaceGroups"):
                monster[key] = monster[key] | {name.lower(): on for name, on in flags(key, value).items()}
            elif key in self._most:
                monster[key] = self._drops(key, monster[key], value or [])
        self._rows[id] = monster

    def _drops(self, key: str, before: list[tuple[int, int]], rows: Any) -> list[tuple[int, int]]:
        """A drop is added to the monster's, unless its `Index` names the one that it replaces."""
        drops = list(before)
        if not isinstance(rows, list) or not all(isinstance(row, dict) for row in rows):
            raise BadRow(f"{key} is not a list of items with rates")
        for row in rows:
            index, name = number("Index", row.get("Index", len(drops))), required(row, "Item")
            if index > len(drops) or index >= self._most[key]:
                self._problems.add(f"{key} has no place {index} for {name}, so that drop is skipped.")
            elif (item := self._items.find(name)) is None:
                self._problems.add(f"there is no item {name!r:.60}, so that drop is skipped.")
                if self._lacks_items:  # the whole server has it, so the later drops keep their places
                    drops[index : index + 1] = [_UNKNOWN]
            elif 0 < (rate := number("Rate", required(row, "Rate"))) <= constants.CERTAIN:
                drops[index : index + 1] = [(item, rate)]
            else:
                raise BadRow(f"the Rate of {name} is {rate}, outside 1 to {constants.CERTAIN}")
        return drops

    def _read_drop(self, row: Row) -> None:
        """`mob_drop.txt` changes the rate of a drop, adds one, or with a rate of 0 removes it."""
        monster, item = self._rows[self.require(row["Mob"])], self._items.require(row["Item"])
        key = "MvpDrops" if row["Mvp"] else "Drops"
        if row["Rate"]:
            index = next((i for i, drop in enumerate(monster[key]) if drop[0] == item), len(monster[key]))
            monster[key] = self._drops(key, monster[key], [row | {"Index": index}])
        else:
            monster[key] = [drop for drop in monster[key] if drop[0] != item]

    def _read_look(self, row: Row) -> None:
        monster, name = self._rows[self.require(required(row, "Mob"))], required(row, "Sprite")
        if type(name) is int:
            monster["Look"] = name
        elif (constant := text("Sprite", name).upper()) in self._looks or constant.startswith("JOB_"):
            monster["Look"] = self._looks.get(constant)
        else:
            monster["Look"] = self.require(name)

    def _ratio(self, row: Row) -> None:
        item = self._items.require(required(row, "Item"))
        ratio = self.ratios.get(item) or {"value": required(row, "Ratio"), "monsters": []}
        switches = {self.require(name): on for name, on in flags("List", row.get("List")).items()}
        monsters = dict.fromkeys(ratio["monsters"], True) | switches
        self.ratios[item] = {
            "value": number("Ratio", row.get("Ratio", ratio["value"])),
            "monsters": sorted(id for id, is_on in monsters.items() if is_on),
        }


def _new(id: int, row: Row) -> Row:
    return {
        **_NUMBERS,
        **{key: default for key, (_, default) in _CHOICES.items()},
        "AegisName": required(row, "AegisName"),
        "JapaneseName": required(row, "Name"),
        "Look": id,
        "Class": "Normal",
        "Modes": {},
        "RaceGroups": {},
        "Drops": [],
        "MvpDrops": [],
    }


def _record(row: Row) -> Json:
    is_boss = row["Class"].lower() == "boss"
    return {
        "aegisName": row["AegisName"],
        "name": row["Name"],
        **{field: row[key] for key, field in _FIELDS.items()},
        "elementLevel": row["ElementLevel"] if 1 <= row["ElementLevel"] <= 4 else 1,
        **{key.lower(): row[key] for key in _CHOICES},
        "rank": "mvp" if row["Modes"].get("mvp") else "boss" if is_boss else "normal",
        "treasure": row["RaceGroups"].get("treasure", False),
        "look": row["Look"],
        "drops": [
            {"item": item, "rate": rate, "mvp": key == "MvpDrops"}
            for key in ("Drops", "MvpDrops")
            for item, rate in row[key]
            if (item, rate) != _UNKNOWN
        ],
    }
