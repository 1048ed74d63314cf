"""The notes as players get them: what is said, what is only counted, and where the wiki's copy links to."""

import json
import re

import pytest

from gamelode.afkj.formats.text import text_key
from gamelode.demo.afkj import world
from gamelode.demo.afkj.content import made_up_game, patch, skill
from gamelode.demo.afkj.dump import write_dump
from gamelode.demo.afkj.game import KEY, GameTable
from gamelode.notes import posts
from gamelode.notes.changes import Change, Notes
from gamelode.notes.markdown import markdown
from tests.afkj.wiki.mediawiki import MediaWiki
from tests.forked import ForkedProject

LATER = world.FIRST_BANNER + 200 * world.DAY
NO_TEXT = "12345678901234567890"


def say(game, text):
    return game.say(f"中{text}", en=text)


def add_column(table, column, default):
    table.defaults.setdefault(column, default)


def earlier_game():
    game = made_up_game(6, ("en",))
    game.version, game.build = "1.6.4", 1000
    tables = game.tables
    for table, column, default in (
        ("Item/Item_Main", "SeasonType", 1),
        ("Item/Item_Main", "IdleBundleBox", []),
        ("Unit", "IsMelee", False),
    ):
        add_column(tables[table], column, default)
    for number in range(3):
        world.add_item(game, 6000 + number, say(game, f"Season Chest {number}"), "Consumable", SeasonType=106)
    tables["Unit"].row(2)["IsMelee"] = False
    tables["ShopGoods"] = GameTable({"ID": KEY, "GroupID": 0, "Goods": []}, [{"ID": 1, "Goods": [1, 1, 1]}])
    partition = next(table for table in tables.values() if skill(game, 1, 11) in table.rows)
    for column in ("FatherSkillSlot", "Slot", "SkillScript"):
        add_column(partition, column, None)
    skill(game, 1, 11)["Slot"] = 1
    hidden = {"SkillID": 104, "IsShow": False, "DisplaySlot": 0, "FatherSkillSlot": 1, "Description": None}
    partition.rows.append(skill(game, 1, 11) | hidden)
    return game


def later_game():
    game = earlier_game()
    patch(game)
    game.version, game.build = "1.7.1", 1001
    tables = game.tables
    skill(game, 1, 104)["PlusRatio"] = skill(game, 1, 11)["PlusRatio"]
    skill(game, 1, 21).update(SkillScript="Stage_fire", TargetShapeArgs=[])
    skill(game, 1, 0)["PlusRatio"] = 1.25
    tables["Unit"].row(2)["IsMelee"] = True
    for row in tables["Exclusive"].rows:
        row["MaxLevel"] = 30
    for row in list(tables["ExclusiveHeroLevel"].rows):
        if row["Level"] == 29:
            tables["ExclusiveHeroLevel"].rows.append(row | {"Level": 30})
    for row in tables["Item/Item_Main"].rows:
        if row.get("SeasonType") == 106:
            row.update(ID=row["ID"] + 1000, SeasonType=107)
    tables["Item/Item_Main"].row(world.OIL)["IdleBundleBox"] = [4, 29, 1800]
    world.add_item(game, 238, say(game, "Moon Lantern"), "Consumable")
    world.add_item(game, 239, NO_TEXT, "Consumable")
    world.add_item(game, 240, "船长的戒指", "Material")
    tables["ShopGoods"].add(ID=2, Goods=[5, 421001, 1])
    world.add_pool(game, 3002, world.wording.RERUN, PoolType=6, TavernUpHeroID=3)
    tables["TavernRerun"].add(SpanID=21, ScheduleID=world.RERUNS, PoolID=3002)
    tables["TavernGuarantee"].rows[0]["Max"] = 25
    tables["ExchangeGoods"].rows[1]["Limit"] = 9
    tables["TavernProbDes"].rows[0]["ProDisplay"] = 0.0425
    tables["DailyLoginRewards"].rows[0]["Rewards"] = [1, world.OIL, 7]
    tables["BattlePassLevel"].rows[1]["AdvancedReward"] = [1, world.OIL, 8]
    tables["DreamBossRankReward"].rows[0]["RankReward"] = [1, world.OIL, 6]
    tables["WzArenaDefendMap"].rows[0]["DisplayName1"] = say(game, "Salt Flats")
    world.add_event(game, 50, say(game, "Long Road"), [LATER], Type=9, EndDays=999)
    world.add_event(game, 51, say(game, "Bramble"), [LATER], Type=9)  # its title is a hero's already
    season = tables["Season"].rows[-1]
    for row in (season, placeholder := dict(season, SeasonType=season["SeasonType"] + 1, IsOnline=False)):
        row["Name"] = say(game, "Tides")
    tables["Season"].rows.append(placeholder)
    tables["DraftEnvMod"].add(ID=2, BattleGroupID=511_202, StartTimeDay=3, TitleTxt=say(game, "Storm Week"))
    tables["DraftHeroMod"].add(GroupID=511_202, HeroID=1, Enable=False)
    tables["DuelUnit"].row(3)["Enable"] = tables["DuelHeroInfluence"].row(3)["Enable"] = False
    tables["FightPitHeroInfluence"].row(4).update(AttrName1="ARM")
    boss = next(row for row in tables["Unit"].rows if row.get("UnitType") == 4)
    boss["HP"] = 999
    game.boss = game.text["en"][text_key(boss["DisplayName"])]
    return game


