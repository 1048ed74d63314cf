"""Every page of a site at once: on the sample's real tables, and on the made-up games."""

import pytest

from tests.project import Project


@pytest.fixture(scope="module")
def sample(shared, tmp_path_factory):
    project = Project(tmp_path_factory.mktemp("sample"))
    project.doit("feed", "wiki", "site", source=shared / "afkj/sample/dump")
    return project.out / "site"


def test_no_page_of_the_sample_has_a_leftover_tag_in_any_language(visit, sample):
    page = visit(sample).sweeper()

    # The sample has no text for its 2,812 items, so their pages are the same in every language.
    sweep = "code => leftovers(code, code !== 'en' && 'afk-items')"
    sweeps = [page.evaluate(sweep, code) for code in page.evaluate("site.languages")]

    assert len(sweeps) == 16
    assert min(sweep["pages"] for sweep in sweeps) > 500
    assert [fault for sweep in sweeps for fault in sweep["found"]] == []


def test_every_record_of_the_sample_is_found_by_what_its_page_prints(visit, sample):
    sweep = visit(sample).sweeper().evaluate("unfound('kr')")

    assert sweep["asked"] > 5_000
    assert sweep["found"] == []


def test_the_same_holds_for_ragnaroks_pages(site):
    page = site.sweeper()

    leftovers, unfound = page.evaluate("leftovers()"), page.evaluate("unfound('zh')")

    assert leftovers["pages"] > 50
    assert unfound["asked"] > 100
    assert leftovers["found"] + unfound["found"] + page.evaluate("deadLinks()")["found"] == []


def test_the_samples_numbers_and_labels_are_as_the_game_has_them(visit, sample):
    site = visit(sample)

    site.open("artifacts/awakening?lang=en")
    assert site.texts(".target .bonuses :is(small, .badge)") == [
        "At level 10, its highest",
        "ATK +4.2%",
        "Phys DEF +26.4%",
        "Magic DEF +26.4%",
    ]
    site.open("charms/ep7defguard")
    assert "ep7" not in site.page.locator("main").inner_text()

    site.open("heroes/lily-may?skill=ultimate")
    assert site.texts(".target .badge") == ["Tiles: Global"]
    assert site.texts(".target dd")[1].endswith("210% ATK + 20%.Unlocks at level 51")
    assert "2024-08-08" in site.texts("dd")
    assert "CharmAll who wear it" in site.texts("section > h2")

    site.open("heroes/lily-may?lang=fr")
    assert site.texts("small.kicker")[1:3] == ["Compétence I", "Compétence II"]
    assert len(site.texts("small.kicker")) == 4

    site.open("banners?lang=en&q=54")
    assert site.texts(".card b")[0] == "Banner 54"
    site.open("events/1")
    assert site.texts("h1, main dd") == ["Event 1", "1", "The game's tables give no dates."]
    site.open("bosses/3010")
    assert site.texts(".skills .facts dt") == ["Season 1", "Season 2", "Season 3"]
