"""Where Windows differs: its pipes, its long paths, and files that cannot be deleted while open."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import psutil
import pytest

from gamelode.demo.ragnarok.archives import write_client
from gamelode_tasks.cli.main import main
from tests.project import ROOT

NAME = "data/몬스터.txt"


@pytest.fixture
def client(project):
    write_client(project.folder / "client", {NAME: b"text"})
    return project.folder / "client"


def test_piped_output_is_utf8(project, client):
    environment = {name: value for name, value in os.environ.items() if name != "PYTHONIOENCODING"}
    command = project.command("ro_list", client=client)
    done = subprocess.run(command, cwd=ROOT, env=environment, capture_output=True, check=True)
    assert NAME in done.stdout.decode("utf-8")


@pytest.mark.parametrize(
    ("arguments", "status"), [("ro_files ro_list", 0), ("list ro_files", 1), ("help", 1), ("clean -n", 0)]
)
@pytest.mark.parametrize("unbuffered", ["", "1"])
def test_a_closed_pipe_stops_no_build_and_is_not_complained_of(
    project, client, arguments, status, unbuffered
):
    reader, writer = os.pipe()
    os.close(reader)
    done = subprocess.run(
        project.command(*arguments.split(), client=client),
        cwd=ROOT,
        env=os.environ | {"PYTHONUNBUFFERED": unbuffered},
        stdout=writer,
        stderr=subprocess.PIPE,
    )
    os.close(writer)
    assert (done.returncode, done.stderr) == (status, b"")
    assert (project.out / "ragnarok/files" / NAME).exists() == arguments.startswith("ro_files")


def test_no_command_leaves_a_file_open(project, client, monkeypatch):
    monkeypatch.chdir(project.folder)
    for command in ("-n 0 ro_files", "list ro_files", "info ro_files", "forget ro_files", "clean"):
        assert main([*command.split(), f"client={client}"]) in (0, 1)
        assert (project.out / ".gamelode/records.sqlite").exists()
        if sys.platform == "win32":  # Wine cannot list open files, but refuses to delete them
            shutil.copytree(project.out, project.folder / "copy")
            shutil.rmtree(project.out)
            (project.folder / "copy").rename(project.out)
        else:
            assert [file for file in psutil.Process().open_files() if str(project.folder) in file.path] == []


@pytest.mark.skipif(sys.platform != "win32", reason="only Windows has such paths")
def test_out_may_be_an_extended_length_path(project, client):
    plain = project.clean_build("ro_files", client=client)
    project.out = Path(rf"\\?\{project.out}")
    project.doit("ro_files", "db", client=client)
    assert project.doit("ro_files", "db", client=client).executed == []
    assert project.files().items() >= plain.items()
    project.doit("clean")
    assert project.files() == {}
