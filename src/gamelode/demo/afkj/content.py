"""Fills the made-up game with a roster and a season, and then patches it."""

from collections.abc import Iterable, Iterator
from itertools import chain, islice, product
from typing import Any

from gamelode.afkj.formats.table import RawRow
from gamelode.afkj.rules.items import COST_GROUP
from gamelode.afkj.rules.slots import SLOTS
from gamelode.demo.afkj import wording, world
from gamelode.demo.afkj.columns import empty_skill_table, empty_tables
from gamelode.demo.afkj.game import Game
from gamelode.demo.afkj.wording import say

SEASON = 102
NO_TIMER = 9999
UNRELEASED_ID, NEWCOMER_ID, BOSS_ID = 900, 901, 3101
ARTIFACT_CASTER, CHARM_CASTER, REFINEMENT_CASTER = 4009, 4022, 4031

_LEVELS_BY_SLOT = {1: 5, 2: 4, 3: 4, 4: 3, 5: 4, 6: 1}
_UNLOCKS = {
    1: (1, 51, 111, 171, 231),
    2: (11, 71, 131, 191),
    3: (31, 91, 151, 211),
    4: (1, 2, 3),
    5: (0, 5, 10, 15),
    6: (1, 2),
}


def made_up_game(heroes: int = 8, languages: Iterable[str] = (*wording.CODES, "cn")) -> Game:
    """A game with up to 129 `heroes`, whose ids count from 1. A language with no wording gets the English."""
    game = Game(version="1.0.0", build=1000, tables=empty_tables(), text={code: {} for code in languages})
    _add_interface(game)
    _add_season(game)
    for hero_id, name in enumerate(islice(_hero_names(), heroes), 1):
        add_hero(game, hero_id, name)
    add_hero(game, UNRELEASED_ID, wording.UNRELEASED)["Enable"] = False
    add_boss(game, BOSS_ID, wording.BOSS)
    world.add_items_and_events(game)
    world.add_modes(game)
    return game


def patch(game: Game) -> None:
    """The next update: hero 1 hits harder, hero 2 casts sooner, hero 3 is reworded, and one hero joins."""
    game.version, game.build = "1.0.1", game.build + 12
    for skill_id in (11, 12):
        ultimate = skill(game, 1, skill_id)
        ultimate["PlusRatio"] = round(ultimate["PlusRatio"] + 0.05, 2)
    for skill_id in (21, 22, 23, 24):
        skill(game, 2, skill_id)["CD"] -= 2
    skill(game, 3, 11)["Description"] = say(game, wording.REWORDED, wording.HEROES[2])
    add_hero(game, NEWCOMER_ID, wording.NEWCOMER)


def skill(game: Game, caster: int, skill_id: int) -> RawRow:
    """A skill row to edit. A hero's `skill_id` is ten times the slot plus the level, or 1001 and 1002."""
    return game.tables[f"Skill/Skill{game.skill_index()[caster]}"].row(caster, skill_id)


def add_hero(game: Game, hero_id: int, name: str) -> RawRow:
    """Add a whole hero, and return its `Unit` row. `name` is a phrase."""
    rare = hero_id % 8 == 0  # like the real game's, these have three skills and no equipment
    unit = _add_unit(game, hero_id, name, UnitType=1, Enable=True, QuestID=7000 + hero_id)
    unit["DisplayTitle"] = say(game, wording.TITLES[(hero_id - 1) % len(wording.TITLES)])
    unit["UltIconSquare"] = f"UI/Icon/HeroUlt/spui_herohead_{hero_id}_ult.png"
    unit.update(UnitJob=hero_id % 6 + 1, UnitRarity=3 if rare else 2 - hero_id % 2, StartMP=hero_id % 3 * 200)
    game.scripts[unit["Script"]] = {"ComboCount": 2 + hero_id % 3, "SearchRange": 4}

    slots = dict(islice(_LEVELS_BY_SLOT.items(), 3)) if rare else _LEVELS_BY_SLOT | {6: 1 + hero_id % 2}
    skills = _add_kit(game, hero_id, name, slots)
    buff = game.tables["SkillBuff"].add(
        ID=hero_id * 100 + 1, Name=f"{unit['Name']}_ult", Time=2.5, ControlEffects=["dazzle"], CanDispel=True
    )
    for row in skills:
        if row.get("DisplaySlot") == 1:
            row.update(Buff=buff["Name"], BuffID=buff["ID"])
    for slot in (1, 2, 3):
        scaling = {"DisplaySlot": slot, "UnlockSeasonLevel": 1, "PlusRatio": (4 - slot) / 20}
        skills.append({"CasterID": hero_id, "SkillID": 3000 + slot, "SkillLevel": 1, **scaling})
    world.add_hero_lore(game, unit, name)

    for tier, quality in enumerate(wording.QUALITIES, 1):
        charm = (hero_id % len(wording.CHARMS) + 1) * 100 + tier
        game.tables["GemSuit"].add(
            HeroID=hero_id, SuitUnlockQuality=quality, CasterID=CHARM_CASTER, SkillID=charm
        )
    if not rare:
        _add_equipment(game, hero_id, name)
    if hero_id % 4 == 1:
        game.tables["HeroSkin"].add(
            HeroSkinID=hero_id,
            UnitID=hero_id,
            Name=say(game, wording.SKIN),
            QualityDes=say(game, wording.EPIC),
            Description=say(game, wording.SKIN_TEXT, name),
            RequireDes=say(game, wording.FESTIVAL),
            Tail="s1",
            GetSkinShowPic=f"UI/Icon/HeroSkin/spui_heroskin_hero_show_{hero_id}_s1.png",
            HeroSkinListIcon=f"ui/icon/hero/spui_herohead_{hero_id}_s1.png",
            IsDisplay=True,
        )
    return unit


