"""Banners, equipment, modes, shops and rewards, in the wiki's data, its pages, the site and the database."""

import re
import sqlite3
from contextlib import closing

import pytest

from gamelode.afkj.rules.units import DAY
from gamelode.demo.afkj import wording, world
from gamelode.demo.afkj.content import SEASON, made_up_game
from gamelode.demo.afkj.dump import write_dump
from gamelode.demo.afkj.wording import say
from tests.project import Project

OSRIC, OSRICS_SIGIL = 5, 500_005
NEW_YEAR = world.FIRST_BANNER


def oil(amount):
    return {"type": 1, "id": world.OIL, "amount": amount, "item": world.OIL, "name": "Lamp Oil"}


def busy_game():
    """Osric will be held back, and has a share in each new table."""
    game = made_up_game(5, ("en", "fr"))
    tables = game.tables
    tables["Season"].defaults["OpenTs"] = 0
    tables["Season"].row(SEASON)["OpenTs"] = NEW_YEAR
    tables["TavernGuarantee"].add(ID=107, TriggerTimes=1, Max=10, IsShow=True)
    tables["TavernGuarantee"].add(ID=107, TriggerTimes=2, Max=90)
    tables["ExclusiveHeroLevel"].add(HeroID=1, Level=30, HP_PR=777)
    tables["DraftEnvMod"].add(
        ID=2,
        BattleGroupID=511_202,
        StartTimeDay=3,
        TitleTxt=game.say("晴", en="Clear Skies"),
        DesTxt=game.say("晴天", en="Osric joins the draft.", fr="Osric arrive."),
    )
    tables["DraftHeroMod"].add(GroupID=511_202, HeroID=1, Enable=False)
    tables["DraftHeroMod"].add(GroupID=511_101, HeroID=1, MakeDmgFix=44)
    tables["UnitAttr"].add(Name="ARM", Tips="护甲")
    tables["FightPitHeroInfluence"].row(2)["AttrName1"] = "ARM"
    for pool, span, hero in ((3002, 20, 4), (3003, 21, OSRIC)):
        world.add_pool(game, pool, wording.RERUN, PoolType=6, TavernUpHeroID=hero)
        tables["TavernRerun"].add(SpanID=span, ScheduleID=9, PoolID=pool)
    world.add_event(game, 9, say(game, wording.RERUN), [NEW_YEAR], Type=55, ActiveDays=4, EndDays=7)
    tables["ScheduleOpen_official"].rows[-1]["IntervalDays"] = 7
    world.add_pool(game, 50, "常驻|All-Hero Recruitment|x|x|x", PoolType=1)
    world.add_event(game, 10, say(game, wording.FESTIVAL), [NEW_YEAR + 40 * DAY], Type=6)
    world.add_event(game, 11, game.say("久", en="Long Road"), [NEW_YEAR], Type=11, EndDays=999)
    world.add_event(game, 12, game.say("选", en="Lantern Draft"), [NEW_YEAR], Type=66, ParamID=1)
    tables["Activity"].rows = [row for row in tables["Activity"].rows if row["ID"] != world.MARKET]
    tables["Avatar"].add(ID=2, Name=game.say("帽", en="Osric's Hat"))
    sigil = [1, OSRICS_SIGIL, 1]
    tables["ExchangeGoods"].add(ExchangeID=1, GoodID=3, Goods=sigil, ExchangeItem=[1, world.OIL, 9])
    tables["DailyLoginRewards"].add(
        GroupID=1, RewardID=3, Day=3, Rewards=[*sigil, 18, 1, 1, 10, 1, 1, 10, 2, 1]
    )
    tables["DreamBossRankReward"].rows[0]["RankReward"] = [*sigil, 1, world.OIL, 2]
    return game


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    project = Project(tmp_path_factory.mktemp("planning"))
    project.configure(holdBackHeroes=["osric"])
    project.doit(
        "-n", "0", "feed", "wiki", "db", "site", source=write_dump(busy_game(), project.folder / "game")
    )
    return project


def data(project, name, language="en"):
    return project.json(f"wiki/data/{language}/{name}.json")


def page(project, title):
    [path] = (each["path"] for each in project.json("wiki/index.json")["pages"] if each["title"] == title)
    return (project.out / "wiki" / path).read_text("utf-8")


