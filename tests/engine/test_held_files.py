"""Files that another program has open: really on Windows, and elsewhere by a stand-in that refuses alike."""

import os
import re
import stat
import sys
from contextlib import ExitStack
from pathlib import Path

import pytest

from gamelode.engine import retry
from gamelode.engine.publish import OutFolder
from gamelode.errors import GamelodeError
from tests.project import ROOT


class Scanner:
    """Holds a file until gamelode has paused so many times. No time passes."""

    def __init__(self, monkeypatch):
        self.pauses, self._until, self._held, self._files = 0, 0, None, ExitStack()
        monkeypatch.setattr(retry, "sleep", self._pause)
        monkeypatch.setattr("gamelode.engine.publish._exchange", lambda *paths: False)
        for name in ("replace", "unlink", "rmdir"):
            monkeypatch.setattr(os, name, self._refusing(getattr(os, name)))

    def hold(self, path, pauses=3):
        self._until = self.pauses + pauses
        if sys.platform == "win32" and path.is_file():
            self._files.enter_context(path.open("rb"))
        else:  # Wine too needs the stand-in for a folder, which it renames whatever is open inside
            self._held = path

    def release(self):
        self._held = None
        self._files.close()

    def _pause(self, seconds):
        self.pauses += 1
        if self.pauses == self._until:
            self.release()

    def _refusing(self, change):
        def refusing(*paths, **options):
            if self._held and self._held.name in (Path(path).name for path in paths):
                raise refusal(paths[0])
            return change(*paths, **options)

        return refusing


def refusal(path):
    error = PermissionError(13, "In use", str(path))
    error.winerror = 32
    return error


@pytest.fixture
def out(tmp_path):
    out = OutFolder(tmp_path)
    out.swap("api", {"en/a": b"old"})
    return out


@pytest.fixture
def scanner(out, monkeypatch):
    scanner = Scanner(monkeypatch)
    yield scanner
    scanner.release()


def test_a_held_file_is_replaced_once_it_is_free(out, scanner):
    scanner.hold(out.root / "api/en/a")
    out.write("api/en/a", b"new")
    assert ((out.root / "api/en/a").read_bytes(), scanner.pauses) == (b"new", 3)


@pytest.mark.parametrize("data", [b"new", b"old"])
def test_a_held_scratch_file_is_adopted_once_it_is_free(out, scanner, data):
    (staged := Path(out.scratch())).write_bytes(data)
    scanner.hold(staged)
    out.adopt("api/en/a", str(staged))
    assert ((out.root / "api/en/a").read_bytes(), staged.exists(), scanner.pauses) == (data, False, 3)


@pytest.mark.parametrize("held", ["api/en/a", "api/en"])
def test_what_is_held_is_deleted_once_it_is_free(out, scanner, held):
    scanner.hold(out.root / held)
    out.remove("api/en/a")
    assert ((out.root / "api").exists(), scanner.pauses) == (False, 3)


def test_a_tree_with_a_held_file_is_deleted_once_it_is_free(out, scanner):
    scanner.hold(out.root / "api/en/a")
    retry.rmtree(out.root / "api")
    assert ((out.root / "api").exists(), scanner.pauses) == (False, 3)


def test_a_held_folder_is_published_once_it_is_free(out, scanner):
    scanner.hold(out.root / "api")
    out.swap("api", {"en/a": b"new"})
    assert ((out.root / "api/en/a").read_bytes(), scanner.pauses) == (b"new", 3)


@pytest.mark.parametrize("held", ["api/en/a", "api"])
def test_what_is_never_let_go_fails_in_the_end_and_stays_whole(out, scanner, held):
    scanner.hold(out.root / held, pauses=10**6)
    with pytest.raises(PermissionError):
        out.swap("api", {"en/a": b"new"}) if held == "api" else out.write(held, b"new")
    assert (out.root / "api/en/a").read_bytes() == b"old"


def test_there_is_no_waiting_where_it_cannot_help(out, scanner):
    out.write("api/b", b"")
    scanner.hold(out.root / "api")  # as by a shell that stands in it
    out.remove("api/b", "api")
    scanner.release()

    (out.root / "api/en/a").chmod(stat.S_IREAD)
    scanner.hold(out.root / "api/en/a")
    with pytest.raises(PermissionError):
        out.write("api/en/a", b"new")
    with pytest.raises(FileNotFoundError):
        retry.unlink(out.root / "missing")
    assert scanner.pauses == 0


@pytest.mark.parametrize("failures", [1, 2])
def test_swapping_by_two_renames_never_loses_the_old_folder(out, scanner, monkeypatch, failures):
    replace, left = retry.replace, [failures]

    def failing(source, target):
        if target == out.root / "api" and left[0]:
            left[0] -= 1
            raise refusal(source)
        replace(source, target)

    monkeypatch.setattr(retry, "replace", failing)
    error, text = [(PermissionError, "In use"), (GamelodeError, "is whole at .*backup.api")][failures - 1]
    with pytest.raises(error, match=text):
        out.swap("api", {"en/a": b"new"})
    if failures == 2:
        out.recover()
    assert (out.root / "api/en/a").read_bytes() == b"old"


def test_nothing_else_renames_or_deletes():
    """But for clearing scratch, where what is left waits for the next run."""
    direct = re.compile(r"(os\.(replace|remove)|shutil\.move|(?<!retry)\.(rename|unlink|rmdir|rmtree))\(")
    sources = {*ROOT.glob("src/**/*.py"), *ROOT.glob("tasks/**/*.py")} - {
        ROOT / "src/gamelode/engine/retry.py"
    }
    lines = [f"{path.name}: {line}" for path in sources for line in path.read_text("utf-8").splitlines()]
    assert len(lines) > 1000
    assert [line for line in lines if direct.search(line) and "ignore_errors=True" not in line] == []
