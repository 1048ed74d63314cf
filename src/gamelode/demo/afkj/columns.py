"""The made-up game's tables, still empty: the real game's names, and the columns that gamelode reads."""

from gamelode.afkj.formats.table import Row
from gamelode.demo.afkj.game import KEY, GameTable

_UNIT_TEXT = ("Name", "DisplayTitle", "DisplayName", "Script", "DamageType", "IconSquare", "UltIconSquare")
_UNIT_NUMBERS = ("UnitType", "HeroTagID", "UnitJob", "UnitRarity", "StartMP", "QuestID")

_DEFAULTS: dict[str, Row] = {
    "Unit": {"ID": KEY, "Enable": False, **dict.fromkeys(_UNIT_TEXT), **dict.fromkeys(_UNIT_NUMBERS, 0)},
    "UnitTag": {"Tag": KEY, "DisplayName": None},
    "UnitAttr": {"Name": KEY, "Tips": None},
    "HeroSkin": {
        "HeroSkinID": KEY,
        "UnitID": 0,
        "Name": None,
        "Tail": None,
        "HeroSkinListIcon": None,
        "IsDisplay": False,
    },
    "Season": {"SeasonType": KEY, "IsOnline": False},
    "SkillKeywords": {"Keyword": KEY, "DisplayTips": None, "DisplayPic": None},
    "SkillBuff": {"Name": None, "ID": KEY, "Time": 0, "ControlEffects": [], "CanDispel": False},
    "Exclusive": {
        "HeroID": KEY,
        **dict.fromkeys(("MaxLevel", "ExtraSkillUnlockLevel", "ExtraSkillCaster", "ExtraSkillID"), 0),
    },
    "ExclusiveHeroLevel": {"HeroID": KEY, "Level": KEY, "PVPGsRatio": 0, "PVPCRIT": 0, "PVPHAST": 0},
    "GemQuality": {"Quality": KEY, "Name": None},
    "GemSuit": {"HeroID": KEY, "SuitUnlockQuality": KEY, "CasterID": 0, "SkillID": 0},
    "Fairy": {
        "FairyID": KEY,
        **dict.fromkeys(("FairyType", "SeasonType", "MaxLevel"), 0),
        **dict.fromkeys(("DisplayName", "Icon", "IconPrepare")),
    },
    "FairyLevel": {
        "FairyID": KEY,
        "Level": KEY,
        "AttrParam1": [],
        "AttrValue1": 0,
        "AttrParam2": [],
        "AttrValue2": 0,
    },
    "FairySkill": {"FairyID": KEY, "Level": KEY, "UnitID": 0, "SkillID": 0},
    "CampPet": {"Camp": KEY, "CampPetUnitID": 0, "CampPetIcon": None},
}

_SKILL: Row = {
    "CasterID": KEY,
    "SkillID": KEY,
    "IsShow": False,
    **dict.fromkeys(("SkillName", "DisplayName", "Description", "Buff")),
    "TargetShapeArgs": [],
    **dict.fromkeys(("DisplaySlot", "SkillLevel", "CD", "InitCD", "BuffID", "PlusRatio", "KnockBack"), 0),
    **{f"SArg{number}": 0 for number in range(21)},
}


def empty_tables() -> dict[str, GameTable]:
    return {name: GameTable(dict(defaults)) for name, defaults in _DEFAULTS.items()}


def empty_skill_table() -> GameTable:
    return GameTable(dict(_SKILL))
