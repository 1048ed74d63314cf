"""`ro_effects` and `ro_models`, through real runs."""

from dataclasses import replace

from gamelode.demo.ragnarok.effects import state, write_str
from gamelode.demo.ragnarok.map_writers import write_rsm
from gamelode.ragnarok.formats.effect import Layer, Str
from tests.ragnarok.map_kit import BLUE, RED, WHITE, box, field, picture, write_folder


def flash(texture):
    return write_str(Str(60, 0, (Layer((texture,), state(0)),)))


def test_a_patch_redraws_only_the_effects_that_show_it_and_a_bad_one_is_named(project, tmp_path):
    files = {
        "Flash.STR": flash("white.bmp"),
        "hat/glow.str": flash("WHITE.bmp"),
        "white.bmp": picture([[WHITE]]),
    }
    client = tmp_path / "client"
    folder = write_folder(client / "data/texture/effect", files)
    assert "missing data/texture/effect/hat/WHITE.bmp" in project.doit("ro_effects", client=client).output
    assert project.json("ragnarok/effects/Flash/effect.json")["animation"] == "effect.gif"

    write_folder(folder, {"hat/white.bmp": picture([[RED]])})
    assert project.doit("ro_effects", client=client).executed == ["ro_effects:hat/glow"]
    assert project.files() == project.clean_build("ro_effects", client=client)

    write_folder(folder, {"Flash.STR": files["Flash.STR"][:-9]})
    run = project.doit("ro_effects", client=client, only="fl*", ok=False)
    assert "Flash.STR, byte 168: 1 keys cannot fit" in run.output


def test_a_patch_rebuilds_only_the_models_that_show_it_and_a_bad_one_is_named(project, tmp_path):
    bare = replace(box((2, 3)), nodes=())
    client = write_folder(tmp_path / "client", field() | {"data/model/소품/box.rsm2": write_rsm(bare)})
    project.doit("ro_models", client=client)
    assert project.json("ragnarok/models/소품/box.rsm2/model.json")["thumbnail"] is None

    write_folder(client, {"data/texture/소품/box.bmp": picture([[BLUE]])})
    assert project.doit("ro_models", client=client).executed == ["ro_models:소품/box.rsm"]
    assert project.files() == project.clean_build("ro_models", client=client)

    write_folder(client, {"data/model/소품/box.rsm2": b"GRSM"})
    assert "box.rsm2, byte 4" in project.doit("ro_models", client=client, only="*.rsm2", ok=False).output
