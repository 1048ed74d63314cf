import csv
import hashlib
import io

import numpy as np
import pytest
from PIL import Image

from gamelode.afkj.formats.table import Table
from gamelode.afkj.images.subjects import find_hero, subjects
from gamelode.afkj.rules.roster import Member, Roster
from gamelode.afkj.rules.tables import Tables
from gamelode.demo.afkj import art
from gamelode.demo.afkj.content import made_up_game
from gamelode.demo.afkj.dump import write_dump
from gamelode.demo.afkj.install import write_install
from gamelode.demo.afkj.textures import write_texture
from gamelode.errors import GamelodeError


def swatch(level):
    return write_texture(np.full((24, 18, 4), (level, 160, 200, 255), np.uint8))


@pytest.fixture
def game(monkeypatch):
    monkeypatch.setattr(art, "_texture", lambda painter, seed, outfit: swatch(100 + seed % 50 + outfit))
    game = made_up_game(heroes=2, languages=("en",))
    art.add_art(game)
    return game


def manifest(project, folder):
    text = (project.out / "images" / folder / "manifest.csv").read_text(encoding="utf-8")
    return {row["file"]: row for row in csv.DictReader(io.StringIO(text))}


def test_one_changed_texture_then_a_season_cutover(project, game, tmp_path):
    source = write_install(game, tmp_path / "game")
    project.doit("images", source=source)
    portrait = (project.out / "images/heroes/bramble.png").read_bytes()
    assert manifest(project, "heroes")["bramble.png"] == {
        "slug": "bramble",
        "name": "Bramble",
        "file": "bramble.png",
        "source": "ui/icon/hero/spui_herohead_2.png",
        "table": "Unit",
        "row": "2",
        "size": "18x24",
        "hash": hashlib.sha256(portrait).hexdigest(),
    }
    assert list(manifest(project, "heroes/alt")) == ["marigold_s1.png"]
    assert len(manifest(project, "phantimals")) == 2
    assert "honeybloom.png" in manifest(project, "artifacts")

    game.files["ui/icon/hero/spui_herohead_2.png"] = swatch(250)
    run = project.doit("images", source=write_install(game, source))
    assert run.executed == ["images:heroes/bramble", "images_sheets:heroes"]

    project.configure(season=101)
    project.doit("images", source=source)
    sets = {file: row["set"] for file, row in manifest(project, "artifacts").items()}
    assert sets == {"acorn.png": "pre-season", "candlelight.png": "pre-season", "first-snow.png": "season"}
    assert project.files() == project.clean_build("images", source=source)


def test_packed_missing_and_damaged_art(project, game, tmp_path):
    art.add_pack(game)
    del game.files["ui/icon/hero/spui_herohead_1_s1.png"]
    game.files["ui/icon/hero/spui_herohead_2.png"] = swatch(0)[:-2]
    game.tables["Unit"].row(1).update(
        IconSquare="binary/UI/Icon/Hero/spui_herohead_1.png", DisplayName=game.say("公式", en="=Marigold\r@")
    )
    game.files["ui/icon/hero/spui_herohead_1.png"] = write_texture(np.zeros((1, 16_384, 4), np.uint8))
    (tmp_path / "site/relics").mkdir(parents=True)
    (tmp_path / "site/relics/Acorn.webp").touch()
    source = write_install(game, tmp_path / "game")

    run = project.doit("images", source=source, webp=1, reference=tmp_path / "site", ok=False)

    assert "No picture for heroes/alt/marigold_s1" in run.output
    assert "images:heroes/marigold: it has no .webp" in run.output
    assert "images:heroes/bramble failed: ui/icon/hero/spui_herohead_2.png" in run.output
    assert [row["name"] for row in manifest(project, "heroes").values()] == ["'=Marigold @"]
    artifacts = manifest(project, "artifacts")
    assert (
        artifacts["kite.png"]["source"] == "pre_install_unmanaged_assets.lpak > common/icon_sys_fairy_ep2_2"
    )
    assert [file for file, row in artifacts.items() if row["in_reference"] == "true"] == ["acorn.png"]
    png, webp = (Image.open(project.out / f"images/artifacts/kite.{kind}") for kind in ("png", "webp"))
    assert png.tobytes() == webp.tobytes()


def test_hero_narrows_both_tasks(project, game, tmp_path):
    source = write_install(game, tmp_path / "game")

    run = project.doit("images", "textures", source=source, hero="marigold")

    assert [task for task in run.executed if task.startswith(("images", "textures"))] == [
        "images:heroes/alt/marigold_s1",
        "images:heroes/marigold",
        "images_sheets:heroes",
        "images_sheets:heroes/alt",
        "textures:icon/hero/spui_herohead_1.png",
        "textures:icon/hero/spui_herohead_1_s1.png",
        *(f"textures:icon/heroskill/icon_skill_common_{number}.png" for number in range(3)),
        "textures:icon/heroskin/spui_heroskin_hero_show_1_s1.png",
        "textures:icon/heroult/spui_herohead_1_ult.png",
    ]
    project.doit("images", source=source, hero="bramble")
    assert list(manifest(project, "heroes")) == ["bramble.png", "marigold.png"]


def test_a_dump_says_that_it_has_no_art(project, game, tmp_path):
    write_dump(game, tmp_path / "dump")

    assert (
        "has no art: a dump holds only" in project.doit("images", source=tmp_path / "dump", ok=False).output
    )


def test_a_misspelt_hero_is_refused_with_the_nearest():
    with pytest.raises(GamelodeError, match="Did you mean 'valen'"):
        find_hero("vallen", [Member("valen", "Valen", 1, "1")])


def test_a_renamed_column_is_named_and_can_be_followed():
    roster = Roster(heroes=[Member("valen", "Valen", 1, "1")])
    tables = {
        "Unit": Table(("ID", "IconSquareNew"), (), {"1": {"ID": 1, "IconSquareNew": "UI\\a.png"}}).to_json()
    }

    with pytest.raises(GamelodeError, match='"IconSquare": "IconSquareNew"'):
        subjects(roster, Tables(tables.get, {}))
    (portrait,) = subjects(roster, Tables(tables.get, {"Unit": {"IconSquare": "IconSquareNew"}}))
    assert portrait.path == "UI/a.png"
