import gc
from contextlib import closing

import numpy as np
import pytest
from PIL import Image

from gamelode.afkj.bundles.export import PackReader
from gamelode.afkj.bundles.index import PackIndex
from gamelode.afkj.bundles.pictures import pictures
from gamelode.afkj.formats.unity import _Environment
from gamelode.demo.afkj import packs
from gamelode.reading.files import Folder

RED, BLUE = (255, 0, 0, 255), (0, 0, 255, 255)


def flat(colour):
    return np.full((12, 12, 4), colour, np.uint8)


def colour_of(project, path):
    with Image.open(project.out / f"raw/bundles/{path}.png") as image:
        return image.getpixel((0, 0))


def write_pack(tmp_path, *bundles):
    (tmp_path / "game").mkdir(exist_ok=True)
    (tmp_path / "game/ui.lpak").write_bytes(b"".join(bundles))
    return tmp_path / "game"


def test_one_atlas_sprite_is_found_by_name(project, shared, tmp_path):
    source = write_pack(tmp_path, (shared / "afkj/unity/stripped.lpak").read_bytes())

    run = project.doit("bundles", source=source, only="watertowerMODERN2")

    assert "53 objects in 3 bundles" in run.output
    assert "1 with m_ColorSpace 1" in run.output
    assert list(project.files("raw/bundles/ui")) == [
        "raw/bundles/ui/atlas_buildings_water_tower/WaterTowerModern2.png"
    ]
    assert project.json("raw/bundles/_stage.json")["complete"] is False
    assert project.doit("bundles", source=source, only="watertowerMODERN2").executed == []


def test_only_one_bundle_is_held_at_a_time(project, tmp_path):
    def held():
        return sum(type(each) is _Environment for each in gc.get_objects())

    source = write_pack(tmp_path, *(packs.write_bundle(n, [packs.texture(n, flat(RED))]) for n in "abc"))
    project.doit("bundles", source=source)
    index = PackIndex.from_json((project.out / ".gamelode/packs/ui.json").read_bytes())
    file = Folder(source).find("ui.lpak")
    gc.collect()
    gc.disable()
    try:
        with file.open() as pack, closing(PackReader(pack, file, index, "2021.3.0f1")) as reader:
            assert [reader.decode(picture) and held() for picture in pictures(index)] == [1, 1, 1]
        assert held() == 0
    finally:
        gc.enable()


def test_a_patch_decodes_only_what_it_touched(project, tmp_path):
    atlas, badge = packs.atlas("Common", {"badge": (0, 0, 6, 6)}, packs.pointer(1, file=1))
    lasting = [
        packs.write_bundle(
            "still", [packs.texture("logo", flat(RED)), packs.sprite("logo", (0, 0, 6, 6), packs.pointer(1))]
        ),
        packs.write_bundle("atlas", [atlas], externals=["page"]),
        packs.write_bundle("loose", [badge]),
    ]
    old = [packs.write_bundle(name, [packs.texture(name, flat(RED))]) for name in ("page", "gone")]
    project.doit("bundles", source=write_pack(tmp_path, *lasting, *old))
    assert colour_of(project, "ui/loose/badge") == RED

    source = write_pack(tmp_path, packs.write_bundle("page", [packs.texture("page", flat(BLUE))]), *lasting)
    run = project.doit("bundles", source=source)

    assert "2 with m_ColorSpace" in run.output
    assert colour_of(project, "ui/loose/badge") == BLUE
    assert [name.removeprefix("raw/bundles/ui/") for name in project.files("raw/bundles/ui")] == [
        "loose/badge.png",
        "page/page.png",
        "still/logo.png",
        "still/logo~2.png",
    ]
    assert project.files() == project.clean_build("bundles", source=source)


def test_textures_that_share_a_path_id_or_a_name_are_kept_apart(project, tmp_path):
    red, blue = (packs.texture("page", flat(colour)) for colour in (RED, BLUE))
    sprites = [
        packs.sprite(name, (0, 0, 6, 6), packs.pointer(1, file)) for file, name in enumerate(("own", "lent"))
    ]
    namesake = packs.write_bundle("b", [red])
    lasting = packs.write_bundle("a", [red, *sprites], externals=["b"]) + packs.write_bundle("b", [blue, red])

    project.doit("bundles", source=write_pack(tmp_path, namesake, lasting))
    assert [colour_of(project, f"ui/{path}") for path in ("a/own", "a/lent", "b/page~2")] == [RED, BLUE, BLUE]

    project.doit("bundles", source=write_pack(tmp_path, lasting))
    assert colour_of(project, "ui/b/page~2") == RED


def test_damaged_bundles_are_named_and_the_rest_written(project, tmp_path):
    first, good, last = (packs.write_bundle(name, [packs.texture("../up", flat(RED))]) for name in "abc")
    source = write_pack(tmp_path, b"X" + first[1:], good, last[:-20])

    run = project.doit("bundles", source=source, ok=False)

    assert f"skipped {len(first):,} bytes at byte 0" in run.output
    assert f"ui.lpak, bundle at byte {len(first + good):,}: the bundle is said to be" in run.output
    assert list(project.files("raw/bundles/ui")) == ["raw/bundles/ui/b/.%2E/up.png"]


def test_search_by_name_and_by_content(project, tmp_path):
    texts = [packs.text_asset("tips", "Été in\nHolistone"), packs.text_asset("credits", "nobody")]
    source = write_pack(tmp_path, packs.write_bundle("text", [*texts, (114, {"m_Name": "ÉTÉ config"})]))

    by_name = project.doit("search", source=source, only="cred*")
    by_content = project.doit("search", source=source, text="été")

    assert by_name.output.splitlines()[-2:] == ["TextAsset      credits  ui/text", "1 found"]
    assert by_content.output.splitlines()[-3:] == [
        "TextAsset      tips  ui/text  tips Été in Holistone",
        "MonoBehaviour  ÉTÉ config  ui/text  ÉTÉ config",
        "2 found",
    ]


def test_a_padded_header_of_format_6_is_read(project, shared):
    project.doit("bundles", source=shared / "afkj/reports/unity-format-6-padded/client")

    with Image.open(project.out / "raw/bundles/old/leaf/leaf.png") as leaf:
        assert leaf.size == (12, 12)
        assert leaf.convert("RGB").getpixel((5, 5)) == pytest.approx((10, 200, 10), abs=8)
