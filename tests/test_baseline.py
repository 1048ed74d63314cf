"""What `accept` and `diff` keep, refuse and bring back, through the command line."""

import re
import shutil
import zipfile

import pytest

from gamelode.demo.afkj.art import add_art, repaint
from gamelode.demo.afkj.content import made_up_game, patch, skill
from gamelode.demo.afkj.dump import write_dump
from gamelode.demo.afkj.install import write_install
from gamelode.demo.ragnarok import tables
from gamelode.demo.ragnarok.archives import write_client
from tests.forked import ForkedProject
from tests.project import ROOT

NOTES = [f"diff.{form}" for form in ("md", "wiki", "discord.json", "html", "json")]


def small_game(patched=False):
    game = made_up_game(3, ("en",))
    if patched:
        patch(game)
    add_art(game)
    if patched:
        repaint(game, hero_id=2)
    return game


def dump(project, game):
    return write_dump(game, project.folder / "dump")


def client(project, files, name="client"):
    shutil.rmtree(project.folder / name, ignore_errors=True)
    write_client(project.folder / name, files)
    return project.folder / name


def history(project):
    return {
        name.removeprefix("baseline/history/"): data
        for name, data in project.files("baseline/history").items()
    }


def accepted(project):
    """The baseline, without what it remembers of other builds."""
    files = project.files("baseline")
    return {name: data for name, data in files.items() if not re.match("baseline/(history/|undo.zip)", name)}


@pytest.fixture(scope="module")
def first(tmp_path_factory):
    """The feed and art of data build 1000, accepted. `patched` is an install of data build 1012."""
    project = ForkedProject(tmp_path_factory.mktemp("baseline"))
    project.source = write_install(small_game(), project.folder / "install")
    project.patched = write_install(small_game(patched=True), project.folder / "patched")
    project.doit("feed", "images", "accept", source=project.source)
    return project


@pytest.fixture
def started(first, project):
    shutil.copytree(first.out, project.out)
    return project


def test_the_routine_run_twice_loses_nothing(first, started):
    assert history(started) == {}
    started.doit("feed", "diff", "accept", source=first.patched)
    notes = {f"1012.{form}": (started.out / f"build/diff.{form}").read_bytes() for form in ("md", "json")}
    assert b"Wren: new hero" in notes["1012.md"]
    baseline = started.files("baseline")

    started.doit("feed", "diff", "accept", source=first.patched)

    assert history(started) == notes
    assert started.files("baseline") == baseline


def test_accept_keeps_the_whole_notes_and_their_pictures_without_a_whole_diff(first, started):
    old = (started.out / "images/heroes/bramble.png").read_bytes()
    started.doit("feed", "images", source=first.patched)
    started.doit("diff", hero="marigold")
    assert "1012.md" in started.doit("accept").output

    kept = history(started)
    assert b"Wren: new hero" in kept["1012.md"]
    linked = re.findall(r"!\[\w+]\(<(.+?)>\)", kept["1012.md"].decode())
    assert set(linked) <= kept.keys()
    assert "1012/before/heroes/bramble.png" in linked
    assert kept["1012/before/heroes/bramble.png"] == old


def test_more_notes_of_one_data_build_get_names_of_their_own(started):
    game = small_game(patched=True)
    started.configure(holdBackHeroes=["wren"])
    started.doit("feed", "accept", source=dump(started, game))
    started.configure()
    started.doit("feed", "accept", source=dump(started, game))
    skill(game, 1, 11)["PlusRatio"] = 0.93
    started.doit("feed", "accept", source=dump(started, game))

    kept = history(started)
    assert started.json("baseline/baseline.json")["history"] == ["1012", "1012-2", "1012-3"]
    assert b"cooldown 11" in kept["1012.md"]
    assert b"Wren: new hero" not in kept["1012.md"]
    assert b"Wren: new hero" in kept["1012-2.md"]
    assert b"93%" in kept["1012-3.md"]


def test_a_source_with_no_data_build_keeps_its_notes_and_is_ordered_by_version(project):
    game = small_game()
    game.build = None

    def run(ratio, version, **options):
        skill(game, 1, 11)["PlusRatio"], game.version = ratio, version
        return project.doit("feed", "accept", source=write_install(game, project.folder / "game"), **options)

    for ratio, version in ((0.91, "1.9.0"), (0.92, "1.10.0"), (0.93, "1.10.0")):
        run(ratio, version)
    assert "1.9.0 is older than the baseline's 1.10.0" in run(0.91, "1.9.0", ok=False).output

    kept = history(project)
    assert project.json("baseline/baseline.json")["history"] == ["unnumbered-1", "unnumbered-2"]
    assert "91% → 92%" in kept["unnumbered-1.md"].decode()
    assert "92% → 93%" in kept["unnumbered-2.md"].decode()


