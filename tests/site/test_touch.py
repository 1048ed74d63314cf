"""A finger on a phone, and what is chosen while something loads."""

import pytest

from tests.site.browsing import DEWDROP, PHONE, pixels

expect = pytest.importorskip("playwright.sync_api").expect


@pytest.fixture
def site(visit, site_alone):
    return visit(site_alone, viewport=PHONE, reduced_motion="reduce")


@pytest.mark.parametrize("address", ["maps/lodehaven", "world"])
@pytest.mark.parametrize("scrolled", [0, 250])
def test_taps_never_move_the_map_or_leave_the_page(site, address, scrolled):
    page = site.open(address)
    page.evaluate("top => scrollTo(0, top)", scrolled)
    box, title = page.locator("canvas").bounding_box(), site.texts("h1")

    for across, down in [(0.1, 0.9), (0.5, 0.5), (0.3, 0.1), (0.7, 0.8), (0.15, 0.45)]:
        page.touchscreen.tap(box["x"] + across * box["width"], box["y"] + down * box["height"])
        assert page.locator("canvas").bounding_box() == box
    assert site.texts("h1") == title


def test_the_map_its_switches_and_its_readout_fit_one_screen(site):
    page = site.open("maps/lodehaven")
    page.evaluate("document.querySelector('.atlas').scrollIntoView()")

    page.locator("canvas").tap(position=site.cell(50, 70))

    for part in ("canvas", ".layers", ".picked b >> nth=0"):
        expect(page.locator(part)).to_be_in_viewport(ratio=1)


def test_no_button_hides_a_part_of_the_map(site):
    page = site.open("maps/lodehaven")
    canvas = page.locator("canvas").bounding_box()

    assert page.locator(".zoom").bounding_box()["x"] >= canvas["x"] + canvas["width"]


def test_a_tap_names_what_is_seen_there(site, built):
    manifest = built.json("ragnarok/maps/lodehaven/manifest.json")
    frame, sound = manifest["frame"], manifest["sounds"][0]

    def picked(layers, x, y):
        site.open(f"maps/lodehaven?layers={layers}&pick={x},{y},20")
        return site.texts(".picked li > b")

    east, _, south = sound["position"]
    at = (
        (east - frame["west"]) / frame["cellSize"] - 0.5,
        111.5 - (south - frame["north"]) / frame["cellSize"],
    )
    assert picked("ground,models,sounds", *at)[0].startswith(f"Sound: {sound['file'].rpartition('/')[2]}")
    assert picked("walkable", *at) == []

    numbers = pixels((built.out / "ragnarok/maps/lodehaven/topmost.png").read_bytes())[..., 0]
    files = {model["file"]: number for number, model in enumerate(manifest["models"], 1) if number in numbers}
    assert len(files) > 1
    for file, number in files.items():
        rows, columns = (numbers == number).nonzero()
        x, y = (columns[0] + 0.5) / 2 - 0.5, 111.5 - (rows[0] + 0.5) / 2
        left, _, top = manifest["models"][number - 1]["bounds"][0]
        assert columns[0] / 2 + 1 >= (left - frame["west"]) / frame["cellSize"]
        assert abs(rows[0] / 2 - (top - frame["north"]) / frame["cellSize"]) < 2
        assert picked("ground,models", x, y)[0] == f"Model: {file.rpartition('/')[2]}"


def test_a_tapped_tip_closes_when_the_page_scrolls(site):
    page = site.open("heroes/marigold")
    keyword = page.locator(".keyword").first
    keyword.scroll_into_view_if_needed()
    site.state("at")

    keyword.tap()
    expect(keyword.get_by_role("tooltip")).to_be_visible()
    page.evaluate("scrollBy(0, 40)")
    expect(keyword.get_by_role("tooltip")).to_be_hidden()


def test_turning_a_sprite_keeps_its_frame_and_zoom(site):
    page = site.open(f"{DEWDROP}?ACTION=Walk-S&frame=3&zoom=12")

    page.get_by_label("Face ne").tap()

    expect(page.locator(".readout")).to_contain_text("walk-ne · frame 3 of")
    expect(page.get_by_label("Zoom", exact=True)).to_have_text("12×")


def test_the_camera_stays_above_the_ground_and_can_be_reset(site, built):
    (_, lowest, _), _ = built.json("ragnarok/maps/lodehaven/manifest.json")["ground"]["bounds"]
    page = site.open("maps/lodehaven?3d=1")
    home = site.state("camera")

    site.open("maps/lodehaven?3d=1&camera=0,-900,50,0,-800,0")
    page.wait_for_function("lowest => here.numbers('camera', 6)[1] > lowest", arg=lowest)
    page.get_by_label("Reset the view").tap()
    page.wait_for_function("home => here.query.get('camera') === home", arg=home)


def test_what_is_chosen_while_a_language_loads_is_kept(visit, site_alone, built):
    site, held = visit(site_alone, viewport=PHONE, over_http=True), []
    page = site.open("heroes")
    page.route("**/feed/zh.js", lambda route: held.append(route))

    with page.expect_request("**/feed/zh.js"):
        page.get_by_label("Language").select_option("zh")
    page.get_by_label("Filter").fill("marigold")
    page.get_by_label("Language").select_option("fr")
    expect(page.locator(".tiles")).to_have_attribute("lang", "fr")
    with page.expect_response("**/feed/zh.js"):
        held[0].continue_()

    assert (site.state("lang"), site.state("q")) == ("fr", "marigold")
    assert site.texts(".card b") == [built.json("api/fr/skills.json")["heroes"]["marigold"]["name"]]
