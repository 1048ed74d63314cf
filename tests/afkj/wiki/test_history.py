"""Each hero's, boss's and artifact's changes by version."""

import json
import os
import re
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from gamelode.demo.afkj.content import ARTIFACT_CASTER, BOSS_ID, made_up_game, patch, skill
from gamelode.demo.afkj.dump import write_dump
from tests.project import ROOT


@pytest.fixture
def game():
    return made_up_game(3, ("en", "zh"))


def history(project, key):
    changes = project.json("wiki/data/en/history.json")
    return [(each["version"], each["summary"]) for each in changes if each["id"] == key]


def changes_on(project, name):
    return (project.out / f"wiki/pages/{name}.wiki").read_text("utf-8").partition("==Change History==")[2]


def test_accepted_patches_and_the_current_one_make_the_history(project, game):
    def run(*tasks, **variables):
        return project.doit(*tasks, source=write_dump(game, project.folder / "game"), **variables)

    run("feed", "accept")
    patch(game)
    skill(game, BOSS_ID, 21)["CD"] = 31
    skill(game, ARTIFACT_CASTER, 101)["SArg1"] = 41
    run("wiki")  # with no `diff` and no `accept`
    [(version, summary)] = first = history(project, "bramble")
    assert (version, summary) == ("1.0.1", "cooldown 11 → 9")

    run("accept", "wiki")
    assert history(project, "bramble") == first

    game.version, game.build = "1.1.0", 1100
    game.tables["Unit"].row(2)["StartMP"] = 555
    game.tables["FightPitHeroInfluence"].row(2)["AttrValue1"] = 60
    run("wiki", "db", "site")
    assert [version for version, _ in history(project, "bramble")] == ["1.1.0", "1.1.0", "1.0.1"]
    assert re.search(
        r"(?s)'''1\.1\.0'''.*555.*Fight Pit.*60.*'''1\.0\.1'''.*11 → 9", changes_on(project, "heroes/Bramble")
    )
    assert "→ 31" in changes_on(project, "bosses/Lamp-Eater Moth")
    assert "→ 41" in changes_on(project, "artifacts/Candlelight Spell")
    assert "11 → 9" in (project.out / "site/data/wiki/history.js").read_text("utf-8")
    with closing(sqlite3.connect(project.out / "gamelode.sqlite")) as database:
        query = "SELECT DISTINCT subject FROM wiki_history WHERE version = '1.0.1' ORDER BY 1"
        assert database.execute(query).fetchall() == [("artifact",), ("boss",), ("hero",)]

    run("accept")
    run("accept", undo=1)  # which leaves its notes in history/, and takes them off the list
    game.tables["Unit"].row(2)["StartMP"] = 444
    project.configure(holdBackHeroes=["wren"])
    run("wiki")
    assert "555" not in changes_on(project, "heroes/Bramble")
    assert "444" in changes_on(project, "heroes/Bramble")
    assert not re.search(rb"(?i)wren", b"".join(project.files("wiki").values()))


def test_what_is_unreleased_or_damaged_in_kept_notes_is_left_out(project, game):
    def line(summary, **more):
        return {
            "subject": "hero",
            "id": "quill",
            "name": "Quill",
            "kind": "changed",
            "summary": summary,
        } | more

    hidden_level = {"table": "Skill", "row": [3, 1002], "column": "CD", "old": 1, "new": 2}
    changes = [
        line("kept"),
        line("marked", unreleased=True),
        line("like Sorrel"),
        line("blocklisted since", cells=[hidden_level]),
        line("blocklisted, from the feed alone", part="Enhance Force Lv2"),
        line("SArg0 1 → 2", posted=False),
        line("text changed in fr"),
    ]
    folder = project.out / "baseline/history"
    source = write_dump(game, project.folder / "game")
    project.configure(awakeningLv2Blocklist=["quill"])
    project.doit("feed", "accept", source=source)
    folder.mkdir()
    (folder / "900.json").write_text(json.dumps({"gameVersion": "0.9", "changes": changes}), "utf-8-sig")
    (folder / "950.json").write_text("{")
    about = project.json("baseline/baseline.json") | {"history": ["900", "950"]}
    (folder.parent / "baseline.json").write_text(json.dumps(about))

    assert "baseline/history/950.json is missing or damaged" in project.doit("wiki", source=source).output
    assert history(project, "quill") == [("0.9", "kept")]


@pytest.mark.skipif(not (shutil.which("git") and shutil.which("sh")), reason="the recipe needs git and sh")
def test_the_manuals_recipe_fills_the_history_from_two_commits(project, game):
    dump = project.folder / "AFKJourneyData"

    def git(*arguments):
        who = ("-c", "user.name=Test", "-c", "user.email=test@example.invalid")
        return subprocess.run(["git", "-C", dump, *who, *arguments], check=True, capture_output=True).stdout

    for _ in range(2):
        subject = write_dump(game, dump) / "COMMIT_SUBJECT"
        message = subject.read_text("utf-8")
        subject.unlink()
        git("init")
        git("add", ".")
        git("commit", "-m", message)
        patch(game)
    branch = git("branch", "--show-current")
    [recipe] = re.findall(r"(?s)```sh\n(.*?rev-list.*?)```", (ROOT / "docs/wiki.md").read_text("utf-8"))
    path = {"PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"}

    done = subprocess.run(
        ["sh", "-ec", recipe], cwd=project.folder, env=os.environ | path, capture_output=True
    )

    assert done.returncode == 0, done.stdout + done.stderr
    assert history(project, "bramble") == [("1.0.1", "cooldown 11 → 9")]
    assert git("branch", "--show-current") == branch
