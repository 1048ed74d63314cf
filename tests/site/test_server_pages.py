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
    [town] = sources["server"].rglob("town.txt")
    pit = "lodehaven,9,9,0\twarp\tPit\t1,1,nowhere,1,1\n"
    pedlar = "lodehaven,60,70,4\tshop\tPedlar\t4_LANTERN_KEEPER,1201:450,1201:450,1201:900\n"
    town.write_text(town.read_text() + pit + pedlar)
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


def test_a_shop_shows_an_offer_that_its_script_repeats_once(site):
    site.open("shops")
    site.press("Pedlar")
    site.page.get_by_role("heading", level=1, name="Pedlar").wait_for()

    assert [text for text in site.texts(".links small") if "zeny" in text] == ["450 zeny", "900 zeny"]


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


def test_no_link_is_dead_and_a_finding_leads_to_its_warp_or_to_what_lacks_its_file(site):
    page = site.sweeper()
    sweep = page.evaluate("deadLinks()")
    assert sweep["links"] > 40
    assert sweep["found"] == []

    failed = page.locator("#check .finding").evaluate_all("all => all.map((it) => it.matches('.failed'))")
    assert failed == sorted(failed, reverse=True)
    for key, subject in {
        "warp-blocked/lodehaven,9,9": "lodehaven at 9, 9",
        "file-missing/data/sprite/몬스터/Dewdrop.spr": "#1001",
    }.items():
        site.open(f"findings/{key}")
        assert site.texts(".links small") == [subject]


def test_a_multiplier_has_its_unit(site):
    site.open("multipliers")
    notes = dict(zip(site.texts(".card b"), site.texts(".card small"), strict=True))

    assert notes["item_rate_card"] == "1,000%, or × 10"
    assert notes["item_drop_card_min"] == "1, a chance of 0.01%"
    assert notes["drop_rateincrease"] == "off"
