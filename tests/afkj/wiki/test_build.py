"""`wiki` through the real command line."""

import re
import subprocess
import sys

import pytest

from gamelode.afkj.wiki.pages.titles import Titles, title_of
from gamelode.demo.afkj.art import add_art, add_pack
from gamelode.demo.afkj.content import BOSS_ID, add_boss, made_up_game, skill
from gamelode.demo.afkj.dump import write_dump
from gamelode.demo.afkj.install import write_install
from gamelode.demo.afkj.wording import BOSS
from tests.afkj.feed.memory import rename


@pytest.fixture
def game():
    return made_up_game(heroes=2, languages=("en", "zh", "fr"))


@pytest.fixture
def wiki(project, game, tmp_path):
    """Writes the game as it now is, and runs `wiki` on it."""

    def run(*tasks, write=write_dump, **options):
        return project.doit(*tasks, "wiki", source=write(game, tmp_path / "game"), **options)

    return run


def page(project, name):
    return (project.out / f"wiki/pages/{name}.wiki").read_text("utf-8")


def test_the_sample_gives_what_the_real_wiki_and_the_tables_have(project, shared):
    project.configure(languages=["en"])
    run = project.doit("wiki", source=shared / "afkj/sample/dump")
    assert run.last_line.startswith("PASSED: 90 heroes, 105 bosses, 39 skins, 2,812 items")
    for expected in ("wiki", "wiki/from-tables"):
        folders = (project.out / "wiki/data/en", shared / "afkj/sample/expected" / expected)
        done = subprocess.run([sys.executable, shared / "afkj/check_wiki.py", *folders], capture_output=True)
        assert done.returncode == 0, done.stdout
    lucius = page(project, "heroes/Lucius")
    assert "a shield that blocks {{ATK|470%}} + {{PWR|40%}} damage for {{b|10}}s." in lucius
    assert "* Unlocks at Level 51: Increases shield value to {{ATK|490%}} + {{PWR|40%}}." in lucius
    assert "{{b|8}} - {{PWR|1}}" in page(project, "heroes/Hewynn")


def test_only_what_changed_is_rebuilt(project, game, wiki, tmp_path):
    add_art(game)
    add_pack(game)
    game.tables["Item/Item_Main"].row(1)["Icon"] = game.tables["Fairy"].rows[-1]["Icon"]  # now in the pack
    game.files["ui/icon/item/item_develop.png"] = b"damaged"
    wiki(write=write_install)
    files = project.json("wiki/index.json")["files"]
    assert {"Hero Marigold.png", "Hero Festival Finery.png", "Skin Festival Finery.png"} < files.keys()
    assert {"Boss Lamp-Eater Moth.png", "Item Lamp Oil.png", "Skill First Light.png"} < files.keys()
    assert "Item Marigold's Sigil.png" not in files
    assert all((project.out / "wiki" / path).read_bytes().startswith(b"\x89PNG") for path in files.values())
    assert project.json("wiki/data/fr/items.json")["100000001"]["heroLevelCost"]["3"] == 360
    assert wiki(write=write_install).executed == []

    skill(game, 1, 11)["PlusRatio"] = 0.8
    ran = wiki(write=write_install).executed
    assert [
        task for task in ran if task.startswith(("wiki_data", "wiki_pages", "wiki_text", "wiki_files"))
    ] == [
        "wiki_data:heroes",
        "wiki_pages:heroes/Marigold",
    ]
    assert "{{HP|80%}} + {{PWR|15%}}" in page(project, "heroes/Marigold")

    game.tables["Unit"].row(1)["Enable"] = False
    wiki(write=write_install)
    assert project.files() == project.clean_build("wiki", source=tmp_path / "game")
    assert not [name for name in project.files("wiki") if "Marigold" in name or "Finery" in name]


def test_a_failure_leaves_the_last_wiki_and_lets_the_feed_through(project, game, wiki):
    wiki()
    published = project.files("wiki")
    rename(game, "TrustStory", "Story", "StoryText")
    skill(game, 1, 11)["PlusRatio"] = 0.8

    run = wiki("feed", "wiki_push", ok=False)

    assert "`wiki` did not pass, so nothing was pushed" in run.output
    assert '"renamedColumns":{"TrustStory":{"Story":"StoryText"}}' in run.output
    assert project.files("wiki") == published
    assert "[[80%]]" in (project.out / "api/en/skills.json").read_text("utf-8")
    project.configure(renamedColumns={"TrustStory": {"Story": "StoryText"}})
    wiki("feed")
    assert "|story1 = Marigold was born" in page(project, "heroes/Marigold")


def test_what_a_build_lacks_is_left_out(project, game, wiki):
    for name in ("UnitTime", "HeroSkin", "Item/Item_Main", "Schedule_official", "DuelHeroInfluence"):
        del game.tables[name]
    for table, column in (("Unit", "Gender"), ("DraftHeroMod", "GroupID")):
        for row in (game.tables[table].defaults, *game.tables[table].rows):
            row.pop(column, None)
    skill(game, BOSS_ID, 11)["Description"] = game.say("怪", en="{Nothing} here")
    game.tables["Unit"].row(1)["Description"] = game.say("404", en="Only in ${1} English")

    assert "S2 UnitTime: The source has no such table" in wiki().output

    hero = project.json("wiki/data/fr/heroes.json")["marigold"]
    assert [hero[key] for key in ("releaseDate", "gender", "skins", "biography")] == [None, None, [], None]
    assert (list(hero["balance"]["draft"]), hero["balance"]["duel"]) == (["511101"], None)
    assert project.json("wiki/data/en/events.json") == {}
    assert "|full   = {{b|?}} here" in page(project, "bosses/Lamp-Eater Moth")


