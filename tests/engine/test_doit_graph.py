"""The graph as a user of doit meets it: own tasks, targets, doit's commands and its plugins."""

import json
import re
import runpy
import sqlite3
import subprocess
import sys

import pytest

from gamelode.demo.afkj.content import made_up_game, skill
from gamelode.demo.afkj.dump import write_dump
from gamelode.demo.afkj.install import write_install
from gamelode_tasks.cli.main import main
from tests.project import ROOT

PLUGINS = """
from doit.cmd_base import DoitCmdBase
from doit.cmd_run import Run
from doit.control import TaskControl

class Edges(DoitCmdBase):  # as doit-graph reads them
    def _execute(self):
        for task in TaskControl(self.task_list).tasks.values():
            for other in task.task_dep:
                print(task.name, "needs", other)

class Plain(Run):  # doit's own runner, which doit-auto1 uses
    pass
"""


@pytest.fixture
def game():
    return made_up_game(heroes=2, languages=("zh", "en"))


@pytest.fixture
def gamelode(game, tmp_path, monkeypatch, capfd):
    """Runs in an empty folder of the user's, beside a dump."""
    write_dump(game, tmp_path / "dump")
    (tmp_path / "config.json").write_text('{"source": "dump"}')
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", [*sys.path])
    monkeypatch.setattr(sys, "dont_write_bytecode", True)

    def run(*arguments, ok=True):
        builds = arguments and arguments[0] not in ("list", "info", "forget", "clean")
        status = main([*(["-n", "0"] if builds else []), *arguments])
        output = "".join(reversed(capfd.readouterr()))
        assert (status == 0) == ok, output
        assert "Traceback" not in output
        return output

    return run


def test_the_manuals_task_runs_only_after_a_feed_that_passed_and_changed(gamelode, game, tmp_path):
    manual = (ROOT / "docs/own-tasks.md").read_text("utf-8")
    (tmp_path / "dodo.py").write_text(re.search(r"(?s)```python\n(.*?)```", manual)[1])
    copy = tmp_path / "www/api/en/skills.json"
    assert "Copy the feed to the site" in gamelode()
    assert ".  upload" in gamelode("upload")
    assert ".  upload" not in gamelode("upload")

    skill(game, 1, 11)["PlusRatio"] = 0.83
    write_dump(game, tmp_path / "dump")
    assert gamelode("upload").splitlines()[-1].startswith("PASSED")
    assert "83%" in copy.read_text("utf-8")
    gamelode("forget", "upload")
    assert ".  upload" in gamelode("upload")

    copy.unlink()
    (tmp_path / "dump/Tables/Unit.json").write_text("{")
    assert "upload was not run, because feed" in gamelode("upload", ok=False)
    assert not copy.exists()


def test_an_own_task_takes_targets_options_and_variables_and_can_fail(gamelode, tmp_path):
    (tmp_path / "dodo.py").write_text(
        "from doit import get_var\n"
        "def say(word): print(word, get_var('site'))\n"
        "def task_say():\n"
        "    return {'actions': [say], 'file_dep': ['out/raw/tables/Season.json'], 'verbosity': 2,\n"
        "            'params': [{'name': 'word', 'long': 'word', 'default': ''}]}\n"
        "def task_fail(): return {'actions': [lambda: False], 'task_dep': ['tables:Unit']}\n"
        "def task_feed(): return {'actions': [lambda: False]}\n"
    )
    output = gamelode("say", "--word", "hello", "site=there")
    assert "hello there" in output
    assert "the one in your dodo.py is left out" in output
    assert gamelode("fail", ok=False).splitlines()[-1].startswith("FAILED: fail failed")
    built = sorted(path.name for path in (tmp_path / "out/raw/tables").iterdir())
    assert built == ["Season.json", "Unit.json", "_stage.json"]
    assert "There is no variable site=" in gamelode("feed", "site=there", ok=False)


def test_own_tasks_run_in_the_order_named_and_may_find_their_needs_late(gamelode, tmp_path):
    (tmp_path / "dodo.py").write_text(
        "import os\n"
        "from doit import create_after\n"
        "def task_look(): return {'actions': [lambda: os.path.exists('out/api')]}\n"
        "def task_wild(): return {'actions': [lambda: os.path.exists('out/raw')], 'task_dep': ['loc*']}\n"
        "@create_after()\n"
        "def task_late(): yield {'name': 'a', 'actions': [lambda: True], 'task_dep': ['tables']}\n"
        "@create_after(executed='feed')\n"
        "def task_publish(): yield {'name': 'a', 'actions': ['echo PUBLISHED'], 'verbosity': 2}\n"
    )
    gamelode("wild", "late")
    assert (tmp_path / "out/raw/tables/Season.json").exists()
    gamelode("feed", "look")
    (tmp_path / "dump/Tables/Unit.json").write_text("{")
    assert "PUBLISHED" not in gamelode("publish", ok=False)


