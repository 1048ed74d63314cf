"""Saving from a site that was opened from disk."""

from pathlib import Path

import pytest

from gamelode.ragnarok.formats.bitmap import read_bitmap
from tests.site.browsing import pixels

expect = pytest.importorskip("playwright.sync_api").expect


def test_every_picture_and_scene_is_saved_whole_under_a_name_of_its_own(site, built):
    texture = "raw/textures/icon/hero/spui_herohead_1.png"
    icon = next(item["icon"] for item in built.json("ragnarok/data/items.json") if item["id"] == 501)
    folder = "ragnarok/maps/lodehaven"
    for address, label, name, target in [
        (f"textures/{texture}", "Download PNG", "spui_herohead_1.png", texture),
        ("heroes/marigold", "Download portrait", "marigold.png", "images/heroes/marigold.png"),
        ("artifacts", "Download PNG", "acorn.png", "images/artifacts/acorn.png"),
        (f"assets/{icon['entry']}", "Download PNG", icon["png"].rpartition("/")[2], icon["png"]),
        ("items/501", "Download PNG", "501.png", "ragnarok/images/items/icons/501.png"),
        ("monsters/1001", "Download GIF", "1001.gif", "ragnarok/images/monsters/1001.gif"),
        ("maps/lodehaven", "Download glTF scene", "lodehaven.glb", f"{folder}/scene.glb"),
        ("maps/lodehaven", "Download ground", "lodehaven-preview.png", f"{folder}/preview.png"),
        ("maps/lodehaven", "Download cells", "lodehaven-cells.csv", f"{folder}/cells.csv"),
    ]:
        page = site.open(address)
        assert site.save(label) == (name, (built.out / target).read_bytes())
        expect(page.locator(".top")).to_be_visible()


def test_a_clients_texture_is_saved_as_a_lossless_png(site, built):
    path = built.json("ragnarok/maps/lodehaven/manifest.json")["ground"]["textures"][0]
    site.open(f"assets/{path}")

    _, png = site.save("Download PNG")

    assert (pixels(png) == read_bitmap((built.out / "ragnarok/files" / path).read_bytes(), path)).all()


def test_the_patch_notes_offer_the_art_from_before(site, built):
    page = site.open()
    changes = built.json("build/diff.json")["changes"]
    before = next(each["before"] for each in changes if each["name"] == "heroes/bramble")

    with page.expect_download() as download:
        page.locator("figure", has=page.get_by_alt_text("heroes/bramble, before")).get_by_role(
            "button"
        ).click()

    assert download.value.suggested_filename == "bramble-before.png"
    assert Path(download.value.path()).read_bytes() == (built.out / "build" / before).read_bytes()


def test_an_effect_and_a_model_are_saved_from_their_files_pages(site, built):
    for pattern, label in (
        ("effects/**/effect.gif", "Download GIF"),
        ("models/**/model.glb", "Download glTF model"),
    ):
        made = min((built.out / "ragnarok").glob(pattern))
        source = built.json(made.with_suffix(".json"))["source"]
        site.open(f"assets/{source}")

        assert site.save(label) == (Path(source).stem + made.suffix, made.read_bytes())
