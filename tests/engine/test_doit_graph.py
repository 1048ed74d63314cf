"""The graph as a user of doit meets it: own tasks, targets, doit's commands and its plugins."""

import os
import re
import signal
import sqlite3
import subprocess
import sys
import threading

import pytest

from chores import picture
from gamelode.demo.afkj.content import made_up_game, skill
from gamelode.demo.afkj.dump import write_dump
from gamelode.demo.afkj.install import write_install
from gamelode_tasks.cli.main import main
from tests.project import ROOT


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


def test_an_own_task_may_set_up_with_a_subtask_and_depend_on_a_glob_that_matches_nothing(gamelode, tmp_path):
    (tmp_path / "dodo.py").write_text(
        "def task_mine(): return {'actions': ['echo 1'], 'setup': ['tables:Unit'], 'task_dep': ['none*']}\n"
    )
    gamelode("mine")
    assert (tmp_path / "out/raw/tables/Unit.json").exists()
    assert "There is no task 'none*'" in gamelode("mine", "none*", ok=False)


def test_a_mistyped_subtask_stops_the_command_and_is_no_failure_of_the_feed(gamelode, tmp_path):
    gamelode("feed")
    assert "Did you mean 'tables:Unit'" in gamelode("tables:Unti", "db", ok=False)
    gamelode("accept")
    assert (tmp_path / "out/baseline/en/skills.json").exists()


def test_a_stage_that_is_named_late_does_not_build_among_the_demos_outputs(gamelode, tmp_path):
    (tmp_path / "dodo.py").write_text(
        "from doit import create_after\n"
        "@create_after()\n"
        "def task_late(): yield {'name': 'a', 'actions': [lambda: True], 'task_dep': ['locales']}\n"
    )
    gamelode("tables:Unit")
    (tmp_path / "out/.gamelode/holds-demo").touch()
    assert "held the demo" in gamelode("late")
    assert [path.name for path in (tmp_path / "out/raw").iterdir()] == ["locales"]


def test_a_dodo_file_that_cannot_be_loaded_stops_none_of_gamelodes_tasks(gamelode, tmp_path):
    (tmp_path / "dodo.py").write_text("import no_such_library\n")
    assert "No module named 'no_such_library'" in gamelode("tables:Unit")


def test_accept_waits_for_the_diff_that_is_named_with_it(gamelode, game, tmp_path):
    gamelode("feed", "accept")
    skill(game, 1, 11)["PlusRatio"] = 0.83
    write_dump(game, tmp_path / "dump")
    gamelode("accept", "feed", "diff")
    assert "83%" in (tmp_path / "out/build/diff.md").read_text("utf-8")
    assert "83%" in (tmp_path / "out/baseline/en/skills.json").read_text("utf-8")


def test_each_stage_of_a_command_has_its_last_word(gamelode):
    lines = gamelode("feed", "diff", "wiki").splitlines()[-3:]
    assert [line.split()[0] for line in lines] == ["PASSED:", "There", "PASSED:"]
    assert "2 heroes in 2 languages" in lines[0]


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


@pytest.fixture
def doit(game, tmp_path):
    """Bare doit with gamelode's loader, as its plugins meet it."""
    write_dump(game, tmp_path / "dump")
    (tmp_path / "doit.cfg").write_text(
        "[GLOBAL]\nloader = ours\n[LOADER]\nours = gamelode_tasks.cli.loader:Loader\n"
    )
    return lambda *arguments: [sys.executable, "-m", "doit", *arguments, "source=dump"]


def test_doit_graph_draws_the_edges(doit, tmp_path):
    pytest.importorskip("doit_graph")
    subprocess.run(doit("graph", "--show-subtasks"), cwd=tmp_path, check=True, capture_output=True)
    edges = re.findall(r'"?([\w:]+)"? -> "?([\w:]+)', (tmp_path / "tasks.dot").read_text())
    assert {("feed", "tables"), ("tables", "tables:Unit"), ("ro", "ro_maps")} <= {*edges}


