"""The site in a real browser, opened from disk."""

import json
import re
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Thread

import pytest

from tests.site.browsing import HOSTILE

expect = pytest.importorskip("playwright.sync_api").expect


@pytest.fixture
def site(visit, site_alone):
    return visit(site_alone)


def test_front_page_shows_the_build_the_gates_and_the_patch_notes(site):
    page = site.open()

    expect(page.locator(".heading")).to_contain_text("1.0.1 · data build 1012")
    expect(page.locator(".verdict")).to_have_text("Feed passed")
    expect(page.locator(".finding")).to_contain_text("S5 warning")
    assert ("75%", "80%") in zip(site.texts("del"), site.texts("ins"), strict=False)
    for side in ("before", "after"):
        picture = page.get_by_alt_text(f"heroes/bramble, {side}")
        picture.scroll_into_view_if_needed()
        expect(picture).not_to_have_js_property("naturalWidth", 0)
    page.get_by_role("link", name="Marigold").click()
    site.arrive("Marigold")


def test_one_search_finds_every_kind_of_thing_in_any_language(site, built):
    chinese = built.json("api/zh/skills.json")["heroes"]["marigold"]
    page = site.open()

    assert site.search(chinese["name"][1:])[0] == "Marigold"
    assert {"Dew Potion", "Dewdrop", "dewdrop", "Dew Splash", "ep2dew"} <= set(site.search("DEW"))
    assert site.search("2201") == ["Straw Hat"]
    assert site.search("old mine")[0] == "Old Lode Mine"
    assert "spui_herohead_1" in site.search("UI/Icon/Hero/spui_herohead_1.png")
    assert "밀짚모자.bmp" in site.search("모자")
    assert site.search("no such thing") == []

    [english, *_] = site.search(chinese["skills"]["skill3"]["name"])
    page.keyboard.press("Enter")
    expect(page.locator(".target h2")).to_have_text(english)


def test_search_and_links_work_by_keyboard_alone(site):
    page = site.open()

    page.keyboard.press("/")
    page.keyboard.type("straw hat")
    site.arrive("Results for “straw hat”")
    page.keyboard.press("ArrowDown")
    expect(page.locator(".card").first).to_be_focused()
    page.keyboard.press("ArrowDown")
    page.keyboard.press("Enter")

    expect(page.locator(".up")).to_have_text("Headgears")
    page.go_back()
    expect(page.get_by_label("Search everything")).to_have_value("straw hat")


def test_roster_filters_and_the_language_switch(site, built):
    heroes = built.json("api/zh/skills.json")["heroes"]
    page = site.open("heroes")
    expect(page.locator(".card img")).to_have_count(4)

    page.get_by_label("Class").select_option(heroes["marigold"]["class"])
    assert "Marigold" in site.texts(".card b")
    assert "Bramble" not in site.texts(".card b")
    page.get_by_role("link", name="Marigold").click()
    expect(page.locator(".skill dd").first.locator("mark").first).to_have_text("80% HP")

    page.get_by_label("Language").select_option("zh")
    site.arrive(heroes["marigold"]["name"])
    keyword = page.locator(".keyword").first
    expect(keyword.get_by_role("tooltip")).to_be_hidden()
    keyword.focus()
    assert (
        keyword.get_by_role("tooltip").inner_text()
        in built.json("api/zh/skills.json")["_meta"]["keywords"].values()
    )
    assert "[[" not in page.locator("main").inner_text()

    page.get_by_role("link", name="Artifacts").click()
    expect(page.locator("main")).to_contain_text(
        built.json("api/zh/artifacts.json")["artifacts"]["acorn"]["name"]
    )


def test_game_text_shows_as_typed(site):
    site.open()
    assert HOSTILE in site.texts("h4")
    assert site.search("</script>")[0] == HOSTILE
    site.open("heroes/quill?lang=fr")
    site.arrive(HOSTILE)


def test_player_plays_steps_turns_zooms_and_downloads(site, built):
    folder = built.out / "ragnarok/sprites/몬스터/dewdrop"
    action = next(
        each
        for each in json.loads((folder / "sprite.json").read_bytes())["actions"]
        if each["name"] == "attack-ne"
    )
    cue, sound = next(
        (place, frame["sound"]) for place, frame in enumerate(action["frames"]) if frame["sound"]
    )
    page = site.open("sprites/몬스터/dewdrop")
    readout = page.locator(".readout")

    page.wait_for_selector(".timeline button:not(:first-child)[aria-current=true]")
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

    for label, file in (("Download GIF", action["animation"]), ("Download sheet", "sheet.png")):
        with page.expect_download() as download:
            page.get_by_text(label).click()
        assert Path(download.value.path()).read_bytes() == (folder / file).read_bytes()


