"""History, banners, shops and modes, on a phone and with the keyboard alone."""

import pytest

from tests.site.browsing import PHONE

expect = pytest.importorskip("playwright.sync_api").expect


@pytest.fixture
def site(visit, site_alone):
    return visit(site_alone, viewport=PHONE)


def test_a_hero_has_what_the_notes_tell_of(site, built):
    hero = built.json("wiki/data/en/heroes.json")["marigold"]
    page = site.open("heroes/marigold")

    assert {"Normal attack ratio", "Energy per normal attack"} <= set(site.texts(".profile dt"))
    assert ["Fight Pit", "HP +35"] in site.rows()
    assert ["Honor Duel", "In the pool\nDamage taken −10%"] in site.rows()
    assert site.texts(".history dt") == ["1.0.1"]
    expect(page.locator(".history")).to_contain_text("75%/80% → 80%/85%")

    site.press("Stats and cost by level")
    last = hero["exclusiveLevels"][-1]
    expect(page.get_by_role("row", name=f"+{last['level']} ")).to_contain_text(f"Needs {last['ascension']}")
    site.press("Fight Pit")
    site.arrive("Fight Pit")
    assert ["Marigold", "HP +35"] in site.rows()


def test_a_banner_has_its_rates_its_pity_and_its_days(site):
    site.open("heroes/marigold")
    site.follow("Banners", "")
    site.page.locator("table").first.wait_for()

    assert "the top prize within 30 draws" in site.texts("dd")
    assert ["4%", "1.25%"] in [row[1:] for row in site.rows()]
    assert all(day.endswith(" UTC") for day in site.rows()[-1][:2])


def test_a_shop_leads_to_its_items(site, built):
    key, event = next(each for each in built.json("wiki/data/en/events.json").items() if each[1]["shop"])
    [goods], [price] = event["shop"][0]["goods"], event["shop"][0]["price"]
    page = site.open(f"events/{key}")

    assert [f"{goods['name']} × 1", f"{price['name']} × 150", ""] in site.rows()
    assert page.evaluate("document.documentElement.scrollWidth") == PHONE["width"]
    site.press(goods["name"])
    site.arrive(goods["name"])


def test_events_are_listed_from_the_newest(site):
    site.open("events")

    days = site.texts(".card small")
    assert len(set(days)) > 1
    assert days == sorted(days, reverse=True)


def test_a_boss_skill_has_its_slot(site, built):
    site.open(f"bosses/{next(iter(built.json('wiki/data/en/bosses.json')))}")

    assert site.texts(".skill .kicker")[0] == "Ultimate"


def test_filters_take_any_case_and_the_words_on_the_cards(site, built):
    hero = built.json("api/en/skills.json")["heroes"]["marigold"]
    for query in (f"FACTION={hero['faction'].title()}", f"q={hero['faction']} {hero['class']}"):
        site.open(f"heroes?{query}")
        assert "Marigold" in site.texts(".card b")
        assert len(site.texts(".card b")) < 4
    assert site.open("heroes?LANG=ZH").get_by_label("Language").input_value() == "zh"

    skin = next(iter(built.json("wiki/data/en/skins.json").values()))
    site.open(f"skins?lang=en&q={skin['hero']}")
    assert skin["name"] in site.texts(".card b")


def test_an_empty_list_offers_a_way_on(site):
    site.open("heroes?q=dewdrop")
    site.press("Search everything for “dewdrop”")
    site.arrive("Results for “dewdrop”")

    page = site.open("items?q=zzz")
    site.press("Clear the filters")
    expect(page.locator(".card").first).to_be_visible()

    site.search("straw zzz")
    site.press("Try “straw”")
    site.arrive("Results for “straw”")