@pytest.mark.skipif(sys.platform != "linux", reason="it is stopped with a signal")
def test_doit_auto_builds_again_when_a_game_file_changes(doit, game, tmp_path):
    pytest.importorskip("doit_auto1")
    options = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "start_new_session": True}
    process = subprocess.Popen(doit("auto", "feed"), cwd=tmp_path, encoding="utf-8", **options)
    verdicts = (
        line for line in process.stdout if line.startswith(("PASSED", "FAILED", "Traceback", "ERROR"))
    )
    try:
        assert next(verdicts).startswith("PASSED")
        text = tmp_path / "dump/Localization/en/strings.json"
        text.write_bytes(text.read_bytes().replace(b"Ink Storm", b"Ink Gale"))
        touching = threading.Timer(
            2, lambda: text.write_bytes(text.read_bytes())
        )  # if it was not yet watching
        touching.start()
        assert next(verdicts).startswith("PASSED")
        touching.cancel()
    finally:
        os.killpg(process.pid, signal.SIGKILL)
        process.communicate()
    assert "Ink Gale" in (tmp_path / "out/api/en/skills.json").read_text("utf-8")


def test_the_pictures_of_the_graph_are_todays():
    assert "tables -> feed\n" in picture.graph()
    assert picture.graph() == (ROOT / "docs/graph.dot").read_text("utf-8"), "Run `doit picture`."

    rows = re.findall(r"(?m)^    (\w+) +(.*)", (ROOT / "dodo.py").read_text("utf-8").split('"""')[1])
    drawn = {(word, stage) for stage, words in rows[1:] for word in words.split() if stage != "site"}
    edges = {(before, stage) for before, stage, _ in picture.edges() if stage != "site"}
    assert drawn == {edge for edge in edges if edge[1] != "verify" or not edge[0].startswith("ro_")}


def test_a_stage_too_large_to_hand_over_at_once_is_built_whole(gamelode, tmp_path, monkeypatch):
    gamelode("tables", "out=whole")
    monkeypatch.setattr("gamelode.engine.graph._PORTION", 4)
    assert "PASSED" in gamelode("tables", "feed")
    whole, in_portions = (
        {path.name: path.read_bytes() for path in (tmp_path / out / "raw/tables").rglob("*.json")}
        for out in ("whole", "out")
    )
    assert len(whole) > 12
    assert in_portions == whole


def test_task_params_and_options_spelt_like_runs_reach_an_own_task(gamelode, tmp_path):
    (tmp_path / "dodo.py").write_text(
        "from doit import task_params\n"
        "@task_params([{'name': 'word', 'short': 's', 'long': 'word', 'default': 'none'}])\n"
        "def task_say(word): return {'actions': [f'echo said {word}'], 'verbosity': 2}\n"
    )
    assert "said feed" in gamelode("say", "--word", "feed")
    assert "said hi" in gamelode("say", "-s", "hi", "-v", "2")
    assert not (tmp_path / "out/api").exists()
    (tmp_path / "pyproject.toml").write_text('[tool.doit.tasks.say]\nword = "toml"\n')
    assert "said toml" in gamelode("say")
    (tmp_path / "doit.cfg").write_text("[task:say]\nword = cfg\n")
    assert "said cfg" in gamelode("say")
    (tmp_path / "pyproject.toml").write_text("[tool")
    assert "cannot be read" in gamelode("say", ok=False)


def test_single_pdb_and_a_target_that_is_created_late(gamelode, tmp_path, monkeypatch):
    (tmp_path / "dodo.py").write_text(
        "from doit import create_after\n"
        "def task_alone(): return {'actions': ['echo ALONE'], 'task_dep': ['feed'], 'verbosity': 2}\n"
        "def task_crash(): return {'actions': [lambda: 1 / 0]}\n"
        "@create_after(target_regex=r'.*[.]txt')\n"
        "def task_late(): yield {'name': 'a', 'actions': ['echo a > a.txt'], 'targets': ['a.txt']}\n"
    )
    assert "ALONE" in gamelode("-s", "alone")
    assert not (tmp_path / "out/api").exists()
    gamelode("a.txt")
    assert (tmp_path / "a.txt").exists()
    stops = []
    monkeypatch.setattr("pdb.Pdb.interaction", lambda *arguments: stops.append(arguments))
    assert main(["--pdb", "crash"]) == 1
    assert len(stops) == 1


