"""What the made-up game has around its heroes' skills: lore, modes, bosses, items and events."""

from gamelode.afkj.formats.table import RawRow
from gamelode.afkj.rules.events import BANNER
from gamelode.afkj.rules.items import OTHER_GOODS
from gamelode.afkj.rules.rewards import LOGIN, PASS, SHOP
from gamelode.afkj.rules.units import DAY
from gamelode.demo.afkj import wording
from gamelode.demo.afkj.game import Game
from gamelode.demo.afkj.wording import say

AT_LAUNCH, FIRST_BANNER = 1_704_067_200, 1_767_225_600
"""2024-01-01, which the real game has for its first heroes, and 2026-01-01."""
OIL, CAKE, GOLD = 1, 2, 100_000_001
DRAFT_GROUP = 511_201
FAIR, MARKET, PATH, RERUNS = 1, 2, 3, 4
"""The ids of the schedules."""
EQUIPMENT_LEVELS = (0, 5, 10, 28, 29)
EQUIPMENT_COST = 41
"""The id of its cost group."""
_RATES, _PITY = 1, 107


def add_hero_lore(game: Game, unit: RawRow, name: str) -> None:
    """Every third hero comes after the launch, with a banner."""
    tables, hero_id = game.tables, unit["ID"]
    unit.update(Description=say(game, wording.BIOGRAPHY, name), Gender=("male", "female")[hero_id % 2])
    released = AT_LAUNCH if hero_id % 3 != 1 else FIRST_BANNER + hero_id % 100 * 7 * DAY
    tables["UnitTime"].add(ID=hero_id, EnableTime=released)
    for number, story in enumerate(wording.STORIES, 1):
        text = say(game, story, name)
        tables["TrustStory"].add(UnitID=hero_id, StoryID=number, Story=text, IsDefaultUnlock=number == 1)
    tables["DraftHeroMod"].add(
        GroupID=DRAFT_GROUP, HeroID=hero_id, AttrName2="ATK", AttrValue2=hero_id % 4 * 10
    )
    tables["DuelHeroInfluence"].add(HeroID=hero_id, Enable=hero_id % 5 != 2, TakeDmgFix=hero_id % 2 * -10)
    tables["DuelUnit"].add(ID=hero_id, HeroID=hero_id, Enable=hero_id % 5 != 2)
    tables["FightPitHeroInfluence"].add(HeroID=hero_id, AttrName1="HP", AttrValue1=35)
    tables["TournamentHeroMod"].add(HeroID=hero_id, MakeDmgFix=hero_id % 3 * 15)
    add_item(game, 500_000 + hero_id, say(game, wording.SIGIL, name), "Develop", HeroID=hero_id)
    if released != AT_LAUNCH:
        add_pool(game, hero_id, wording.BANNER, PoolType=3, TavernUpHeroID=hero_id)
        add_event(game, 1000 + hero_id, say(game, wording.BANNER), [released], Type=BANNER, ParamID=hero_id)


def add_items_and_events(game: Game) -> None:
    tables = game.tables
    tables["AssetCurrency"].add(
        Name=GOLD,
        DisplayName=say(game, wording.CURRENCY),
        Description=say(game, wording.ITEM, wording.CURRENCY),
        IconRes="UI/Sprites/Currency/currency_gold.png",
        Quality=2,
    )
    for level in range(2, 6):
        tables["UnitLevel"].add(Level=level, UpToCost=[1001, GOLD, level * 120])
    for number, name in enumerate(wording.ITEMS, 1):
        add_item(game, number, say(game, name), "Consumable", Description=say(game, wording.ITEM, name))
    fairs = [FIRST_BANNER, FIRST_BANNER + 182 * DAY]
    add_event(game, FAIR, say(game, wording.FESTIVAL), fairs, Type=LOGIN, ParamID=1)
    add_event(game, MARKET, say(game, wording.MARKET), fairs[:1], Type=SHOP, ParamID=1)
    add_event(game, PATH, say(game, wording.PASS), fairs[1:], Type=PASS, ParamID=1)
    for step, item in enumerate((OIL, CAKE), 1):
        one, gold = [1, item, 1], [1001, GOLD, step * 150]
        tables["DailyLoginRewards"].add(GroupID=1, RewardID=step, Day=step, Rewards=[1, item, 3])
        tables["BattlePassLevel"].add(BattlePassID=1, Level=step, BasicReward=gold, AdvancedReward=one + gold)
        tables["ExchangeGoods"].add(
            ExchangeID=1, GoodID=step, Goods=one, ExchangeItem=gold, Limit=5 * (step - 1)
        )
    for table, column in OTHER_GOODS.values():
        tables[table].add(ID=1, **{column: say(game, wording.SKIN)})
    _add_recruitment(game)