def test_pages_follow_the_conventions_and_share_no_title(project, game, wiki):
    add_boss(game, BOSS_ID + 1, BOSS)
    add_boss(game, BOSS_ID + 2, "金盏|MARIGOLD|x|x|x")
    project.configure(slotLabels={"skill2": "First Skill"})
    wiki()
    titles = [each["title"] for each in project.json("wiki/index.json")["pages"] if each["kind"] == "bosses"]
    assert titles == ["Lamp-Eater Moth", "Lamp-Eater Moth (Boss 3102)", "MARIGOLD (Boss 3103)"]
    assert "|type   = Enemy/Skill III\n" in page(project, "bosses/Lamp-Eater Moth")
    assert "|time_end   = 2026-07-15 23:59\n" in page(project, "events/Lantern Fair")
    marigold = page(project, "heroes/Marigold")
    assert marigold.startswith(
        "{{Character Infobox\n|name         = Marigold\n|title        = The Lamplighter\n"
    )
    assert marigold.endswith("==Change History==\n{{Change History|1.0.0}}\n{{Version Changes\n|list =\n}}\n")
    for line in ("|type   = First Skill", "|energy = 200", "* Level 2: ", "Weapon Level 5: ", "Refine 4: "):
        assert line in marigold


def test_templates_of_the_users_own(project, wiki, tmp_path):
    own = tmp_path / "templates"
    (own / "Template").mkdir(parents=True)
    extended = (
        '<% extends "default/hero.wiki" %>\r\n<% block more %>\r\n{{Mine|<< hero.id >>}}\r\n<% endblock %>'
    )
    (own / "hero.wiki").write_text(extended, "utf-8-sig", newline="")
    (own / "Template/mine.wiki").write_text("Unit {{{1}}}")
    wiki(templates=own)
    assert "{{Skill/Footer}}\n{{Mine|1}}\n==Change History==" in page(project, "heroes/Marigold")
    assert "<title>Template:Mine</title>" in (project.out / "wiki/import.xml").read_text("utf-8")

    published = project.files("wiki")
    for fault in ("<< hero.nmae >>", "<% if %>"):
        (own / "hero.wiki").write_text(f"\n{fault}")
        assert "hero.wiki, line 2: " in wiki(templates=own, ok=False).output
    assert project.files("wiki") == published


def test_tables_that_fail_for_one_reason_are_one_finding(project, game, tmp_path):
    (write_dump(game, tmp_path / "dump") / "Tables/Array.json").unlink()
    project.doit("wiki", source=tmp_path / "dump", ok=False)
    assert [each["code"] for each in project.json("build/wiki/report.json")["findings"]] == ["S1"]


def test_the_patch_notes_become_a_page(project, game, wiki):
    wiki("feed", "accept")
    skill(game, 1, 11)["PlusRatio"] = 0.8
    game.version, game.build = "1.0.1", 1001
    wiki("feed", "diff")
    assert "80%" in page(project, "notes/Patch Notes%2F1.0.1")

    whole = page(project, "notes/Patch Notes%2F1.0.1")
    wiki("diff", hero="bramble")
    assert page(project, "notes/Patch Notes%2F1.0.1") == whole

    project.doit("diff")
    game.version, game.build = "1.0.2", 1002
    wiki()
    assert [path.name for path in (project.out / "wiki/pages/notes").iterdir()] == [
        "Patch Notes%2F1.0.2.wiki"
    ]


def test_a_source_that_states_no_version_gives_no_page_a_blank_one(project, game, wiki):
    def write(game, root):
        (write_dump(game, root) / "COMMIT_SUBJECT").unlink()
        return root

    wiki("feed", "accept", write=write)
    skill(game, 1, 11)["PlusRatio"] = 0.8
    assert "The patch notes get no page" in wiki(write=write).output
    assert not re.search(rb"\{\{Change History|Patch Notes/", project.files("wiki")["wiki/import.xml"])
    assert "* '''Unknown version'''\n** Ultimate Lv1" in page(project, "heroes/Marigold")


def test_no_folder_of_the_users_is_replaced(project, wiki):
    mine = project.out / "wiki/hero.wiki"
    mine.parent.mkdir(parents=True)
    mine.write_text("mine")
    assert "was not written by gamelode" in wiki(ok=False).output
    assert mine.read_text() == "mine"


@pytest.mark.parametrize(
    ("name", "title"),
    [
        ("Elijah & Lailah", "Elijah & Lailah"),
        ("Chapter 1: a_b", "Chapter 1: a b"),
        (":template: Skill", "Template - Skill"),
        ("../[[x]]|#{y} ~~~~ &amp; 5%41", "X y amp; 5 41"),
        ("测试UP", ""),
    ],
)
def test_a_name_becomes_a_title(name, title):
    assert title_of(name) == title


def test_a_title_is_found_for_any_number_of_namesakes():
    titles = Titles()
    assert [titles.claim("A", ["b"], holder) for holder in (1, 2, 3, 2)] == ["A", "A (b)", "A (b) 2", "A (b)"]