def test_each_game_has_its_own_notes_in_one_baseline(first, started):
    started.doit("ro_tables", "accept", client=client(started, tables.files()))
    patched = client(started, tables.files(patched=True))
    started.doit("feed", "ro_tables", "accept", source=first.patched, client=patched)
    started.doit("ro_tables", "accept", client=client(started, tables.files(True) | {"data/new.txt": b"new"}))

    kept = history(started)
    assert started.json("baseline/baseline.json")["history"] == ["1012", "ragnarok-1", "ragnarok-2"]
    assert b"Wren" in kept["1012.md"]
    assert b"Frostdrop" not in kept["1012.md"]
    assert b"Frostdrop" in kept["ragnarok-1.md"]
    assert b"Wren" not in kept["ragnarok-1.md"]
    assert b"data/new.txt: new file" in kept["ragnarok-2.md"]


def test_an_older_build_is_refused_and_a_forced_one_can_be_undone(first, started):
    started.doit("feed", "images", "accept", source=first.patched)
    whole, newer = started.files("baseline"), accepted(started)

    output = started.doit("feed", "images", "accept", source=first.source, ok=False).output
    assert "1000 is older than the baseline's 1012" in output
    assert "force=1" in output
    assert started.files("baseline") == whole

    started.doit("accept", force=1)
    older, notes = accepted(started), history(started)
    assert "baseline/images/heroes/wren.png" in newer.keys() - older.keys()
    started.doit("clean")
    shutil.rmtree(started.out / ".gamelode", ignore_errors=True)
    assert "1012" in started.doit("accept", undo=1).last_line
    assert (accepted(started), history(started)) == (newer, notes)
    started.doit("accept", undo=1)
    assert (accepted(started), history(started)) == (older, notes)


def test_undo_outlasts_an_idle_accept_and_the_patch_is_then_told_once(first, started):
    assert "no earlier baseline" in started.doit("accept", undo=1, ok=False).output
    before = accepted(started)
    started.doit("feed", "accept", source=first.patched)
    started.doit("accept")
    notes = history(started)

    started.doit("accept", undo=1)
    assert accepted(started) == before
    assert "Wren: new hero" in started.doit("diff").output
    started.doit("accept")
    assert history(started) == notes
    assert started.json("baseline/baseline.json")["history"] == ["1012"]
    with zipfile.ZipFile(started.out / "baseline/undo.zip") as archive:
        assert not [name for name in archive.namelist() if "undo" in name or "history" in name]


def test_a_damaged_undo_changes_nothing(started):
    undo, before = started.out / "baseline/undo.zip", accepted(started)
    undo.write_bytes(b"PK")
    assert re.search(r"undo\.zip: .*damaged", started.doit("accept", undo=1, ok=False).output)
    with zipfile.ZipFile(undo, "w") as archive:
        archive.writestr("added.txt", "")
        archive.writestr("files/../stray.txt", "")
    assert "no file of a baseline" in started.doit("accept", undo=1, ok=False).output
    assert accepted(started) == before


def test_accept_after_a_failed_images_needs_force_and_drops_no_picture(started):
    game, before = small_game(patched=True), started.files("baseline")
    game.files[game.tables["Unit"].row(1)["IconSquare"].lower()] = b"not a texture"
    started.doit("feed", "images", source=write_install(game, started.folder / "game"), ok=False)

    assert "force=1" in started.doit("accept", ok=False).output
    assert started.files("baseline") == before
    started.doit("accept", force=1)
    assert before.keys() < started.files("baseline").keys()


def test_accept_is_refused_when_images_in_the_same_command_cannot_start(first, started):
    before = started.files("baseline")
    options = {"source": first.patched, "reference": started.folder / "nowhere"}
    assert "`images` did not pass" in started.doit("feed", "images", "accept", ok=False, **options).output
    assert started.files("baseline") == before


