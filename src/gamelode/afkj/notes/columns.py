"""What the columns mean. One that is not named here is told under its own name, and is not posted."""

import re

from gamelode.afkj.notes.told import Path
from gamelode.afkj.rules.chinese import CHINESE
from gamelode.afkj.rules.equipment import PERCENT
from gamelode.afkj.rules.facts import BY_COLUMN, FACTS

MEANINGS = {
    "Unit": {
        "HP": "base HP",
        "ATK": "base ATK",
        "ARM": "base Phys DEF",
        "MR": "base Magic DEF",
        "GrowthValue": "stat growth",
        "BaseCRIT": "base Crit",
        "BaseMP": "energy limit",
        "VictimMPCoef": "energy factor when hit",
        "IsMelee": "melee",
        "WalkSpeed": "movement speed",
        "MaxQuality": "highest ascension",
        **{fact.column: fact.label for fact in FACTS if fact.table == "Unit"},
    },
    "Skill": {
        "DisplayName": "name",
        "CD": "cooldown",
        "InitCD": "initial cooldown",
        "GlobalCD": "global cooldown",
        "GainMP": "energy gain",
        "CostMP": "energy cost",
        "VictimMP": "target's energy factor",
        "PlusRatio": "multiplier",
        "PlusAttr": "scaling stat",
        "DamageType": "damage type",
        "TargetShapeArgs": "range",
        "TargetPriority": "targeting",
        "TargetCamp": "target side",
        "TargetType": "target type",
        "TargetShape": "target shape",
        "TargetBlockType": "blocked by obstacles",
        "AOEShape": "area shape",
        "AOEShapeArgs": "area size",
        "Priority": "cast priority",
        "KnockBack": "knockback",
        "KnockUp": "knock-up",
        "UnlockLevel": "unlock level",
        "SummonUnitList": "summons",
    },
    "Exclusive": {"MaxLevel": "highest level", "SignatureName": "name"},
    "Fairy": {"DisplayName": "name", "MaxLevel": "highest level"},
    "HeroSkin": {"Name": "name", "QualityDes": "rarity", "RequireDes": "source"},
    "Item": {"Name": "name", "Quality": "quality", "BuyPriceDiamond": "price in diamonds"},
    "AssetCurrency": {"DisplayName": "name"},
    "ShopGoods": {"MaxBuyAmount": "purchase limit", "DisplayDiscountPercent": "share of the full price"},
    "Season": {"IsOnline": "online", "OpenTs": "start", "CloseTs": "end"},
}

STATS = {
    "HP": "HP",
    "ATK": "ATK",
    "DEF": "DEF",
    "ARM": "Phys DEF",
    "MR": "Magic DEF",
    "HAST": "Haste",
    "ATKHAST": "ATK SPD",
    "CRIT": "Crit",
    "HEAL": "Healing",
}
"""By the game's code, for where `UnitAttr` has no text."""

_CODED = {
    "Unit": "Name ID VictimMPCoef MaxQuality IconSquare",
    "Skill": "VictimMP PlusAttr DamageType TargetPriority TargetCamp TargetType TargetShape TargetBlockType"
    " AOEShape Priority SummonUnitList KnockBack KnockUp",
    "Item": "Quality",
}
"""The columns that have a meaning, but whose values are the game's own codes."""

_LOOKS = re.compile(
    r"Icon|Pic|Prefab|Res$|Bg|Color|Sound|CV$|Puppet|Offset|Camera|Skin|Effect$|EffArgs|Bone"
    r"|Display(?!Name|Title|Disc|Slot)|Order$|Node$|Tips|Comment"
)
_UNTOLD = {
    "Unit": "Script Enable TempEnable AsrEnable QuestID EnableTime WishHeroTimeTime CustomAction HasMoveEnd",
    "Skill": "SkillName IsShow SimpleDescription HeroDetailActionShow SkillPerformData ThumpCondition"
    " SetSpeeder UseWhich Action(s) Trajectory DamagePopupList TileArt TileScale TileRemain ResourceList"
    " HasUpDownAction",
    "ExclusiveHeroLevel": "GsConst GsRatio PVPGsRatio Attributes",
    "FairyLevel": "GsConst GsRatio Stars Quality",
    "HeroSkin": "Tail HeroStartAction LootInfo",
    "Item": "LootInfo ItemTag ItemClientTag RecycleCondition",
    "AssetCurrency": "LootInfo BagIsShow BagShowCondition",
    "Season": "ClientCloseTs MapID SeasonOpenBtnName StartTimeStr EndTimeStr",
}


_IN_RECORD: dict[tuple[str, str, str], Path] = {
    ("hero", "Unit", "StartMP"): ("numbers", "startMp"),
    ("Phantimal", "Unit", "DisplayName"): ("name",),
    ("Phantimal", "Unit", "HeroTagID"): ("faction",),
    ("Phantimal", "Unit", "DamageType"): ("damageType",),
    ("artifact", "Fairy", "DisplayName"): ("name",),
    ("artifact", "Fairy", "MaxLevel"): ("maxLevel",),
}


def path_in_feed(subject: str, table: str, column: str) -> Path | None:
    """Where the feed's record of a hero, Phantimal or artifact holds a column of its row."""
    fact = BY_COLUMN.get((table, column)) if subject == "hero" and table != "Skill" else None
    return (fact.name,) if fact and fact.in_feed else _IN_RECORD.get((subject, table, column))


def meaning(table: str, column: str) -> str:
    return MEANINGS.get(table, {}).get(column, "description" if column == "Description" else column)


def is_plain(table: str, column: str) -> bool:
    """Whether players have a word for the column, and can read its values."""
    return meaning(table, column) != column and column not in _CODED.get(table, "").split()


def is_told(table: str, column: str) -> bool:
    """False for art, sound, layout and bookkeeping, whose changes are only counted."""
    return not _LOOKS.search(column) and column not in _UNTOLD.get(table, "").split()


def name_of_stat(code: str, name: str | None, language: str) -> str | None:
    """The game's `name`, or the usual English word where that is missing or still the Chinese source."""
    is_translated = name and (language in ("zh", "tw", "jp") or not CHINESE.search(name))
    return name if is_translated else STATS.get(code.removesuffix(PERCENT), name)
