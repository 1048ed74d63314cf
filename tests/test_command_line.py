"""What a person types, rightly and wrongly."""

import json
import shutil
import subprocess
import sys
import sysconfig
from pathlib import Path

import pytest
from doit.doit_cmd import DoitMain

from gamelode.demo.ragnarok.archives import write_client
from gamelode.engine.settings import VARIABLES
from gamelode.engine.stage import Stages
from gamelode.errors import GamelodeError
from gamelode_tasks import PUBLIC, definitions
from gamelode_tasks.cli.main import main
from gamelode_tasks.cli.variables import read_settings
from tests.project import ROOT

STAGES = [Stages(PUBLIC, definitions)[name] for name in PUBLIC]


@pytest.fixture
def gamelode(tmp_path, monkeypatch, capfd):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setenv("USERPROFILE", str(tmp_path))

    def run(*arguments):
        status = main(arguments)
        return status, "".join(capfd.readouterr())

    return run


def settings(**variables):
    return read_settings(variables)[0]


def test_the_installed_command_and_bare_doit_say_what_can_be_run(project, tmp_path):
    program = shutil.which("gamelode", path=sysconfig.get_path("scripts"))
    usage = subprocess.run(
        [program, "--help"], cwd=tmp_path, capture_output=True, text=True, check=True
    ).stdout
    bare = project.doit().output
    assert all(f"  {stage.name} " in usage and f"  {stage.name} " in bare for stage in STAGES)


def test_every_task_has_help_and_every_variable_a_task(gamelode, tmp_path):
    for stage in STAGES:
        status, output = gamelode(stage.name, "--help")
        assert status == 0
        assert all(f"{name}=" in output for name in stage.reads)
        assert gamelode("help", stage.name) == (0, output)
    assert {name for stage in STAGES for name in stage.reads} == VARIABLES.keys() - {"out", "config"}
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize("command", ["run", "list", "clean", "info", "forget", "help"])
def test_a_commands_help_offers_nothing_that_does_not_apply(gamelode, command):
    status, output = gamelode("help", command)
    assert status == 0
    assert f"gamelode {command} " in output
    assert "backend" not in output


def test_the_manual_names_every_task_and_variable():
    manual = (ROOT / "docs/commands.md").read_text(encoding="utf-8")
    names = [*(f"`{stage.name}`" for stage in STAGES), *(f"`{name}=`" for name in VARIABLES)]
    assert [name for name in names if name not in manual] == []


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("fed", "Did you mean 'feed'?"),
        ("lsit", "Did you mean 'list'?"),
        ("feed soruce=x", "Did you mean 'source'?"),
        ("list tabels", "Did you mean 'tables'?"),
        ("feed limit=3", "feed has no use for limit="),
        ("tables limit=many", "limit=many is not a count"),
        ("textures linear=maybe", "Use one of: 1, true"),
        ("feed config=missing.json", "missing.json: No such file"),
        ("ro encoding=korean-ish", "is not a code page"),
        ("tables_all", "Did you mean 'tables'?"),
        ("feed list", "list is a command"),
        ("source=x", "source= was given, but no task"),
        ("accept:x", "accept has no parts"),
        ("clean only=Unit", "clean has no use for only="),
        ("clean tables:Unit", "'tables:Unit' is not a task"),
        ("forget tables:Unit", "There is no task 'tables:Unit'"),
        ("feed --fast", "option --fast not recognized"),
        ("feed --out=built", "write out=VALUE"),
        ("feed --db-file elsewhere", "option --db-file not recognized"),
        ("feed -n many", "FAILED: Error parsing parameter"),
        ("feed source=a source=b", "source= is given twice"),
        ("feed source=My Games", "in quotes if it has spaces"),
        ("tables only=,", "only= has no value"),
        ("info feed hero=valen", "feed has no use for hero="),
        ("info out/raw/tables/Unit.json", "is not the name of a task"),
        ("info ro_*", "is not the name of a task"),
        ("help fed", "Did you mean 'feed'?"),
    ],
)
def test_a_mistake_is_refused_before_anything_is_written(gamelode, tmp_path, arguments, message):
    status, output = gamelode(*arguments.split())
    assert status != 0
    assert message in output
    assert list(tmp_path.iterdir()) == []


def test_doit_too_refuses_a_variable_given_twice_unless_the_values_agree(project):
    assert "limit= is given twice" in project.doit("list", "limit=1", limit=2, ok=False).output
    project.doit("list", "limit=2", limit=2)


