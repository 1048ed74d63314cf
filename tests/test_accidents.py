"""What happens to real folders and machines in the course of a week."""

import os
import shutil
import subprocess
import sys

import pytest

from gamelode.afkj.sources import guard
from gamelode.afkj.sources import package as package_source
from gamelode.demo.afkj.content import made_up_game, skill
from gamelode.demo.afkj.dump import write_dump
from gamelode.demo.afkj.install import write_install
from gamelode.demo.ragnarok.archives import write_client
from gamelode.engine.publish import OutFolder
from gamelode.engine.records import Records
from gamelode.errors import GamelodeError
from gamelode.reading.files import Folder
from gamelode.reading.fingerprint import digest_file
from gamelode_tasks.cli.main import main
from tests.project import ROOT

linux = pytest.mark.skipif(sys.platform != "linux", reason="needs Linux's limits, links or file names")


@pytest.fixture
def game():
    return made_up_game(heroes=2, languages=("zh", "en"))


@pytest.fixture
def here(project, capfd):
    """A run in this process, so that a test can step in while it works."""

    def run(*arguments, **variables):
        status = main(project.command(*arguments, "-n", "0", **variables)[3:])
        return status, "".join(capfd.readouterr())

    return run


def test_a_file_that_changes_between_hashing_and_reading_is_not_recorded(project, game, here, monkeypatch):
    dump = write_dump(game, project.folder / "dump")
    text = dump / "Localization/en/strings.json"
    right = text.read_bytes()

    def hash_then_change(path):
        fingerprint = digest_file(path)
        if path == str(text):
            text.write_bytes(right.replace(b"Marigold", b"Mistaken"))
        return fingerprint

    with monkeypatch.context() as patch:
        patch.setattr("gamelode.engine.cache.digest_file", hash_then_change)
        status, output = here("feed", source=dump)
    assert (status, "changed while it was being read" in output) == (1, True)
    text.write_bytes(right)
    project.doit("feed", source=dump)
    assert project.files() == project.clean_build("feed", source=dump)


def test_a_package_that_is_cut_while_it_is_indexed_is_named(game, tmp_path, monkeypatch):
    data = write_install(game, tmp_path) / "data"
    read_layout = package_source.read_layout

    def cut_then_read(*arguments):
        os.truncate(data / "igame.pkg", 100)
        return read_layout(*arguments)

    monkeypatch.setattr(package_source, "read_layout", cut_then_read)
    with pytest.raises(GamelodeError, match=r"igame\.pkg changed while it was being read"):
        package_source.Package(Folder(data), "the game")


def test_a_game_that_is_started_during_the_run_stops_the_publishing(project, game, here, monkeypatch):
    install = write_install(game, project.folder / "game")
    (install / guard.WINDOWS_PROCESS).touch()

    def running(_):
        return [(guard.WINDOWS_PROCESS.casefold(), None)] * (project.out / "raw/tables").exists()

    monkeypatch.setattr(guard.Guard, "_games", property(running))
    status, output = here("feed", source=install)
    assert (status, "AFK Journey is running" in output) == (1, True)
    assert not (project.out / "api").exists()


def test_what_verify_finds_is_repaired_by_the_command_that_it_names(project, game):
    dump = write_dump(game, project.folder / "dump")
    project.doit("tables", "locales", source=dump)
    expected, path = project.files("raw"), project.out / "raw/locales/en.json"
    path.write_bytes(path.read_bytes().replace(b"Marigold", b"Mistaken"))
    records = Records(OutFolder(project.out))  # as if the build itself had written that
    records.writable = True
    record = records.get("locales", "en")
    record.outputs = {name: it._replace(fingerprint=digest_file(path)) for name, it in record.outputs.items()}
    records.put("locales", "en", record)
    records.close()
    assert project.doit("tables", "locales", source=dump).executed == []

    assert "Run `gamelode tables locales`" in project.doit("verify", source=dump, ok=False).output
    project.doit("tables", "locales", "verify", source=dump)
    assert project.files("raw") == expected


