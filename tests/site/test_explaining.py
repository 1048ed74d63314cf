"""A client that lacks most of its files, as real ones do: what the pages say, and where they link."""

import json
import shutil
from io import BytesIO

import numpy as np
import pytest
from PIL import Image

from gamelode.site.content.walls import Areas
from tests.project import Project
from tests.site.browsing import PHONE

expect = pytest.importorskip("playwright.sync_api").expect

QUEST = (
    "<NAVI>Downs<INFO>LODE_FILD01.gat,20,30,0</INFO></NAVI>, <NAVI>Dewdrop<INFO>DEWDROP,0,0,3</INFO></NAVI>, "
    "<NAVI>Malaya<INFO>malaya.gat,1,1,0</INFO></NAVI> and <ITEM>Lost<INFO>9999</INFO></ITEM>"
)
LONG_NAME = "North Lodehaven Field Exploration, the long way round (2)"


def mask(walkable):
    Image.fromarray(walkable[::-1]).save(png := BytesIO(), "PNG")
    return png.getvalue()


@pytest.fixture(scope="module")
def sparse(built, tmp_path_factory):
    """The demo's tables, edited, with one map and one sprite built. A wall parts that map at x = 50."""
    project = Project(tmp_path_factory.mktemp("sparse"))
    out = project.out / "ragnarok"
    for folder in ("data", "maps/lodehaven", "sprites/몬스터/capling"):
        shutil.copytree(built.out / "ragnarok" / folder, out / folder)

    def edit(file, change):
        (out / file).write_text(json.dumps(change(json.loads((out / file).read_bytes()))))

    def sketch(sprite):
        return sprite | {"actions": [], "sources": sprite["sources"][:1]}

    def classes(known):
        heir = known[1] | {"skillTree": []}
        return [*known, heir | {"id": 9, "name": "Mini", "parent": 0, "secondParent": 2}]

    def warps(known):
        ways = [
            ("lode_fild01", 157, 84, "lodehaven", 5, 64),
            ("lodehaven", 100, 64, "lode_dun01", 18, 5),
            ("lodehaven", 100, 65, "lode_dun01", 18, 5),
            ("lodehaven", 40, 100, "lodehaven", 60, 100),
        ]
        return [
            known[0] | dict(zip(("map", "x", "y", "toMap", "toX", "toY"), way, strict=True)) for way in ways
        ]

    def achievements(known):
        rewards = {"item": 9999, "title": 1001, "buff": 777}
        status = json.loads((out / "data/statuses.json").read_bytes())[0]["id"]
        return [
            known[0] | {"rewards": known[0]["rewards"] | {"title": 1000, "buff": status}},
            known[0] | {"id": 2, "name": LONG_NAME, "rewards": rewards},
        ]

    unidentified = {"name": "Flask", "resourceName": "빨간포션", "description": ["A flask,", "half full."]}
    artless = dict.fromkeys(("icon", "picture", "cardArt", "sprite"))
    placeholder = {"id": 1000, "constant": "JT_MON_BEGIN", "displayName": None}
    guardian = {
        "id": 1285,
        "name": "Aguardian90_8.gr2",
        "displayName": None,
        "constant": None,
        "sprite": None,
    }
    own = [{"job": 2, "skill": 1, "level": 4}]
    edit("sprites/몬스터/capling/sprite.json", sketch)
    edit(
        "data/items.json",
        lambda items: [
            items[0] | artless | {"resourceName": "빨간포션", "unidentified": unidentified},
            *items[1:],
            items[0] | artless | {"id": 7, "name": "Air", "resourceName": "", "cardArtName": None},
        ],
    )
    edit(
        "data/monsters.json", lambda monsters: [monsters[0] | placeholder, *monsters, monsters[0] | guardian]
    )
    edit("data/quests.json", lambda quests: [quests[0] | {"description": [QUEST]}])
    edit("data/skills.json", lambda skills: [skills[0], skills[1] | {"jobRequires": own}])
    edit("data/classes.json", classes)
    edit("data/warps.json", warps)
    edit("data/achievements.json", achievements)
    (out / "tables").mkdir()
    (out / "tables/title_tbl.json").write_text('{"1000": "Dew Baron"}')
    shutil.copytree(built.out / "ragnarok/icons", out / "icons")

    walkable = np.ones((112, 112), bool)
    walkable[:, 50] = walkable[80, :30] = False
    (out / "maps/lodehaven/walkable.png").write_bytes(mask(walkable))
    np.savetxt(out / "maps/lodehaven/cells.csv", ~walkable[::-1], "%d", ",")
    project.doit("-n", "0", "site")
    return project.out / "site"


@pytest.fixture
def site(visit, sparse):
    return visit(sparse, viewport=PHONE)


def test_a_page_tells_a_file_that_the_client_lacks_from_a_task_that_has_not_run(site):
    lacking, waiting = "Missing from the client", "Not built yet. Run gamelode {} site"
    for address, words, path in [
        ("items/501", lacking, "data/texture/유저인터페이스/item/빨간포션.bmp"),
        ("monsters/1001", waiting.format("ro_sprites"), "data/sprite/몬스터/dewdrop.spr"),
        ("maps/lode_fild01", lacking, "data/lode_fild01.gat"),
        ("maps/lode_dun01", waiting.format("ro_maps"), "data/lode_dun01.rsw"),
        ("maps/lode_dun02", waiting.format("ro_maps"), "data/lode_dun01.rsw"),
        ("sprites/몬스터/capling", "nothing to play: the client lacks", "data/sprite/몬스터/capling.act"),
    ]:
        expect(site.open(address).locator(".caution", has_text=words)).to_contain_text(path)
    expect(site.open("monsters/1285").locator(".record")).to_contain_text("3D model")
    expect(site.open("items/7").locator(".record")).to_contain_text("The client's tables name none.")
    expect(site.open("items").locator(".unpictured")).to_contain_text("lacks the picture of 1")
    site.open("maps?TAG=Missing from the client")
    assert site.texts(".card small") == ["lode_fild01"]


