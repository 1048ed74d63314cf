import numpy as np
from PIL import Image

from gamelode.demo.afkj.install import write_tree
from gamelode.demo.afkj.textures import write_texture
from gamelode.pictures.png import encode_png

GREY = np.full((7, 13, 4), (128, 128, 128, 128), np.uint8)


def opened(project, name):
    with Image.open(project.out / "raw/textures" / name) as image:
        return image.size, image.getpixel((0, 0)), image.info


def test_a_patch_rebuilds_only_its_textures(project, tmp_path):
    source = tmp_path / "game"
    write_tree(source, {f"ui/icon/{name}.png": write_texture(GREY) for name in ("same", "changed", "gone")})
    project.afresh("textures", source=source)
    (source / "ui/icon/gone.png").unlink()
    (source / "ui/icon/changed.png").write_bytes(write_texture(GREY // 2, 8))

    run = project.doit("textures", source=source)

    assert run.executed == ["textures:icon/changed.png"]
    assert opened(project, "icon/same.png") == ((13, 7), (128, 128, 128, 128), {"srgb": 0})
    assert project.files() == project.clean_build("textures", source=source)


def test_a_truncated_texture_is_named_and_the_rest_written(project, tmp_path):
    source, png = tmp_path / "game", encode_png(GREY)
    textures = {"cut": write_texture(GREY)[:-3], "good": write_texture(GREY), "true": png}
    write_tree(
        source, {f"ui/Icon/{name}.png": data for name, data in textures.items()} | {"ui/other.png": png}
    )

    run = project.doit("textures", source=source, only="ui/icon/*", linear=1, ok=False)

    assert "ui/Icon/cut.png, byte 12" in run.output
    assert opened(project, "Icon/good.png") == ((13, 7), (55, 55, 55, 128), {"gamma": 1.0})
    assert project.files("raw/textures/Icon")["raw/textures/Icon/true.png"] == png
    assert not (project.out / "raw/textures/other.png").exists()
    assert project.json("raw/textures/_stage.json")["complete"] is False
