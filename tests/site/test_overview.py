"""The front page after a large patch."""

import json
import shutil

import pytest

from gamelode.demo.afkj.world import DRAFT_GROUP
from gamelode.site.pages.chapters import MOST_THINGS
from tests.project import Project
from tests.site.browsing import PHONE

expect = pytest.importorskip("playwright.sync_api").expect


@pytest.fixture(scope="module")
def patched(built, tmp_path_factory):
    """Hundreds of new items, and after them an edit, a renewal and a raw change."""
    project = Project(tmp_path_factory.mktemp("patched"))
    project.doit("-n", "0", "site")  # which claims the out folder
    for folder in ("api", "wiki/data"):
        shutil.copytree(built.out / folder, project.out / folder)
    item = next(iter(built.json("wiki/data/en/items.json")))
    notes = built.json("build/diff.json")
    change = notes["changes"][0] | {
        "subject": "item",
        "section": "afk-items",
        "topic": "",
        "part": "",
        "pieces": [],
    }
    added = [
        change | {"id": f"n{n}", "name": f"New {n}", "kind": "added", "summary": "new item"}
        for n in range(400)
    ]
    edit = change | {"id": item, "name": "Edited", "kind": "changed", "summary": "quality 2 → 3"}
    others = [
        edit | {"id": "raw", "summary": "IdleBundleBox [4, 29]", "posted": False},
        added[0] | {"id": "old", "name": "Old Coin", "toldAs": "Seasonal items renewed"},
        edit
        | {"subject": "mode", "section": "", "id": f"draft-{DRAFT_GROUP}", "name": "Theme", "summary": "new"},
    ]
    (project.out / "build").mkdir(exist_ok=True)
    (project.out / "build/diff.json").write_text(json.dumps(notes | {"changes": [*added, edit, *others]}))
    shutil.copy(built.out / "build/report.json", project.out / "build")
    project.doit("-n", "0", "site")
    return project.out / "site"


def test_it_is_short_with_the_gates_first_and_its_contents_open_a_chapter(visit, patched):
    site = visit(patched, viewport=PHONE)
    page = site.open()
    assert page.evaluate("document.documentElement.scrollHeight") < 3 * PHONE["height"]
    assert page.locator("#gates").bounding_box()["y"] < page.locator("#notes").bounding_box()["y"]

    site.press("Items")
    expect(page.get_by_text("quality 2 → 3")).to_be_in_viewport()

    page.locator("summary", has_text="1 changed, 401 added").tap()
    assert site.state("open") == "mode-rules"
    page.reload()
    expect(page.get_by_text("quality 2 → 3")).to_be_hidden()


def test_it_lists_what_players_understand_and_links_only_what_has_a_page(visit, patched):
    site = visit(patched)
    notes = site.open("?open=items").locator("#notes")

    expect(notes).to_contain_text(f"{400 - MOST_THINGS} more are in")
    expect(notes).to_contain_text("Not listed here, but in build/diff.json: 1 more")
    expect(notes).not_to_contain_text("IdleBundleBox")
    expect(notes.get_by_text("Seasonal items renewed")).to_be_visible()
    expect(notes.get_by_text("Old Coin")).to_be_hidden()
    assert site.texts("#notes a") == ["Theme", "Edited"]
