"""The address holds each page's state."""

import pytest

expect = pytest.importorskip("playwright.sync_api").expect


def test_a_page_is_shared_in_the_language_that_it_shows(site, visit, site_alone, built):
    name = built.json("api/zh/skills.json")["heroes"]["marigold"]["name"]
    page = site.open("heroes")
    page.get_by_label("Language").select_option("zh")
    card = page.get_by_role("link", name=name)
    expect(card).to_have_attribute("href", "#/heroes/marigold?lang=zh")
    card.click()
    site.arrive(name)

    page.evaluate("localStorage.clear()")
    other = visit(site_alone)
    other.page.goto(page.url)
    other.arrive(name)


def test_the_way_up_keeps_the_filters(site):
    page = site.open("heroes")
    page.get_by_label("Filter").fill("mari")
    expect(page.locator(".card")).to_have_count(1)
    page.locator(".card").click()
    page.locator(".up").click()

    expect(page.get_by_label("Filter")).to_have_value("mari")
    expect(page.locator(".card")).to_have_count(1)


def test_back_and_reload_return_to_the_same_cards_and_scroll(visit, orchard):
    site = visit(orchard)
    page = site.open("items")
    expect(page.locator(".card")).to_have_count(200)
    page.evaluate("scrollTo(0, document.body.scrollHeight)")
    expect(page.locator(".card")).to_have_count(400)
    # Within one frame, so that the click comes before the browser tells of the scroll.
    page.locator(".card").nth(300).evaluate(
        "(card) => { card.scrollIntoView({block: 'center'}); card.click() }"
    )
    site.arrive("Apple Pie 300")
    page.locator(".brand").click()
    site.arrive("Overview")

    page.go_back()
    page.go_back()
    expect(page.locator(".card").nth(300)).to_be_in_viewport()
    page.reload()
    expect(page.locator(".card").nth(300)).to_be_in_viewport()


def test_a_map_keeps_its_view_layers_and_pick(site):
    page = site.open("maps/lodehaven")
    page.get_by_role("checkbox", name="Walkable").click()
    page.locator("canvas").press("=")
    page.locator("canvas").press("ArrowLeft")
    page.locator("canvas").press("Enter")
    page.get_by_role("checkbox", name="Lights").click()
    view, picked = site.state("view"), site.texts(".picked")

    page.locator(".brand").click()
    site.arrive("Overview")
    page.go_back()
    site.arrive("Lodehaven")
    expect(page.get_by_role("checkbox", name="Walkable")).to_be_checked()
    assert (site.state("view"), site.texts(".picked")) == (view, picked)

    page.set_viewport_size({"width": 900, "height": 500})
    page.locator("canvas").press("Enter")
    assert site.texts(".picked") == picked


def test_letter_case_and_a_final_slash_do_not_matter(site):
    for address, title in [
        ("Heroes/MARIGOLD/", "Marigold"),
        ("maps/LodeHaven/", "Lodehaven"),
        ("items/", "Items"),
    ]:
        site.open(address)
        site.arrive(title)


def test_an_address_that_names_nothing_offers_a_way_on(site):
    for address in ("heroes/constructor", "items/1", "sprites/../x", "charms/x", "textures/%E0.png", "other"):
        page = site.open(address)
        assert site.texts("h1") == ["Not found"]
        assert "patch" not in page.locator("main").inner_text()

    site.open("heroes/marigodl")
    site.follow("Perhaps", "Marigold")
    site.arrive("Marigold")


def test_nonsense_in_the_query_is_passed_over(site):
    for address, title in [
        ("maps/lodehaven?view=1,x,0&pick=9999,-5&layers=zz&at=no", "Lodehaven"),
        ("sprites/몬스터/dewdrop?action=no&frame=999&zoom=0", "dewdrop"),
        ("items?cards=1e9&tag=no", "Items"),
        ("heroes/marigold?lang=constructor", "Marigold"),
    ]:
        site.open(address)
        assert site.texts("h1") == [title]