def test_another_client_is_refused(project):
    own = {f"data/own/{number}.txt": b"own" for number in range(30)}
    project.doit("ro_tables", "accept", client=client(project, tables.files() | own))
    before = project.files("baseline")

    for other, reason in (
        (client(project, tables.files(patched=True) | own, "other"), "in another folder"),
        (client(project, tables.files()), "lacks 30 of"),
    ):
        output = project.doit("ro_tables", "accept", client=other, ok=False).output
        assert reason in output
        assert "force=1" in output
        assert project.files("baseline") == before

    project.doit("ro_tables", "accept", client=client(project, tables.files() | own, "moved"))
    project.doit("ro_tables", "accept", client=project.folder / "other", force=1)
    assert b"Frostdrop" in (project.out / "baseline/ragnarok/data/monsters.json").read_bytes()


@pytest.mark.parametrize("narrowing", [{"hero": "marigold"}, {"only": "Skill"}])
def test_a_narrowed_diff_leaves_the_whole_notes_alone(first, started, narrowing):
    started.doit("feed", "images", "diff", source=first.patched)
    whole = started.files("build")

    assert "narrowed" in started.doit("diff", **narrowing).last_line

    assert whole.items() < started.files("build").items()
    assert {f"build/narrowed/{name}" for name in NOTES} <= started.files("build").keys()
    narrowed = (started.out / "build/narrowed/diff.md").read_text("utf-8")
    assert "Marigold" in narrowed
    assert "repainted" not in narrowed


def test_pictures_that_were_not_built_are_not_removed_but_those_that_left_the_game_are(first, project):
    shutil.copytree(first.out / "baseline", project.out / "baseline")
    pictures = project.files("baseline/images")
    game = small_game()
    game.tables["Unit"].row(3)["Enable"] = False
    source = write_install(game, project.folder / "game")
    project.doit("feed", source=source)
    project.doit("images", source=source, hero="marigold")

    project.doit("diff", "accept")

    changes = project.json("build/diff.json")["changes"]
    told = {f"baseline/images/{each['id']}.png" for each in changes if each["subject"] == "picture"}
    assert told == {name for name in pictures if "osric" in name or "quill" in name} != set()
    assert project.files("baseline/images") == {name: pictures[name] for name in pictures.keys() - told}


def test_a_failed_feed_leaves_no_notes_to_post(first, started):
    started.doit("feed", "diff", source=first.source)
    source = dump(started, small_game(patched=True))
    (source / "Tables/Unit.json").write_text("{")

    for command in (("feed", "diff"), ("diff",)):
        output = started.doit(*command, source=source, ok=False).output
        assert "there are no patch notes" in output
        assert "no changes" not in output
        assert [name for name in NOTES if (started.out / "build" / name).exists()] == []
    shutil.rmtree(started.out / ".gamelode")
    assert "there are no patch notes" in started.doit("diff", ok=False).output

    assert "Wren: new hero" in started.doit("feed", "diff", source=first.patched).output


def test_a_users_own_files_survive_accept_and_undo(first, started):
    own = {
        f"baseline/{name}": b"mine" for name in ("README.md", ".git/HEAD", "history/a.md", "images/logo.png")
    }
    (started.out / "baseline/.git/refs/heads").mkdir(parents=True)
    for name, data in own.items():
        (started.out / name).parent.mkdir(exist_ok=True)
        (started.out / name).write_bytes(data)

    assert "logo" not in started.doit("feed", "images", "diff", "accept", source=first.patched).output
    assert own.items() < started.files("baseline").items()
    started.doit("accept", undo=1)
    assert own.items() < started.files("baseline").items()
    assert (started.out / "baseline/.git/refs/heads").is_dir()


@pytest.mark.parametrize("folder", ["baseline", "baseline-2"], ids=["format 1", "format 2"])
def test_a_released_baseline_opens_whole_and_comes_back_unchanged(first, project, folder):
    """Releases 5001d48 and e9889f9 wrote them, from three heroes, a portrait and a client's tables."""
    shutil.copytree(ROOT / "tests/released" / folder, project.out / "baseline")
    released = project.files("baseline")
    sources = {"source": first.patched, "client": client(project, tables.files(patched=True))}

    output = project.doit("feed", "images", "ro_tables", "diff", "accept", **sources).output

    assert ("The baseline keeps no tables" in output) == (folder == "baseline")
    assert project.json("baseline/baseline.json")["formatVersion"] == 3
    kept = history(project)
    for line in ("Wren: new hero", "cooldown 11 → 9", "heroes/bramble: repainted"):
        assert line in output
        assert line in kept["1012.md"].decode()
    assert b"Frostdrop" in kept["ragnarok-1.md"]
    project.doit("accept", undo=1)
    assert accepted(project) == released
