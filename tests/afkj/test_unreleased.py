"""No posted form of the patch notes tells of a hero who is held back or not enabled, or of a hidden level."""

import re
import shutil

import pytest

from gamelode.demo.afkj import world
from gamelode.demo.afkj.art import add_art
from gamelode.demo.afkj.content import NEWCOMER_ID, UNRELEASED_ID, made_up_game, patch, skill
from gamelode.demo.afkj.dump import write_dump
from gamelode.demo.afkj.install import write_install

WREN = re.compile(r"wren|\b(500|1)?901\b", re.IGNORECASE)


def made(*, patched=False):
    game = made_up_game(4, ("en", "zh"))
    if patched:
        patch(game)
    return game


def say(game, text):
    return game.say(f"中{text}", en=text)


def build(project, game, *tasks, write=write_dump, **settings):
    project.configure(languages=["en", "zh"], **settings)
    source = project.folder / f"source{len(list(project.folder.glob('source*')))}"
    write(game, source)
    return project.doit(*tasks, source=source)


def posted(project, **variables):
    """All that `diff` prints, and every form of the notes but `diff.json`."""
    output = project.doit("diff", **variables).output.replace(str(project.folder), "")
    forms = ("md", "wiki", "discord.json", "html")
    return "\n".join([output, *((project.out / f"build/diff.{form}").read_text("utf-8") for form in forms)])


def kept(project):
    """The subjects of the changes that only `diff.json` has."""
    return {each["subject"] for each in project.json("build/diff.json")["changes"] if each["unreleased"]}


def test_a_held_back_hero_is_announced_with_all_that_is_hers_once_she_is_released(project):
    build(project, made(), "feed", "accept")
    game = made(patched=True)
    world.add_event(game, 7, say(game, "Wren's Trial"), [world.FIRST_BANNER], Type=1)
    game.tables["Unit"].add(ID=5001, Name="wrenbird", UnitType=None, DisplayName=say(game, "Finch"), HP=1)

    run = build(project, game, "feed", holdBackHeroes=["wren"])
    text = posted(project)

    assert run.last_line.endswith("; 3 heroes changed since the baseline")
    assert not WREN.search(text + b"".join(project.files("api").values()).decode())
    assert project.json("build/diff.json")["summary"] == "3 heroes changed"
    assert "behind the scenes" not in text
    assert kept(project) == {"hero", "mode", "skin", "banner", "event", "item"}

    project.doit("accept")
    game.tables["Unit"].row(5001)["HP"] = 2
    skill(game, NEWCOMER_ID, 21)["CD"] = 77
    build(project, game, "feed", holdBackHeroes=["wren"])
    assert "\nNo changes.\n" in posted(project)
    assert kept(project) == {"hero", "summon"}

    build(project, game, "feed")
    text = posted(project)
    for line in ("Wren: new hero", "new skin, .*for Wren", "Wren.*: new banner", "Wren's Trial: new event"):
        assert re.search(line, text), line
    assert re.search(r"Wren.*: new item", text)
    assert "77" not in text
    assert "Finch" not in text


def test_a_hero_held_back_after_she_was_accepted_is_not_told_as_removed(project):
    game = made(patched=True)
    add_art(game)
    build(project, game, "feed", "images", "accept", write=write_install)

    run = build(project, game, "feed", "images", write=write_install, holdBackHeroes=["wren"])
    text = posted(project)

    assert "no public changes since the baseline" in run.output
    assert not WREN.search(text)
    assert project.json("build/diff.json")["summary"] == "no changes"
    assert {"hero", "picture", "buff"} <= kept(project)
    assert not list(project.out.glob("build/diff/**/*.png"))


def test_a_glossary_tip_that_names_her_is_left_out_of_the_feed(project):
    game = made(patched=True)
    game.tables["SkillKeywords"].add(Keyword="singers", DisplayTips=say(game, "Marigold and Wren sing."))
    build(project, game, "feed", "accept")
    assert "singers" in project.json("api/zh/skills.json")["_meta"]["keywords"]

    build(project, game, "feed", holdBackHeroes=["wren"])

    assert not WREN.search(b"".join(project.files("api").values()).decode())
    assert "singers" not in posted(project)


