"""The tables and columns that the wiki's data reads beyond the feed's. A build may lack any of them."""

from gamelode.afkj.rules.facts import WIKI_ONLY_FACTS
from gamelode.afkj.rules.items import OTHER_GOODS
from gamelode.afkj.rules.layout import FEED, SKILL, Layout, fact_parts
from gamelode.afkj.rules.slots import SLOTS

_CHANGE = "MakeDmgFix TakeDmgFix"
_SCHEDULE = "Name ActiveDays EndDays IsEndless ParamID"
_STATS = (
    "HEAL CURE ATKHAST LFS CRIT RES HAST BLOCK PT HalfHp SUP CritP CritD MpD MpP DmgP DmgD DebuffP DebuffD"
)

_OTHER_COLUMNS = {
    "TrustStory": "UnitID StoryID FlagID",
    "DraftHeroMod": "GroupID HeroID AttrName AttrValue",
    "DuelHeroInfluence": "HeroID AttrName AttrValue",
    "FightPitHeroInfluence": "HeroID AttrName AttrValue",
    "TournamentHeroMod": "HeroID AttrName AttrValue",
    "DreamBossBossMessage": "BossGroupID SeasonType HideDisplayName HideStory DisplayImage BossName"
    " PortalPrefab RecommendGroup",
    "HeroSkin": "HeroSkinID UnitID Quality Tail SummonSkinID SubordinateSkinID HeroSkinRewardIcon"
    " PuppetName LootInfo PreviewOffset HeroStartAction GetSkinShowBgPic HeroSkinChooseBg IsDisplay"
    " ExchangeItem BuyPriceDiamond",
    "Item": "ID SeasonType Type PointItem Box IdleBundleBox MiniIconRes AdditionalIcon DisplayNode"
    " BuyPriceDiamond MaxAmount DisplayMaxAmount BatchNumber TargetDes Comment Tips LootInfo DisplayOrder"
    " ItemTag IsLightReward UseCondition ItemClientTag IsAfterEquip FadeType FadeParam ExpirationDate"
    " FadeTitle ShowUPHeroIcon ShowUPHeroCondition CanRecycle RecycleReward RecycleCondition"
    " RecycleCostNum HSGroup HSStar HSOrderReward BackpackType HSBuildingTypes",
    "AssetCurrency": "Name DisplayOrder SeasonType MiniIconRes DisplayNode MaxAmount IsLightReward"
    " BagIsShow BagDisplayOrder ModuleLock EntranceType JumpToPage CounterAddType CounterCostType LootInfo"
    " IsInBag CanRecycle RecycleReward RecycleCondition RecycleCostNum BagShowCondition",
    "UnitLevel": "Level Rank Season UpToTotalCost StageLevel AddBase RankAddBase TotalAddBase GsRatio"
    " GsConst AddPRFC AddCRIT AbyssAddBase",
    "Schedule_official": "ID Type ScheduleClientType DebriefDays DisplayRewards ActiveAction DebriefAction",
    "Activity": "ID Order ScheduleID TabRes PatternColor NameColor ActMainPrefab DisplayAllCondition"
    " DisplayOpenCondition CustomParam BackGroundImage ShowActiveType LockTips LockTipsParams Entrance"
    " TimeDisplayType AlertTime IsTopping PortalRes EntranceRedDotID TabRedDotID",
    "TavernPool": "PoolID PoolType PoolName OneTavernID TenTavernID GuaranteeIDs PosterBg PosterSlogan"
    " BannerPic QualityPic WishHeroExclude GuaranteeDisplay AwardPreview ProbDesGroupID LimitNumber"
    " TavernUpHeroASR UpHeroName UnlockCondition UnlockNote DrawCondition DrawUnlockNote"
    " AddTrustBaseQuality Trust Tips RuleTips DrawTips",
    "TavernProbDes": "GroupID ID HeroQuality ExtraDes",
    "TavernGuarantee": "ID TriggerTimes TavernGuarRefreshType Priority ResetAvatarIDs Min MaxTriggerCnt",
    "TavernRerun": "SpanID ScheduleID ActMainPrefab TabRes PortalRes RuleID",
    "ExclusiveHeroLevel": "HeroID Level PVPGsRatio GsConst GsRatio HP_PR ATK_PR ARM_PR MR_PR Attributes"
    f" SkillIDs ExtraSkillCaster ExtraSkill SignatureRes CommonMaterialCost TotalCosts {_STATS}"
    f" {' '.join(f'PVP{stat}' for stat in _STATS.split())}",
    "ExclusiveCommonLevel": "Level LevelUpBackground TagFrame BackgroundFlag StarNum RecordScore"
    " DungeonStrength StarLevel",
    "UnitQualityLevel": "Quality Color DetailImage BgColor NameColor SignColor TextColorWhiteBg"
    " TextColorBlackBg TavernShowColor TavernShowPrefab TavernShowNameBg BattlePortraitBg"
    " BattlePortraitPrefab BattlePortraitShadowColor UnlockCondition RecordScore BattleSubManualBackPrefab"
    " BattleSubManualFrontPrefab DungeonStrength",
    "Draft": "ID TitleTxt Rake BetCurrency BetCurrencyInit DefaultBet BetLimit AudienceLockRound"
    " MaxAudiencePerRoom BetWinExchangeRate BetLoseExchangeRate ManualID EventDes FightNPCID BetNPCID"
    " RankScoreDefault SearchRangeLow SearchRangeHigh EnvResetScore WinReward WinRewardFirst RewardDisplay"
    " HeroLimit StdLv ChatEmojiGroupID FormationTimeSec BetForceWaitTimeSec MatchmakingOvertimeSec"
    " MatchmakingSearchRangeIncSec BattleGroupID ChatLingerTimeSec ChatEmojiBatchLimit GrowthID"
    " CloseInAdvanceSec RecordLimit FriendlyMatchBufferTimeSec",
    "CostGroup": "ID Order",
    "DraftEnvMod": "ID BattleTxt",
    "DuelUnit": "ID Quality UnitRace UnitCount FairyExp ShopEnable MatchScore",
    "DreamBossRankReward": "ID RankNumbType RankNumb",
    "ExchangeGoods": "ExchangeID Type GoodID UnlockCondition LockTipsText LockTipsParam ShowCondition"
    " UnlockTips IsLockShow",
    "BattlePassLevel": "BattlePassID Level IsStageReward RequiredEXP",
    "DailyLoginRewards": "GroupID RewardID RequirementTime",
}
_OTHER_COLUMNS["Schedule"] = _OTHER_COLUMNS["Schedule_official"]