def test_a_dodo_file_that_cannot_be_loaded_stops_none_of_gamelodes_tasks(gamelode, tmp_path):
    (tmp_path / "dodo.py").write_text("import no_such_library\n")
    assert "No module named 'no_such_library'" in gamelode("tables:Unit")


def test_accept_does_not_wait_for_a_feed_that_a_later_diff_is_to_tell_of(gamelode, game, tmp_path):
    gamelode("feed", "accept")
    skill(game, 1, 11)["PlusRatio"] = 0.83
    write_dump(game, tmp_path / "dump")
    assert "83%" in gamelode("accept", "feed", "diff", ok=False)


def test_another_dodo_file_runs_its_tasks(gamelode, tmp_path):
    (tmp_path / "other.py").write_text("def task_hi(): return {'actions': ['echo hi'], 'verbosity': 2}\n")
    assert gamelode("-f", "other.py").split() == [".", "hi", "hi"]


def test_readers_wait_for_what_is_named_with_them_and_build_nothing_unasked(gamelode, tmp_path):
    gamelode("site", "db")
    assert not (tmp_path / "out/raw").exists()
    gamelode("site", "db", "accept", "feed")
    database = sqlite3.connect(tmp_path / "out/gamelode.sqlite")
    assert database.execute("SELECT count(*) FROM feed_hero").fetchone() == (2,)
    database.close()
    assert (tmp_path / "out/baseline/en/skills.json").exists()


def test_a_target_can_be_asked_for(gamelode):
    assert "tables: 1 built" in gamelode("out/raw/tables/Unit.json")
    assert "Nothing to do: 1 up to date" in gamelode("out/raw/tables/Unit.json")
    assert "No task writes" in gamelode("out/raw/tables/Nope.json", ok=False)
    assert "PASSED" in gamelode("out/api/en/skills.json")


def test_list_and_info_name_dependencies_and_targets(gamelode, game, tmp_path):
    assert {"feed", "ro", "site"} <= {*gamelode("list", "--quiet").split()}
    assert re.search(
        r"tables:Unit\s+( - .*\n)* - .*Tables.Unit\.json", gamelode("list", "--all", "--deps", "tables")
    )
    install = write_install(game, tmp_path / "install")
    listing = gamelode("list", "--all", "--deps", "tables", f"source={install}")
    assert all(name in listing for name in ("afk.bin", "igame.pkg > Config/Unit.luae"))

    before = gamelode("info", "feed", ok=False)
    assert all(text in before for text in ("tables:Unit", "feed_text", "api", "stale"))
    gamelode("feed")
    after = gamelode("info", "feed")
    assert all(text in after for text in ("up-to-date", "Unit.json", "skills.json"))


def test_doits_plugins_see_the_edges_and_its_own_runner_builds(game, tmp_path):
    write_dump(game, tmp_path / "dump")
    (tmp_path / "plugins.py").write_text(PLUGINS)
    (tmp_path / "doit.cfg").write_text(
        "[GLOBAL]\nloader = ours\n[LOADER]\nours = gamelode_tasks.cli.loader:Loader\n"
        "[COMMAND]\nedges = plugins:Edges\nplain = plugins:Plain\n"
    )

    def doit(*arguments):
        command = [sys.executable, "-m", "doit", *arguments, "source=dump"]
        return subprocess.run(command, cwd=tmp_path, capture_output=True, check=True, encoding="utf-8").stdout

    assert {"feed needs tables", "tables needs tables:Unit", "ro needs ro_maps"} <= {
        *doit("edges").splitlines()
    }
    assert "PASSED" in doit("plain", "feed")
    assert json.loads((tmp_path / "out/manifest.json").read_bytes())["tasks"] == ["feed"]
    assert "-- tables:Unit" in doit("plain", "feed")


def test_the_manuals_picture_is_of_todays_graph():
    graph = runpy.run_path(str(ROOT / "dodo.py"))["graph"]()
    assert "tables -> feed\n" in graph
    assert graph == (ROOT / "docs/graph.dot").read_text("utf-8"), "Run `doit picture`."


def test_a_family_too_large_to_hand_over_at_once_is_built_whole(gamelode, tmp_path, monkeypatch):
    gamelode("tables", "out=whole")
    monkeypatch.setattr("gamelode.engine.doit_tasks._PORTION", 4)
    assert "PASSED" in gamelode("tables", "feed")
    whole, in_portions = (
        {path.name: path.read_bytes() for path in (tmp_path / out / "raw/tables").rglob("*.json")}
        for out in ("whole", "out")
    )
    assert len(whole) > 12
    assert in_portions == whole
