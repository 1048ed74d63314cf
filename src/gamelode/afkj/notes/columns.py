"""What the columns mean. One that is not named here is told under its own name."""

import re

from gamelode.afkj.feed.heroes import FACTS

MEANINGS = {
    "Unit": {
        **{column: fact for fact, (column, _) in FACTS.items()},
        "DamageType": "damage type",
        "Name": "codename",
        "DisplayName": "name",
        "DisplayTitle": "title",
        "Description": "biography",
        "HP": "base HP",
        "ATK": "base ATK",
        "ARM": "base Phys DEF",
        "MR": "base Magic DEF",
        "GrowthValue": "stat growth",
        "BaseCRIT": "base Crit",
        "StartMP": "initial energy",
        "BaseMP": "energy limit",
        "VictimMPCoef": "energy factor when hit",
        "IsMelee": "melee",
        "WalkSpeed": "movement speed",
        "MaxQuality": "highest ascension",
    },
    "Skill": {
        "DisplayName": "name",
        "CD": "cooldown",
        "InitCD": "initial cooldown",
        "GlobalCD": "global cooldown",
        "GainMP": "energy gain",
        "CostMP": "energy cost",
        "VictimMP": "target's energy factor",
        "PlusRatio": "ratio",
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


def meaning(table: str, column: str) -> str:
    return MEANINGS.get(table, {}).get(column, "description" if column == "Description" else column)


def is_told(table: str, column: str) -> bool:
    """False for art, sound, layout and bookkeeping, whose changes are only counted."""
    return not _LOOKS.search(column) and column not in _UNTOLD.get(table, "").split()
