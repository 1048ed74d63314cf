"""No output mixes two builds or two clients, and nothing is destroyed that gamelode did not write."""

import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import numpy as np
import pytest

from gamelode.demo.afkj.art import add_art
from gamelode.demo.afkj.content import made_up_game, patch, skill
from gamelode.demo.afkj.dump import write_dump
from gamelode.demo.afkj.game import KEY, GameTable
from gamelode.demo.afkj.install import write_install
from gamelode.demo.afkj.textures import write_texture
from gamelode.demo.ragnarok import sprites, tables
from gamelode.demo.ragnarok.archives import write_client
from tests.project import ROOT


def dump(project, build, *, ratio=0.5, languages=("en",)):
    """A build whose one skill and whose table `Other` tell which it is."""
    game = made_up_game(2, languages)
    game.build = build
    skill(game, 1, 11)["PlusRatio"] = ratio
    game.tables["Other"] = GameTable({"ID": KEY, "Build": 0}, [{"ID": 1, "Build": build}])
    shutil.rmtree(project.folder / "dump", ignore_errors=True)
    return write_dump(game, project.folder / "dump")


def client(project, name, files):
    shutil.rmtree(project.folder / name, ignore_errors=True)
    write_client(project.folder / name, files)
    return project.folder / name


def other_table(project):
    with closing(sqlite3.connect(project.out / "gamelode.sqlite")) as database:
        if database.execute("SELECT 1 FROM sqlite_master WHERE name = 'Other'").fetchone():
            return database.execute("SELECT Build FROM Other").fetchone()[0]
    return None


def front_page(project):
    return (project.out / "site/index.html").read_text("utf-8")


@pytest.fixture
def noted(project):
    """One patch has been told and accepted, and is on the site."""
    project.doit("feed", "accept", source=dump(project, 1000))
    project.doit("feed", "diff", "accept", "site", source=dump(project, 1001, ratio=0.611))
    assert "61.1%" in front_page(project)
    return project


def test_the_site_tells_this_patch_and_not_the_last(noted):
    noted.doit("site", source=noted.folder / "dump")
    assert "61.1%" in front_page(noted)
    game = dump(noted, 1002, ratio=0.722)
    noted.doit("feed", "site", source=game)
    assert "72.2%" in front_page(noted)
    assert "50%" not in front_page(noted)


def test_with_no_source_the_site_leaves_old_notes_out_and_names_the_command(noted):
    noted.doit("feed", source=dump(noted, 1002, ratio=0.722))
    assert "`gamelode diff site`" in noted.doit("site").output
    assert "61.1%" not in front_page(noted)


def test_the_site_stays_as_it_was_when_the_new_build_fails_its_gates(noted):
    site, game = noted.files("site"), dump(noted, 1002)
    (game / "Tables/Unit.json").write_text("{")
    noted.doit("feed", "site", source=game, ok=False)
    assert noted.files("site") == site


def test_the_site_shows_no_raw_art_that_is_ahead_of_the_feed(project):
    game = made_up_game(2, ("en",))
    project.doit("feed", source=write_install(game, project.folder / "old"))
    game.build += 1
    game.files["ui/newcomer.png"] = write_texture(np.zeros((6, 6, 4), np.uint8))
    project.doit("textures", source=write_install(game, project.folder / "new"))
    assert "`gamelode feed site`" in project.doit("site").output
    assert [name for name in project.files("site") if "newcomer" in name] == []


def test_the_database_has_the_tables_of_the_feeds_build_or_none(project):
    project.doit("feed", "tables", "db", source=dump(project, 1000))
    assert other_table(project) == 1000
    project.doit("feed", "db", source=dump(project, 1001, ratio=0.6))
    assert other_table(project) == 1001

    project.doit("feed", source=dump(project, 1002, ratio=0.7))
    assert "`gamelode tables source=" in project.doit("db").output
    assert other_table(project) is None


def test_catching_up_builds_no_table_that_was_never_asked_for(project):
    project.doit("feed", "upcoming", "db", source=dump(project, 1000))
    assert "leaves out" not in project.doit("feed", "db", source=dump(project, 1001, ratio=0.6)).output
    assert not (project.out / "raw/tables/Other.json").exists()


def test_diff_and_accept_catch_up_on_the_feed_or_refuse(project):
    project.doit("feed", "accept", source=dump(project, 1000))
    assert "61.1%" in project.doit("diff", source=dump(project, 1001, ratio=0.611)).output
    project.doit("tables", source=dump(project, 1002, ratio=0.722))
    for task in ("diff", "accept"):
        assert "Run `gamelode feed source=" in project.doit(task, ok=False).output
    assert project.json("baseline/baseline.json")["dataBuild"] == 1000


