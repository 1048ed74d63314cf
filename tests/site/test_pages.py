"""What the pages show, in a real browser, opened from disk."""

import pytest

from tests.site.browsing import HOSTILE

expect = pytest.importorskip("playwright.sync_api").expect


def test_front_page_shows_the_build_the_gates_and_the_patch_notes(site):
    page = site.open()

    expect(page.locator(".heading")).to_contain_text("1.0.1 · data build 1012")
    expect(page.locator(".verdict")).to_have_text("Feed passed")
    expect(page.locator(".finding")).to_contain_text("S5 warning")
    assert (site.texts("del")[0][:3], site.texts("ins")[0][:3]) == ("75%", "80%")
    for side in ("before", "after"):
        picture = page.get_by_alt_text(f"heroes/bramble, {side}")
        picture.scroll_into_view_if_needed()
        expect(picture).not_to_have_js_property("naturalWidth", 0)
    page.get_by_role("link", name="Marigold").click()
    site.arrive("Marigold")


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
    assert HOSTILE in site.search("</script>")
    site.open("heroes/quill?lang=fr")
    site.arrive(HOSTILE)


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


def test_theme_follows_the_system_until_it_is_switched(visit, site_alone):
    page = visit(site_alone, color_scheme="dark").open()
    expect(page.locator("body")).to_have_css("background-color", "rgb(21, 22, 26)")
    page.locator("#theme").click()
    page.reload()
    expect(page.locator("body")).to_have_css("background-color", "rgb(247, 245, 240)")


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("deals [[210%]] <ATK>.", "deals 210% ATK."),
        ("<ATK>%[[140%]] hasar", "%140 ATK hasar"),
        ("loses <HP>[[50%]] HP, <HP>[[5%]] more", "loses 50% HP, 5% HP more"),
        ("um [[10%]] %.", "um 10 %."),
        ("<던전 미식 가이드> <color=#fff>x</color>", "<던전 미식 가이드> x"),
    ],
)
def test_a_stray_tag_or_percent_sign_is_tidied(site, text, shown):
    assert site.open().evaluate("text => h('p', marked({}, text)).textContent", text) == shown


def test_garbled_text_says_what_to_do(visit, orchard):
    site = visit(orchard)

    expect(site.open("items/3500").locator(".garbled")).to_contain_text("encoding=cp1252")
    expect(site.open("items/3000").locator(".garbled")).to_have_count(0)
