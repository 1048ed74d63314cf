"""Whole commands on each way to reach the game: an install, a Windows install and the CDN."""

import json
import shutil

import pytest

from gamelode.afkj.formats.text import LANGUAGES
from gamelode.demo.afkj.art import add_art
from gamelode.demo.afkj.cdn import write_cdn_of
from gamelode.demo.afkj.content import made_up_game, patch
from gamelode.demo.afkj.install import write_install
from tests.afkj.loopback import Server

TEXT = "data/Config/AutoGenConfigBytes"


@pytest.fixture
def server(tmp_path):
    with Server(tmp_path / "www") as server:
        yield server


def release(game, server):
    """Write the game's install, whose `cdn_list` names the server, and serve the same build."""
    install = write_install(game, server.root.parent / "install", cdn=server.base)
    write_cdn_of(install, server.root, game.build, game.version)
    return install


def test_a_cdn_made_by_other_tools_gives_the_expected_tables_and_text(project, shared):
    mini = shared / "afkj/vectors/mini"
    expected = json.loads((mini / "expected.json").read_bytes())

    with Server(mini / "cdn") as server:
        run = project.doit("tables", "locales", source=server.base)

    assert run.output.startswith(f"Source: CDN {server.base} (game 1.0.0, data build 1)")
    assert project.json("raw/locales/en.json") == expected["languageEN"]
    assert list(project.json("raw/tables/Unit.json")["rows"].values()) == expected["Unit"]["rows"]
    assert list(project.json("raw/tables/Skill/Skill_0.json")["rows"].values()) == expected["Skill_0"]["rows"]
    assert project.json("raw/tables/_stage.json")["fileTable"] == expected["afkBin"]["xxh64OfStoredBytes"]


def test_install_windows_install_and_cdn_give_the_same_feed_and_images(project, server, tmp_path):
    game = made_up_game(heroes=1, languages=["en", "zh"])
    add_art(game)
    sources = [release(game, server), write_install(game, tmp_path / "windows", windows=True), server.base]

    builds = [project.clean_build("feed", "images", source=source) for source in sources]

    install, windows, cdn = (
        {name: data for name, data in files.items() if name.startswith("api/") or name.endswith(".png")}
        for files in builds
    )
    assert install == windows == cdn
    assert {name.partition("/")[0] for name in cdn} == {"api", "images"}


def test_a_patch_to_one_language_downloads_that_and_the_file_table(project, server):
    game = made_up_game(heroes=1, languages=["en", "fr"])
    release(game, server)
    project.doit("feed", source="cdn", cdn=server.base)
    server.requests.clear()
    assert project.doit("feed", source=server.base).executed == []
    assert len(server.requests) == 1

    game.build += 1
    game.say("新", fr="Nouveau")
    install = release(game, server)
    before = project.files(".")
    listing = project.doit("list", "locales", source=server.base)
    assert "There is a new build: 1001, after 1000." in listing.output
    assert "1 of 2 stale" in listing.output
    assert project.files(".") == before

    server.requests.clear()
    project.doit("feed", source=server.base)
    sizes = [(install / name).stat().st_size for name in ("afk.bin", f"{TEXT}/LanguageDbFR.bytes")]
    assert [size for _, size in server.ranges()] == sizes


def test_text_from_the_cdn_survives_faults_and_a_failure_keeps_the_last_feed(project, server, tmp_path):
    game = made_up_game(heroes=3, languages=LANGUAGES)
    install = release(game, server)
    for path in (install / TEXT).iterdir():
        if path.name != "LanguageDbEN.bytes":
            path.unlink()

    project.doit("tables", source=install, locales="cdn", only="Unit")
    assert server.requests == []

    server.fail(None, "drop", (429, {"Retry-After": 0}), (503, {}), "whole package", "corrupt")
    project.doit("feed", source=install, locales="cdn")
    stamp = project.json("raw/locales/_stage.json")
    assert (stamp["from"], stamp["cdnBuild"], stamp["locales"]) == ("cdn", 1000, sorted(LANGUAGES))
    published = project.files("api")

    outdated = shutil.copytree(install, tmp_path / "outdated")
    patch(game)
    release(game, server)
    mismatch = project.doit("feed", source=outdated, locales="cdn", ok=False)
    assert "the install is behind the CDN" in mismatch.last_line

    server.fault = lambda request: (404, {}) if request.start and request is not server.requests[1] else None
    server.requests.clear()
    broken = project.doit("feed", source=install, locales="cdn", ok=False)
    assert "404 Not Found" in broken.output
    assert project.files("api") == published


def test_an_install_that_states_no_build_takes_that_of_its_cdn_text(project, server):
    install = release(made_up_game(heroes=1, languages=["en"]), server)
    (install / "data/Version.jsone").unlink()

    project.doit("feed", source=install, locales="cdn")

    assert project.json("build/report.json")["dataBuild"] == 1000
    assert project.json("manifest.json")["dataBuild"] == 1000
