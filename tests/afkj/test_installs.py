"""Finding and opening sources on disk: landmarks, layers, discovery, the running game, and versions."""

import plistlib
import shutil
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import psutil
import pytest
import xxhash

from gamelode.afkj.locales import language_files
from gamelode.afkj.scripts import script_entries, script_rows
from gamelode.afkj.sources.discovery import METADATA
from gamelode.afkj.sources.local import open_folder
from gamelode.afkj.sources.package import Package
from gamelode.demo.afkj.containers import write_jsone, write_package, write_zip_package
from gamelode.demo.afkj.install import write_tree
from gamelode.demo.afkj.modules import compile_lua
from gamelode.errors import GamelodeError, NoSource

BUNDLE_ID = "com.farlightgames.igame.ios"
ENGLISH = "Config/AutoGenConfigBytes/LanguageDbEN.bytes"
SUBJECT = "[1.7.2] Build 2781 | Data 14012 | CL 1371295"


def packaged(**entries):
    package, index = write_package({f"Config/{name}.luae": data for name, data in entries.items()})
    return {"igame.pkg": package, "igame.pkg.bin": index}


def package_of(folder):
    source = open_folder(folder)
    return Package(source.package_files, source.label)


@pytest.fixture
def running(monkeypatch):
    """The machine's processes, as a list of (name, executable) to fill."""
    processes = [("init", "/sbin/init")]

    def process(name, exe):
        return SimpleNamespace(info={"name": name}, as_dict=lambda _: {"exe": exe, "status": "running"})

    monkeypatch.setattr(psutil, "process_iter", lambda _: [process(*found) for found in processes])
    return processes


@pytest.fixture
def container(tmp_path, monkeypatch):
    """A Mac's home folder, with the game's container and app bundle among others."""
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setenv("USERPROFILE", str(tmp_path))
    containers = tmp_path / "Library/Containers"
    write_tree(containers / "0-other", {METADATA: plistlib.dumps({"MCMMetadataIdentifier": "com.example"})})
    write_tree(containers / "1-damaged", {METADATA: b"<?xml version"})
    write_tree(containers / "5F0C/Data/Documents/data", {**packaged(Unit=b"new"), "ui/both.png": b"new"})
    metadata = plistlib.dumps({"MCMMetadataIdentifier": BUNDLE_ID}, fmt=plistlib.FMT_BINARY)
    (containers / "5F0C" / METADATA).write_bytes(metadata)
    app = tmp_path / "Applications/AFK Journey.app/Wrapper/AFKJourney.app"
    write_tree(app / "Data/Raw", {**packaged(Unit=b"older"), "ui/both.png": b"old", "ui/app.png": b"old"})
    (app / "Info.plist").write_bytes(plistlib.dumps({"CFBundleIdentifier": BUNDLE_ID}))
    return containers / "5F0C"


@pytest.mark.parametrize("given", ["", "Data", "Data/Documents", "Data/Documents/data"])
def test_any_folder_above_the_data_root_will_do(tmp_path, given):
    write_tree(tmp_path / "Data/Documents/data", {**packaged(Unit=b"u"), ENGLISH: b"en"})
    (tmp_path / "Data/Documents/afk.bin").write_bytes(b"table")

    source = open_folder(tmp_path / given)

    assert source.files.find(ENGLISH).read() == b"en"
    assert source.identity == str(xxhash.xxh64_intdigest(b"table"))
    assert source.notes == ("Found: igame.pkg, Config/AutoGenConfigBytes, afk.bin. Not found: ui, *.lpak.",)


def test_names_match_in_any_letter_case(tmp_path):
    write_tree(
        tmp_path, {name.upper(): data for name, data in {**packaged(Unit=b"u"), ENGLISH: b"en"}.items()}
    )

    assert open_folder(tmp_path).files.find(ENGLISH).read() == b"en"
    assert package_of(tmp_path).find("config/UNIT.luae").read() == b"u"


@pytest.mark.parametrize("name", ["ui/icon/a.png", "aa/iOS/a.lpak", ENGLISH, "LanguageDbEN.bytes"])
def test_one_kind_of_file_is_a_source(tmp_path, name):
    write_tree(tmp_path, {name: b"x"})

    assert open_folder(tmp_path).files.names() == [name]
    with pytest.raises(NoSource, match=r"has no igame\.pkg"):
        package_of(tmp_path)


@pytest.mark.parametrize("folder", ["", "AutoGenConfigBytes/", "config/autogenconfigbytes/"])
def test_language_codes_come_from_file_names(tmp_path, folder):
    write_tree(tmp_path, {f"{folder}{name}.bytes": b"" for name in ("LanguageDbAR", "languagedben", "Other")})

    assert sorted(language_files(open_folder(tmp_path).files)) == ["ar", "en"]