def add_modes(game: Game) -> None:
    tables = game.tables
    tables["Draft"].add(ID=1, ExchangeID=1)
    tables["DraftEnvMod"].add(ID=1, BattleGroupID=DRAFT_GROUP, TitleTxt=say(game, wording.THEME))
    for week, (first, second) in enumerate((wording.ARENAS, wording.ARENAS[::-1]), 1):
        tables["WzArenaDefendMap"].add(
            WeekID=week, DisplayName1=say(game, first), DisplayName2=say(game, second)
        )
    tables["DreamBossRankReward"].add(
        ID=1, DisplayText=say(game, wording.FIRST_PLACE), RankReward=[1001, GOLD, 550]
    )
    for quality, name in wording.QUALITIES.items():
        tables["UnitQualityLevel"].add(Quality=quality, DisplayName=say(game, name))
    tables["CostGroup"].add(ID=EQUIPMENT_COST, Order=1, Cost=[1, CAKE, 1])
    tables["CostGroup"].add(ID=EQUIPMENT_COST, Order=2, Cost=[1, OIL, 1], ClientShow=True)
    for level in EQUIPMENT_LEVELS:
        tables["ExclusiveCommonLevel"].add(Level=level, QualityLimit=8 if level <= 10 else 10)


def _add_recruitment(game: Game) -> None:
    """The rates and the pity that every banner has, and weekly reruns, of which the 20th is hero 1's."""
    tables = game.tables
    hero = {"Type": "ProbHero", "Des": say(game, wording.FEATURED), "ProDisplay": 0.04, "ProDisplay2": 0.0125}
    cake = {"Type": "ProbItem", "Des": say(game, wording.ITEMS[1]), "ProDisplay": 0.96, "ProDisplay2": 0.9875}
    tables["TavernProbDes"].add(GroupID=_RATES, ID=1, DisplayOrder=1, **hero)
    tables["TavernProbDes"].add(GroupID=_RATES, ID=2, DisplayOrder=2, ItemDisplay=[1, CAKE, 2], **cake)
    tables["TavernGuarantee"].add(ID=_PITY, TriggerTimes=0, Max=30, IsShow=True)

    add_event(game, RERUNS, say(game, wording.RERUN), [FIRST_BANNER], Type=55, ActiveDays=4, EndDays=7)
    tables["ScheduleOpen_official"].rows[-1]["IntervalDays"] = 7
    add_pool(game, 3001, wording.RERUN, PoolType=6, TavernUpHeroID=1)
    tables["TavernRerun"].add(SpanID=20, ScheduleID=RERUNS, PoolID=3001)


def add_pool(game: Game, pool_id: int, name: str, **cells: int) -> None:
    """`name` is a phrase."""
    game.tables["TavernPool"].add(
        PoolID=pool_id, PoolName=say(game, name), ProbDesGroupID=_RATES, GuaranteeIDs=[_PITY], **cells
    )


def add_item(game: Game, item_id: int, name: str, category: str, **cells: object) -> None:
    icon = f"UI/Icon/Item/item_{category.lower()}.png"
    game.tables["Item/Item_Main"].add(ID=item_id, Name=name, Category=category, Quality=4, Icon=icon, **cells)


def add_event(game: Game, event_id: int, name: str, starts: list[int], **cells: int) -> None:
    game.tables["Schedule_official"].add(ID=event_id, Name=name, **{"EndDays": 14} | cells)
    if cells["Type"] != BANNER:
        game.tables["Activity"].add(ID=event_id, ScheduleID=event_id, Name=name)
    openings = game.tables["ScheduleOpen_official"]
    for start in starts:
        openings.add(ID=len(openings.rows) + 1, StartDate=start, ScheduleIDs=[event_id], IsEnable=True)
