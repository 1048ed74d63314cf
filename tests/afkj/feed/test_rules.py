"""From tables and text to the feed's files."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gamelode.afkj.feed.picking import pick_texts
from gamelode.afkj.rules.roster import slugify
from gamelode.afkj.rules.template import number
from gamelode.demo.afkj.content import SEASON, UNRELEASED_ID, skill
from tests.afkj.feed.memory import Attempt, attempt, reword


@pytest.mark.parametrize(
    ("value", "percent", "printed"),
    [
        (0.125, False, "0.13"),  # Python's round gives 0.12
        (1.005, False, "1"),  # the double is just under
        (0.0035, True, "0.4%"),
        (-0.375, True, "37.5%"),
        (100, False, "100"),
        (10.0, True, "1000%"),
        (0.0001, False, "0"),
    ],
)
def test_numbers_print_as_in_the_game(value, percent, printed):
    assert number(value, percent) == printed


@pytest.mark.parametrize(
    ("template", "published"),
    [
        ("<ATK>{PlusRatio%} for {SArg1}s", "<ATK>[[75%]] for [[2.5]]s"),
        ("[dazzle]Dazzles[/] a [row]row[/]", "[[Dazzles|dazzle]] a [[row]]"),
        ("[dazzle]for {SArg1}s[/]", "[[for 2.5s|dazzle]]"),
        ('<color=#f00>Hot</color> <style="a">x</style><sprite name="b">', 'Hot x<sprite name="b">'),
        ("교칙 [장난 금지]\n<던전> [Note] 5%", "교칙 [장난 금지]\n<던전> [Note] 5%"),
    ],
)
def test_templates_become_feed_markup(game, template, published):
    reword(game, en=template)
    assert attempt(game).text() == published


@pytest.mark.parametrize(("name", "slug"), [(" Elijah & Lailah!", "elijah-lailah"), ("Zoë 2", "zoe-2")])
def test_slugs(name, slug):
    assert slugify(name) == slug


def test_a_hero(game):
    made = attempt(game)
    marigold = made.heroes("fr")["marigold"]
    skills = marigold.pop("skills")
    assert marigold == {
        "slug": "marigold",
        "id": 1,
        "codename": "marigold",
        "name": "Marigold",
        "title": "Âme des lanternes",
        "faction": "lightbearer",
        "class": "warrior",
        "rarity": "s",
        "damage": "physical",
        "attackRange": 5,
        "releaseDate": "2026-01-08",
    }
    assert [len(each["levels"]) for each in skills.values()] == [5, 4, 4, 3, 4, 2]
    assert [slot for slot, each in skills.items() if "refinements" in each] == ["ex"]
    assert skills["ex"]["refinements"][1] == {
        "tier": 4,
        "description": "Affinage 4 : en duel, 15 Chance, 7.5 Hâte",
    }
    assert list(made.heroes()["morrow"]["skills"]) == ["ultimate", "skill2", "skill3"]
    numbers = made.api["skillNumbers.json"]["heroes"]["marigold"]
    assert numbers["skills"]["skill2"][0] == {"level": 1, "cd": 10, "initCd": 2, "range": 20}
    assert numbers["skills"]["mastery"][0] == {"level": 1, "cd": 9999, "initCd": 9999, "range": None}
    assert not any(path.startswith("cn/") for path in made.api)


def test_hidden_rows_and_soldiers_are_left_out(game):
    skill(game, 1, 1002)["IsShow"] = False
    skill(game, 1, 15)["DisplaySlot"] = 0
    game.tables["Unit"].row(2)["QuestID"] = 0
    heroes = attempt(game).heroes()
    assert [len(heroes["marigold"]["skills"][slot]["levels"]) for slot in ("ultimate", "awakening")] == [4, 1]
    assert not {"bramble", "sorrel"} & heroes.keys()


def test_source_text_stands_for_itself_without_its_notes(game):
    skill(game, 1, 11).update(DisplayName="（不用翻译）静谧<key:calm>", Description="造成{PlusRatio%}伤害")
    skill(game, 1, 21)["DisplayName"] = game.say("静谧<key:hush>", en="Hush", fr="Chut")
    game.tables["Unit"].row(1)["DisplayTitle"] = "12345"
    made = attempt(game)
    names = {
        code: [each["name"] for each in made.heroes(code)["marigold"]["skills"].values()][:2]
        for code in ("en", "zh")
    }
    assert names == {"en": ["静谧", "Hush"], "zh": ["静谧", "静谧"]}
    assert made.text() == "造成[[75%]]伤害"
    assert made.heroes()["marigold"]["title"] is None
    assert made.finding("M3")["message"] == "ultimate Lv1: blank in en, fr. The Chinese source is used."


def test_seasonal_files(game):
    api = attempt(game).api
    kite = api["en/artifacts.json"]["artifacts"]["kite"]
    assert (kite["set"], kite["seasonType"], kite["name"]) == ("season", SEASON, "Kite Spell")
    assert kite["statBonuses"] == [
        {"stat": "HP", "name": None, "value": 15, "percent": True},
        {"stat": "HAST", "name": "Haste", "value": 8, "percent": False},
    ]
    assert kite["maxLevel"] == 6
    assert kite["levels"][2] == {
        "level": 3,
        "description": "Every [[3]]s, the [[weariest]] ally recovers [[7.5%]] HP.",
    }
    charms = api["en/charms.json"]
    assert charms["tierNames"] == ["Copper", "Silver", "Gold", "Starlit"]
    assert charms["charms"][0]["heroes"] == ["lady-ember", "marigold", "osric", "quill"]
    assert "[[weariest|weary]]" in charms["charms"][0]["tiers"][0]
    hare = api["en/phantimals.json"]["phantimals"]["moon-hare"]
    assert (hare["faction"], hare["campSlot"], hare["seasonType"], len(hare["skills"])) == (
        "Lampfolk",
        1,
        SEASON,
        2,
    )


def test_a_new_season_takes_over(game):
    seasons = game.tables["Season"]
    seasons.row(SEASON)["IsOnline"], seasons.row(SEASON + 1)["IsOnline"] = False, True
    game.tables["Fairy"].row(1001)["SeasonType"] = SEASON + 1
    api = attempt(game).api
    assert list(api["en/artifacts.json"]["artifacts"]) == ["acorn", "candlelight", "first-snow"]
    assert api["zh/phantimals.json"]["phantimals"]["moon-hare"]["seasonType"] == SEASON + 1


def test_buffs_are_those_of_shown_skills(game):
    buffs = attempt(game, holdBackHeroes=list(range(2, 9))).api["buffs.json"]["buffs"]
    assert list(buffs) == ["101"]
    assert buffs["101"]["usedBy"][4] == {"hero": "marigold", "slot": "ultimate", "level": 5}
    assert (buffs["101"]["name"], buffs["101"]["row"]["ControlEffects"]) == ("marigold_ult", ["dazzle"])


def test_config_chooses_heroes_and_slugs(game):
    made = attempt(
        game,
        includeHeroes=["Sorrel"],
        holdBackHeroes=["Tess & Tink", 2],
        awakeningLv2Blocklist=["goldie"],
        slugOverrides={"heroes": {"1": "goldie"}, "artifacts": {"2": "nut"}},
    )
    assert list(made.heroes()) == ["goldie", "juniper", "lady-ember", "morrow", "osric", "quill", "sorrel"]
    assert len(made.api["skillNumbers.json"]["heroes"]["goldie"]["skills"]["awakening"]) == 1
    assert made.api["en/charms.json"]["charms"][0]["heroes"] == ["goldie", "lady-ember", "osric", "quill"]
    assert "nut" in made.api["zh/artifacts.json"]["artifacts"]


def test_a_slug_means_the_released_hero_of_that_name(game):
    units = game.tables["Unit"]
    units.row(UNRELEASED_ID)["DisplayName"] = units.row(1)["DisplayName"]
    units.rows.reverse()
    assert attempt(game, includeHeroes=["marigold"]).heroes()["marigold"]["codename"] == "marigold"


@given(
    st.dictionaries(
        st.integers(0, 999).map(str), st.lists(st.sampled_from([',"1":"', "\\", '"', ",", "é"])).map("".join)
    )
)
def test_texts_are_picked_from_a_language_read_in_blocks(texts):
    job = Attempt(None)
    job.write_json("raw/locales/en.json", texts)
    assert pick_texts(job, "en", {*texts, "1000"}) == texts
