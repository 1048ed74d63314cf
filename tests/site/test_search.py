"""Search and the lists' filters."""

import re

import pytest

expect = pytest.importorskip("playwright.sync_api").expect


def test_one_search_finds_every_kind_of_thing_in_any_language(site, built):
    chinese = built.json("api/zh/skills.json")["heroes"]["marigold"]
    page = site.open()

    assert site.search(chinese["name"][1:])[0] == "Marigold"
    assert {"Dew Potion", "Dewdrop", "dewdrop", "Dew Splash"} <= set(site.search("DEW"))
    assert site.search("2201")[0] == "Straw Hat"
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


def test_a_path_or_id_is_found_however_it_was_pasted(site):
    path = "data\\sprite\\몬스터\\dewdrop.spr"
    sprite, item = "#/sprites/%EB%AA%AC%EC%8A%A4%ED%84%B0/dewdrop", "#/items/501"
    wanted = {
        path: sprite,
        f'"C:\\Program Files (x86)\\Gravity\\RO\\{path}"': sprite,
        f"“/home/me/out/ragnarok/files/{path.upper()}” ": sprite,
        path.encode("cp949").decode("cp1252"): sprite,
        "dewdrop.act": sprite,
        "dewdrop": "#/monsters/1001",
        "lodehaven.rsw": "#/maps/lodehaven",
        "#501": item,
        "Dew Potion (501)": item,
    }
    page = site.open()
    for text, address in wanted.items():
        site.search(text)
        assert page.locator("main .card").first.get_attribute("href") == address, text


def test_filters_match_as_search_does(site, built):
    chinese = built.json("api/zh/skills.json")["heroes"]["marigold"]["name"]
    for section, text, title in [("items", "#501", "Dew Potion"), ("heroes", chinese, "Marigold")]:
        page = site.open(section)
        page.get_by_label("Filter").fill(text)
        expect(page.locator(".tools [role=status]")).to_have_text(re.compile("^[12] (match|hero)"))
        assert site.texts(".card b")[0] == title


def test_a_long_list_is_searched_a_page_at_a_time(visit, orchard):
    site = visit(orchard)
    site.open()

    assert site.search("pocao elf") == ["Poção Élfica"]
    assert site.search("apple")[0] == "Apple"
    assert site.search("cook’s") == ["Cook's Pie"]
    assert site.search("4999")[0] == "Apple Pie 4999"
    assert sum("/page-" in url for url in site.requests) <= 7  # of 25