def test_the_site_of_another_client_has_nothing_of_the_first(project):
    first = client(project, "a", sprites.files() | tables.files())
    second = client(project, "b", dict([*sprites.files().items()][:2]) | tables.files(patched=True))
    project.doit("ro_tables", "ro_sprites", "site", client=first)
    project.doit("ro_tables", "site", client=second)
    assert project.files() == project.clean_build("ro_tables", "ro_sprites", "site", client=second)


def test_sprites_that_were_built_with_other_variables_are_left_out_and_not_rebuilt(project):
    files = sprites.files() | tables.files()
    project.doit("ro_tables", "ro_sprites", client=client(project, "a", files), motions="none")
    built = project.files("ragnarok/sprites")
    run = project.doit("ro_tables", "site", client=client(project, "b", files | {"data/new.txt": b"1"}))
    assert "`gamelode ro_sprites motions=none client=" in run.output
    assert project.files("ragnarok/sprites") == built
    assert [name for name in project.files("site") if "/sprites/" in name] == []


def test_diff_compares_the_clients_own_joined_data(project):
    project.doit("ro_tables", "accept", client=client(project, "a", tables.files()))
    patched = client(project, "a", tables.files(patched=True))
    project.doit("diff", client=patched)
    caught_up = project.json("build/diff.json")["changes"]
    project.doit("ro_tables", "diff", client=patched)
    assert project.json("build/diff.json")["changes"] == caught_up
    assert "item" in {change["subject"] for change in caught_up}


@pytest.mark.parametrize("records_lost", [False, True])
def test_a_users_own_files_survive_a_patch_and_ours_go(project, records_lost):
    project.doit("feed", "wiki", source=dump(project, 1000, languages=("en", "de")))
    own = ["api/CNAME", "api/.git/HEAD", "api/de/about.html", "wiki/CNAME", "wiki/pages/heroes/Mine.wiki"]
    for name in own:
        (project.out / name).parent.mkdir(exist_ok=True)
        (project.out / name).write_text("mine")
    if records_lost:
        shutil.rmtree(project.out / ".gamelode")
    project.configure(languages=["en"], holdBackHeroes=["marigold"])
    source = dump(project, 1001, ratio=0.6)
    project.doit("feed", "wiki", source=source)

    clean = project.clean_build("feed", "wiki", source=source)
    published = project.files("api") | project.files("wiki")
    assert {name: published.pop(name) for name in own} == dict.fromkeys(own, b"mine")
    assert published.keys() == {name for name in clean if name.startswith(("api/", "wiki/"))}


@pytest.mark.parametrize("theirs", ["site/index.html", "gamelode.sqlite", "images/heroes/marigold.png"])
def test_a_first_run_refuses_a_folder_with_files_of_its_own(project, theirs):
    (project.out / theirs).parent.mkdir(parents=True)
    (project.out / theirs).write_text("theirs")
    output = project.doit("feed", "site", "db", source=dump(project, 1000), ok=False).output
    assert "was not written by gamelode" in output
    assert project.files() == {theirs: b"theirs"}


def test_a_folder_with_our_manifest_is_ours(project):
    game = made_up_game(3, ("en",))
    project.doit("feed", "db", source=write_dump(game, project.folder / "dump"))
    shutil.rmtree(project.out / ".gamelode")
    patch(game)
    project.doit("feed", "db", source=write_dump(game, project.folder / "dump"))
    assert project.files() == project.clean_build("feed", "db", source=project.folder / "dump")


@pytest.mark.skipif(sys.platform != "linux", reason="it stands in for a network drive with a folder")
def test_the_records_need_no_shared_memory(project):
    (project.out / ".gamelode/records.sqlite-shm").mkdir(parents=True)
    source = dump(project, 1000)
    project.doit("feed", source=source)
    assert project.doit("feed", source=source).executed == []


def test_a_packages_data_file_is_part_of_its_code(tmp_path):
    shutil.copytree(ROOT / "src/gamelode", tmp_path / "gamelode")
    show = "from gamelode.engine.code import *; from gamelode.ragnarok.characters.actions import *; "
    show += "print(code_digest(write_character))"

    def fingerprint():
        return subprocess.run(
            [sys.executable, "-c", show], cwd=tmp_path, capture_output=True, check=True
        ).stdout

    before = fingerprint()
    with open(tmp_path / "gamelode/ragnarok/characters/jobs.csv", "a", encoding="utf-8") as jobs:
        jobs.write(Path(jobs.name).read_text("utf-8").splitlines()[-1] + "\n")
    assert fingerprint() != before


