"""A phone, a keyboard and a screen reader."""

import pytest

from tests.site.browsing import DEWDROP, PHONE

expect = pytest.importorskip("playwright.sync_api").expect


def pages_of_each_kind(site):
    """Opens each section, the first thing in it, and the pages that no menu leads to."""
    page = site.open()
    sections = [link.get_attribute("href") for link in page.locator("nav a").all()]
    assert len(sections) > 12
    for address in [*sections, "#/search?q=dew", "#/heroes/nobody", "#/maps/lodehaven?pick=50,70"]:
        site.open(address.removeprefix("#/"))
        yield address
        if address in sections and page.locator("main .card").count():
            site.open((first := page.locator("main .card").first.get_attribute("href")).removeprefix("#/"))
            yield first


def test_every_kind_of_page_fits_a_phone_from_a_static_host(visit, site_alone):
    site = visit(site_alone, viewport={"width": 360, "height": 740}, over_http=True)
    for address in pages_of_each_kind(site):
        assert site.texts(".failure") == [], address
        assert site.page.evaluate("document.documentElement.scrollWidth") == 360, address


def test_axe_finds_nothing_on_any_kind_of_page(site):
    axe = pytest.importorskip("axe_playwright_python.sync_playwright").Axe()
    site.open().evaluate(axe.axe_script)
    check = """async (theme) => {
        document.documentElement.dataset.theme = theme;
        const { violations } = await axe.run({ resultTypes: ["violations"], preload: false });
        return violations.flatMap(({ id, nodes }) => nodes.map(({ target }) => `${id} ${target}`));
    }"""

    found = {
        address: site.page.evaluate(check, ("light", "dark")[number // 2 % 2])
        for number, address in enumerate(pages_of_each_kind(site))
    }

    assert {address: faults for address, faults in found.items() if faults} == {}


def test_a_tip_opens_within_the_screen(visit, site_alone):
    page = visit(site_alone, viewport=PHONE).open("heroes/marigold")
    keywords = page.locator(".keyword").all()
    assert keywords
    for keyword in keywords[:4]:
        keyword.evaluate("word => word.scrollIntoView(false)")
        keyword.tap()
        expect(keyword.get_by_role("tooltip")).to_be_in_viewport(ratio=1)
        assert page.evaluate("document.documentElement.scrollWidth") == PHONE["width"]
        page.keyboard.press("Escape")


@pytest.mark.parametrize("size", [(960, 600), (844, 390), (390, 740)])
def test_the_stage_never_hides_the_control_that_has_the_focus(visit, site_alone, size):
    page = visit(site_alone, viewport=dict(zip(("width", "height"), size, strict=True))).open(
        f"{DEWDROP}?frame=1"
    )
    uncovered = """() => {
        const { x, y, width, height } = document.activeElement.getBoundingClientRect();
        return document.activeElement.contains(document.elementFromPoint(x + width / 2, y + height / 2));
    }"""

    page.get_by_role("button", name="Download sprite.json").focus()
    for _ in range(page.locator(".side :is(button, input)").count() - 1):
        page.keyboard.press("Shift+Tab")
        assert page.evaluate(uncovered)


def test_a_tap_that_drifts_still_picks_and_the_pick_is_in_sight(visit, site_alone):
    site = visit(site_alone, viewport=PHONE)
    page = site.open("maps/lodehaven")
    box, at = page.locator("canvas").bounding_box(), site.cell(50, 70)
    finger = page.context.new_cdp_session(page)

    for kind, drift in (("touchStart", 0), ("touchMove", 9), ("touchEnd", None)):
        points = [] if drift is None else [{"x": box["x"] + at["x"] + drift, "y": box["y"] + at["y"]}]
        finger.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})

    expect(page.locator(".readout").get_by_text("50, 70")).to_be_in_viewport()
