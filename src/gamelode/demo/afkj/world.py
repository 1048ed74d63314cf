"""What the made-up game has around its heroes' skills: lore, modes, bosses, items and events."""

from gamelode.afkj.formats.table import RawRow
from gamelode.afkj.rules.events import BANNER
from gamelode.afkj.rules.units import DAY
from gamelode.demo.afkj import wording
from gamelode.demo.afkj.game import Game
from gamelode.demo.afkj.wording import say

AT_LAUNCH, FIRST_BANNER = 1_704_067_200, 1_767_225_600
"""2024-01-01, which the real game has for its first heroes, and 2026-01-01."""
GOLD, DRAFT_GROUP = 100_000_001, 511_201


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
    tables["FightPitHeroInfluence"].add(HeroID=hero_id, AttrName1="HP", AttrValue1=35)
    tables["TournamentHeroMod"].add(HeroID=hero_id, MakeDmgFix=hero_id % 3 * 15)
    add_item(game, 500_000 + hero_id, say(game, wording.SIGIL, name), "Develop", HeroID=hero_id)
    if released != AT_LAUNCH:
        tables["TavernPool"].add(PoolID=hero_id, TavernUpHeroID=hero_id)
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
    add_event(game, 1, say(game, wording.FESTIVAL), [FIRST_BANNER, FIRST_BANNER + 182 * DAY], Type=1)


def add_item(game: Game, item_id: int, name: str, category: str, **cells: object) -> None:
    icon = f"UI/Icon/Item/item_{category.lower()}.png"
    game.tables["Item/Item_Main"].add(ID=item_id, Name=name, Category=category, Quality=4, Icon=icon, **cells)


def add_event(game: Game, event_id: int, name: str, starts: list[int], **cells: int) -> None:
    game.tables["Schedule_official"].add(ID=event_id, Name=name, EndDays=14, **cells)
    if cells["Type"] != BANNER:
        game.tables["Activity"].add(ID=event_id, ScheduleID=event_id, Name=name)
    openings = game.tables["ScheduleOpen_official"]
    for start in starts:
        openings.add(ID=len(openings.rows) + 1, StartDate=start, ScheduleIDs=[event_id], IsEnable=True)