@pytest.fixture(scope="module")
def season(tmp_path_factory):
    project = ForkedProject(tmp_path_factory.mktemp("season"))
    project.configure(languages=["en"])
    project.game = later_game()
    project.doit("feed", "accept", source=write_dump(earlier_game(), project.folder / "before"))
    project.doit("feed", "diff", "wiki", source=write_dump(project.game, project.folder / "after"))
    project.markdown = (project.out / "build/diff.md").read_text("utf-8")
    project.changes = project.json("build/diff.json")["changes"]
    return project


def test_the_notes_open_with_the_versions_the_highlights_and_the_heroes(season):
    title, _, highlights = season.markdown.split("\n")[:3]
    assert title == "# Patch notes: 1.6.4 → 1.7.1"
    assert highlights.startswith("New hero Wren; balance changes for Bramble")
    headings = re.findall(r"^## (.*)", season.markdown, re.MULTILINE)
    assert headings[:4] == ["New heroes", "Balance changes", "Exclusive equipment", "Mode rules"]
    assert re.search(
        r"^- \*\*Marigold\*\*\n  - Normal attack: damage 110% → 125%\n  - Ultimate", season.markdown, re.M
    )


@pytest.mark.parametrize(
    "line",
    [
        r"- All heroes: highest level 29 → 30",
        r"  - Now counts as melee",
        r"- Seasonal items renewed",
        r"- Moon Lantern: new item",
        r"- “[A-Z][^”]+”: now for Wren",
        r"- Rerun, 2026-05-25 to 2026-05-27: \w+",
        r"- Long Road: new event, from 2026-07-20",
        r"- Storm Week: new Draft theme, with 1 hero banned, 0 adjusted",
        r"- \w+: left the Honor Duel pool",
        r"- Tess & Tink, Fight Pit: Phys DEF 0 → \+35, HP \+35 → 0",
        r"- Supreme Arena, week 1: maps are now Salt Flats, .+",
        r"- Pity 30 → 25 draws: .+",
        r"- .+, Shop: .+ for .+ × 300 \(up to 5\) → .+ for .+ × 300 \(up to 9\)",
        r"- .*[Cc]hance of .+ with pity [0-9.]+% → 4\.25%.*",
        r"- .+, Day 1 reward: .+ × 3 → Lamp Oil × 7",
        r"- .+, Level 2 paid reward: .+ → Lamp Oil × 8",
        r"- Dream Realm, .+ reward: .+ × 550 → Lamp Oil × 6",
        r"Not listed: \d changes to heroes, 3 to items, 1 to shop offers and 1 to buffs\.",
    ],
)
def test_each_change_is_told_once_in_players_words(season, line):
    assert len(re.findall(f"^{line}$", season.markdown, re.MULTILINE)) == 1


@pytest.mark.parametrize(
    "raw",
    [
        "sub-skill",
        "SkillScript",
        "→ empty",
        "IdleBundleBox",
        "Item 239",
        "船长",
        "Goods 421001",
        "Season Chest",
    ],
)
def test_what_players_cannot_use_is_only_in_diff_json(season, raw):
    assert any(raw in f"{each['name']} {each['part']} {each['summary']}" for each in season.changes)
    for form in ("md", "wiki", "discord.json", "html"):
        assert raw not in (season.out / f"build/diff.{form}").read_text("utf-8").replace("\\", "")