def test_a_banner_has_its_hero_rates_pity_and_runs(built):
    banners = data(built, "banners")
    assert (banners["1"]["featuredHero"], banners["1"]["pity"]) == ("marigold", 30)
    assert [(rate["withPity"], rate["withoutPity"]) for rate in banners["1"]["rates"]] == [
        (0.04, 0.0125),
        (0.96, 0.9875),
    ]
    assert banners["1"]["runs"] == [
        {"start": "2026-01-08T00:00:00Z", "end": "2026-01-22T00:00:00Z", "rerun": False}
    ]
    assert banners["3001"]["runs"] == [
        {"start": "2026-05-18T00:00:00Z", "end": "2026-05-21T00:00:00Z", "rerun": True}
    ]
    assert data(built, "banners", "fr")["1"]["rates"][0]["name"] == "Héros vedette"
    assert "* Featured hero: 4% (1.25% without pity)\n" in page(built, "All-Hero Recruitment")


def test_a_hero_has_her_equipment_normal_attack_and_mode_rules(built):
    hero = data(built, "heroes")["marigold"]
    assert [each["level"] for each in hero["exclusiveLevels"]] == [0, 5, 10, 28, 29]
    assert hero["exclusiveLevels"][1] == {
        "level": 5,
        "quality": 8,
        "ascension": "Gold",
        "stats": {"HP_PR": 8, "HAST": 3},
        "cost": [oil(10)],
    }
    assert (hero["normalAttack"], hero["energyGain"], hero["statNames"]["HAST"]) == (1.1, 70, "Haste")
    text = page(built, "Marigold")
    assert "|energy_gain = 70\n" in text
    assert "<td>+5</td><td>Gold</td><td>Lamp Oil × 10</td><td>8%</td><td>3</td>" in text
    assert "<th>HP</th><th>Haste</th><th>Luck (PvP)</th><th>Haste (PvP)</th>" in text
    rules = "* Draft, Thick Fog: ATK +10%\n* Draft, Clear Skies: banned\n* Honor Duel: Damage taken -10%\n"
    assert f"{{{{Hero Balance\n|list =\n{rules}* Fight Pit: HP +35\n" in text
    assert "* Honor Duel: not in the pool\n" in page(built, "Bramble")


def test_the_modes_have_their_themes_pool_and_maps(built):
    modes = data(built, "modes")
    assert [(key, it["name"], it["startDay"], it["endDay"]) for key, it in modes["draftThemes"].items()] == [
        ("511201", "Thick Fog", 0, 3),
        ("511202", "Clear Skies", 3, None),
        ("511101", None, None, None),
    ]
    modifiers = modes["draftThemes"]["511201"]["modifiers"]
    assert {each["hero"]: each["stats"]["ATK"] for each in modifiers} == {
        "marigold": 10,
        "bramble": 20,
        "quill": 30,
    }
    assert sorted(modes["duelPool"]) == ["marigold", "quill", "tess-tink"]
    assert [each["name"] for each in modes["arenaWeeks"]["2"]["maps"]] == ["Orchard", "Stone Bridge"]
    assert modes["dreamRealmRanks"]["1"]["rewards"] == [oil(2)]


def test_an_event_has_its_shop_and_rewards(built):
    events = data(built, "events")
    shop = events[str(world.MARKET)]["shop"]
    assert [(it["goods"][0]["item"], it["price"][0]["amount"], it["limit"]) for it in shop] == [
        (1, 150, None),
        (2, 300, 5),
    ]
    assert events["12"]["shop"] == shop
    first, _, last = events[str(world.FAIR)]["rewards"]
    assert first == {"track": "login", "step": 1, "goods": [oil(3)]}
    assert [(each["item"], each["name"]) for each in last["goods"]] == [
        (None, None),
        (None, "Festival Finery"),
        (None, None),
    ]
    assert "<td>Honey Cake × 1</td><td>Lamp Coin × 300</td><td>5</td>" in page(built, "Night Market")
    assert "<td>1</td><td>Lamp Coin × 150</td><td>Lamp Oil × 1, Lamp Coin × 150</td>" in page(
        built, "Lamplighter's Path"
    )


