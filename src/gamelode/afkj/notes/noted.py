"""The tables that the patch notes read."""

from gamelode.afkj.rules.facts import FACTS

DETAILS = (
    *("DraftEnvMod", "DuelUnit", "WzArenaDefendMap", "DreamBossBossMessage", "DreamBossRankReward"),
    *("TavernRerun", "TavernProbDes", "TavernGuarantee"),
    *("Draft", "ExchangeGoods", "DailyLoginRewards", "BattlePassLevel"),
)
"""Many builds and baselines lack some of these, so the notes do without them and make no remark."""

NOTED = (
    *DETAILS,
    *sorted({fact.table for fact in FACTS} - {"Skill", "Exclusive"}),
    *("UnitAttr", "Skill/*", "SkillIndex", "Exclusive", "ExclusiveHeroLevel"),
    *("DraftHeroMod", "DuelHeroInfluence", "FightPitHeroInfluence", "TournamentHeroMod"),
    *("Fairy", "FairyLevel", "FairySkill", "CampPet", "GemSuit", "Season"),
    *("HeroSkin", "TavernPool", "Activity", "Schedule", "Schedule_official"),
    *("ScheduleOpen", "ScheduleOpen_official", "Item/Item_*", "ItemIndex", "AssetCurrency"),
    *("Shop", "ShopSlot", "ShopGoods"),
)
"""Globs. `feed` extracts those that the source has, and `accept` keeps them."""
