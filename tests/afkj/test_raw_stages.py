"""`doit tables`, `doit locales` and `doit verify`, through real runs."""

import json

import pytest

from gamelode.demo.afkj.containers import write_zip_package
from gamelode.demo.afkj.content import made_up_game, skill
from gamelode.demo.afkj.dump import write_dump
from gamelode.demo.afkj.game import KEY, Game, GameTable
from gamelode.demo.afkj.install import write_install, write_tree
from gamelode.demo.afkj.modules import PoolWriter, flat_module

RAW = ("tables", "locales")


@pytest.fixture
def game():
    game = Game(scripts={"knight": {"shield": 40}})
    game.tables = {
        "Job": GameTable({"ID": KEY, "Roles": []}, [{"ID": 1, "Roles": ["tank"]}]),
        "Unit": GameTable({"ID": KEY, "Name": None, "Script": None, "Tags": []}),
        "Skill/Skill_0": GameTable({"CasterID": KEY, "SkillID": KEY, "CD": 0, "Args": []}),
    }
    name = game.say("骑士", en="Knight", zh="骑士")
    game.tables["Unit"].add(ID=9, Name=name, Script="knight", Tags=[None, "a", None])
    game.tables["Skill/Skill_0"].add(CasterID=9, SkillID=11, CD=2.0, Args=[1, 2])
    return game


def test_the_mini_install_gives_its_known_answers(project, shared):
    expected = json.loads((shared / "afkj/vectors/mini/expected.json").read_bytes())

    run = project.doit(*RAW, source=shared / "afkj/vectors/mini")

    unit, skill = project.json("raw/tables/Unit.json"), project.json("raw/tables/Skill/Skill_0.json")
    assert unit["rows"] == {str(row["ID"]): row for row in expected["Unit"]["rows"]}
    assert list(skill["rows"].values()) == expected["Skill_0"]["rows"]
    assert (list(skill["rows"]), skill["rowKeyFormat"]) == (["[9,0]", "[9,11]", "[2,0]"], "json-array")
    index = project.json("raw/tables/SkillIndex.json")["rows"]
    assert {key: row["Partition"] for key, row in index.items()} == expected["SkillIndex"]
    assert project.json("raw/locales/en.json") == expected["languageEN"]
    stamp = project.json("raw/locales/_stage.json")
    assert stamp["fileTable"] == expected["afkBin"]["xxh64OfStoredBytes"]
    assert (stamp["from"], stamp["locales"], stamp["complete"]) == ("install", ["en"], True)
    assert "ge (German)" in run.output


def test_every_kind_of_source_gives_the_same_bytes(project, game, tmp_path):
    project.doit(*RAW, source=write_install(game, tmp_path / "install"))
    windows = project.clean_build(*RAW, source=write_install(game, tmp_path / "windows", windows=True))
    dump = project.clean_build(*RAW, source=write_dump(game, tmp_path / "dump"))

    def unstamped(files):
        return {name: data for name, data in files.items() if not name.endswith("_stage.json")}

    install = unstamped(project.files())
    assert unstamped(windows) == install
    scripts = json.loads(install.pop("raw/tables/HeroScripts.json"))
    assert list(scripts["rows"].values()) == [{"Script": "knight", "Name": "shield", "Value": 40}]
    assert unstamped(dump) == install


def test_after_each_change_out_equals_a_clean_build(project, tmp_path):
    game, command = made_up_game(languages=("en", "zh")), (*RAW, "feed")
    game.tables["Weather"] = GameTable({"ID": KEY}, [{"ID": 1}])
    source = write_install(game, tmp_path / "install")
    project.doit(*command, source=source)
    assert project.doit(*command, source=source).executed == []

    skill(game, 1, 11)["PlusRatio"] = 0.8
    del game.tables["Weather"]
    executed = project.doit(*command, source=write_install(game, source)).executed
    assert [task for task in executed if not task.startswith("feed_")] == ["feed", "tables:Skill/Skill_5"]
    assert not (project.out / "raw/tables/Weather.json").exists()
    clean = project.clean_build(*command, source=source)
    assert project.files() == clean

    (project.out / "raw/tables/Unit.json").unlink()
    (project.out / "raw/locales/en.json").write_text("{}")
    assert project.doit(*command, source=source).executed == ["locales:en", "tables:Unit"]
    assert project.files() == clean


