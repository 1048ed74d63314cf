"""The tables and columns that the wiki's data reads beyond the feed's. A build may lack any of them."""

from gamelode.afkj.rules.facts import WIKI_ONLY_FACTS
from gamelode.afkj.rules.layout import FEED, SKILL, Layout, fact_parts
from gamelode.afkj.rules.slots import SLOTS

_CHANGE = "MakeDmgFix TakeDmgFix"
_SCHEDULE = "Name ActiveDays EndDays IsEndless ParamID"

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
    },
    {**FEED.others, **_OTHER_COLUMNS},
)

TABLES = tuple(
    f"{name}/*" if name in (SKILL, "Item") else name for name in WIKI.tables if name != "SkillBuff"
)
"""As globs of the tables to extract."""