WIKI = Layout(
    FEED.needed,
    {
        **FEED.optional,
        **fact_parts(WIKI_ONLY_FACTS),
        "each boss's description": {"Unit": "Description"},
        "each boss's portrait": {"Unit": "IconSquare"},
        "a unit's base stat": {"Unit": "HP ATK ARM MR GrowthValue"},
        "a voice actor": {"Unit": "ZHCV JPCV KRCV"},
        "each skill's icon": {SKILL: "Icon"},
        "each skill's summary": {SKILL: "SimpleDescription"},
        "an unlock level": {SKILL: " ".join(slot.unlock_column for slot in SLOTS.values())},
        "Power scaling": {SKILL: "UnlockSeasonLevel"},
        "each hero's story": {"TrustStory": "Story IsDefaultUnlock"},
        "the draft's balance": {"DraftHeroMod": f"Enable {_CHANGE}"},
        "the duel's balance": {"DuelHeroInfluence": f"Enable {_CHANGE}"},
        "the Fight Pit's balance": {"FightPitHeroInfluence": _CHANGE},
        "the tournament's balance": {"TournamentHeroMod": f"Enable {_CHANGE}"},
        "the Dream Realm's lore": {"DreamBossBossMessage": "BossIcon DisplayName DisplayStory"},
        "what it says of skins": {
            "HeroSkin": "Name QualityDes Description RequireDes HeroSkinListIcon GetSkinShowPic"
        },
        "what it says of items": {"Item": "Name Description Category Quality Icon HeroID"},
        "each item outside Item_Main": {"ItemIndex": ""},
        "what it says of currencies": {"AssetCurrency": "DisplayName Description Quality IconRes"},
        "the cost of hero levels": {"UnitLevel": "UpToCost"},
        "its correction of dates": {"Schedule_official": _SCHEDULE, "ScheduleOpen_official": ""},
        "what it says of events": {"Schedule": _SCHEDULE, "ScheduleOpen": "", "Activity": "Name"},
        "each banner's hero": {"TavernPool": "TavernUpHeroID"},
        "what it says of banners": {"TavernPool": "PoolName PoolType ProbDesGroupID GuaranteeIDs"},
        "each banner's rates": {"TavernProbDes": "Type DisplayOrder ItemDisplay Des ProDisplay ProDisplay2"},
        "each banner's pity": {"TavernGuarantee": "Max IsShow"},
        "each banner's rerun": {"TavernRerun": "PoolID"},
        "the cost of exclusive equipment": {"ExclusiveHeroLevel": "UpgradeCosts"},
        "the ascension that equipment needs": {"ExclusiveCommonLevel": "QualityLimit"},
        "each ascension's name": {"UnitQualityLevel": "DisplayName"},
        "each draft theme's name": {"DraftEnvMod": "StartTimeDay TitleTxt DesTxt BattleGroupID MapPreview"},
        "the draft's shop": {"Draft": "ExchangeID"},
        "the Honor Duel's pool": {"DuelUnit": "HeroID Enable"},
        "each week of the Supreme Arena": {"WzArenaDefendMap": ""},
        "each Dream Realm rank": {"DreamBossRankReward": "DisplayText RankReward"},
        "each event's shop": {"ExchangeGoods": "Goods ExchangeItem Order Limit"},
        "the item of some costs": {"CostGroup": "Cost ClientShow"},
        "the name of some goods": {table: "" for table, _ in OTHER_GOODS.values()},
        "each pass's reward": {"BattlePassLevel": "BasicReward AdvancedReward"},
        "each login reward": {"DailyLoginRewards": "Day Rewards"},
    },
    {**FEED.others, **_OTHER_COLUMNS},
)

TABLES = tuple(
    f"{name}/*" if name in (SKILL, "Item") else name for name in WIKI.tables if name != "SkillBuff"
)
"""As globs of the tables to extract."""