def test_a_new_pool_rebuilds_only_the_tables_that_refer_to_it(project, game, tmp_path):
    source = write_install(game, tmp_path / "install")
    project.doit(*RAW, source=source)
    game.tables["Skill/Skill_0"].row(9, 11)["Args"] = [1, 3]
    write_install(game, source)

    assert "3 array pool changed" in project.doit("list", "tables", source=source).output
    run = project.doit(*RAW, source=source)

    assert run.executed == ["tables:HeroScripts", "tables:Skill/Skill_0", "tables:Unit"]
    assert project.json("raw/tables/Skill/Skill_0.json")["rows"]["[9,11]"]["Args"] == [1, 3]


def test_a_filtered_run_leaves_the_stage_incomplete(project, game, tmp_path):
    run = project.doit("tables", source=write_install(game, tmp_path / "install"), only="skill")

    assert run.executed == ["tables:Skill/Skill_0"]
    assert project.json("raw/tables/_stage.json")["complete"] is False


def test_a_package_without_tables_says_what_was_sought(project, tmp_path):
    write_tree(tmp_path / "game", {"igame.pkg": write_zip_package({"Other/Unit.luae": b"x"})})

    assert (
        "no Config/*.luae in its igame.pkg"
        in project.doit("tables", source=tmp_path / "game", ok=False).output
    )


def test_bad_modules_are_named_and_the_rest_built(project, game, tmp_path):
    game.entries = {
        "Config/Curious.luae": "return os.time()",
        "Config/Odd.luae": "config.Odd = 1",
        "Config/LanguageDbEN.luae": "error('never run')",
    }

    run = project.doit("tables", source=write_install(game, tmp_path / "install"), ok=False)

    assert (
        "tables:Curious failed: igame.pkg > Config/Curious.luae: it reads the unknown global 'os'"
        in run.output
    )
    assert "warning: tables:Odd" in run.output
    assert "LanguageDb" not in run.output
    assert project.json("raw/tables/Job.json")["rows"] == {"1": {"ID": 1, "Roles": ["tank"]}}
    assert project.json("raw/tables/_stage.json")["complete"] is False


def test_verify_names_each_difference_and_repairs_nothing(project, game, tmp_path):
    source = write_install(game, tmp_path / "install")
    project.doit(*RAW, source=source)
    run = project.doit("verify", source=source)
    assert run.last_line.startswith("PASSED")
    assert "Where the array pool is kept: config.Array" in (project.out / "build/verify.md").read_text(
        "utf-8"
    )

    skill = project.out / "raw/tables/Skill/Skill_0.json"
    skill.write_bytes(skill.read_bytes().replace(b"2.0", b"2"))
    (project.out / "raw/tables/Job.json").rename(project.out / "raw/tables/Stray.json")
    (project.out / "raw/tables/Unit.json").write_text("{")
    (project.out / "raw/locales/en.json").write_text('{"5": ""}')
    before = project.files("raw")
    run = project.doit("verify", source=source, ok=False)

    assert "row [9,11], CD: out has 2, the source has 2.0" in run.output
    assert "against the source: 1 keys missing, 1 extra, 0 changed" in run.output
    assert run.last_line.endswith("differences: 6")
    assert project.files("raw") == before


def test_verify_notices_an_accessor_that_does_more_than_read_cells(project, game, tmp_path):
    table = GameTable({"ID": KEY, "HP": 0}, [{"ID": 1}, {"ID": 2}, {"ID": 3, "HP": 5}])
    module = flat_module("Boss", table, PoolWriter())
    game.entries["Config/Boss.luae"] = module.replace(
        "  return value\n", "  return value == 5 and 50 or value\n"
    )
    reference = tmp_path / "reference"
    reference.mkdir()
    (reference / "en.json").write_text(json.dumps(dict.fromkeys(game.text["en"], "Paladin")))

    run = project.doit(
        "verify", source=write_install(game, tmp_path / "install"), reference=reference, ok=False
    )

    assert "row 3, HP: we read 5, the game's accessor returns 50" in run.output
    assert '"Knight", but the reference has "Paladin"' in run.output
