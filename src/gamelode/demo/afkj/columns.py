"""The made-up game's tables, still empty: the real game's names, and the columns that gamelode reads."""

from gamelode.afkj.formats.table import RawRow
from gamelode.afkj.rules.items import OTHER_GOODS
from gamelode.afkj.rules.slots import SLOTS
from gamelode.demo.afkj.game import KEY, GameTable

_UNIT_TEXT = ("Name", "DisplayTitle", "DisplayName", "Script", "DamageType", "IconSquare", "UltIconSquare")
_UNIT_NUMBERS = ("UnitType", "HeroTagID", "UnitJob", "UnitRarity", "StartMP", "QuestID")

_CHANGE: RawRow = {
    "HeroID": KEY,
    **dict.fromkeys(("MakeDmgFix", "TakeDmgFix"), 0),
    "AttrName1": None,
    "AttrValue1": 0,
    "AttrName2": None,
    "AttrValue2": 0,
}

_DEFAULTS: dict[str, RawRow] = {
    "Unit": {
        "ID": KEY,
        "Enable": False,
        **dict.fromkeys((*_UNIT_TEXT, "Description", "Gender", "ZHCV", "JPCV", "KRCV")),
        **dict.fromkeys(_UNIT_NUMBERS, 0),
        **dict.fromkeys(("HP", "ATK", "ARM", "MR", "GrowthValue", "VictimMPCoef"), 1),
    },
    "UnitTime": {"ID": KEY, "EnableTime": 0},
    "UnitLevel": {"Level": KEY, "UpToCost": []},
    "TrustStory": {"UnitID": KEY, "StoryID": KEY, "Story": None, "IsDefaultUnlock": False},
    "DraftHeroMod": {"GroupID": KEY, **_CHANGE, "Enable": True},
    "DuelHeroInfluence": {**_CHANGE, "Enable": True},
    "FightPitHeroInfluence": _CHANGE,
    "TournamentHeroMod": {**_CHANGE, "Enable": True},
    "DreamBossBossMessage": {
        "BossGroupID": KEY,
        "SeasonType": 0,
        **dict.fromkeys(("DisplayName", "DisplayStory", "BossIcon")),
    },
    "Item/Item_Main": {
        "ID": KEY,
        **dict.fromkeys(("Name", "Description", "Category", "Icon")),
        **dict.fromkeys(("Quality", "HeroID"), 0),
    },
    "AssetCurrency": {"Name": KEY, **dict.fromkeys(("DisplayName", "Description", "IconRes")), "Quality": 0},
    "Schedule_official": {
        "ID": KEY,
        "Name": None,
        **dict.fromkeys(("Type", "ActiveDays", "EndDays", "ParamID"), 0),
        "IsEndless": False,
    },
    "ScheduleOpen_official": {
        "ID": KEY,
        "StartDate": 0,
        "IntervalDays": 0,
        "ScheduleIDs": [],
        "IsEnable": False,
    },
    "Activity": {"ID": KEY, "ScheduleID": 0, "Name": None},
    "TavernPool": {
        "PoolID": KEY,
        "PoolName": None,
        **dict.fromkeys(("PoolType", "TavernUpHeroID", "ProbDesGroupID"), 0),
        "GuaranteeIDs": [],
    },
    "TavernProbDes": {
        "GroupID": KEY,
        "ID": KEY,
        **dict.fromkeys(("Type", "Des")),
        **dict.fromkeys(("DisplayOrder", "ProDisplay", "ProDisplay2"), 0),
        "ItemDisplay": [],
    },
    "TavernGuarantee": {"ID": KEY, "TriggerTimes": KEY, "Max": 0, "IsShow": False},
    "TavernRerun": {"SpanID": KEY, "ScheduleID": KEY, "PoolID": 0},
    "Draft": {"ID": KEY, "ExchangeID": 0},
    "DraftEnvMod": {
        "ID": KEY,
        **dict.fromkeys(("StartTimeDay", "BattleGroupID"), 0),
        **dict.fromkeys(("TitleTxt", "DesTxt", "MapPreview")),
    },
    "DuelUnit": {"ID": KEY, "HeroID": 0, "Enable": False},
    "WzArenaDefendMap": {
        "WeekID": KEY,
        **dict.fromkeys(("DisplayName1", "DisplayName2", "MapPreview1", "MapPreview2")),
    },
    "DreamBossRankReward": {"ID": KEY, "DisplayText": None, "RankReward": []},
    "ExchangeGoods": {
        "ExchangeID": KEY,
        "GoodID": KEY,
        "Goods": [],
        "ExchangeItem": [],
        "Order": 0,
        "Limit": 0,
    },
    "BattlePassLevel": {"BattlePassID": KEY, "Level": KEY, "BasicReward": [], "AdvancedReward": []},
    "DailyLoginRewards": {"GroupID": KEY, "RewardID": KEY, "Day": 0, "Rewards": []},
    **{table: {"ID": KEY, column: None} for table, column in OTHER_GOODS.values()},
    "CostGroup": {"ID": KEY, "Order": KEY, "Cost": [], "ClientShow": False},
    "UnitQualityLevel": {"Quality": KEY, "DisplayName": None},
    "ExclusiveCommonLevel": {"Level": KEY, "QualityLimit": 0},
    "UnitTag": {"Tag": KEY, "DisplayName": None},
    "UnitAttr": {"Name": KEY, "Tips": None},
    "HeroSkin": {
        "HeroSkinID": KEY,
        "UnitID": 0,
        **dict.fromkeys(("Name", "QualityDes", "Tail", "Description", "RequireDes")),
        **dict.fromkeys(("HeroSkinListIcon", "GetSkinShowPic")),
        "IsDisplay": False,
    },
    "Season": {"SeasonType": KEY, "IsOnline": False},
    "SkillKeywords": {"Keyword": KEY, "DisplayTips": None, "DisplayPic": None},
    "SkillBuff": {"Name": None, "ID": KEY, "Time": 0, "ControlEffects": [], "CanDispel": False},
    "Exclusive": {
        "HeroID": KEY,
        "SignatureName": None,
        **dict.fromkeys(("MaxLevel", "ExtraSkillUnlockLevel", "ExtraSkillCaster", "ExtraSkillID"), 0),
    },
    "ExclusiveHeroLevel": {
        "HeroID": KEY,
        "Level": KEY,
        **dict.fromkeys(("PVPGsRatio", "HP_PR", "HAST", "PVPCRIT", "PVPHAST"), 0),
        "UpgradeCosts": [],
    },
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

_SKILL: RawRow = {
    "CasterID": KEY,
    "SkillID": KEY,
    "IsShow": False,
    **dict.fromkeys(("SkillName", "DisplayName", "Description", "SimpleDescription", "Icon", "Buff")),
    **dict.fromkeys((*(slot.unlock_column for slot in SLOTS.values()), "UnlockSeasonLevel"), 0),
    "TargetShapeArgs": [],
    "GainMP": 0,
    **dict.fromkeys(("DisplaySlot", "SkillLevel", "CD", "InitCD", "BuffID", "PlusRatio", "KnockBack"), 0),
    **{f"SArg{number}": 0 for number in range(21)},
}


def empty_tables() -> dict[str, GameTable]:
    return {name: GameTable(dict(defaults)) for name, defaults in _DEFAULTS.items()}


def empty_skill_table() -> GameTable:
    return GameTable(dict(_SKILL))