def add_boss(game: Game, boss_id: int, name: str) -> None:
    story = say(game, wording.BOSS_TEXT, name)
    unit = _add_unit(game, boss_id, name, UnitType=4, Description=story)
    _add_kit(game, boss_id, name, {1: 1, 2: 1, 4: 1})
    lore = {"DisplayName": unit["DisplayName"], "DisplayStory": story, "BossIcon": unit["IconSquare"]}
    game.tables["DreamBossBossMessage"].add(BossGroupID=boss_id, SeasonType=SEASON, **lore)


def _hero_names() -> Iterator[str]:
    composed = (
        "|".join(map(str.__add__, head.split("|"), tail.split("|")))
        for tail, head in product(wording.NAME_TAILS, wording.NAME_HEADS)
    )
    return chain(wording.HEROES, composed)


def _add_unit(game: Game, unit_id: int, name: str, **cells: Any) -> RawRow:
    codename = "".join(filter(str.isalpha, name.split("|")[1].lower()))
    return game.tables["Unit"].add(
        ID=unit_id,
        Name=codename,
        Script=codename,
        DisplayName=say(game, name),
        DamageType="AD" if unit_id % 2 else "AP",
        HeroTagID=(unit_id - 1) % len(wording.FACTIONS) + 1,
        IconSquare=f"UI/Icon/Hero/spui_herohead_{unit_id}.png",
        HP=40 + unit_id % 5,
        ATK=3 + unit_id % 4 / 2,
        **cells,
    )


def _add_partition(game: Game, caster: int, rows: list[RawRow]) -> list[RawRow]:
    table = empty_skill_table()
    table.rows = [{"CasterID": caster, **row} for row in rows]
    game.tables[f"Skill/Skill_{sum(name.startswith('Skill/') for name in game.tables)}"] = table
    return table.rows


def _add_kit(game: Game, caster: int, name: str, levels_by_slot: dict[int, int]) -> list[RawRow]:
    rows: list[RawRow] = [{"SkillID": 0, "SkillLevel": 1, "TargetShapeArgs": [(1, 5, 10)[caster % 3]]}]
    rows[0].update(PlusRatio=(10 + caster % 3) / 10, GainMP=60 + caster % 4 * 10)
    for slot, levels in levels_by_slot.items():
        pick = caster + slot - 1
        timed = slot in (2, 3)
        for level in range(1, levels + 1):
            phrase = wording.SKILLS[pick % len(wording.SKILLS)] if level == 1 else wording.UPGRADE
            rows.append(
                {
                    "SkillID": (1000 if slot == 6 else slot * 10) + level,
                    "IsShow": True,
                    "DisplaySlot": slot,
                    "SkillLevel": level,
                    "DisplayName": say(game, wording.SKILL_NAMES[(pick - 1) % len(wording.SKILL_NAMES)]),
                    "Description": say(game, phrase, name),
                    "SimpleDescription": say(game, wording.SUMMARY, name) if slot == 1 else None,
                    "Icon": f"UI/Icon/HeroSkill/icon_skill_common_{pick % 3}.png",
                    SLOTS[slot].unlock_column: _UNLOCKS[slot][level - 1],
                    "PlusRatio": (60 + pick % 7 * 10 + level * 5) / 100,
                    "SArg1": 2 + pick % 4 / 2,
                    "CD": 8 + pick % 5 if timed else NO_TIMER,
                    "InitCD": slot if timed else NO_TIMER,
                    "TargetShapeArgs": [(2, 3, 20)[pick % 3]] if slot <= 3 else [],
                }
            )
    return _add_partition(game, caster, rows)


