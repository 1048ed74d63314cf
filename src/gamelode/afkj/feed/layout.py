"""The tables and columns that the feed reads. To read another, add it here."""

SKILL = "Skill"
"""Stands for every partition, `Skill/Skill_<n>`."""

BUFFS = "SkillBuff"
"""The one table that the feed can do without."""

COLUMNS = {
    "Unit": "ID Name DisplayName DisplayTitle Enable QuestID UnitType HeroTagID UnitJob UnitRarity"
    " DamageType StartMP",
    "UnitTag": "DisplayName",
    "UnitAttr": "Tips",
    "SkillIndex": "Partition",
    SKILL: "CasterID SkillID SkillName DisplayName Description IsShow DisplaySlot SkillLevel CD InitCD"
    " TargetShapeArgs BuffID",
    "SkillKeywords": "DisplayTips",
    BUFFS: "",
    "Exclusive": "MaxLevel ExtraSkillUnlockLevel ExtraSkillCaster ExtraSkillID",
    "ExclusiveHeroLevel": "",
    "GemSuit": "HeroID SuitUnlockQuality CasterID SkillID",
    "GemQuality": "Name",
    "Season": "SeasonType IsOnline",
    "Fairy": "FairyID FairyType SeasonType DisplayName MaxLevel",
    "FairyLevel": "AttrParam1 AttrValue1",
    "FairySkill": "FairyID Level UnitID SkillID",
    "CampPet": "Camp CampPetUnitID",
}
"""Rows that are only looked up by key need no key column here."""

PRINTED = {"PlusRatio", "KnockBack", *(f"SArg{number}" for number in range(21))}
"""The skill columns that texts are known to print. Each is needed only if a text names it."""

TABLES = tuple(name for name in COLUMNS if name != SKILL)

OTHER_COLUMNS = {
    "Unit": "EnableTime WishHeroTimeTime TempEnable AsrEnable Script Puppet IsFacelessUnit IsMelee UnitRace"
    " Gender SeasonType UnitLabelType ExtraHexgonPosOffsets CategoryID GrowthValue AttrIncreaseRatio HP ATK"
    " ARM MR VictimMPCoef BaseMP BaseCRIT CustomAction HasMoveEnd CollideRadius WalkSpeed Sound Description"
    " MaxQuality AutoTransformCond SoulStone IconSquare UltIconSquare ZHCV CNCV JPCV KRCV SubordinateID"
    " UseSuperiorInfo GsCalcType HeadEntranceIcon DisplaySkillID IconInBattle IsRandomAvatar"
    " RandomAvatarGroupList",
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
"""The rest of the columns of game 1.7.2, less any final digits. They serve only to tell which column is new
when one goes missing: by spelling alone, `GlobalCD` would pass for the new name of `CD`."""


def family(table: str) -> str:
    """The name under which a table or partition is listed here."""
    return table.partition("/")[0]
