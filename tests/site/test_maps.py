"""A map's page."""

import json
import re
import shutil

import pytest

from tests.site.browsing import pixels

expect = pytest.importorskip("playwright.sync_api").expect


def test_layers_pan_zoom_and_what_lies_under_the_pointer(site, built):
    model = built.json("ragnarok/maps/lodehaven/manifest.json")["models"][0]
    page = site.open("maps")
    page.get_by_role("link", name="Lodehaven").click()
    site.arrive("Lodehaven")

    views = [site.canvas()]
    for layer in ("Walkable", "Water", "Models", "Lights", "Sounds", "Effects", "Ground"):
        page.get_by_role("checkbox", name=layer).click()
        views.append(site.canvas())
    for key in ("+", "ArrowLeft"):
        page.locator("canvas").press(key)
        views.append(site.canvas())
    assert len(set(views)) == 10

    page.get_by_label("Show the whole map").click()
    x, y = model["cell"]
    page.locator("canvas").click(position=site.cell(x, y))
    cells = (built.out / "ragnarok/maps/lodehaven/cells.csv").read_text().splitlines()
    expect(page.locator(".readout")).to_contain_text(
        re.compile(rf"^{x}, {y} · \w+ \(type {cells[-1 - y].split(',')[x]}\)")
    )
    page.locator(".picked a", has_text=(name := model["file"].rpartition("/")[2])).first.click()
    site.arrive(name)


def test_what_the_client_lacks_is_marked(visit, project, built):
    for name in ("lodehaven", "bare"):
        shutil.copytree(built.out / "ragnarok/maps/lodehaven", project.out / "ragnarok/maps" / name)
    manifest = built.json("ragnarok/maps/lodehaven/manifest.json")
    model, lost = manifest["models"][0], "data/model/lost.rsm"
    ghost = model | {"file": lost, "bounds": None}
    manifest["assets"]["models"][lost] = []
    manifest |= {
        "models": [ghost, model],
        "missing": [lost],
        "sounds": [manifest["sounds"][0] | {"missing": True}],
    }
    (project.out / "ragnarok/maps/lodehaven/manifest.json").write_text(json.dumps(manifest))
    (project.out / "ragnarok/maps/bare/manifest.json").write_text(
        json.dumps(manifest | {"models": [ghost], "ground": None})
    )
    project.doit("-n", "0", "site")
    site = visit(project.out / "site")

    page = site.open("maps/lodehaven?layers=ground,models")
    page.locator("canvas").click(position=site.cell(*model["cell"]))
    picked = site.texts(".picked li > b")
    assert picked == ["Model: lost.rsm (missing)", f"Model: {model['file'].rpartition('/')[2]}"]
    assert site.texts(".caution") == ["Missing from the client: 1 of 2 models; 1 of 1 sound."]
    expect(page.get_by_role("button", name="Download incomplete glTF scene")).to_be_visible()
    expect(page.locator(".card", has_text=".wav")).to_contain_text("missing")

    site.open("maps/bare")
    expect(page.locator(".caution")).to_contain_text("the ground; 1 of 1 model")
    expect(page.get_by_role("button", name=re.compile("3D|glTF"))).to_have_count(0)


def test_the_scene_is_loaded_when_asked_for_and_can_be_turned(visit, site_alone):
    site = visit(site_alone, reduced_motion="reduce", viewport={"width": 600, "height": 600})
    page = site.open("maps/lodehaven")
    assert not [url for url in site.requests if "three" in url or ".glb" in url]

    page.get_by_role("button", name="View in 3D").click()
    canvas = page.locator(".scene canvas")
    site.state("camera")
    before = canvas.screenshot()
    canvas.press("ArrowLeft")

    assert len({*map(tuple, pixels(before).reshape(-1, 4))}) > 2_000
    assert canvas.screenshot() != before
    assert b"SPDX-License-Identifier: MIT" in (site_alone / "static/three.js").read_bytes()[:200]
