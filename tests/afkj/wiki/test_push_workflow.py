"""The manual's example workflow, from a patch to the wiki."""

import os
import shutil
import subprocess

import pytest

from gamelode.demo.afkj.content import made_up_game, skill
from gamelode.demo.afkj.install import write_install
from tests.afkj.wiki.watching import SCRIPT, watching


def require(*programs):
    if absent := [name for name in programs if not shutil.which(name)]:
        pytest.skip(f"{', '.join(absent)} is not installed; .ci/run installs it")


def test_actionlint_and_shellcheck_find_nothing():
    require("actionlint", "shellcheck")
    for command in (["actionlint", SCRIPT.with_suffix(".yml")], ["shellcheck", SCRIPT]):
        done = subprocess.run(command, capture_output=True, text=True)
        assert done.returncode == 0, done.stdout + done.stderr


def test_a_patch_reaches_the_channel_the_wiki_and_the_repository(tmp_path):
    require("bash", "git", "jq", "curl")
    game = made_up_game(heroes=1, languages=["en"])
    with watching(tmp_path) as watcher:

        def run():
            environment = os.environ | watcher.environment
            done = subprocess.run(
                ["bash", SCRIPT], cwd=watcher.checkout, env=environment, capture_output=True
            )
            return done.returncode, (done.stdout + done.stderr).decode()

        watcher.release(write_install(game, tmp_path / "game"), 1000)
        status, output = run()
        assert (status, watcher.posts) == (0, []), output
        assert "{{HP|75%}}" in watcher.wiki.text("Marigold")

        skill(game, 1, 11)["PlusRatio"] = 0.77
        watcher.release(write_install(game, tmp_path / "game"), 1001)
        watcher.clone()
        watcher.wiki.intercept("http_response_code(403); exit;")
        assert run()[0] != 0
        watcher.wiki.configure()
        status, output = run()
        assert status == 0, output
        assert "{{HP|77%}}" in watcher.wiki.text("Marigold")
        [post] = watcher.posts
        assert "77%" in post["content"]
        assert watcher.git("log", "--format=%s", "@{upstream}").splitlines()[:3] == [
            "Accept data build 1001",
            "Post the notes of data build 1001",
            "Accept data build 1000",
        ]
