"""Working from a dump after an install: the art stays, and the pages keep it."""

import shutil

import numpy as np
import pytest

from gamelode.demo.afkj import art
from gamelode.demo.afkj.content import made_up_game, skill
from gamelode.demo.afkj.dump import write_dump
from gamelode.demo.afkj.install import write_install
from gamelode.demo.afkj.textures import write_texture

ART = ("images", "raw/textures", "raw/bundles", "wiki/files")
EVERYTHING = ("feed", "images", "textures", "bundles", "wiki", "site")


@pytest.fixture
def game(monkeypatch):
    def swatch(painter, seed, outfit):
        return write_texture(np.full((24, 18, 4), (seed % 251, 160 + outfit, 200, 255), np.uint8))

    monkeypatch.setattr(art, "_texture", swatch)
    game = made_up_game(heroes=2, languages=("en",))
    art.add_art(game)
    art.add_pack(game)
    return game


def test_a_dump_keeps_the_art_of_the_earlier_install(project, game, tmp_path):
    project.doit(*EVERYTHING, source=write_install(game, tmp_path / "game"))
    before = [project.files(folder) for folder in ART]
    assert all(before)
    skill(game, 1, 11)["PlusRatio"] = 0.8
    game.build += 1

    run = project.doit(*EVERYTHING, source=write_dump(game, tmp_path / "dump"))

    assert run.output.count("keeps the pictures of the earlier install") == len(ART)
    assert [project.files(folder) for folder in ART] == before
    page = (project.out / "wiki/pages/heroes/Marigold.wiki").read_text("utf-8")
    assert "80%" in page
    assert "Hero Marigold.png" in page
    assert (project.out / "site/thumbnails/images/heroes/marigold.png.webp").is_file()

    shutil.rmtree(project.out / ".gamelode")
    project.doit(*EVERYTHING, source=tmp_path / "dump")
    assert [project.files(folder) for folder in ART] == before


def test_back_at_the_install_the_build_equals_a_clean_one(project, game, tmp_path):
    install = write_install(game, tmp_path / "game")
    project.doit("images", "wiki", source=install)
    project.doit("images", "wiki", source=write_dump(game, tmp_path / "dump"))
    project.doit("images", "wiki", source=install)
    assert project.files() == project.clean_build("images", "wiki", source=install)


def test_kept_art_loses_a_hero_who_is_held_back(project, game, tmp_path):
    project.doit("images", "wiki", source=write_install(game, tmp_path / "game"))
    project.configure(holdBackHeroes=["marigold"])

    project.doit("images", "wiki", source=write_dump(game, tmp_path / "dump"))

    clean = project.clean_build("images", "wiki", source=tmp_path / "game")
    kept = project.files("images") | project.files("wiki")
    assert kept == {name: data for name, data in clean.items() if name.startswith(("images/", "wiki/"))}
    assert "images/heroes/bramble.png" in kept


def test_with_no_earlier_art_the_wiki_lists_what_is_missing(project, game, tmp_path):
    dump = write_dump(game, tmp_path / "dump")
    for task in ("textures", "bundles"):
        assert "has no art" in project.doit(task, source=dump, ok=False).output
    project.doit("wiki", source=dump)
    assert "Hero Marigold.png" in project.json("wiki/index.json")["missingFiles"]
