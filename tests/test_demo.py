"""`doit demo`, and the manual's Python examples, which read what it leaves."""

import doctest
import os
import re
import shlex
import shutil
import sqlite3
from contextlib import closing

import pytest

from gamelode import api
from gamelode.demo.afkj.content import made_up_game
from gamelode.demo.afkj.dump import write_dump
from gamelode.demo.folder import prepare_demo
from gamelode.engine.guard import exclusive
from gamelode.engine.publish import OutFolder
from gamelode.engine.records import Records
from gamelode.engine.stage import Stages
from gamelode.errors import GamelodeError
from gamelode_tasks import PUBLIC, definitions
from tests.project import ROOT, Project
from tests.released import interface


@pytest.fixture(scope="module")
def demo(tmp_path_factory):
    project = Project(tmp_path_factory.mktemp("demo") / "내 폴더 a=b")
    project.run = project.doit("demo")
    return project


def test_it_takes_both_games_through_a_patch_and_ends_with_the_page(demo):
    for line in (
        "no baseline yet",
        "stale: ",
        "Marigold, Ultimate Lv1",
        "heroes/bramble: repainted",
        "Frostdrop (1004): new monster",
    ):
        assert line in demo.run.output
    assert demo.run.last_line == f"Open {demo.out / 'site' / 'index.html'}"
    for target in ("site/index.html", "gamelode.sqlite", "ragnarok/maps/lodehaven/scene.glb"):
        assert (demo.out / target).is_file()


def test_every_task_variable_output_field_column_and_name_of_the_last_release_is_kept(demo):
    stages = [Stages(PUBLIC, definitions)[name] for name in PUBLIC]
    today = {
        *interface.of_outputs(demo.out),
        *interface.of_api(),
        *(f"task {stage.name}" for stage in stages),
        *(f"task {stage.name} {variable}=" for stage in stages for variable in stage.reads),
    }
    released = (ROOT / "tests/released/interface.txt").read_text("utf-8").splitlines()
    assert len(released) > 1000
    assert [line for line in released if line not in today] == []


def test_changed_art_is_in_the_notes_before_and_after(demo):
    [change] = [
        change for change in demo.json("build/diff.json")["changes"] if change["id"] == "heroes/bramble"
    ]
    before, after = ((demo.out / "build" / change[side]).read_bytes() for side in ("before", "after"))
    assert before == (demo.out / "baseline/images/heroes/bramble.png").read_bytes()
    assert before != after == (demo.out / "images/heroes/bramble.png").read_bytes()


def test_the_examples_in_the_manual_run(demo, monkeypatch):
    monkeypatch.chdir(demo.folder)
    results = doctest.testfile(str(ROOT / "docs/api.md"), module_relative=False, encoding="utf-8")
    assert results.attempted > 20
    assert results.failed == 0


def test_the_commands_of_the_readme_and_the_recipes_run(demo, project):
    shutil.copytree(demo.out, project.out)
    games = project.out / "demo"
    project.config = games / "config.json"
    places = {
        "source": games / "afk-journey",
        "client": games / "ragnarok",
        "server": games / "ragnarok-server",
    }
    text = "".join((ROOT / page).read_text("utf-8") for page in ("README.md", "docs/recipes.md"))
    found = re.findall(r"(?m)(?:^|\| `)gamelode ([^`#\n]+)", text)
    commands = [shlex.split(line) for line in found if line.split()[0] in (*PUBLIC, "list")]
    assert len(commands) > 12
    for words in dict.fromkeys(map(tuple, commands)):
        variables = dict(word.split("=") for word in words if "=" in word)
        variables.pop("locales", None)  # the CDN has tests of its own
        named = {name: place for name, place in places.items() if name in variables or name == "source"}
        project.doit(*(word for word in words if "=" not in word), **variables | named)


def test_the_readmes_first_commands_rebuild_one_table(demo):
    block = re.search(r"(?s)activate\nrm (\S+)\n(.*?)```", (ROOT / "README.md").read_text("utf-8"))
    (demo.folder / block[1]).unlink()
    built = {}
    for line in block[2].splitlines():
        command, promised = line.split("# ")
        _, task, *words = command.split()
        paths = dict(word.split("=") for word in words)
        run = demo.doit(task, **{name: demo.folder / path for name, path in paths.items()})
        assert promised in run.output
        built[task] = [name for name in run.executed if ":" in name]
    assert built == {"list": [], "feed": ["tables:Unit"], "images": []}


def test_the_readmes_patch_is_the_demos(demo):
    shown = re.search(r"(?s)```text\n(.*?)```", (ROOT / "README.md").read_text("utf-8"))[1].splitlines()
    assert [line for line in shown if not line.startswith("$") and line not in demo.run.output] == []


