import json
import os
import shutil
from contextlib import ExitStack

import pytest
from filelock import FileLock

from gamelode.afkj.formats.text import text_key
from gamelode.demo.afkj.art import add_art, repaint
from gamelode.demo.afkj.content import made_up_game, patch
from gamelode.demo.afkj.install import write_install
from gamelode.demo.ragnarok import effects, maps, sprites, tables
from gamelode.demo.ragnarok.archives import write_client
from tests.project import Project
from tests.site.browsing import HOSTILE, Visit, hosted

_FLAGS = [
    "--disable-gpu",
    "--enable-unsafe-swiftshader",  # WebGL in software
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]


@pytest.fixture(scope="session")
def built(tmp_path_factory) -> Project:
    """Both made-up games after a patch, with the site and the database. Parallel workers share it."""
    root = tmp_path_factory.getbasetemp()
    folder = (root.parent if "PYTEST_XDIST_WORKER" in os.environ else root) / "site"
    with FileLock(f"{folder}.lock"):
        project = Project(folder)
        if not (project.out / "gamelode.sqlite").exists():
            _build(project)
    return project


def _build(project):
    game = made_up_game(heroes=3, languages=("en", "zh", "fr"))
    game.text["fr"][text_key(game.tables["Unit"].row(3)["DisplayName"])] = HOSTILE
    add_art(game)
    source = write_install(game, project.folder / "install")
    project.doit("-n", "0", "feed", "images", "accept", source=source)

    patch(game)
    game.text["en"][text_key(game.tables["Unit"].row(901)["DisplayName"])] = HOSTILE
    add_art(game)
    repaint(game, hero_id=2)
    write_install(game, source)
    files = sprites.files() | maps.files() | tables.files() | effects.files()
    client = project.folder / "client"
    write_client(
        client, {name: data for name, data in files.items() if not name.startswith("data/lode_fild")}
    )
    tasks = (
        "tables",
        "locales",
        "textures",
        "images",
        "ro",
        "motions=all",
        "ro_images",
        "ro_effects",
        "ro_models",
        "feed",
        "diff",
        "wiki",
    )
    project.doit("-n", "0", *tasks, "site", "db", source=source, client=client)


@pytest.fixture(scope="session")
def browser():
    # The shell takes half the time, since it has no tabs and toolbars to draw.
    if not (chromium := shutil.which("chromium-headless-shell") or shutil.which("chromium")):
        pytest.skip("chromium is not on PATH")
    with pytest.importorskip("playwright.sync_api").sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium, args=_FLAGS)
        yield browser
        browser.close()


@pytest.fixture(scope="session")
def site_alone(built, tmp_path_factory):
    """A copy of the site with nothing of `out` around it."""
    return shutil.copytree(built.out / "site", tmp_path_factory.mktemp("copy") / "a site #1")


@pytest.fixture(scope="session")
def window(browser):
    """A window costs more than most tests, so they share one."""
    context = browser.new_context(has_touch=True, viewport={"width": 1000, "height": 700})
    context.new_page()
    return context


@pytest.fixture
def hosts():
    """They outlive the pages, which go on loading pictures after a test's last line."""
    with ExitStack() as running:
        yield running


@pytest.fixture
def visit(window, hosts):
    """Opens a site. Any console error, failed request or request outside that site fails the test."""
    visits = []

    def start(site, viewport=None, over_http=False, **media):
        root = hosts.enter_context(hosted(site)) if over_http else site.as_uri()
        page = window.new_page()
        if viewport:
            page.set_viewport_size(viewport)
        page.emulate_media(**media)
        visits.append(Visit(page, root))
        return visits[-1]

    yield start
    for each in visits:
        each.page.evaluate("localStorage.clear()")
        each.page.close()
        assert each.problems == []
        assert [url for url in each.requests if not url.startswith((f"{each.root}/", "blob:"))] == []


@pytest.fixture
def site(visit, site_alone):
    return visit(site_alone)


@pytest.fixture(scope="session")
def orchard(built, tmp_path_factory):
    """A site of 5,000 items, which fill 25 pages of its list."""
    sample = built.json("ragnarok/data/items.json")[0] | {"icon": None, "picture": None, "sprite": None}
    names = [f"Apple Pie {number}" for number in range(5_000)]
    names[3_000], names[3_500], names[4_000], names[4_500] = (
        "Poção Élfica",
        "Po\ufffd\ufffdo",
        "Apple",
        "Cook's Pie",
    )
    project = Project(tmp_path_factory.mktemp("orchard"))
    (project.out / "ragnarok/data").mkdir(parents=True)
    items = [sample | {"id": id, "name": name} for id, name in enumerate(names)]
    (project.out / "ragnarok/data/items.json").write_text(json.dumps(items))
    project.doit("-n", "0", "site")
    return project.out / "site"