def test_a_recurring_events_runs_are_subpages_by_date(built):
    titles = {each["title"] for each in built.json("wiki/index.json")["pages"] if each["kind"] == "events"}
    assert {title for title in titles if title.startswith(("Lantern Fair", "Rate Up", "Encore"))} == {
        *("Lantern Fair", "Lantern Fair/2026-01-01", "Lantern Fair/2026-02-10", "Lantern Fair/2026-07-02"),
        *("Rate Up Recruitment", "Rate Up Recruitment/2026-01-08", "Rate Up Recruitment/2026-01-29"),
        *("Encore Recruitment", "Encore Recruitment/2026-05-18"),
    }
    assert "* [[Lantern Fair/2026-02-10|2026-02-10]] to 2026-02-23\n" in page(built, "Lantern Fair")
    assert "|time_end   = 2026-01-14 23:59\n" in page(built, "Lantern Fair/2026-01-01")
    reruns = page(built, "Encore Recruitment/2026-05-18")
    assert re.findall(r"\|hero += (.+)", reruns) == ["Marigold", "Tess & Tink"]


def test_a_weekly_or_open_ended_event_shows_no_end(built):
    weekly = page(built, "Encore Recruitment")
    assert weekly.count("* Every week since 2026-01-05, from Monday 00:00 to Wednesday 23:59 UTC\n") == 1
    for text in (weekly, page(built, "Long Road")):
        assert re.search(r"\|time_end += *\n", text)


def test_the_hero_with_the_builds_last_date_is_upcoming(built):
    assert "|type         = Upcoming\n" in page(built, "Tess & Tink")
    assert "Upcoming" not in page(built, "Marigold")
    dates = {each["hero"]: each["upcomingUntil"] for each in built.json("wiki/index.json")["pages"]}
    assert (dates["tess-tink"], dates["bramble"], dates[None]) == ("2026-01-29", "2024-03-27", None)


def test_nothing_of_a_held_back_hero_is_in_them(built):
    public = {**built.files("wiki"), **built.files("site/data")}
    assert [name for name, content in public.items() if re.search(rb"(?i)osric|500005", content)] == []
    assert sorted(data(built, "banners")) == ["1", "3001", "3002", "4", "50"]


def test_the_site_and_the_database_have_them(built):
    scripts = b"".join(built.files("site/data").values())
    for text in (b"Thick Fog", b"Stone Bridge", b"All-Hero Recruitment", b"Night Market"):
        assert text in scripts
    with closing(sqlite3.connect(built.out / "gamelode.sqlite")) as database:
        for query, expected in {
            "SELECT pity FROM wiki_banner WHERE featured_hero = 'tess-tink' AND type = 6": 30,
            "SELECT end_day FROM wiki_draft_theme WHERE id = 511201": 3,
            "SELECT count(*) FROM wiki_duel_hero": 3,
            "SELECT count(*) FROM wiki_arena_week": 2,
            "SELECT energy_gain FROM wiki_hero WHERE slug = 'marigold'": 70,
            "SELECT json_array_length(shop) FROM wiki_event_text WHERE event = 2 AND language = 'fr'": 2,
        }.items():
            assert database.execute(query).fetchall() == [(expected,)], query


def test_a_build_without_the_tables_or_with_a_bad_cell_still_gives_a_wiki(project):
    game = made_up_game(2, ("en",))
    absent = "TavernProbDes TavernGuarantee TavernRerun DraftEnvMod DuelUnit WzArenaDefendMap ExchangeGoods"
    for name in (*absent.split(), "CostGroup", "BattlePassLevel", "ExclusiveCommonLevel", "UnitQualityLevel"):
        del game.tables[name]
    game.tables["ExclusiveHeroLevel"].row(2, 5)["UpgradeCosts"] = [1, 2]

    project.doit("wiki", source=write_dump(game, project.folder / "game"))

    findings = project.json("build/wiki/report.json")["findings"]
    assert [each["subject"] for each in findings if each["code"] == "S7"] == [
        "the exclusive equipment of bramble"
    ]
    banner, heroes = data(project, "banners")["1"], data(project, "heroes")
    assert (banner["pity"], banner["rates"], len(banner["runs"])) == (None, [], 1)
    assert (heroes["bramble"]["exclusiveLevels"], heroes["marigold"]["exclusiveLevels"][0]["ascension"]) == (
        [],
        None,
    )
    assert heroes["marigold"]["exclusiveLevels"][0]["cost"] == [
        {"type": 29, "id": 41, "amount": 5, "item": None, "name": None}
    ]
    assert (data(project, "modes")["duelPool"], data(project, "modes")["arenaWeeks"]) == ({}, {})
    assert "* Honor Duel: not in the pool\n" in page(project, "Bramble")


def test_a_stat_with_no_english_name_has_its_usual_word_on_the_page(built):
    assert "* Fight Pit: Phys DEF +35\n" in (built.out / "wiki/pages/heroes/Bramble.wiki").read_text("utf-8")