def test_own_tasks_are_cleaned_as_doit_cleans_them(gamelode, tmp_path):
    (tmp_path / "dodo.py").write_text(
        "def task_first(): return {'actions': ['echo 1'], 'task_dep': ['tables:Unit'], 'uptodate': [True],\n"
        "                          'file_dep': ['dodo.py'], 'clean': [lambda: print('clean first')]}\n"
        "def task_second(): return {'actions': None, 'task_dep': ['first'],\n"
        "                           'clean': [lambda: print('clean second')]}\n"
    )

    def cleaned(*arguments):
        return re.findall(r"(?m)^clean (\w+)", gamelode("clean", *arguments))

    gamelode("second")
    assert cleaned("second") == ["second"]
    assert ".  first" not in gamelode("first")
    assert cleaned("first", "--forget") == ["first"]
    assert ".  first" in gamelode("first")
    assert (tmp_path / "out/raw/tables/Unit.json").exists()
    assert cleaned("-c", "second") == ["second", "first"]
    assert not (tmp_path / "out/raw/tables/Unit.json").exists()


def stage_of(tmp_path, *tasks):
    (tmp_path / "dodo.py").write_text(
        "from gamelode.engine.stage import Stage\n"
        "def say(word='bare'): print('said', word)\n"
        "def work(job): pass\n"
        "@Stage('Mine', outputs=['mine'])\n"
        "def task_mine(build):\n"
        "    'Mine'\n" + "".join(f"    yield {task}\n" for task in tasks)
    )


def test_a_stages_dicts_without_a_job_are_doits(gamelode, tmp_path):
    stage_of(
        tmp_path,
        "{'name': 'a', 'actions': [say]}",
        "{'name': 'b', 'actions': ['echo said shell'], 'uptodate': [False]}",
        "{'name': 'c', 'actions': [(say, ['one']), (say, ['two'])], 'task_dep': ['tables:Unit']}",
        "{'name': 'd', 'actions': [(say, ['never'])], 'uptodate': [True]}",
    )
    assert re.findall(r"said (\w+)", gamelode("mine")) == ["bare", "shell", "one", "two"]
    assert (tmp_path / "out/raw/tables/Unit.json").exists()


@pytest.mark.parametrize(
    ("task", "message"),
    [
        ("{'name': 'a', 'actions': [say], 'tragets': []}", "tragets"),
        ("{'name': 'a', 'actions': [work], 'tragets': []}", "tragets"),
        ("{'name': 'a', 'actions': [work], 'uptodate': [False]}", "uptodate"),
        ("{'name': 'a', 'actions': [work, say]}", "2 actions"),
        ("{'name': 'a', 'actions': [lambda job: None]}", "module-level"),
        ("{'name': 'a', 'actions': [(work, None, {'folder': build.out})]}", "has no fingerprint"),
        ("{'name': 'a', 'actions': [say], 'task_dep': ['tabels']}", "Did you mean 'tables'"),
        ("{'name': None, 'actions': [say]}", "cannot have 'actions'"),
        ("{'name': 'a', 'actions': ['exit 3']}", "mine:a failed"),
    ],
)
def test_any_other_dict_is_refused_with_a_message(gamelode, tmp_path, task, message):
    stage_of(tmp_path, task)
    assert message in gamelode("mine", ok=False)


@pytest.mark.parametrize("needed", ["tables:Skill/Skill_5", "tables:Skill/*", "diff"])
def test_result_dep_follows_one_table_or_the_notes(gamelode, game, tmp_path, needed):
    gamelode("feed", "accept")
    (tmp_path / "dodo.py").write_text(
        "from doit.task import result_dep\n"
        f"def task_post(): return {{'actions': [lambda: True], 'uptodate': [result_dep({needed!r})]}}\n"
    )
    assert ".  post" in gamelode("post")
    assert ".  post" not in gamelode("post")
    skill(game, 1, 11)["PlusRatio"] = 0.83
    write_dump(game, tmp_path / "dump")
    assert ".  post" in gamelode("post")
    assert "_tables.0" not in gamelode("post", "source=nowhere", ok=False)


def test_a_task_that_reads_the_baseline_does_not_replace_it(gamelode, game, tmp_path):
    (tmp_path / "dodo.py").write_text(
        "def task_save(): return {'actions': [lambda: True], 'file_dep': ['out/baseline/baseline.json']}\n"
    )
    gamelode("feed", "accept")
    accepted = (tmp_path / "out/baseline/baseline.json").read_bytes()
    game.build += 1
    write_dump(game, tmp_path / "dump")
    assert ".  save" in gamelode("save")
    assert (tmp_path / "out/baseline/baseline.json").read_bytes() == accepted


