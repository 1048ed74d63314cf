"""Kills, full disks, links and overlaps, through real runs."""

import os
import signal
import subprocess
import sys
from functools import partial
from string import Template

import psutil
import pytest

from gamelode.engine import publish
from gamelode.engine.job import Job
from gamelode.engine.workers import Pool, _Worker
from tests.project import ROOT

posix = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals, limits or links")


@posix
@pytest.mark.parametrize(("how", "status"), [("SIGKILL", "running"), ("SIGINT", "interrupted")])
def test_a_stopped_run_resumes_where_it_was(toy, how, status):
    process, worker = toy.start_until_waiting()
    worker = psutil.Process(worker)
    assert "Another gamelode run is using" in toy.doit("shout", ok=False).output

    process.send_signal(getattr(signal, how))
    assert (
        "Traceback" not in process.communicate(timeout=60)[0]
    )  # the pipe closes only when the worker has gone
    assert not worker.is_running() or worker.status() == psutil.STATUS_ZOMBIE
    assert toy.json("manifest.json")["status"] == status

    (toy.source / "c.txt").unlink()  # its output was written, but never recorded
    assert toy.doit("shout").executed == ["shout_joined"]
    assert toy.files() == toy.clean_build("shout")


@posix
def test_ctrl_c_does_not_reach_a_worker_that_is_still_starting(tmp_path):
    out = publish.OutFolder(tmp_path)
    pool = Pool(out)
    pool.size = 1
    pool._workers.append(worker := _Worker(out.root))
    os.kill(worker.process.pid, signal.SIGINT)
    [(_, record)] = pool.run([""], lambda _: Job("idle", "", partial(Template("").substitute)))
    survived = worker.process.is_alive()
    pool.close()
    assert (record.errors, survived) == ([], True)


def test_a_killed_worker_is_replaced_and_a_step_that_kills_or_hangs_fails_alone(toy):
    toy.put(
        a=f"die-once {toy.folder / 'once'}",
        b=f"die {toy.folder / 'always'}",
        slow="spin",
    )
    output = toy.doit("shout", ok=False).output
    assert "shout:b failed: Its worker died twice" in output
    assert "shout:slow failed: It was stopped after" in output
    assert sorted(toy.files("loud")) == ["loud/a.txt", "loud/c.txt"]


def test_a_step_that_kills_its_worker_takes_none_of_its_batch_along(toy):
    toy.put(**{f"a{number:02}": "quick" for number in range(60)} | {"a03": f"die {toy.folder / 'always'}"})
    run = toy.doit("shout", "-n", "1", ok=False)
    assert run.last_line.startswith("FAILED: shout:a03 failed: Its worker died twice")
    assert len(toy.files("loud")) == 62


def test_time_spent_asleep_does_not_count_against_a_task(toy):
    toy.put(slow="sleep")
    toy.doit("shout")
    assert (toy.out / "loud/slow.txt").read_text() == "SLEEP"


@posix
def test_a_full_disk_is_named_and_leaves_the_published_folder_whole(toy):
    import resource

    toy.doit("shout")
    toy.put(a="a" * 40_000, b="b" * 40_000)  # each fits under the limit, but not the two joined
    full = subprocess.run(
        toy.command("shout"),
        cwd=ROOT,
        capture_output=True,
        text=True,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (60_000, 60_000)),
    )
    assert full.returncode == 1
    assert "Free some space" in full.stderr
    assert toy.files("api") == {"api/a": b"ONETWOTHREE", "api/b": b"ONETWOTHREE"}
    assert toy.doit("shout").executed == ["shout_joined"]
    assert toy.files() == toy.clean_build("shout")


@posix
def test_clean_makes_room_on_a_disk_that_is_full(toy):
    import resource

    toy.doit("shout")
    no_room = partial(resource.setrlimit, resource.RLIMIT_FSIZE, (0, 0))
    subprocess.run(toy.command("clean"), cwd=ROOT, capture_output=True, preexec_fn=no_room)
    assert toy.files() == {}


@posix
def test_out_may_not_overlap_a_source_or_an_app(toy):
    (toy.folder / "link").symlink_to(toy.source)
    places = {
        toy.source / "out": "inside the source",
        toy.folder / "link/out": "inside the source",
        toy.folder: "around the source",
        toy.folder / "AFK Journey.app/out": "belongs to an app",
    }
    before = sorted(toy.folder.rglob("*"))
    for out, reason in places.items():
        assert reason in toy.doit("shout", out=out, ok=False).output
    assert sorted(toy.folder.rglob("*")) == before


@posix
def test_nothing_is_written_or_read_through_a_link(toy):
    toy.doit("shout")
    victim = toy.folder / "elsewhere/victim"
    victim.parent.mkdir()
    victim.write_text("precious")
    for name, link in (("a", os.symlink), ("b", os.link)):
        (toy.out / f"loud/{name}.txt").unlink()
        link(victim, toy.out / f"loud/{name}.txt")
    (toy.source / "d.txt").symlink_to(victim)
    output = toy.doit("shout", ok=False).output
    assert "a.txt is a symbolic link" in output
    assert (toy.out / "loud/b.txt").read_text() == "TWO"  # replaced, and not written through
    assert "outside the source" in output

    (toy.out / "loud").rename(toy.folder / "moved")
    (toy.out / "loud").symlink_to(victim.parent)
    (victim.parent / "c.txt").write_text("precious")
    assert "loud is a symbolic link" in toy.doit("shout", ok=False).output
    toy.doit("clean")
    assert {path.name: path.read_text() for path in victim.parent.iterdir()} == {
        "victim": "precious",
        "c.txt": "precious",
    }


@pytest.mark.parametrize("theirs", ["api/server.js", "manifest.json"])
def test_what_something_else_made_is_not_replaced(toy, theirs):
    (toy.out / theirs).parent.mkdir(parents=True)
    (toy.out / theirs).write_text("theirs")
    toy.doit("shout", "-n", "0", ok=False)
    assert (toy.out / theirs).read_text() == "theirs"


def test_a_failure_before_work_leaves_the_manifest_as_it_was(toy):
    toy.doit("shout")
    manifest = (toy.out / "manifest.json").read_bytes()
    toy.doit("shout", source=toy.folder / "missing", ok=False)
    assert (toy.out / "manifest.json").read_bytes() == manifest
