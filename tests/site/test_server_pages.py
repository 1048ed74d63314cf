"""Drops, shops and the check, on a phone and with the keyboard alone."""

import pytest

from gamelode.demo.ragnarok import maps, tables
from gamelode.demo.ragnarok.archives import write_client
from gamelode.demo.ragnarok.server import write_server
from tests.project import Project
from tests.site.browsing import PHONE

expect = pytest.importorskip("playwright.sync_api").expect


@pytest.fixture(scope="module")
def served(tmp_path_factory):
    project, files = Project(tmp_path_factory.mktemp("served")), maps.files() | tables.files()
    sources = {"client": project.folder / "client", "server": project.folder / "server"}
    write_client(sources["client"], files)
    write_server(sources["server"], files, patched=True)
    project.doit("-n", "0", "ro_check", ok=False, **sources)
    project.doit("-n", "0", "site", **sources)
    return project.out / "site"


@pytest.fixture
def site(visit, served):
    return visit(served, viewport=PHONE)


def test_a_monster_leads_to_its_drop_and_that_to_its_shop(site):
    page = site.open("monsters/1001")
    assert site.texts("section h2")[0].startswith("Drops")
    expect(page.locator(".card", has_text="Dewdrop Card")).to_contain_text("0.1%")  # 0.01%, times ten

    site.press("Dew Potion")
    site.arrive("Dew Potion")
    expect(page.locator("section", has_text="Sold by")).to_contain_text("60 zeny")
    site.follow("Sold by", "")
    expect(page.locator("section", has_text="Sells")).to_contain_text("Dew Potion")
    assert page.evaluate("document.documentElement.scrollWidth") == PHONE["width"]


def test_the_front_page_leads_to_a_finding_its_fix_and_its_item(site):
    page = site.open()

    site.press("item-unknown")
    site.arrive("What will break")
    site.press("Item 702 (Frost Shard)")

    expect(page.locator("dt", has_text="Fix")).to_be_visible()
    site.press("Frost Shard")
    site.arrive("Frost Shard")
    expect(page.locator(".record")).to_contain_text("The client does not have it.")


def test_only_without_a_server_are_levels_and_spawns_called_navigation_data(site, visit, site_alone):
    alone = visit(site_alone)
    for address in ("monsters/1001", "maps/lode_fild01"):
        expect(alone.open(address).locator("main")).to_contain_text("navigation data")
        expect(site.open(address).locator("main")).not_to_contain_text("navigation data")
