"""`feed` through the real command line."""

import subprocess
import sys

import pytest

from gamelode.demo.afkj.content import patch, skill
from gamelode.demo.afkj.dump import read_game, write_dump
from gamelode.demo.afkj.install import write_install
from tests.afkj.feed.memory import blank, reword
from tests.project import Project


@pytest.fixture
def feed(project, game, tmp_path):
    """Writes the game as it now is, and runs `feed` on it."""

    def run(write=write_install, **options):
        return project.doit("feed", source=write(game, tmp_path / "game"), **options)

    return run


def api(project):
    """Each published file's bytes and time, to tell that it was not even rewritten."""
    paths = (project.out / "api").rglob("*.json")
    return {path: (path.read_bytes(), path.stat().st_mtime_ns) for path in paths}


def findings(project):
    return [(each["code"], each["subject"]) for each in project.json("build/report.json")["findings"]]


@pytest.fixture(scope="module")
def sample(shared, tmp_path_factory):
    """A project in which `feed` has run on the real sample, and that run."""
    project = Project(tmp_path_factory.mktemp("sample"))
    return project, project.doit("feed", source=shared / "afkj/sample/dump")


def test_the_sample_gives_what_the_real_consumer_has(sample, shared):
    project, run = sample
    assert "14012" in run.output.splitlines()[0]
    assert run.last_line.startswith("PASSED: 90 heroes in 16 languages")
    assert run.last_line.endswith("no baseline yet")
    check = [shared / "afkj/check_feed.py", project.out / "api", shared / "afkj/sample/expected", "--strict"]
    done = subprocess.run([sys.executable, *check], capture_output=True, text=True)
    assert done.returncode == 0, done.stdout


def test_the_sample_packed_as_an_install_gives_the_same_feed(project, sample, shared, tmp_path):
    game = read_game(shared / "afkj/sample/dump")
    assert any("{SArg" in str(row["Description"]) for row in game.tables["Skill/Skill_0"].rows)

    project.doit("feed", source=write_install(game, tmp_path / "install"))

    from_dump, _ = sample
    assert len(project.files("api")) > 64
    assert project.files("api") == from_dump.files("api")


def test_only_what_changed_is_rebuilt(project, game, feed, tmp_path):
    feed()
    published = api(project)

    idle = feed(env={"PYTHONPROFILEIMPORTTIME": "1"})
    imported = {line.rpartition("| ")[2].strip() for line in idle.output.splitlines()}
    assert (idle.executed, imported & {"orjson", "pydantic", "numpy"}) == ([], {"orjson"})
    assert idle.last_line.startswith("PASSED")

    game.say("无关", en="Unrelated")
    skill(game, 1, 11)["KnockBack"] = 3  # which no text prints
    assert [task for task in feed().executed if task.startswith("feed_text")] == ["feed_text:en"]
    assert api(project) == published

    skill(game, 1, 11)["PlusRatio"] = 0.8
    assert feed().executed == ["feed", "feed_keys", "feed_release", "feed_report", "tables:Skill/Skill_5"]
    assert "[[80%]]" in project.doit("trace", hero="marigold", text="80%").output

    project.configure(languages=["ZH"], holdBackHeroes=["quill"])
    (project.out / "api/en/charms.json").write_text("damaged")
    assert all(task.startswith("feed") for task in feed().executed)
    assert sorted(path.name for path in (project.out / "api").iterdir() if path.is_dir()) == ["en", "zh"]
    assert "quill" not in project.json("api/zh/skills.json")["heroes"]
    assert project.files() == project.clean_build("feed", source=tmp_path / "game")


def test_a_failure_leaves_the_last_feed_untouched(project, game, feed, tmp_path):
    feed()
    published = api(project)

    blank(game)
    del game.text["fr"]
    run = feed(ok=False)
    assert run.last_line.startswith("FAILED: nothing was published; 2 errors")
    assert "M3 marigold: ultimate Lv1: no text in any language" in run.output
    assert '"languages":["en","zh"]' in run.output
    assert findings(project)[:2] == [("S6", "languages"), ("M3", "marigold")]
    assert api(project) == published

    package = tmp_path / "game/data/igame.pkg"
    package.write_bytes(package.read_bytes()[:-100])
    run = project.doit("feed", source=tmp_path / "game", ok=False)
    assert run.last_line.startswith("FAILED")
    assert "igame.pkg" in run.last_line
    assert findings(project) == [("S1", "source")]
    assert api(project) == published


def test_a_broken_table_stops_the_feed_only_if_it_is_read(project, game, feed):
    game.entries["Config/Skill/Skill_99.luae"] = "error('no')"
    assert "Skill_99" in feed().output
    game.entries["Config/GemSuit.luae"] = "error('no')"
    feed(ok=False)
    assert findings(project)[0] == ("S1", "GemSuit")


def test_a_run_that_picks_some_tables_cannot_mix_two_builds(project, game, feed, tmp_path):
    feed()
    patch(game)
    project.doit("tables:Unit", "feed", source=write_install(game, tmp_path / "game"))
    assert project.files() == project.clean_build("feed", source=tmp_path / "game")


def test_the_diff_gates_warn(project, game, feed):
    feed(write_dump)
    project.doit("accept")
    patch(game)
    for skill_id in (21, 22, 23, 24):
        reword(game, skill(game, 1, skill_id), en="Reworked.")
    game.tables["Unit"].row(5)["Enable"] = False
    game.build = 999

    run = feed(write_dump)

    assert run.last_line.startswith("PASSED")
    assert run.last_line.endswith("since the baseline")
    assert findings(project)[-3:] == [("D2", "marigold"), ("D3", "source"), ("D4", "osric")]
    project.configure(diffThresholds={"changedLevels": 30, "removedHeroes": 1})
    feed(write_dump)
    assert findings(project) == [("S5", "languages"), ("D3", "source")]