def test_map_layers_pan_zoom_and_what_lies_under_the_pointer(site, built, site_alone):
    manifest = built.json("ragnarok/maps/lodehaven/manifest.json")
    page = site.open("maps")
    page.get_by_role("link", name="Lodehaven").click()
    site.arrive("Lodehaven")

    views = [site.canvas()]
    for layer in ("Walkable", "Water", "Models", "Lights", "Sounds", "Effects", "Ground"):
        page.get_by_role("checkbox", name=layer).click()
        views.append(site.canvas())
    page.locator("canvas").press("+")
    views.append(site.canvas())
    page.locator("canvas").press("ArrowLeft")
    assert len({*views, site.canvas()}) == 10

    page.get_by_label("Show the whole map").click()
    model, box, side = manifest["models"][0], page.locator("canvas").bounding_box(), manifest["size"]["width"]
    (x, y), scale = model["cell"], 0.94 * min(box["width"], box["height"]) / side
    place = {
        "x": box["width"] / 2 + (x + 0.5 - side / 2) * scale,
        "y": box["height"] / 2 - (y + 0.5 - side / 2) * scale,
    }
    page.locator("canvas").click(position=place)
    cells = (built.out / "ragnarok/maps/lodehaven/cells.csv").read_text().splitlines()
    expect(page.locator(".readout")).to_contain_text(
        re.compile(rf"^{x}, {y} · \w+ \(type {cells[-1 - y].split(',')[x]}\)")
    )
    assert (
        (site_alone / page.get_by_text("glTF scene").get_attribute("href")).read_bytes().startswith(b"glTF")
    )
    page.locator(".picked a").click()
    site.arrive(model["file"].rpartition("/")[2])


def test_the_graph_leads_both_ways(site):
    site.open("items/2201")
    for heading, name, title in [
        ("Icon", "밀짚모자", "밀짚모자.bmp"),
        ("Used by", "2201", "Straw Hat"),
        ("Worn as", "Straw Hat", "Straw Hat"),
        ("Female sprite", "여_밀짚모자", "여_밀짚모자"),
        ("Used by", "Straw Hat", "Straw Hat"),
    ]:
        site.follow(heading, name)
        site.arrive(title)
    site.open("maps/lodehaven")
    site.follow("Textures", "lode_roof_blue")
    site.follow("Models", ".rsm")
    site.follow("Maps", "Lodehaven")
    site.arrive("Lodehaven")


def test_every_section_fits_a_phone_from_a_static_host(visit, site_alone):
    with ThreadingHTTPServer(
        ("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=site_alone)
    ) as host:
        Thread(target=host.serve_forever, daemon=True).start()
        site = visit(f"http://127.0.0.1:{host.server_port}", viewport={"width": 360, "height": 740})
        page = site.open()
        links = page.locator("nav a").all()[1:]
        assert len(links) >= 13
        for link in links:
            link.click()
            site.arrive(link.evaluate("link => link.firstChild.data.trim()"))
            assert page.evaluate("document.documentElement.scrollWidth") == 360
            if page.locator("main .card").count():
                page.locator("main .card").first.click()
                page.locator(".up").wait_for()
                assert page.evaluate("document.documentElement.scrollWidth") == 360
        host.shutdown()


def test_theme_follows_the_system_until_it_is_switched(visit, site_alone):
    page = visit(site_alone, color_scheme="dark").open()
    expect(page.locator("body")).to_have_css("background-color", "rgb(21, 22, 26)")
    page.locator("#theme").click()
    page.reload()
    expect(page.locator("body")).to_have_css("background-color", "rgb(247, 245, 240)")


def test_an_address_that_names_nothing_says_so(site):
    for address in (
        "heroes/constructor",
        "items/1",
        "sprites/../x",
        "maps/nowhere",
        "textures/x.png",
        "other",
    ):
        site.open()
        site.arrive("Overview")
        site.open(address)
        site.arrive("Not found")


def test_a_long_list_is_loaded_and_searched_a_page_at_a_time(visit, project, built):
    sample = built.json("ragnarok/data/items.json")[0] | {"icon": None, "picture": None, "sprite": None}
    names = [f"Apple Pie {number}" for number in range(5_000)]
    names[3_000], names[4_000] = "Poção Élfica", "Apple"
    (project.out / "ragnarok/data").mkdir(parents=True)
    items = [sample | {"id": id, "name": name} for id, name in enumerate(names)]
    (project.out / "ragnarok/data/items.json").write_text(json.dumps(items))
    project.doit("-n", "0", "site")
    site = visit(project.out / "site")

    page = site.open("items")
    expect(page.locator(".card")).to_have_count(200)
    page.keyboard.press("End")
    expect(page.locator(".card")).to_have_count(400)
    page.locator(".card").nth(300).click()
    site.arrive("Apple Pie 300")
    page.go_back()
    expect(page.locator(".card").nth(300)).to_be_in_viewport()
    assert site.search("pocao elf") == ["Poção Élfica"]
    assert site.search("apple")[0] == "Apple"
    assert sum("/page-" in url for url in site.requests) <= 6  # of 25