def test_a_placeholder_season_is_neither_posted_nor_counted(season):
    assert [each["unreleased"] for each in season.changes if each["subject"] == "season"] == [True]
    assert "Tides" not in season.markdown
    assert "seasons" not in season.markdown


def test_every_link_is_to_a_page_of_the_wiki_and_renders_as_one(season, tmp_path):
    text = (season.out / "build/diff.wiki").read_text("utf-8")
    kinds = {page["title"]: page["kind"] for page in season.json("wiki/index.json")["pages"]}
    linked = set(re.findall(r"\[\[([^]|]+)", text))
    assert {kinds.get(title) for title in linked} == {"heroes", "bosses", "skins", "events"}
    assert {
        "Wren",
        "Bramble",
        "Bramble (Event)",
        "Rate Up Recruitment",
        "Long Road",
        season.game.boss,
    } <= linked

    wiki = MediaWiki(tmp_path)
    try:
        parsed = wiki.call("parse", text=text, contentmodel="wikitext", prop="links|text")
    finally:
        wiki.stop()
    assert {link["title"] for link in parsed["links"]} == linked
    assert not re.search(r"'''|\[\[|<pre>", parsed["text"])


def test_a_unit_with_no_name_of_its_own_is_not_upcoming(project):
    game = made_up_game(2, ("en",))
    placeholder = game.say("（不用翻译）", en="Dndsoldiernug")
    for id, name in ((144, placeholder), (145, text_key("（不用翻译）")), (146, "埃德加（不用翻译）")):
        game.tables["Unit"].add(ID=id, Name=f"knight{id}", UnitType=1, Enable=False, DisplayName=name)
    project.doit("upcoming", source=write_dump(game, project.folder / "dump"))
    assert [
        hero["id"] for hero in project.json("build/upcoming.json")["heroes"] if 140 < hero["id"] < 150
    ] == [146]


def test_brief_notes_fit_12_kb_and_six_messages_and_keep_every_hero():
    changes = [
        Change(subject, str(number), f"{subject} {number}", "changed", f"{number} → {'9' * 150}")
        for subject, count in (("hero", 30), ("event", 25), ("item", 300))
        for number in range(count)
    ]
    notes = Notes("then", "", changes, brief=True)
    text, messages = markdown(notes, sentences=False), posts.discord_messages(notes, sentences=False)
    assert 10_000 < len(text.encode()) < 12_000
    assert [text.count(f"- {subject} ") for subject in ("hero", "event")] == [30, 25]
    assert len(messages) == 6
    assert json.dumps(messages).count("- hero ") == 30


def test_github_finds_no_mention_and_no_issue_in_the_rendered_text():
    summary = "@octocat @org/team #12 org/repo#3 GH-4 https://github.com/org/repo/issues/5"
    text = markdown(Notes("then", "", [Change("item", "1", "A", "changed", summary)]), sentences=False)
    rendered = text.replace("\\", "")
    assert not re.search(r"@\w|#\d|GH-\d|github\.com", rendered)
    assert summary in rendered.replace("\u200b", "")


def test_a_banner_that_moves_to_other_rates_tells_each_prize_that_differs(project):
    game = made_up_game(2, ("en",))
    project.doit("feed", "accept", source=write_dump(game, project.folder / "before"))
    rates, pool = game.tables["TavernProbDes"], game.tables["TavernPool"].rows[0]
    hero, cake = rates.rows
    rates.rows += [
        hero | {"GroupID": 77, "ID": 8, "ProDisplay": 0.03},
        cake | {"GroupID": 77, "ID": 1},
        cake | {"GroupID": 77, "ID": 9, "Des": say(game, "Kite"), "ProDisplay": 0.01, "ProDisplay2": 0},
    ]
    pool["ProbDesGroupID"] = 77
    game.build += 1
    project.doit("feed", "diff", source=write_dump(game, project.folder / "after"))
    assert re.findall(r"hance of ([^;\n]*)", (project.out / "build/diff.md").read_text("utf-8")) == [
        "Featured hero with pity 4% → 3%",
        "Kite with pity 0% → 1%",
    ]
