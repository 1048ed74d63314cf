"""The sprite player, and what it draws."""

import json
import shutil
from base64 import b64decode
from io import BytesIO

import numpy as np
import pytest
from PIL import Image, ImageSequence

from tests.site.browsing import DEWDROP, pixels

expect = pytest.importorskip("playwright.sync_api").expect


def test_player_plays_steps_turns_and_zooms(site, built):
    folder = built.out / "ragnarok/sprites/몬스터/dewdrop"
    action = next(
        each
        for each in json.loads((folder / "sprite.json").read_bytes())["actions"]
        if each["name"] == "attack-ne"
    )
    cue, sound = next(
        (place, frame["sound"]) for place, frame in enumerate(action["frames"]) if frame["sound"]
    )
    page = site.open(DEWDROP)
    readout = page.locator(".readout")

    page.wait_for_selector(".timeline .now:not(:first-child)")
    page.get_by_role("button", name="Pause").click()
    page.get_by_role("button", name="attack", exact=True).click()
    page.get_by_label("Face ne").click()
    expect(readout).to_contain_text(f"attack-ne · frame 1 of {len(action['frames'])}")
    page.keyboard.press("ArrowLeft")
    expect(readout).to_contain_text(f"frame {len(action['frames'])} of")
    for _ in range(cue + 1):
        page.get_by_label("Next frame").click()
    expect(readout).to_contain_text(f"♪ {sound}")

    views = [site.canvas()]
    for control in ("Zoom out", "Origin and anchors"):
        page.get_by_label(control).click()
        views.append(site.canvas())
    assert len(set(views)) == 3


def test_space_plays_after_a_click_and_equals_zooms(site):
    page = site.open(f"{DEWDROP}?frame=1&zoom=2")

    page.get_by_role("button", name="walk", exact=True).click()
    page.keyboard.press("Space")
    page.keyboard.press("=")

    expect(page.get_by_role("button", name="Pause")).to_be_visible()
    expect(page.locator("output")).to_have_text("3×")


def shown(gif):
    """Each frame's time and pixels, cropped to all that the animation shows."""
    frames = [
        (each.info["duration"], each.convert("RGBA"))
        for each in ImageSequence.Iterator(Image.open(BytesIO(gif)))
    ]
    boxes = [*filter(None, (frame.getbbox() for _, frame in frames))]
    box = [end(each[side] for each in boxes) for side, end in enumerate((min, min, max, max))]
    return [(ms, pixels(frame.crop(box)).tolist()) for ms, frame in frames]


def test_the_gif_sheet_and_manifest_made_in_the_browser_are_those_of_ro_sprites(site, built):
    folder = built.out / "ragnarok" / DEWDROP
    site.open(f"{DEWDROP}?action=walk-ne")

    name, gif = site.save("Download GIF")
    assert name == "dewdrop-walk-ne.gif"
    assert shown(gif) == shown(next(folder.glob("*-walk-ne.gif")).read_bytes())
    assert site.save("Download sprite.json")[1] == (folder / "sprite.json").read_bytes()
    assert site.save("Download images")[1] == (folder / "images.png").read_bytes()
    assert_same_sheet(site.save("Download sheet")[1], folder)


def assert_same_sheet(png, folder):
    ours, theirs = pixels(png), pixels((folder / "sheet.png").read_bytes())
    height, width, _ = ours.shape
    assert theirs[:height, :width].sum() == theirs.sum()
    # A sample that falls exactly between two pixels may take either.
    assert (abs(ours - theirs[:height, :width]) > 3).sum() <= np.count_nonzero(theirs) / 1_000, folder


def test_a_gif_of_noise_is_exact_and_one_of_many_colours_is_close(site):
    script = """async (colours) => {
        const noise = new ImageData(160, 120);
        for (let at = 0, seed = 1; at < noise.data.length; at += 4) {
            const shade = (seed = (seed * 48271) % 2147483647) % colours;
            noise.data.set([shade & 255, 8 * (shade >> 8), 9, 255], at);
        }
        const gif = encodeGif([{ width: 160, height: 120, originX: 0, originY: 0 }], 100, () => noise);
        const bytes = new Uint8Array(await gif.arrayBuffer());
        return [btoa(String.fromCharCode(...bytes)), canvasOf(noise).toDataURL()];
    }"""
    page = site.open()
    for colours, tolerance in ((255, 0), (2_000, 8)):
        gif, png = page.evaluate(script, colours)
        assert abs(pixels(b64decode(gif)) - pixels(b64decode(png.partition(",")[2]))).max() <= tolerance


def test_real_sprites_are_drawn_alike_with_no_animation_files(visit, project, shared):
    project.doit(
        "-n",
        "0",
        "ro_sprites",
        client=shared / "ragnarok/sprites",
        only="dokebi,pixy_blue_poring,effect_rgba_only,far_offset,index_out_of_range",
    )
    for animation in project.out.rglob("*.gif"):
        animation.unlink()
    project.doit("-n", "0", "site")
    site = visit(project.out / "site")
    sheets = sorted((project.out / "ragnarok/sprites").rglob("sheet.png"))
    assert len(sheets) == 5

    for sheet in sheets:
        site.open(sheet.parent.relative_to(project.out / "ragnarok").as_posix())
        assert_same_sheet(site.save("Download sheet")[1], sheet.parent)


def test_an_empty_motion_is_explained_and_a_large_one_is_shown_whole(visit, project, built):
    source, folder = built.out / "ragnarok" / DEWDROP, project.out / "ragnarok" / DEWDROP
    shutil.copytree(source, folder)
    sprite = json.loads((source / "sprite.json").read_bytes())
    for action in sprite["actions"]:
        for frame in action["frames"]:
            if action["motion"] == "walk":
                frame["layers"] = []
            elif action["motion"] == "attack":
                frame["height"] = 1_500
    (folder / "sprite.json").write_text(json.dumps(sprite))
    project.doit("-n", "0", "site")
    page = visit(project.out / "site").open(DEWDROP)

    page.get_by_role("button", name="walk (empty)").click()
    expect(page.locator(".stage").first).to_contain_text("draws nothing for walk-s")
    expect(page.get_by_role("button", name="Download GIF")).to_be_disabled()
    page.get_by_role("button", name="attack").click()
    assert (
        1_500 * float(page.locator("output").inner_text()[:-1])
        < page.locator("canvas").bounding_box()["height"]
    )
