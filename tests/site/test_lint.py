"""ESLint on the site's JavaScript."""

import shutil
import subprocess

import pytest

from tests.project import ROOT

ESLINT = ROOT / "node_modules/eslint/bin/eslint.js"
STATIC = "src/gamelode/site/pages/static"

pytestmark = pytest.mark.skipif(
    not (shutil.which("node") and ESLINT.is_file()), reason="needs node and ESLint: run `make node-tools`"
)


def eslint(*arguments, source=""):
    command = ["node", ESLINT, "--max-warnings=0", *arguments]
    return subprocess.run(command, cwd=ROOT, input=source, capture_output=True, encoding="utf-8")


def test_eslint_finds_nothing():
    done = eslint(STATIC, "tests/site")
    assert done.returncode == 0, done.stdout + done.stderr


def test_eslint_knows_the_shared_names_and_finds_a_misspelt_one():
    done = eslint("--stdin", f"--stdin-filename={STATIC}/new.js", source="redraw(); redarw();")
    assert "'redarw' is not defined" in done.stdout
    assert "'redraw'" not in done.stdout