def test_every_foreign_key_of_the_database_holds_and_every_table_is_filled(demo):
    def ask(query):
        with closing(sqlite3.connect(demo.out / "gamelode.sqlite")) as database:
            return database.execute(query).fetchall()

    assert ask("PRAGMA integrity_check") == [("ok",)]
    assert ask("PRAGMA foreign_key_check") == []
    assert len(ask("SELECT 1 FROM sqlite_master, pragma_foreign_key_list(name)")) > 30
    names = [name for (name,) in ask("SELECT name FROM sqlite_master WHERE type IN ('table', 'view')")]
    assert [name for name in names if not ask(f'SELECT 1 FROM "{name}" LIMIT 1')] == []


def test_the_api_gives_what_the_tasks_write(demo):
    source = api.Source(demo.out / "demo/afk-journey")
    client = api.Client(demo.out / "demo/ragnarok", server=demo.out / "demo/ragnarok-server")
    assert source.table("skill/skill_0") == demo.json("raw/tables/Skill/Skill_0.json")
    drawn = client.sprite("몬스터/capling").manifest
    built = demo.json("ragnarok/sprites/몬스터/capling/sprite.json")
    assert drawn | {"actions": drawn["actions"][0]} == built | {"actions": built["actions"][0]}
    assert [each["frames"] for each in drawn["actions"]] == [each["frames"] for each in built["actions"]]
    client.records("warps")[0].clear()  # what a caller does to a result changes no later one
    town = client.map("lodehaven", residents=True)
    cells = (demo.out / "ragnarok/maps/lodehaven/cells.csv").read_text()
    assert town.manifest == demo.json("ragnarok/maps/lodehaven/manifest.json")
    for kind in ("warps", "npcs"):
        on_it = [record for record in demo.json(f"ragnarok/data/{kind}.json") if record["map"] == "lodehaven"]
        assert town.manifest[kind] == on_it != []
    plain = client.map("lodehaven").manifest
    assert town.manifest.keys() - plain.keys() == {"warps", "npcs", "spawns"}
    assert town.manifest | plain == town.manifest
    assert town.cells == [list(map(int, line.split(","))) for line in cells.splitlines()]
    heights = (demo.out / "ragnarok/maps/lodehaven/heights.csv").read_text()
    assert town.heights == [list(map(float, line.split(","))) for line in heights.splitlines()]
    assert town.ground == demo.json("ragnarok/maps/lodehaven/ground.json")


def test_the_api_takes_cells_as_the_tables_hold_them(demo):
    source = api.Source(demo.out / "demo/afk-journey")
    key, text = next(iter(demo.json("raw/locales/en.json").items()))
    assert (source.text(int(key)), source.text(None)) == (text, None)
    with pytest.raises(GamelodeError, match="does not exist"):
        api.Source("~no-such-user/game")


def test_it_writes_nothing_while_another_run_has_the_folder(project):
    with exclusive(Records(OutFolder(project.out))):
        assert "Another gamelode run" in project.doit("demo", ok=False).output
    assert "cannot run with other tasks" in project.doit("demo", "accept", ok=False).output
    assert not (project.out / "demo").exists()


def test_it_leaves_another_programs_folder_alone(project):
    project.out.mkdir()
    (project.out / "manifest.json").write_text("theirs")
    assert "was not written by gamelode" in project.doit("demo", ok=False).output
    assert [path.name for path in project.out.iterdir()] == ["manifest.json"]


def test_a_dry_clean_names_the_installs(demo):
    assert demo.doit("clean", "--dry-run").last_line.endswith(f"demo{os.sep}")


def test_a_real_build_and_the_demo_never_mix(demo, project):
    shutil.copytree(demo.out, project.out)
    real = write_dump(made_up_game(heroes=2, languages=("zh", "en")), project.folder / "dump")
    run = project.doit("feed", source=real)
    assert "held the demo" in run.output
    assert run.last_line.endswith("no baseline yet")
    assert {
        name: data for name, data in project.files().items() if not name.startswith("demo/")
    } == project.clean_build("feed", source=real)

    project.doit("accept")
    (project.out / ".gamelode/holds-demo").touch()  # as if this baseline had been copied in after the demo
    assert project.doit("feed", source=real).last_line.endswith("no changes since the baseline")

    assert prepare_demo(OutFolder(project.out)) == (project.out / "demo", project.out / "demo/out")
    (project.out / "demo/README.txt").unlink()
    with pytest.raises(GamelodeError, match="was not made by the demo"):
        prepare_demo(OutFolder(project.out))
