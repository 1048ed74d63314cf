"""What a build may lack, and that one cause is told once."""

import shutil

import pytest

from gamelode.afkj.feed.published import feed_files, published_languages
from gamelode.demo.afkj.content import made_up_game
from gamelode.demo.afkj.dump import write_dump
from tests.afkj.feed.memory import attempt, rename


def drop(game, table, *columns):
    """Remove columns from a table and its partitions, or else the whole table."""
    for name in [name for name in game.tables if name.partition("/")[0] == table]:
        for column in columns:
            del game.tables[name].defaults[column]
        if not columns:
            del game.tables[name]


def tiers(made):
    return [each["tier"] for each in made.heroes()["marigold"]["skills"]["ex"].get("refinements", ())]


@pytest.mark.parametrize(
    ("table", "columns", "left"),
    [
        ("Exclusive", ["ExtraSkillUnlockLevel", "ExtraSkillCaster", "ExtraSkillID"], [4]),
        ("Exclusive", ["ExtraSkillCaster"], [4]),
        ("Exclusive", ["MaxLevel"], [2]),
        ("Exclusive", [], []),
        ("ExclusiveHeroLevel", [], [2]),
        ("UnitAttr", [], [2]),
        ("UnitAttr", ["Tips"], [2]),
    ],
)
def test_a_refinement_is_left_out_with_one_warning(game, table, columns, left):
    drop(game, table, *columns)
    made = attempt(game, languages=["en"])
    assert (made.found("warning"), tiers(made)) == ([("S3" if columns else "S2", table)], left)


def test_optional_facts_are_null_and_buffs_absent(game):
    drop(game, "Unit", "UnitJob", "DisplayTitle")
    drop(game, "Skill", "BuffID")
    made = attempt(game, languages=["en"])
    assert sorted(made.found("warning")) == [("S3", "Skill"), ("S3", "Unit"), ("S3", "Unit")]
    assert [made.heroes()["quill"][key] for key in ("class", "title", "rarity")] == [None, None, "s"]
    assert "buffs.json" not in made.api


def test_a_renamed_optional_column_is_caught_and_can_be_declared_gone(game):
    rename(game, "Exclusive", "ExtraSkillID", "Bonus")
    failed = attempt(game)
    assert failed.found("error") == [("S3", "Exclusive")]
    assert tiers(attempt(game, **failed.report["suggestedConfig"])) == [2, 4]
    assert tiers(attempt(game, renamedColumns={"Exclusive": {"ExtraSkillID": None}})) == [4]


def test_a_needed_column_cannot_be_declared_gone(game):
    drop(game, "Unit", "StartMP")
    assert attempt(game, renamedColumns={"Unit": {"StartMP": None}}).found("error") == [("S3", "Unit")]


@pytest.mark.parametrize("table", ["Skill", "Unit", "SkillKeywords", "FairyLevel", "FairySkill", "Season"])
def test_tables_with_only_a_header_are_one_error(game, table):
    index = game.skill_index()
    game.skill_index = lambda: index
    for name, each in game.tables.items():
        if name.partition("/")[0] == table:
            each.rows.clear()
    failed = attempt(game)
    assert failed.found("error") == [("S2", table)]
    assert failed.report["suggestedConfig"] == {}


def every_skill(**cells):
    def damage(game):
        for caster in range(1, 9):
            for row in game.tables[f"Skill/Skill{game.skill_index()[caster]}"].rows:
                if row.get("DisplaySlot") != 6 or "IsShow" in cells:  # a blank Awakening has its own gate
                    row.update(cells)

    return damage


@pytest.mark.parametrize(
    ("code", "damage"),
    [
        ("S7", every_skill(IsShow=False)),
        ("S7", every_skill(SkillLevel="one")),
        ("M1", every_skill(CD="soon")),
        ("M3", every_skill(Description=None)),
    ],
)
def test_a_fault_in_every_hero_is_one_error_that_holds_none_back(game, code, damage):
    damage(game)
    failed = attempt(game)
    [error] = [each for each in failed.report["findings"] if each["severity"] == "error"]
    assert (error["code"], len(error["subjects"]), failed.report["suggestedConfig"]) == (code, 8, {})


def test_a_slip_of_the_game_in_many_texts_keeps_its_whole_fix(game):
    game.tables["SkillKeywords"].rows.pop(0)
    failed = attempt(game)
    assert [code for code, _ in failed.found("error")] == ["M5"]
    assert attempt(game, **failed.report["suggestedConfig"]).found("error") == []


def test_a_dump_without_its_array_pool_is_one_error(project, game, tmp_path):
    (write_dump(game, tmp_path / "dump") / "Tables/Array.json").unlink()
    run = project.doit("feed", source=tmp_path / "dump", ok=False)
    [error] = [each for each in project.json("build/report.json")["findings"] if each["severity"] == "error"]
    assert "Array.json" in error["message"]
    assert "; 1 error" in run.last_line


def test_a_build_from_before_refinements_passes(project, shared):
    run = project.doit("feed", source=shared / "afkj/builds/1.6.4")
    assert run.last_line.startswith("PASSED: 2 heroes")
    assert "the refinement that adds a skill is left out" in run.output


def test_a_stray_copy_is_no_language(project, tmp_path):
    dump = write_dump(made_up_game(heroes=1, languages=["en", "zh"]), tmp_path / "dump")
    project.doit("feed", source=dump)
    api = project.out / "api"
    files = feed_files(api)
    for name in ("en 2", "en - Copy", "old"):
        shutil.copytree(api / "en", api / name)
    shutil.copy(api / "en/skills.json", api / "en/skills 2.json")

    assert (published_languages(api), feed_files(api), len(files)) == (["en", "zh"], files, 10)
    assert project.doit("feed", source=dump).last_line.startswith("PASSED")