def install(project, build):
    game = made_up_game(2, ("en",))
    game.build = build
    add_art(game)
    return write_install(game, project.folder / f"install{build}")


def test_what_the_database_leaves_out_is_still_read_by_the_next_task(project):
    project.doit("tables", source=install(project, 1000))
    run = project.doit("db", "images", "locales", only="marigold,en", source=install(project, 1001))
    assert "leaves out `tables`" in run.output
    assert "images/heroes/marigold.png" in project.files()


def test_a_narrowed_run_does_not_make_the_site_rebuild_the_rest_with_its_variables(project):
    source = client(project, "a", sprites.files())
    project.doit("ro_sprites", client=source, motions="none")
    project.doit("ro_sprites", client=source, limit=1)
    built = project.files("ragnarok/sprites")
    project.doit("site", client=source)
    assert project.files("ragnarok/sprites") == built


def test_a_picked_table_beside_db_does_not_keep_the_others_from_catching_up(project):
    project.doit("tables", source=dump(project, 1000))
    project.doit("tables:Unit", "db", source=dump(project, 1001))
    assert other_table(project) == 1001


def test_a_feed_that_finds_no_game_stops_the_diff_and_the_accept_named_with_it(project, monkeypatch):
    monkeypatch.setenv("HOME", str(project.folder))
    project.doit("feed", source=dump(project, 1000))
    assert "nothing was compared or accepted" in project.doit("feed", "diff", "accept", ok=False).output
    assert not (project.out / "build/diff.md").exists()
    assert not (project.out / "baseline").exists()


def test_outputs_of_an_unknown_build_are_left_out(project):
    """The last release kept no record of the build, and its wiki has unreleased heroes' items."""
    project.doit("wiki", source=dump(project, 1000))
    with closing(sqlite3.connect(project.out / ".gamelode/records.sqlite")) as records, records:
        records.execute("DELETE FROM task WHERE family = '_provenance'")
    assert "leaves out `wiki`" in project.doit("site").output


@pytest.mark.parametrize(("built", "hero"), [("feed", "marigold"), ("images", 1)])
def test_the_site_refuses_a_hero_who_was_held_back_since_the_build(project, built, hero):
    source = install(project, 1000)
    project.doit(built, source=source)
    project.configure(holdBackHeroes=[hero])
    assert "Run `gamelode feed site`" in project.doit("site", ok=False).output
    assert project.files("site") == {}
    project.doit("feed", "site", source=source)
    assert [name for name, data in project.files("site").items() if b"marigold" in name.encode() + data] == []


def test_the_notes_and_the_push_refuse_a_hero_who_was_held_back_since_the_build(project):
    project.doit("feed", "wiki", "accept", source=dump(project, 1000))
    project.configure(holdBackHeroes=["marigold"])
    assert "Run `gamelode feed diff`" in project.doit("diff", ok=False).output
    assert "Run `gamelode wiki wiki_push`" in project.doit("wiki_push", ok=False).output


def test_a_mistyped_source_stops_a_reader_but_a_stored_one_may_be_away(project):
    project.doit("feed", source=dump(project, 1000))
    assert "does not exist" in project.doit("accept", source=project.folder / "dmup", ok=False).output
    assert not (project.out / "baseline").exists()
    project.configure(source="away")
    assert "does not exist" in project.doit("accept").output


def test_the_site_renews_the_notes_of_a_client_alone(project):
    project.doit("ro_tables", "accept", client=client(project, "a", tables.files()))
    project.doit("diff", client=project.folder / "a")
    assert "leaves out" not in project.doit("site", client=client(project, "a", tables.files(True))).output
    assert project.json("build/diff.json")["changes"]


def test_the_site_refuses_a_level_that_was_blocklisted_since_the_build(project):
    source = dump(project, 1000)
    project.doit("feed", source=source)
    shutil.move(source, project.folder / "away")
    project.configure(awakeningLv2Blocklist=["marigold"])
    assert "The Awakening Lv2 of marigold is held back" in project.doit("site", ok=False).output
    project.doit("feed", "site", source=project.folder / "away")


def test_cleaning_a_task_deletes_its_reports(project):
    project.doit("feed", "accept", "diff", source=dump(project, 1000))
    project.doit("diff")
    project.doit("clean", "diff")
    assert [(project.out / f"build/{name}.md").exists() for name in ("diff", "report")] == [False, True]
