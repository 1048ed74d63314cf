"""What runs again, and what `list`, `info`, `forget` and `clean` say and do."""

import json
import os
import re
import shutil
import sys

from gamelode.engine import code
from gamelode.engine.filters import task_name
from tests.project import ROOT


def test_only_what_changed_runs_and_the_result_equals_a_clean_build(toy):
    assert toy.doit("shout").executed == ["shout:a", "shout:b", "shout:c", "shout_joined"]
    assert toy.doit("shout").executed == []

    before = (toy.source / "a.txt").stat()
    toy.put(a="eno", d="four")
    if sys.platform != "win32":  # which has no change time to tell by
        os.utime(toy.source / "a.txt", ns=(before.st_atime_ns, before.st_mtime_ns))  # same size and time
    (toy.source / "b.txt").unlink()
    (toy.out / "loud/c.txt").write_text("THREW")
    state = toy.files(), (toy.out / "manifest.json").read_bytes()

    listing = toy.doit("list", "shout", "--stale").output
    assert "3 of 3 stale: 1 text changed, 1 output damaged, 1 new; 1 to remove" in listing
    assert "shout:c  output damaged: loud/c.txt" in listing
    assert (toy.files(), (toy.out / "manifest.json").read_bytes()) == state

    assert toy.doit("shout").executed == ["shout:a", "shout:c", "shout:d", "shout_joined"]
    assert toy.files() == toy.clean_build("shout")
    assert toy.json("manifest.json")["counts"]["shout"] == {
        "built": 3,
        "current": 0,
        "failed": 0,
        "removed": 1,
    }


def test_an_output_that_comes_out_the_same_stops_the_build_early(toy):
    toy.doit("shout")
    written = (toy.out / "loud/a.txt").stat().st_mtime_ns
    toy.put(a="One")
    assert "1 waiting for an input" in toy.doit("list", "shout").output
    assert toy.doit("shout").executed == ["shout:a"]
    assert (toy.out / "loud/a.txt").stat().st_mtime_ns == written


def test_a_run_in_which_only_an_inner_stage_had_work_says_so(toy):
    toy.doit("shout", "-n", "0")
    (toy.out / "api/a").unlink()
    assert toy.doit("shout", "-n", "0").output == "Brought up to date: shout_joined."


def test_every_library_that_the_code_imports_has_a_version_to_fingerprint():
    text = "".join(path.read_text("utf-8") for path in (ROOT / "src").rglob("*.py"))
    imported = set(re.findall(r"(?m)^ *(?:import |from (?=[\w.]+ import ))(\w+)", text))
    unversioned = {name for name in imported if not code.library_version(name)}
    assert unversioned - sys.stdlib_module_names - {"gamelode"} == set()
    assert "astc_encoder" in imported


def test_edited_code_rebuilds(toy):
    toy.dodo = shutil.copytree(toy.dodo.parent, toy.folder / "toy") / "dodo.py"
    toy.doit("shout")
    module = toy.folder / "toy/toy_tasks/shout.py"
    module.write_text(module.read_text().replace("text.upper()", "text.capitalize()"))
    assert "3 code changed" in toy.doit("list", "shout").output
    toy.doit("shout")
    assert (toy.out / "api/a").read_text() == "OneTwoThree"


def test_a_filtered_run_leaves_the_rest_alone(toy):
    toy.doit("shout")
    toy.put(a="uno", b="dos")
    (toy.source / "c.txt").unlink()
    assert toy.doit("shout", only="A").executed == ["shout:a"]
    assert (toy.out / "loud/c.txt").exists()
    assert "matches nothing" in toy.doit("shout", only="z*", ok=False).output
    assert "Did you mean 'shout:b'" in toy.doit("shout:a", "shout:bb", ok=False).output
    assert toy.doit("shout:b").executed == ["shout:b", "shout_joined"]
    toy.doit("shout")
    assert toy.files() == toy.clean_build("shout")


def test_a_bad_input_is_named_the_rest_are_built_and_the_published_folder_stays(toy):
    toy.doit("shout")
    toy.put(a="bad", b="dos")
    run = toy.doit("shout", ok=False)
    assert run.last_line == "FAILED: shout:a failed: a.txt, byte 0: it is bad."
    assert sorted(toy.files("loud")) == ["loud/b.txt", "loud/c.txt"]
    assert (toy.out / "api/a").read_text() == "ONETWOTHREE"
    assert toy.json("manifest.json")["status"] == "failed"
    assert "it is bad" in toy.json("manifest.json")["error"]


def test_doits_own_commands_and_reporters_work(toy):
    toy.put(**{"x=y": "equal"})
    toy.doit("shout", "-n", "3")
    assert "up-to-date" in toy.doit("info", "shout").output
    toy.doit("forget", "shout:x%3Dy")
    assert "forgotten" in toy.doit("info", "shout:x%3Dy", ok=False).output
    report = json.loads(toy.doit("shout", "-r", "json").output)
    assert {task["name"]: task["result"] for task in report["tasks"]} == {
        "shout:x%3Dy": "success",
        "shout": "success",
        "shout_joined": "up-to-date",
    }

    toy.doit("forget", "shout")
    (toy.source / "a.txt").unlink()
    assert len(toy.doit("shout").executed) == 4
    assert not (toy.out / "loud/a.txt").exists()


def test_no_two_subtasks_share_a_task_name():
    names = [task_name("f", step) for step in ("=", "%3D", "%253D", "%FB")]
    assert names == ["f:%3D", "f:%253D", "f:%25253D", "f:%FB"]


def test_clean_removes_only_what_was_written(toy):
    toy.doit("shout")
    for name in ("notes.txt", "loud/mine.txt", "baseline/kept.json"):
        (toy.out / name).parent.mkdir(exist_ok=True)
        (toy.out / name).write_text("mine")
    shutil.rmtree(toy.source)
    toy.doit("clean", "shout")
    assert sorted(toy.files()) == ["loud/mine.txt", "notes.txt"]
    toy.doit("clean")
    assert sorted(toy.files()) == ["loud/mine.txt", "notes.txt"]
    assert sorted(path.name for path in toy.out.iterdir()) == [".gamelode", "baseline", "loud", "notes.txt"]


def test_damaged_build_state_costs_only_a_rebuild(toy):
    toy.doit("shout")
    expected = toy.files()
    for path in (toy.out / ".gamelode").rglob("*"):
        if path.is_file():
            path.write_bytes(path.read_bytes()[: path.stat().st_size // 2] + b'\0\n7\n["a",1]\n{}')
    toy.doit("shout")
    assert toy.files() == expected
