"""The tables that the patch notes read."""

NOTED = (
    *("Unit", "UnitTime", "UnitAttr", "Skill/*", "SkillIndex", "Exclusive", "ExclusiveHeroLevel"),
    *("DraftHeroMod", "DuelHeroInfluence", "FightPitHeroInfluence", "TournamentHeroMod"),
    *("Fairy", "FairyLevel", "FairySkill", "CampPet", "GemSuit", "Season"),
    *("HeroSkin", "TavernPool", "Activity", "Schedule", "Schedule_official"),
    *("ScheduleOpen", "ScheduleOpen_official", "Item/Item_*", "ItemIndex", "AssetCurrency"),
    *("Shop", "ShopSlot", "ShopGoods"),
)
"""Globs. `feed` extracts those that the source has, and `accept` keeps them."""
