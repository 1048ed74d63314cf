"""What is not public: the heroes who are held back or not enabled, all that is theirs, and hidden levels.

Every output that is meant to be published asks an `Unreleased`. The task `feed_release` writes one to
`RELEASE`, so an output that is built from `out/` alone needs no table. `ownership.py` works it out.
"""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, fields
from functools import cache
from operator import attrgetter
from typing import Any, Self

import orjson

RELEASE = "build/feed/release.json"
RELEASE_TABLES = (
    *("Unit", "SkillIndex", "Skill/*", "Exclusive", "HeroSkin", "TavernPool", "Activity"),
    *("Schedule", "Schedule_official", "ItemIndex", "Item/Item_*", "AssetCurrency"),
)
"""Globs of the tables that it is worked out from."""

ITEM_GOODS, CURRENCY_GOODS = 1, 1001
"""The first number of a cost or reward."""

OWNER_COLUMN = re.compile(r"(Hero|Unit|Caster|Schedule)I[Dd]s?[0-9]*\b")
_PORTRAIT = re.compile(r"herohead_([0-9]+)")
_HERO_ART = re.compile(r"hero|exclusive")


@dataclass(frozen=True)
class Unreleased:
    """A thing is public unless it is listed here."""

    heroes: frozenset[int] = frozenset()
    """By `Unit.ID`: every hero that the roster does not publish."""
    slugs: frozenset[str] = frozenset()
    """Their slugs. As with `names` and `codenames`, one that a published hero shares is left out."""
    names: frozenset[str] = frozenset()
    """In English, or else as the table words them."""
    codenames: frozenset[str] = frozenset()
    units: frozenset[int] = frozenset()
    """The heroes, with their summons, companions and story copies."""
    levels: frozenset[tuple[int, int]] = frozenset()
    """The hidden and blocklisted levels of published heroes, by `CasterID` and `SkillID`."""
    feed_levels: frozenset[tuple[str, str, int]] = frozenset()
    """The same levels by the feed's slug, slot and level."""
    skins: frozenset[int] = frozenset()
    """By `HeroSkinID`."""
    items: frozenset[int] = frozenset()
    """By `Item.ID`, or a currency's `Name`."""
    banners: frozenset[int] = frozenset()
    """By `TavernPool.PoolID`."""
    events: frozenset[int] = frozenset()
    """By `Schedule.ID`, those of banners included."""
    pictures: frozenset[str] = frozenset()
    """The pictures that only unreleased rows name, as `picture_key` spells them."""
    public_pictures: frozenset[str] = frozenset()
    """Pictures that a public row names, although their file names suggest an unreleased hero."""

    def has_skill(self, caster: int, skill_id: int) -> bool:
        return caster in self.units or (caster, skill_id) in self.levels

    def has_row(self, table: str, row: Mapping[str, Any]) -> bool:
        """Whether a row of any table or partition is unreleased, going by its ids, pictures and codenames."""
        table = _family(table)
        match table, row:
            case "Skill", {"CasterID": int(caster), "SkillID": int(skill_id)}:
                return self.has_skill(caster, skill_id)
            case "ShopGoods", {"Goods": [kind, int(ware), _]} if kind in (ITEM_GOODS, CURRENCY_GOODS):
                return ware in self.items
        if table in _KEYED_BY:
            column, ids = _KEYED_BY[table]
            return not ids(self).isdisjoint(flat([row.get(column)]))
        for column, cell in row.items():
            if isinstance(cell, (list, dict)):
                if cell and any(self._has_cell(column, value) for value in flat([cell])):
                    return True
            elif cell and self._has_cell(column, cell):
                return True
        return False

    def _has_cell(self, column: str, value: object) -> bool:
        if not isinstance(value, str):
            ids = self.events if column.startswith("ScheduleID") else self.units
            return value in ids and bool(OWNER_COLUMN.search(column))
        if value.lower().endswith(".png"):
            return self.has_picture(value)
        return column.endswith(("Name", "Script")) and value.lower().partition("_")[0] in self.codenames

    def has_picture(self, path: str) -> bool:
        """`path` is the game's, in any letter case. Art that no table names is known by its file name."""
        key = picture_key(path)
        if key in self.pictures or key in self.public_pictures:
            return key in self.pictures
        stem = key.rpartition("/")[2]
        if (portrait := _PORTRAIT.search(stem)) and int(portrait[1]) in self.heroes:
            return True
        return bool(_HERO_ART.search(key)) and not self.codenames.isdisjoint(stem.split("_"))

    def may_show_in(self, path: str) -> bool:
        """For raw art, which the game ships before any table names it. This errs towards hiding."""
        key = picture_key(path)
        words = {*re.findall(r"[a-z]+", key), *re.findall(r"[a-z0-9]+", key)}
        is_named = bool(words & self.codenames or words & self.slugs)
        return self.has_picture(path) or (is_named and key not in self.public_pictures)

    def is_named_in(self, text: str) -> bool:
        """Whether the text has an unreleased hero's name as a whole word."""
        return any(
            name in text and re.search(rf"(?<![A-Za-z]){re.escape(name)}(?![A-Za-z])", text)
            for name in self.names
        )

    def __or__(self, other: Self) -> Self:
        return type(self)(*(getattr(self, each.name) | getattr(other, each.name) for each in fields(self)))

    @classmethod
    def from_json(cls, data: bytes) -> Self:
        stored = orjson.loads(data)
        for name in ("levels", "feed_levels"):
            stored[name] = map(tuple, stored[name])
        return cls(**{each.name: frozenset(stored[each.name]) for each in fields(cls)})

    def to_json(self) -> bytes:
        return orjson.dumps(self, default=sorted, option=orjson.OPT_APPEND_NEWLINE)


_KEYED_BY = {
    "HeroSkin": ("HeroSkinID", attrgetter("skins")),
    "Item": ("ID", attrgetter("items")),
    "AssetCurrency": ("Name", attrgetter("items")),
    "TavernPool": ("PoolID", attrgetter("banners")),
    "Schedule": ("ID", attrgetter("events")),
    **dict.fromkeys(("Unit", "UnitTime", "SkillIndex"), ("ID", attrgetter("units"))),
}
"""The tables in which one column decides: that column, and the unreleased ids that it may hold."""


@cache
def _family(table: str) -> str:
    """The table that a partition or a regional twin belongs to."""
    return re.sub(r"[/ ].*|_official$", "", table)


def flat(cells: Iterable[Any]) -> Iterator[Any]:
    """The cells, with lists and maps at any depth laid flat."""
    for cell in cells:
        if isinstance(cell, (list, dict)):
            yield from flat(cell.values() if isinstance(cell, dict) else cell)
        else:
            yield cell


def picture_key(path: str) -> str:
    """`ui/icon/hero/a` for `binary/UI/Icon/Hero/A.png`: tables and installs spell a path in many ways."""
    key = path.strip().replace("\\", "/").lower().removeprefix("binary/")
    return re.sub(r"\.\w+$", "", key)