def test_text_links_only_to_what_the_site_has(site):
    page = site.open("quests/1000")

    assert site.texts(".description") == ["Downs, Dewdrop, Malaya and Lost"]
    addresses = [link.get_attribute("href") for link in page.locator(".description a").all()]
    assert addresses == ["#/maps/lode_fild01?pick=20,30", "#/monsters/1001"]


def test_a_quest_leads_to_its_npc_and_map_and_an_achievement_to_its_reward(site):
    for address, heading, name, title in [
        ("quests/1000", "NPC", "Lantern Keeper", "Lantern Keeper in lodehaven 50,70"),
        ("quests/1000", "Map", "at 50, 70", "Lodehaven"),
        ("achievements/110000", "Rewards", "Straw Hat", "Straw Hat"),
    ]:
        site.open(address)
        site.follow(heading, name)
        site.arrive(title)


def test_an_achievement_names_its_title_and_leads_to_its_buff(site):
    site.open("achievements/2")
    assert "Unlisted item #9999\nUnlisted title #1001\nUnlisted buff #777" in site.texts("dd")

    assert site.search("dew baron") == ["Dew Collector"]
    site.open("achievements/110000")
    assert "The title “Dew Baron”" in site.texts("dd")
    site.follow("Rewards", "As a buff")
    site.follow("Reward of", "Dew Collector")
    site.arrive("Dew Collector")


def test_a_card_shows_its_whole_name_and_a_text_keeps_its_lines(site):
    name = site.open("achievements").get_by_text(LONG_NAME)
    assert name.evaluate("name => name.scrollWidth <= name.clientWidth")

    site.open("items/501")
    assert "name: Flask\nA flask,\nhalf full." in site.texts("dd")


def test_a_gate_of_two_warps_is_one_way_out(site):
    site.open("maps/lodehaven")

    assert site.texts(".links small").count("lode_dun01 at 18, 5") == 1


def test_a_requirement_names_its_level_and_its_class(site):
    page = site.open("skills/2")

    section = page.locator("section", has=page.get_by_role("heading", name="Requires for Magician"))
    expect(section.locator("small")).to_have_text("At level 4")


def test_a_class_shows_the_trees_that_it_inherits_all_on_the_screen(site):
    page = site.open("classes/9")

    assert [title.partition("1")[0] for title in site.texts(".skill-tree h2")] == [
        "Inherited from Magician",
        "Inherited from Novice",
    ]
    assert site.texts(".needs") == ["Needs Dew Splash, level 4"]
    assert page.evaluate("document.documentElement.scrollWidth") == PHONE["width"]


def test_garbled_names_underscores_and_sprites_find_the_thing_itself(site):
    garbled = "빨간포션.bmp".encode("cp949").decode("cp1252")
    page = site.open()
    for text, address in {
        garbled: "#/items/501",
        f'"{garbled}"': "#/items/501",
        f"«{garbled}»": "#/items/501",
        "Dew_Potion": "#/items/501",
    }.items():
        site.search(text)
        assert page.locator("main .card").first.get_attribute("href") == address, text
    assert garbled.startswith("»")

    site.open("monsters?q=dewdrop.spr")
    assert site.texts(".card small") == ["#1001", "#1000"]


def test_a_route_goes_round_a_wall_and_the_map_draws_the_walk(site):
    page = site.open("world?from=lode_fild01&to=lode_dun01")

    assert [text.rpartition(" at ")[2] for text in site.texts(".steps small")] == [
        "lode_fild01 157, 84",
        "lodehaven 40, 100",
        "lodehaven 100, 64",
    ]
    page.get_by_role("link", name="Show the walk").first.tap()
    site.arrive("Lodehaven")
    # From 5, 64 to the wall's end at 30, 79 is 25 steps, past it 2, and on to 40, 100 19 more.
    walk = page.get_by_role("checkbox", name="Steps to walk 46")
    drawn = site.canvas()
    walk.tap()
    assert site.canvas() != drawn
    expect(site.open("maps/lodehaven?walk=5,64,100,64").locator("main")).to_contain_text("No walk joins")


def test_a_routes_first_walk_starts_in_the_middle_or_at_a_tapped_cell(site):
    page = site.open("world?from=lodehaven&to=lode_dun01")
    page.get_by_role("link", name="Show the walk").tap()
    site.arrive("Lodehaven")
    assert site.state("walk") == "81,55,100,64"  # the ground east of the wall

    page.locator("canvas").tap(position=site.cell(70, 20))
    start = site.texts(".picked > p")[0].split()[1:3]
    page.get_by_role("link", name="Walk from here").tap()
    page.wait_for_url(f"**?walk={''.join(start)},100,64*")
    expect(page.get_by_role("checkbox", name="Steps to walk 44")).to_be_checked()


def test_cells_that_only_touch_at_a_corner_are_separate_areas():
    rows = ["X.X..", "X.X.X", "XXX..", "...XX"]
    areas = Areas(mask(np.array([[cell == "X" for cell in row] for row in rows])))

    def area(x, y):
        return areas.around(x, y, 0)[0][0]

    assert area(0, 0) == area(2, 0)
    assert len({area(2, 2), area(3, 3), area(4, 1)}) == 3
    assert areas.around(1, 0, 0) == areas.around(-9, 0, 2) == []
    assert [cell for _, *cell in areas.around(3, 0, 1)] == [[2, 0], [4, 1]]
