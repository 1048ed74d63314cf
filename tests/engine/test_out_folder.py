"""Writing and sweeping under `out`, with what only Windows and macOS do played by stand-ins."""

import stat
import sys
from types import SimpleNamespace

import pytest

from gamelode.engine.guard import exclusive
from gamelode.engine.job import Job
from gamelode.engine.publish import OutFolder
from gamelode.engine.records import Output, Record, Records
from gamelode.errors import GamelodeError, explain
from gamelode.reading.fingerprint import settled
from tests.wine import not_under_wine


@pytest.fixture
def out(tmp_path):
    return OutFolder(tmp_path)


def run_unrecorded(out, action):
    """Run a task as if the build were killed before it could save the task's record."""
    return Job("feed", "", action).run(out)


def test_a_folder_published_just_before_a_kill_stays_whole(out):
    run_unrecorded(out, lambda job: job.publish("api", {"a": b"1", "en/b": b"2"}))
    with exclusive(Records(out)):
        assert (out.root / "api/en/b").read_bytes() == b"2"


@pytest.mark.parametrize("theirs", [["api"], ["api/a", "api/.git"]])
def test_what_stood_in_the_way_of_publishing_is_neither_replaced_nor_claimed(out, theirs):
    for target in theirs:
        out.write(target, b"theirs")
    assert run_unrecorded(out, lambda job: job.publish("api", {"a": b"ours"})).errors
    with exclusive(records := Records(out)):
        records.discard("feed")
    assert (out.root / theirs[0]).read_bytes() == b"theirs"


def test_a_folder_in_an_outputs_place_is_named(out):
    (out.root / "a.txt").mkdir()
    [error] = run_unrecorded(out, lambda job: job.write("a.txt", b"1")).errors
    assert "a.txt: " in error


@not_under_wine("it ignores a rename that changes only letter case")
def test_a_name_that_changed_only_its_case_is_respelt_where_case_is_ignored(out, monkeypatch):
    run_unrecorded(out, lambda job: job.write("A.txt", b"1"))
    records = Records(out)
    records.writable = True
    records.put("feed", "", Record(outputs={"a.txt": Output("")}))
    monkeypatch.setattr("gamelode.engine.records._same_file", lambda *paths: True)
    with exclusive(records):
        assert [path.name for path in out.root.glob("*.txt")] == ["a.txt"]


def test_finders_file_among_the_backups_is_not_taken_for_one(out):
    for target in (".DS_Store", ".gamelode/backup/.DS_Store", ".gamelode/backup/api/a"):
        out.write(target, b"1")
    out.recover()
    assert (out.root / "api/a").exists()


def test_nothing_is_written_through_a_junction(out, monkeypatch):
    junction = SimpleNamespace(st_mode=stat.S_IFDIR, st_reparse_tag=0xA0000003)
    monkeypatch.setattr("gamelode.engine.publish._lstat", lambda path: junction)
    with pytest.raises(GamelodeError, match="raw is a junction"):
        out.write("raw/a", b"1")
    with pytest.raises(GamelodeError, match="api is a junction"):
        out.swap("api", {"a": b"1"})


def test_on_windows_an_old_file_that_was_just_written_to_is_not_settled(monkeypatch):
    monkeypatch.setattr(sys, "platform", "win32")
    monkeypatch.setattr("time.time_ns", lambda: 10**12 + 2)
    assert not settled(SimpleNamespace(st_ctime_ns=1, st_mtime_ns=10**12 + 1))


@pytest.mark.parametrize(
    ("error", "hint"),
    [(PermissionError(13, "In use", "a"), "Close any"), (OSError(2, "Not found", "a" * 260), "LongPaths")],
)
def test_windows_own_refusals_get_their_own_hints(monkeypatch, error, hint):
    monkeypatch.setattr(sys, "platform", "win32")
    assert hint in explain(error).hint
