"""The tables and columns that the feed reads. A hero's facts bring their own, from `facts.py`."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from gamelode.afkj.rules.facts import FEED_FACTS, Fact

SKILL = "Skill"
"""Stands for every partition, `Skill/Skill_<n>`."""

BUFFS = "SkillBuff"

Columns = Mapping[str, str]
"""By table, with spaces between. Rows that are only looked up by key need no key column."""


@dataclass(frozen=True)
class Layout:
    needed: Columns
    optional: Mapping[str, Columns]
    """A part that is left out of a build which lacks what it reads → what it reads."""
    others: Columns
    """The rest of the columns of game 1.7.2, less any final digits. They only tell which column is new when
    one goes missing: by spelling alone, `GlobalCD` would pass for the new name of `CD`."""

    @property
    def tables(self) -> list[str]:
        return list(dict.fromkeys(name for part in (self.needed, *self.optional.values()) for name in part))

    def optional_columns(self, table: str) -> set[str]:
        columns = {column for part in self.optional.values() for column in part.get(table, "").split()}
        return columns - {*self.needed.get(table, "").split()}

    def columns(self, table: str) -> set[str]:
        return {*self.needed.get(table, "").split(), *self.optional_columns(table)}

    def parts(self, table: str, column: str | None = None) -> list[str]:
        """The optional parts that read it."""
        return [
            name
            for name, reads in self.optional.items()
            if table in reads and column in (None, *reads[table].split())
        ]


def fact_parts(facts: Iterable[Fact]) -> dict[str, Columns]:
    """Each fact as an optional part. Its column is still needed where `Layout.needed` lists it."""
    return {f"each hero's {fact.label}": {fact.table: fact.column} for fact in facts}


EXTRA_SKILL = "ExtraSkillUnlockLevel ExtraSkillCaster ExtraSkillID"
"""These came with game 1.7.1."""

_NEEDED = {
    "Unit": "ID DisplayName Enable QuestID UnitType HeroTagID DamageType StartMP",
    "UnitTag": "DisplayName",
    "SkillIndex": "Partition",
    SKILL: "CasterID SkillID SkillName DisplayName Description IsShow DisplaySlot SkillLevel CD InitCD"
    " TargetShapeArgs",
    "SkillKeywords": "DisplayTips",
    "GemSuit": "HeroID SuitUnlockQuality CasterID SkillID",
    "GemQuality": "Name",
    "Season": "SeasonType IsOnline",
    "Fairy": "FairyID FairyType SeasonType DisplayName MaxLevel",
    "FairyLevel": "AttrParam1 AttrValue1",
    "FairySkill": "FairyID Level UnitID SkillID",
    "CampPet": "Camp CampPetUnitID",
}
_OPTIONAL = {
    "buffs.json": {SKILL: "BuffID", BUFFS: ""},
    "the refinement that adds a skill": {"Exclusive": EXTRA_SKILL},
    "the refinement that adds stats": {"Exclusive": "MaxLevel", "ExclusiveHeroLevel": "", "UnitAttr": "Tips"},
    **fact_parts(FEED_FACTS),
}

PRINTED = {"PlusRatio", "KnockBack", *(f"SArg{number}" for number in range(21))}
"""The skill columns that texts are known to print. Each is needed only if a text names it."""

_OTHER_COLUMNS = {
    "Unit": "EnableTime WishHeroTimeTime TempEnable AsrEnable Script Puppet IsFacelessUnit IsMelee UnitRace"
    " Gender SeasonType UnitLabelType ExtraHexgonPosOffsets CategoryID GrowthValue AttrIncreaseRatio HP ATK"
    " ARM MR VictimMPCoef BaseMP BaseCRIT CustomAction HasMoveEnd CollideRadius WalkSpeed Sound Description"
    " MaxQuality AutoTransformCond SoulStone IconSquare UltIconSquare ZHCV CNCV JPCV KRCV SubordinateID"
    " UseSuperiorInfo GsCalcType HeadEntranceIcon DisplaySkillID IconInBattle IsRandomAvatar"
    " RandomAvatarGroupList",
    "UnitTime": "ID WishHeroTime",
    "UnitTag": "Tag Name ActiveCampTalent DungeonCamp TagID DmgCoef Icon HeroDetailIcon TavernIcon"
    " HeroSkinBgIcon",
    "UnitAttr": "Name SimpleTips GsCalcType Description CalcIdx Icon IsMnHide IsDisplay IsPvPAttr Label"
    " LabelIndex DefaultValue BuffAffectType AlarmType DisplayRule UseRangeLimit RangeUpper RangeInner"
    " Decimal DisplayOrder SkillDesIcon InfluenceByAttrCoop SkillDesTips BuffIcon DebuffIcon",
    SKILL: "HeroDetailActionShow UnlockByImba UnlockAwakenLevel UnlockLevel UnlockExclusive UnlockMastery"
    " UnlockSeasonLevel EnhanceAttr Slot FatherSkillSlot SeasonID SkillType SkillPerformData IsPositiveManual"
    " SkillScript Icon SimpleDescription ActiveType ThumpCondition SetSpeeder TargetType TargetShape"
    " TargetCamp TargetPriority FirstPriority ReselectTargetArgs TargetBlockType Priority GlobalCD CostMP"
    " GainMP VictimMP TrackType UseNewDisplay CameraType CameraHideGround SkinId SkinUseWhich UseWhich"
    " CastDisplays HitDisplay EvaluateDisplay Trajectory Action(s) DisplayAction(s) AffectedCamp AOEOrigin"
    " AOEShape AOEShapeArgs AOEOriginFix PlusAttrUnit PlusAttr PlusRatio DamageType DamageTrigger"
    " DamageTriggerParam SArg DamageExtraEff Buff MoveForward KnockUp KnockBack KnockDirectionReason"
    " FallFrozenTime KnockNotFall IsNoLaunch RandomBasicAtk HasUpDownAction DamagePopupList TileCollideType"
    " TileArt TileArtSkinId TileArtSkinName TileScale TileRadius TilePiercing TileDistance TileOTTHeight"
    " TileXZSpeed TileYSpeed TileGravity AimTarget FollowTarget TileRemain PointEffect PointEffArgs"
    " SkinImpactEffect ImpactEffect ImpactEffArgs ImpactBone ChainJumps ChainGap ChainJumpDistance"
    " MaxAffectTimes ChainEffect SummonUnitList ResourceList",
    "SkillKeywords": "Keyword DisplayContent DisplayPic",
    "Exclusive": "HeroID SignatureName SkillUnlockLevel SkillIDs HeroDetailDisplayIcon SignaturePic"
    " SignatureRes SkillIcon Description",
    "GemQuality": "Quality TextColorWhiteBg TextColorBlackBg IdolTowerShow Story GemIconBg GemSuitBg"
    " GemSuitTitleDecBg GemSuitTitleBg GemSuitRoute GemFastEquipEffect GemSuitArrow",
    "Season": "Name SeasonTitle SwitchViewIcon SeasonIcon SeasonOpenIcon OpenTs LastOpenTs CloseTs"
    " ClientCloseTs MinMnDays StartTimeStr EndTimeStr PlayerOpenSeasonCondition PlayerEnterSeasonCondition"
    " OpenSeasonTaskLine SeasonCloseRuleID MapID SeasonOpenWindowCondition SeasonOpenBtnName DungeonGroupID",
    "Fairy": "DuelEnable BanBattleModeCategory MinLevel CasterID SkillID SkillUnlockFairyLevel Icon"
    " IconPrepare ModelRes Comment ComposeID ComposeASR RepeatTransform",
    "FairyLevel": "FairyID Level UnlockKnightLevel UpToCost Stars Quality AttrParam AttrValue GsRatio GsConst"
    " HP_PR ATK_PR ARM_PR MR_PR DEF_PR CRIT RES BLOCK HEAL CURE ATKHAST HAST LFS PT HalfHp SUP CritP CritD"
    " MpD MpP DebuffP",
    "FairySkill": "HaveBattleStartAction SkillRefreshType",
    "CampPet": "PrepareUpEffect CampPetEffect CampPetEffectBuff PowerUnlockLevel PowerPlayerCubeOffsets"
    " PowerEnemyCubeOffsets PowerEffectBuff PreparePowerHexEffect PreparePowerEffect PrepareHexTipsSkill"
    " CampPetIcon CampIcon MaxMnEquipLevel MaxEpEquipLevel VoidAttrParam VoidAttrValue",
}

FEED = Layout(_NEEDED, _OPTIONAL, _OTHER_COLUMNS)
TABLES = tuple(name for name in FEED.tables if name != SKILL)


def base_table(table: str) -> str:
    """`Skill` for `Skill/Skill_12`. A table that has no partitions keeps its name."""
    return table.partition("/")[0]