@pytest.mark.parametrize("command", ["dumpdb", "ignore feed", "reset-dep", "strace -a feed"])
def test_doits_commands_that_do_not_apply_say_so(monkeypatch, capfd, command):
    monkeypatch.chdir(ROOT)
    assert DoitMain().run(command.split()) == 3
    assert "do not apply to gamelode" in capfd.readouterr().err


def test_list_names_an_unreadable_archive_among_good_ones(gamelode, tmp_path):
    write_client(tmp_path / "client", {"data/a.txt": b"text"})
    (tmp_path / "torn.grf").write_bytes(b"Master")
    status, output = gamelode("list", "ro_files", "client=client", "patches=torn.grf")
    assert status == 1
    assert "1 of 1 stale" in output
    assert "error: torn.grf" in output


def test_list_works_with_no_game_and_writes_nothing(gamelode, tmp_path):
    status, output = gamelode("list")
    assert status == 0
    names = [line.split("  ")[0] for line in output.splitlines() if "  " in line and line[0] != " "]
    assert names == ["AFK Journey", "Ragnarok Online", "site", "db"]
    assert list(tmp_path.iterdir()) == []


def test_a_variable_overrides_the_file_whose_paths_count_from_its_folder(tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setenv("USERPROFILE", str(tmp_path))
    config = tmp_path / "설정 a=b.json"
    config.write_text(
        json.dumps(
            {"out": "built", "client": "~/RO", "patches": ["a.thor"], "linear": True, "encoding": "big5"}
        )
    )
    found = settings(config=str(config), encoding="cp1252", source="~/game")
    assert (found.out, found.client, found.patches) == (
        tmp_path / "built",
        tmp_path / "RO",
        (tmp_path / "a.thor",),
    )
    assert (found.linear, found.encoding, Path(found.source)) == (True, "cp1252", tmp_path / "game")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_config_as_windows_editors_save_it(tmp_path, encoding):
    text = '{\n\t"client": "라그나로크",\n\t"languages": ["en", "zh"]\n}\n'
    (tmp_path / "clean.json").write_bytes(text.encode())
    (tmp_path / "saved.json").write_bytes(text.replace("\n", "\r\n").encode(encoding))
    clean, saved = (settings(config=str(tmp_path / name)) for name in ("clean.json", "saved.json"))
    assert (
        (saved.client, saved.feed)
        == (clean.client, clean.feed)
        == (tmp_path / "라그나로크", {"languages": ["en", "zh"]})
    )


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('{"awakeningLv2Blocklst": []}', "Did you mean 'awakeningLv2Blocklist'"),
        ('{"linear": true,\n}', "line 2 column 1|line 1 column 16"),
        ('{"source": "C:\\Games"}', "a backslash in a path"),
        ('{"source": "C:\\temp"}', "is not a path"),
        ('{"webp": true, "webp": false}', "'webp' twice"),
        ('{"animation": "mp4", "packs": 7}', "(?s)packs: .*animation: "),
        ('{"formatVersion": 2}', "Upgrade gamelode"),
        ("[]", "must be an object"),
        ("[" * 100_000, "cannot be read"),
    ],
    ids=lambda value: value[:20],
)
def test_a_faulty_config_is_explained(tmp_path, text, message):
    (tmp_path / "config.json").write_text(text)
    with pytest.raises(GamelodeError, match=message):
        settings(config=str(tmp_path / "config.json"))


@pytest.mark.skipif(sys.platform != "linux", reason="elsewhere file names are always Unicode")
def test_hangul_names_are_written_under_an_ascii_locale(project):
    write_client(project.folder / "client", {"data/몬스터.txt": b"text"})
    ascii_only = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0", "PYTHONIOENCODING": "ascii"}
    run = project.doit("ro_files", "ro_list", client=project.folder / "client", env=ascii_only)
    assert r"\ubaac\uc2a4\ud130.txt" in run.output
    assert (project.out / "ragnarok/files/data/몬스터.txt").read_bytes() == b"text"


def test_a_completion_script_can_hold_the_tasks(gamelode):
    status, script = gamelode("tabcompletion", "--hardcode-tasks")
    assert status == 0
    assert " ro_sprites " in script


def test_an_inner_stage_is_refused_a_foreign_folder_too(gamelode, tmp_path):
    (tmp_path / "out/site").mkdir(parents=True)
    (tmp_path / "out/site/index.html").write_text("theirs")
    assert "was not written by gamelode" in gamelode("site_lists")[1]