def test_an_own_task_that_failed_runs_again_although_it_left_its_target(gamelode, tmp_path):
    (tmp_path / "dodo.py").write_text(
        "import os\n"
        "def half(): open('made', 'w').close(); return not os.path.exists('fail')\n"
        "def task_half(): return {'actions': [half], 'file_dep': ['dodo.py'], 'targets': ['made']}\n"
    )
    gamelode("half")
    (tmp_path / "made").rename(tmp_path / "fail")
    gamelode("half", ok=False)
    gamelode("half", ok=False)


def test_the_other_commands_see_an_own_tasks_edges_as_a_run_does(gamelode, tmp_path):
    (tmp_path / "dodo.py").write_text(
        "from doit.task import result_dep\n"
        "def task_post(): return {'actions': ['echo 1'], 'uptodate': [result_dep('locales')]}\n"
        "def task_set(): yield {'name': 'a', 'actions': ['echo 1'], 'setup': ['tables:Unit', 'post']}\n"
    )
    gamelode("set")
    assert "up-to-date" in gamelode("info", "post")
    assert "Unit.json" in gamelode("clean", "-c", "--dry-run", "set")
    assert gamelode("forget", "set:*").split() == ["forgetting", "set:a"]
    assert {"set:a", "post", "tables:Unit", "locales:en"} <= {*gamelode("forget", "-s", "set").split()}
    gamelode("locales")
    gamelode("forget", "loc*")
    assert "locales: 2 built" in gamelode("locales")


def test_an_own_target_in_one_of_gamelodes_folders_is_made_by_its_own_task(gamelode, tmp_path):
    (tmp_path / "dodo.py").write_text(
        "import os\n"
        "def task_extra(): return {'actions': [(os.makedirs, ['out/site/x'])], 'targets': ['out/site/x']}\n"
    )
    assert gamelode("out/site/x").split() == [".", "extra"]


def test_an_own_task_in_another_folder_takes_any_arguments_and_has_help(gamelode, tmp_path, monkeypatch):
    (tmp_path / "sub").mkdir()
    (tmp_path / "sub/elsewhere.py").write_text(
        "def say(word, rest): print([word, *(rest or ())])\n"
        "def task_say():\n"
        "    return {'actions': [say], 'pos_arg': 'rest', 'verbosity': 2,\n"
        "            'params': [{'name': 'word', 'long': 'word', 'default': 'hi', 'help': 'what to say'}]}\n"
        "def task_next(): return {'actions': ['echo 1']}\n"
    )

    def run(*arguments):
        monkeypatch.chdir(tmp_path)
        return gamelode("-f", "sub/elsewhere.py", *arguments)

    assert "['', 'a']" in run("say", "--word=", "a")
    assert run().split() == [".", "say", "['hi']", ".", "next"]
    assert "['hi', '-x']" in run("say", "--", "-x")
    (tmp_path / "sub/elsewhere.py").rename("dodo.py")
    assert "what to say" in gamelode("say", "--help")


def test_a_plain_task_of_a_stage_is_remembered_if_it_has_an_uptodate(gamelode, tmp_path):
    stage_of(
        tmp_path, "{'name': 'a', 'actions': [say], 'uptodate': [__import__('doit.tools').tools.run_once]}"
    )
    assert "said" in gamelode("mine")
    assert "said" not in gamelode("mine")


def test_an_index_covers_every_part_of_its_stage_that_the_command_built(gamelode, tmp_path):
    (tmp_path / "dodo.py").write_text(
        "from gamelode.engine.stage import Stage\n"
        "def write(name, text, job): job.write(f'pages/{name}', text.encode())\n"
        "@Stage('Mine', 'only', then=['pages_index'], outputs=['pages'])\n"
        "def task_pages(build):\n"
        "    yield from ({'name': name, 'actions': [(write, [name, ''])]} for name in 'abc')\n"
        "@Stage()\n"
        "def task_pages_index(build):\n"
        "    return {'actions': [(write, ['index', ''.join(build.records.names('pages'))])]}\n"
        "def task_mine(): return {'actions': ['echo 1'], 'task_dep': ['pages:b']}\n"
    )
    gamelode("pages:a", "mine")
    assert (tmp_path / "out/pages/index").read_text() == "ab"