def test_an_output_edited_in_place_is_found_by_verify_and_repaired_by_a_run(project):
    client = project.folder / "client"
    write_client(client, {f"data/{number // 1000}/{number}.txt": b"text" for number in range(20_100)})
    project.doit("ro_files", client=client)
    edited = project.out / "ragnarok/files/data/0/2.txt"
    edited.write_text("edit")
    output = project.doit("verify", client=client, ok=False).output
    assert ("2.txt" in output, "Run `gamelode ro_files`" in output) == (True, True)
    project.doit("ro_files", client=client)
    assert edited.read_text() == "text"


def test_a_mistaken_client_deletes_nothing_and_another_real_one_just_works(project):
    client, other = project.folder / "client", project.folder / "other"
    write_client(client, {"data/sprite/a.spr": b"1", "data/b.txt": b"2", "System/c.lua": b"C = {}"})
    write_client(other, {"data/sprite/d.spr": b"3", "System/e.lua": b"E = {}"})
    (project.folder / "notes").mkdir()
    (project.folder / "notes/readme.txt").write_text("hello")
    project.doit("ro_files", client=client)
    expected = project.files()

    for wrong in (project.folder / "notes", client / "System"):
        assert "holds no sprite or map" in project.doit("ro_files", client=wrong, ok=False).output
    (client / "data.grf").unlink()
    output = project.doit("ro_files", client=client, ok=False).output
    assert "lacks data.grf" in output
    assert "force=1" in output
    assert project.files() == expected

    project.doit("ro_files", client=client, force=1)
    assert not (project.out / "ragnarok/files/data/b.txt").exists()
    project.doit("ro_files", client=other)
    assert project.files() == project.clean_build("ro_files", client=other)


def test_a_narrowed_run_works_where_a_folder_became_a_file(project):
    client = project.folder / "client"
    write_client(client, {"data/a/b/one.txt": b"1", "data/other.txt": b"2"})
    project.doit("ro_files", client=client)
    write_client(client, {"data/a": b"now a file", "data/other.txt": b"2"})
    project.doit("ro_files", client=client, only="a")
    assert (project.out / "ragnarok/files/data/a").read_bytes() == b"now a file"


def test_list_tells_of_an_outdated_stamp(project, game):
    project.doit("locales", source=write_install(game, project.folder / "game"))
    game.build += 1
    listing = project.doit("list", "locales", source=write_install(game, project.folder / "game"))
    assert "stale: 1 stamp outdated" in listing.output


@linux
def test_a_snapshot_by_hard_links_neither_stops_a_build_nor_changes(project, game):
    dump = write_dump(game, project.folder / "dump")
    project.doit("feed", source=dump)
    snapshot = shutil.copytree(project.out, project.folder / "snapshot", copy_function=os.link)
    before = project.files(".gamelode", snapshot), project.files(out=snapshot)
    skill(game, 1, 11)["PlusRatio"] = 0.83
    project.doit("feed", source=write_dump(game, dump))
    project.doit("clean")
    assert (project.files(".gamelode", snapshot), project.files(out=snapshot)) == before


@linux
@pytest.mark.parametrize(
    ("shell", "status", "message"),
    [
        ('"$@" | head -1; exit ${PIPESTATUS[0]}', 0, "Source"),
        ('"$@" >&-', 0, ""),
        ('ulimit -f 0; "$@"', 1, "any quota"),
        ('ulimit -n 12; "$@"', 1, "ulimit -n"),
        ('ulimit -v 100000; "$@"', 1, "memory"),  # numpy alone maps more
    ],
)
def test_a_cramped_shell_gives_a_feed_or_a_reason(project, game, shell, status, message):
    command = project.command("feed", "-n", "2", source=write_install(game, project.folder / "game"))
    done = subprocess.run(["bash", "-c", shell, "-", *command], cwd=ROOT, capture_output=True, text=True)
    output = done.stdout + done.stderr
    assert (done.returncode, message in output, "Traceback" in output) == (status, True, False), output
    assert (project.out / "api").exists() == (status == 0)


@linux
def test_out_need_not_be_utf8(project, game):
    out = project.folder / os.fsdecode(b"caf\xe9")
    project.doit(
        "feed", "accept", "diff", "site", "db", source=write_dump(game, project.folder / "dump"), out=out
    )
    assert (out / "gamelode.sqlite").exists()
