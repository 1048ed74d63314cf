"""Loads that are slow or fail."""

import pytest

expect = pytest.importorskip("playwright.sync_api").expect


@pytest.fixture
def site(visit, site_alone):
    return visit(site_alone, over_http=True)


def spoil(site, path):
    """Serve that file with nothing in it, until the function that is returned is called."""
    site.page.route(f"**/{path}*", lambda route: route.fulfill(body="", content_type="text/javascript"))
    return site.page.unroute_all


def test_a_list_says_where_it_broke_off_and_goes_on(visit, orchard):
    site = visit(orchard, over_http=True)
    mend = spoil(site, "items/page-1.js")
    page = site.open("items")
    page.keyboard.press("End")
    expect(page.get_by_role("alert")).to_contain_text("page-1.js is damaged")

    mend()
    page.get_by_role("button", name="Try again").click()
    expect(page.locator(".card").nth(399)).to_contain_text("Apple Pie 399")


def test_a_language_that_fails_leaves_the_page_in_english(site, built):
    mend = spoil(site, "feed/zh.js")
    page = site.open("heroes/marigold?lang=zh")
    site.arrive("Marigold")
    expect(page.get_by_role("alert")).to_contain_text("This is in English instead")

    mend()
    page.get_by_role("button", name="Try again").click()
    site.arrive(built.json("api/zh/skills.json")["heroes"]["marigold"]["name"])


def test_a_list_that_is_missing_leaves_the_rest_of_search(site):
    site.page.route("**/items/index.js*", lambda route: route.abort())
    page = site.open()
    found = site.search("dew")
    assert "Dewdrop" in found
    assert "Dew Potion" not in found
    assert all("ERR_FAILED" in problem for problem in site.problems)
    site.problems.clear()

    page.unroute_all()
    page.get_by_role("alert").get_by_role("button").click()
    expect(page.locator(".card", has_text="Dew Potion").first).to_be_visible()


def test_a_load_that_hangs_shows_and_can_be_tried_again(site):
    held = []
    page = site.open()
    page.route("**/monsters/index.js", lambda route: held.append(route))
    page.get_by_role("navigation").get_by_role("link", name="Monsters").click()
    expect(page.get_by_text("Loading…")).to_be_visible()

    page.evaluate("document.getAnimations().forEach((wait) => wait.finish())")
    page.get_by_role("button", name="Try again").click()
    site.arrive("Monsters")
    held[0].fulfill(body="", content_type="text/javascript")