def test_a_hero_who_is_not_enabled_can_be_tuned_and_lose_things_unseen(project):
    game = made()
    build(project, game, "feed", "accept")
    skill(game, UNRELEASED_ID, 21)["CD"] = 77
    game.tables["Item/Item_Main"].rows.remove(game.tables["Item/Item_Main"].row(500_000 + UNRELEASED_ID))
    game.tables["DraftHeroMod"].add(GroupID=7, HeroID=UNRELEASED_ID, AttrName2="ATK", AttrValue2=5)
    game.tables["DraftHeroMod"].add(GroupID=7, HeroID=1, AttrName2="ATK", AttrValue2=5)

    build(project, game, "feed")
    text = posted(project)

    assert "sorrel" not in text.lower()
    assert "Draft: 1 new theme" in text
    assert "0 heroes banned, 1 adjusted" in str(project.json("build/diff.json")["changes"])
    assert kept(project) == {"hero", "item"}


def test_a_placeholder_name_does_not_tie_a_summon_to_an_unreleased_hero(project):
    game = made()
    game.tables["Unit"].row(UNRELEASED_ID)["DisplayName"] = "（不用翻译）"
    fish = game.tables["Unit"].add(
        ID=5001, Name="marigoldfish", UnitType=None, DisplayName="（不用翻译）", HP=1
    )
    build(project, game, "feed", "accept")
    fish["HP"] = 2

    build(project, game, "feed")

    assert "Not listed: 1 change to summons." in posted(project)


@pytest.mark.parametrize("how", ["hidden", "blocklisted", "blocklisted later"])
def test_a_withheld_level_is_posted_only_once_it_is_shown(project, how):
    before, game = made(), made()
    level = skill(game, 1, 1002)
    level.update(Description=say(game, "Calls a comet."), IsShow=how != "hidden")
    if how != "blocklisted later":
        before.tables[f"Skill/Skill{before.skill_index()[1]}"].rows.remove(skill(before, 1, 1002))
    blocklist = [] if how == "hidden" else ["marigold"]
    build(project, before, "feed", "accept")

    build(project, game, "feed", awakeningLv2Blocklist=blocklist)

    assert not re.search("comet|Marigold|Lv2", posted(project))
    assert kept(project) == {"hero"}

    project.doit("accept")
    level["IsShow"] = True
    build(project, game, "feed")
    assert re.search("Marigold, Enhance Force Lv2.*new: Calls a comet", posted(project))


@pytest.mark.parametrize("tasks", [["feed", "tables", "locales"], ["tables", "locales"]])
def test_the_raw_comparison_leaves_out_her_rows_and_texts(project, tasks):
    build(project, made(), *tasks)
    earlier = shutil.copytree(project.out, project.folder / "earlier")
    game = made(patched=True)
    game.tables["TrustStory"].add(UnitID=NEWCOMER_ID, StoryID=9, Story=say(game, "She hid a comet."))
    game.tables["TrustStory"].add(UnitID=1, StoryID=9, Story=say(game, "She lost a glove."))

    build(project, game, *tasks, holdBackHeroes=["wren"])
    text = posted(project, against=earlier)

    assert not WREN.search(text)
    assert "comet" not in text
    assert "She lost a glove." in text
    assert "TrustStory: 1 row added" in text
    assert {"table", "text"} <= kept(project)


def test_the_last_line_of_feed_counts_a_change_to_a_hidden_row(project):
    game = made()
    build(project, game, "feed", "accept")
    assert build(project, game, "feed").last_line.endswith("; no changes since the baseline")
    skill(game, 2, 3001)["PlusRatio"] = 0.9

    assert build(project, game, "feed").last_line.endswith("; 1 hero changed since the baseline")


def test_the_notes_and_upcoming_follow_renamed_columns(project):
    build(project, made(), "feed", "accept")
    game = made(patched=True)
    game.tables["Unit"].row(1)["StartMP"] = 999
    renamed = {"Unit": {"UnitType": "Sort", "StartMP": "Energy"}, "Skill": {"IsShow": "Shown", "CD": "Wait"}}
    for name, table in game.tables.items():
        for old, new in renamed.get(name.partition("/")[0], {}).items():
            for cells in (table.defaults, *table.rows):
                if old in cells:
                    cells[new] = cells.pop(old)

    run = build(project, game, "feed", "upcoming", renamedColumns=renamed, holdBackHeroes=["wren"])
    text = posted(project)

    assert re.search(r"\(4\): .*, due 2026.*\n +Ultimate Lv1", run.output)
    assert re.search(r"Bramble, Skill I Lv1–4.*cooldown 11 → 9", text)
    assert "Marigold\n    Initial energy 200 → 999" in text
    assert "not compared" not in text
    assert not WREN.search(text)