def _add_equipment(game: Game, hero_id: int, name: str) -> None:
    game.tables["Exclusive"].add(
        HeroID=hero_id,
        SignatureName=say(game, wording.WEAPON, name),
        MaxLevel=29,
        ExtraSkillUnlockLevel=27,
        ExtraSkillCaster=REFINEMENT_CASTER,
        ExtraSkillID=101,
    )
    levels = game.tables["ExclusiveHeroLevel"]
    for level in world.EQUIPMENT_LEVELS:
        cost = [COST_GROUP, world.EQUIPMENT_COST, 5 + level]
        levels.add(HeroID=hero_id, Level=level, HP_PR=3 + level, HAST=2 + level // 5, UpgradeCosts=cost)
    levels.rows[-2].update(PVPGsRatio=0.1)
    levels.rows[-1].update(PVPGsRatio=0.2, PVPCRIT=10 + hero_id % 3 * 5, PVPHAST=7.5)


def _blessings(game: Game, first_id: int, name: str, levels: int, **cells: Any) -> list[RawRow]:
    """The levels of one passive skill, as artifacts, charms and refinements have."""
    same = {"Description": say(game, wording.BLESSING, name), "SArg1": 3 + first_id // 100 % 7, **cells}
    return [
        {"SkillID": first_id + level, "SkillLevel": level, "PlusRatio": level * 25 / 1000, **same}
        for level in range(1, levels + 1)
    ]


def _add_interface(game: Game) -> None:
    tables = game.tables
    for term in wording.TERMS:
        say(game, term)
    for keyword, tip in wording.KEYWORDS.items():
        tables["SkillKeywords"].add(Keyword=keyword, DisplayTips=say(game, tip))
    tables["SkillKeywords"].add(Keyword="row", DisplayPic="UI/Icon/HyperlinkImg/row.png")
    for stat, name in wording.STATS.items():
        tables["UnitAttr"].add(Name=stat, Tips=say(game, name))
    for tag, name in wording.FACTIONS.items():
        tables["UnitTag"].add(Tag=tag, DisplayName=say(game, name))
    for quality, name in wording.QUALITIES.items():
        tables["GemQuality"].add(Quality=quality, Name=say(game, name))
    _add_partition(game, REFINEMENT_CASTER, _blessings(game, 100, wording.TERMS[1], 1))


def _add_season(game: Game) -> None:
    tables = game.tables
    for season in (1, SEASON - 1, SEASON, SEASON + 1):
        tables["Season"].add(SeasonType=season, IsOnline=season in (1, SEASON))

    charms: list[RawRow] = []
    for number, (slug, name) in enumerate(wording.CHARMS.items(), 1):
        charms += _blessings(game, number * 100, name, 4, SkillName=f"gemskill_{slug}")
    _add_partition(game, CHARM_CASTER, charms)

    spells: list[RawRow] = []
    for fairy_id, name in wording.ARTIFACTS.items():
        season, number = divmod(fairy_id, 1000)
        icon = f"UI/Icon/Fairy/icon_sys_fairy_ep{season}_{number}"
        tables["Fairy"].add(
            FairyID=fairy_id,
            FairyType=1,
            DisplayName=say(game, name),
            SeasonType=100 + season if season else 1,
            MaxLevel=6,
            Icon=f"{icon}.png",
            IconPrepare=f"{icon}_prepare.png",
        )
        spells += _blessings(game, fairy_id * 100, name, 3)
        for level in range(1, 7):
            key = {"FairyID": fairy_id, "Level": level}
            stats = {"AttrParam1": ["HP", "PR"], "AttrValue1": level * 2.5, "AttrParam2": ["HAST"]}
            tables["FairyLevel"].add(**key, **stats, AttrValue2=level + number)
            tables["FairySkill"].add(**key, UnitID=ARTIFACT_CASTER, SkillID=fairy_id * 100 + (level + 1) // 2)
    _add_partition(game, ARTIFACT_CASTER, spells)

    for camp, name in enumerate(wording.PHANTIMALS, 1):
        unit = _add_unit(game, 5100 + camp, name, UnitType=3)
        unit["IconSquare"] = f"UI/Icon/Hero/spui_herohead_{3000 + camp}.png"
        tables["CampPet"].add(Camp=camp, CampPetUnitID=unit["ID"], CampPetIcon=unit["IconSquare"])
        _add_kit(game, unit["ID"], name, {1: 3, 2: 2})
