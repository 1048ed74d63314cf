"""The world joined up: warps, NPCs, spawns, skill trees and routes."""

import pytest

from gamelode.site.content.layout import lay_out

expect = pytest.importorskip("playwright.sync_api").expect


def test_a_warp_leads_to_the_next_map_at_the_right_spot(site):
    page = site.open("maps/lodehaven")
    with_markers = site.canvas()
    page.get_by_role("checkbox", name="NPCs").click()
    assert site.canvas() != with_markers

    page.locator("canvas").click(position=site.cell(2, 64))
    page.locator(".picked").get_by_role("link", name="lode_fild01 at 154, 84").click()

    site.arrive("Whispering Downs")
    expect(page.locator(".picked")).to_contain_text("Cell 154, 84")
    assert site.texts(".spawns b") == ["Dewdrop", "Capling"]
    page.get_by_role("checkbox", name="Spawns").click()
    expect(page.locator(".spawns")).to_be_hidden()


def test_a_monster_says_where_it_lives_and_an_npc_where_it_stands(site):
    page = site.open("monsters/1002")
    assert {"lode_fild01 · 15 × level 5", "lode_dun01 · 25 × level 5"} <= set(site.texts(".card small"))
    site.follow("Lives in", "Old Lode Mine")
    site.follow("NPCs", "Lantern Keeper")
    site.follow("Map", "Old Lode Mine")

    expect(page.locator(".picked")).to_contain_text("NPC: Lantern Keeper")


def test_a_clone_is_drawn_from_its_originals_files(site):
    page = site.open("maps/lode_dun02")

    expect(page.get_by_role("checkbox", name="Ground")).to_be_checked()


def test_a_class_draws_its_skill_tree(site):
    page = site.open("classes/2")

    expect(page.locator(".tree .needs")).to_contain_text("Needs Dew Splash")
    page.locator(".tree .card").first.click()
    site.follow("Learnt by", "Magician")
    page.locator(".tree").first.wait_for()


def test_the_overview_finds_the_route_between_two_maps(site):
    page = site.open("world")
    before = site.canvas()
    for end, name in (("From", "lodehaven"), ("To", "flooded gallery")):
        page.get_by_label(end, exact=True).fill(name)
        page.keyboard.press("Enter")

    assert site.texts(".steps small")[:3] == [
        "Walk into the portal at lodehaven 2, 64",
        "Walk into the portal at lode_fild01 2, 84",
        "Speak to Lantern Keeper at lode_dun01 60, 60",
    ]
    assert site.canvas() != before
    page.get_by_label("Portals only").click()
    page.reload()
    expect(page.locator("main")).to_contain_text("no way from lodehaven to lode_dun02 by portals alone")


def test_maps_lie_as_their_border_portals_say_and_never_on_one_another():
    places = {
        name: {"width": 100, "height": 100, "indoors": name == "inn"}
        for name in ("town", "east", "north", "inn", "isle", "cave")
    }
    warps = [
        dict(zip(("map", "x", "y", "toMap", "toX", "toY", "means"), warp, strict=True))
        for warp in [
            ("town", 98, 50, "east", 2, 50, "portal"),
            ("north", 50, 2, "town", 50, 98, "portal"),
            ("town", 98, 40, "inn", 2, 40, "portal"),
            ("isle", 50, 50, "cave", 50, 50, "npc"),
        ]
    ]

    layout = lay_out(places, warps)

    x, y = layout["town"]
    assert (layout["east"], layout["north"]) == ((x + 2, y), (x, y - 2))
    assert max(abs(layout["inn"][0] - x), abs(layout["inn"][1] - y)) == 1
    assert len(set(layout.values())) == len(places)
