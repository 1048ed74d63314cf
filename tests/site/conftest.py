import os
import shutil

import pytest
from filelock import FileLock

from gamelode.afkj.formats.text import text_key
from gamelode.demo.afkj.art import add_art, repaint
from gamelode.demo.afkj.content import made_up_game, patch
from gamelode.demo.afkj.install import write_install
from gamelode.demo.ragnarok import maps, sprites, tables
from gamelode.demo.ragnarok.archives import write_client
from tests.project import Project
from tests.site.browsing import HOSTILE, Visit

_FLAGS = [
    "--disable-gpu",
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
    files = sprites.files() | maps.files() | tables.files()
    client = project.folder / "client"
    write_client(
        client, {name: data for name, data in files.items() if not name.startswith("data/lode_fild")}
    )
    tasks = ("tables", "locales", "textures", "images", "ro", "feed", "diff", "site", "db")
    project.doit("-n", "0", *tasks, source=source, client=client)


@pytest.fixture(scope="session")
def browser():
    if not (chromium := shutil.which("chromium")):
        pytest.skip("chromium is not on PATH")
    with pytest.importorskip("playwright.sync_api").sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium, args=_FLAGS)
        yield browser
        browser.close()


@pytest.fixture(scope="session")
def site_alone(built, tmp_path_factory):
    """A copy of the site with nothing of `out` around it."""
    return shutil.copytree(built.out / "site", tmp_path_factory.mktemp("copy") / "a site #1")


@pytest.fixture
def visit(browser):
    """Opens a site. Any console error, failed request or request outside that site fails the test."""
    visits = []

    def start(site, **options):
        visits.append(Visit(browser.new_page(**options), site if isinstance(site, str) else site.as_uri()))
        return visits[-1]

    yield start
    for each in visits:
        each.page.close()
        assert each.problems == []
        assert [url for url in each.requests if not url.startswith((f"{each.root}/", "data:"))] == []
