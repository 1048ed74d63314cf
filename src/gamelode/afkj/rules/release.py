"""What is not public: the heroes who are held back or not enabled, all that is theirs, and hidden levels.

Every output that is meant to be published asks an `Unreleased`. The task `feed_release` writes one to
`RELEASE`, so an output that is built from `out/` alone needs no table. `ownership.py` works it out.
"""

import re
from dataclasses import dataclass, fields
from typing import Self

import orjson

RELEASE = "build/feed/release.json"
RELEASE_TABLES = (
    *("Unit", "SkillIndex", "Skill/*", "Exclusive", "HeroSkin", "TavernPool", "Activity"),
    *("Schedule", "Schedule_official", "ItemIndex", "Item/Item_*", "AssetCurrency"),
)
"""Globs of the tables that it is worked out from."""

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

    def has_picture(self, path: str) -> bool:
        """`path` is the game's, in any letter case. Art that no table names is known by its file name."""
        key = picture_key(path)
        if key in self.pictures or key in self.public_pictures:
            return key in self.pictures
        stem = key.rpartition("/")[2]
        if (portrait := _PORTRAIT.search(stem)) and int(portrait[1]) in self.heroes:
            return True
        return bool(_HERO_ART.search(key)) and not self.codenames.isdisjoint(stem.split("_"))

    def is_named_in(self, text: str) -> bool:
        """Whether the text has an unreleased hero's name as a whole word."""
        return any(
            name in text and re.search(rf"(?<![A-Za-z]){re.escape(name)}(?![A-Za-z])", text)
            for name in self.names
        )

    @classmethod
    def from_json(cls, data: bytes) -> Self:
        stored = orjson.loads(data)
        stored["levels"] = map(tuple, stored["levels"])
        return cls(**{each.name: frozenset(stored[each.name]) for each in fields(cls)})

    def to_json(self) -> bytes:
        return orjson.dumps(self, default=sorted, option=orjson.OPT_APPEND_NEWLINE)


def picture_key(path: str) -> str:
    """`ui/icon/hero/a` for `binary/UI/Icon/Hero/A.png`: tables and installs spell a path in many ways."""
    key = path.strip().replace("\\", "/").lower().removeprefix("binary/")
    return re.sub(r"\.\w+$", "", key)