def test_a_windows_folder_is_layered_over_what_it_shipped_with(tmp_path):
    game = "AFK Journey/AFKJourney Game/game"
    files = {
        "AFK Journey/launcher/ui/skin.png": b"",
        "AFK Journey/launcher/Localization/en.qm": b"",
        f"{game}/AFK Journey_Data/StreamingAssets/igame.pkg": write_zip_package({"Config/Unit.luae": b"old"}),
        f"{game}/AFK Journey_Data/StreamingAssets/ui/shipped.png": b"",
        f"{game}/data/igame.pkg": write_zip_package({"Config/Unit.luae": b"new"}),
        f"{game}/data/ui/new.png": b"",
        f"{game}/packs/a.lpak": b"",
    }
    write_tree(tmp_path, files)

    assert package_of(tmp_path).find("Config/Unit.luae").read() == b"new"
    assert open_folder(tmp_path).files.names("ui") == ["ui/new.png", "ui/shipped.png"]
    assert open_folder(tmp_path).files.find("a.lpak")


def test_two_copies_in_one_folder_are_not_guessed_between(tmp_path):
    write_tree(tmp_path / "may", packaged(Unit=b"1"))
    write_tree(tmp_path / "june", {**packaged(Unit=b"2"), "ui/a.png": b""})

    with pytest.raises(GamelodeError, match=r"(?s)more than one copy.*june.*may"):
        open_folder(tmp_path)


def test_an_out_folder_is_not_taken_for_a_dump(tmp_path):
    write_tree(tmp_path / "out", {".gamelode/lock": b"", "raw/tables/Unit.json": b"{}"})
    write_tree(tmp_path / "checkout", {"Tables/Unit.json": b"{}"})

    assert open_folder(tmp_path).label == str(tmp_path / "checkout")


def test_a_folder_without_the_game_lists_what_was_sought(tmp_path):
    write_tree(tmp_path, {"afk.bin": b""})

    with pytest.raises(
        GamelodeError, match=r"Found: afk.bin. Not found: igame.pkg, Config/AutoGenConfigBytes, ui"
    ):
        open_folder(tmp_path)


def test_an_index_is_found_away_from_its_package(tmp_path):
    files = packaged(Unit=b"u")
    write_tree(tmp_path, {"data/igame.pkg": files["igame.pkg"], "igame.pkg.bin": files["igame.pkg.bin"]})

    assert package_of(tmp_path / "data").find("Config/Unit.luae").read() == b"u"


def test_an_entry_keeps_its_digest_through_a_repack_and_notices_a_change(tmp_path):
    write_tree(tmp_path, packaged(Unit=b"unit", Skill=b"one"))
    before = package_of(tmp_path)
    write_tree(tmp_path, packaged(Skill=b"other, and longer", Unit=b"unit"))
    after = package_of(tmp_path)

    assert [old.digest == new.digest for old, new in zip(before.entries(), after.entries(), strict=True)] == [
        False,
        True,
    ]
    with pytest.raises(GamelodeError, match="changed while it was being read"):
        before.find("Config/Unit.luae").read()


def test_entries_that_differ_only_in_case_are_counted(tmp_path):
    write_tree(tmp_path, packaged(Unit=b"1", UNIT=b"2"))

    assert package_of(tmp_path).readings["entries hidden by another of the same name"] == "1"


def test_script_settings_are_matched_by_base_name(tmp_path):
    script = compile_lua("local M = { cd = 5, ratio = 0.5 }; function M:reset() self.cd = 0; self.cd = 5 end")
    write_tree(
        tmp_path, {"igame.pkg": write_zip_package({"Src/Units/Fox.luae": script, "Config/owl.luae": script})}
    )

    matched, unmatched = script_entries(package_of(tmp_path), ["owl", "fox", "fox"])

    assert script_rows(matched) == [("fox", "cd", 5), ("fox", "cd#2", 0)]
    assert unmatched == ["owl"]


def test_settings_give_the_version_and_mirrors_and_a_damaged_one_only_warns(tmp_path):
    settings = {
        "Broken.jsone": b"\xff\xff",
        "Game.jsone": write_jsone(
            {"sdk_version": "9.9", "cdn_list": ["http://a.invalid/", "http://b.invalid"]}
        ),
        "Local.jsone": write_jsone({"GameVersion": "1.6.11"}),
    }
    write_tree(tmp_path, {ENGLISH: b"", **settings})

    source = open_folder(tmp_path)

    assert (source.game_version, source.data_build) == ("1.6.11", None)
    assert source.cdn_list == ("http://a.invalid/", "http://b.invalid")
    assert [warning.partition(",")[0] for warning in source.warnings] == ["Broken.jsone"]


@pytest.mark.parametrize("explicit", [False, True])
def test_the_container_lies_over_the_app_bundle(container, running, explicit):
    folder = container / "Data/Documents/data" if explicit else None

    files = open_folder(folder).files

    assert {file.name: file.read() for file in files.under("ui")} == {
        "ui/app.png": b"old",
        "ui/both.png": b"new",
    }
    assert package_of(folder).find("Config/Unit.luae").read() == b"new"


def test_the_app_bundles_index_is_never_paired_with_the_containers_package(container, running):
    (container / "Data/Documents/data/igame.pkg.bin").unlink()

    with pytest.raises(GamelodeError, match=r"has no index igame\.pkg\.bin"):
        package_of(None)


def test_the_windows_install_is_discovered_on_the_system_drive(tmp_path, running, monkeypatch):
    data = tmp_path / "Farlight Launcher/AFK Journey/game/AFK Journey_Data/Cache/data"
    write_tree(data, {"ui/a.png": b"new"})
    monkeypatch.setenv("SYSTEMDRIVE", str(tmp_path))

    assert open_folder(None).files.find("ui/a.png").read() == b"new"


def test_no_install_and_a_denied_scan_both_say_to_pass_a_source(container, running, monkeypatch):
    def deny(path):
        raise PermissionError(1, "Operation not permitted")

    shutil.rmtree(container)
    with pytest.raises(NoSource, match=r"(?s)No install.*source="):
        open_folder(None)
    monkeypatch.setattr(Path, "iterdir", deny)
    with pytest.raises(GamelodeError, match=r"(?s)denied.*source="):
        open_folder(None)


def test_the_mac_install_is_refused_while_the_game_runs_but_a_copy_is_not(container, running, tmp_path):
    running.append(("AFKJourney", None))
    shutil.copytree(container, tmp_path / "copy")

    for folder in (None, container / "Data", tmp_path / "Applications", tmp_path / "Library"):
        with pytest.raises(GamelodeError, match="AFK Journey is running"):
            open_folder(folder)
    assert open_folder(tmp_path / "copy").files.names("ui") == ["ui/both.png"]


def test_the_install_is_refused_if_processes_cannot_be_listed(container, monkeypatch):
    def deny(_):
        raise psutil.AccessDenied

    monkeypatch.setattr(psutil, "process_iter", deny)

    with pytest.raises(GamelodeError, match="Cannot tell whether AFK Journey is running"):
        open_folder(container)


def test_the_windows_install_is_the_folder_of_the_running_executable(tmp_path, running):
    for name in ("game", "copy"):
        write_tree(tmp_path / name, {"AFK Journey.exe": b"", "data/ui/a.png": b""})
    running.append(("AFK Journey.exe", str(tmp_path / "game/AFK Journey.exe")))

    with pytest.raises(GamelodeError, match="is running"):
        open_folder(tmp_path / "game/data")
    assert open_folder(tmp_path / "copy").kind == "install"

    running.append(("AFK Journey.exe", None))  # its path is hidden, so it may be either
    with pytest.raises(GamelodeError, match="is running"):
        open_folder(tmp_path / "copy")


@pytest.mark.skipif(sys.platform != "linux", reason="it stands in for the game with a renamed `sleep`")
def test_a_real_process_stops_a_run_and_a_listing(container, project, tmp_path):
    shutil.copy(shutil.which("sleep"), tmp_path / "AFKJourney")
    (tmp_path / "link").symlink_to(container)
    with subprocess.Popen(["sleep", "60"], executable=tmp_path / "AFKJourney") as game:
        try:
            runs = [
                project.doit("tables", ok=False, source=tmp_path / "link"),
                project.doit("list", "tables", ok=False),
            ]
        finally:
            game.kill()

    assert all("AFK Journey is running" in run.output for run in runs)
    assert not (project.out / "manifest.json").exists()


def commit(folder, subject):
    git = [
        "git",
        "-C",
        folder,
        "-c",
        "user.name=a",
        "-c",
        "user.email=a@b.invalid",
        "-c",
        "commit.gpgsign=false",
    ]
    subprocess.run([*git, "init", "-q"], check=True)
    subprocess.run([*git, "commit", "-q", "--allow-empty", "-m", subject], check=True)


@pytest.mark.skipif(not shutil.which("git"), reason="git is not on PATH")
def test_a_dumps_version_is_its_own_last_commit_not_an_enclosing_one(tmp_path):
    write_tree(tmp_path / "dump", {"Tables/Unit.json": b"{}"})
    commit(tmp_path, "[9.9.9] Build 1 | Data 99")

    unknown = open_folder(tmp_path / "dump")
    commit(tmp_path / "dump", SUBJECT)
    known = open_folder(tmp_path / "dump")

    assert (unknown.kind, unknown.identity) == ("dump", None)
    assert "COMMIT_SUBJECT" in unknown.warnings[0]
    assert (known.game_version, known.identity, known.warnings) == ("1.7.2", "14012", ())


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_dump_without_git_states_its_version_in_a_file(tmp_path, encoding):
    write_tree(
        tmp_path, {"Localization/en/strings.json": b"{}", "COMMIT_SUBJECT": f"{SUBJECT}\r\n".encode(encoding)}
    )

    assert str(open_folder(tmp_path)).endswith("(game 1.7.2, data build 14012)")
