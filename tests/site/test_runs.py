"""What `site` and `db` rebuild, and how they fail."""

import json
import shutil

import pytest

from gamelode.demo.afkj.art import add_art
from gamelode.demo.afkj.content import made_up_game
from gamelode.demo.afkj.install import write_install
from gamelode.demo.ragnarok import sprites, tables
from gamelode.demo.ragnarok.archives import write_client
from tests.project import Project

BOTH = ("-n", "0", "site", "db")


def copy_inputs(source, project):
    others = shutil.ignore_patterns("site", "gamelode.sqlite", ".gamelode")
    shutil.copytree(source.out, project.out, ignore=others)
    return project


def edit(path, change):
    value = json.loads(path.read_bytes())
    change(value)
    path.write_text(json.dumps(value))


def test_a_change_rebuilds_only_its_own_data_and_ends_equal_to_a_clean_build(built, project, tmp_path):
    out = copy_inputs(built, project).out
    project.doit(*BOTH)
    assert project.files() == built.files()
    assert project.doit(*BOTH).executed == []

    edit(
        out / "api/fr/skills.json", lambda skills: skills["_meta"].update(generatedAt="2001-01-01T00:00:00Z")
    )
    edit(out / "ragnarok/sprites/몬스터/dewdrop/sprite.json", lambda sprite: sprite["actions"].pop())
    next((out / "ragnarok/sprites/몬스터/capling").glob("*.gif")).unlink()
    edit(out / "ragnarok/maps/lodehaven/manifest.json", lambda manifest: manifest["lights"].pop())
    assert project.doit(*BOTH).executed == [
        "db",
        "db_parts:feed",
        "db_parts:ragnarok",
        "site_feed:fr",
        "site_lists:feed",
        "site_lists:ragnarok",
        "site_maps:lodehaven",
        "site_sprites:sprites/몬스터/dewdrop",
    ]

    for gone in ("ragnarok/sprites/몬스터/capling", "ragnarok/maps/lode_dun01", "raw/textures", "api/fr"):
        shutil.rmtree(out / gone)
    (out / "raw/locales/fr.json").unlink()
    (out / "site/index.html").write_text("damaged")
    project.doit(*BOTH)
    clean = copy_inputs(project, Project(tmp_path / "clean"))
    clean.doit(*BOTH)
    assert project.files() == clean.files()


def tasks_asked_for(project, section, key):
    script = (project.out / f"site/data/lists/{section}/details-0.js").read_bytes()
    page = json.loads(json.loads(script.removeprefix(b"provide(").removesuffix(b");\n")))[key]
    return [gap["task"] for gap in page["gaps"]]


def test_a_page_does_not_ask_for_a_task_that_has_already_failed_on_its_file(project):
    client, files = project.folder / "client", sprites.files() | tables.files()
    files["data/sprite/몬스터/dewdrop.act"] = b"AC"
    write_client(
        client, {name: files[name] for name in files if "/sprite/" not in name or "/몬스터/" in name}
    )

    project.doit("-n", "0", "ro_tables", client=client)
    project.doit("-n", "0", "ro_sprites", "site", "only=*capling", client=client)
    assert tasks_asked_for(project, "monsters", "1001") == ["ro_sprites"]
    project.doit("-n", "0", "ro_sprites", "site", client=client, ok=False)
    assert tasks_asked_for(project, "monsters", "1001") == [""]


def test_nor_for_one_that_has_looked_for_a_heros_art_and_not_found_it(project):
    game = made_up_game(heroes=2, languages=("en",))
    add_art(game)
    skin = game.tables["HeroSkin"].rows[0]
    for path in (game.tables["Unit"].row(1)["IconSquare"], skin["GetSkinShowPic"]):
        del game.files[path.lower()]
    source = write_install(game, project.folder / "install")

    def asked():
        pages = {"heroes": "marigold", "skins": str(skin["HeroSkinID"])}
        return [{*tasks_asked_for(project, *page)} for page in pages.items()]

    project.doit("-n", "0", "feed", "wiki", "site", source=source)
    assert asked() == [{"images"}, {"textures"}]
    project.doit("-n", "0", "images", "textures", "site", source=source)
    assert asked() == [{""}, set()]


def test_an_empty_out_gives_a_page_that_says_what_to_run(project):
    run = project.doit("-n", "0", "db", "site")

    assert run.last_line == f"Open {project.out / 'site' / 'index.html'}"
    assert b"Nothing to browse has been built yet" in project.files()["site/index.html"]
    assert project.files()["gamelode.sqlite"].startswith(b"SQLite format 3")


@pytest.mark.parametrize("damage", [b'{"kind": "mons', b"[]"])
def test_damaged_outputs_are_named_and_the_rest_is_shown(built, project, damage):
    for folder in ("ragnarok/sprites/몬스터", "images/artifacts", "api/en"):
        shutil.copytree(built.out / folder, project.out / folder)
    art = project.out / "images/artifacts"
    (art / "kite.png").rename(art / "moved").rename(art / "KITE.PNG")  # Wine ignores a change of case alone
    (art / "._kite.png").write_bytes(damage)
    (project.out / "raw/locales").mkdir(parents=True)
    damaged = (
        "ragnarok/sprites/몬스터/capling/sprite.json",
        "images/artifacts/acorn.png",
        "raw/locales/en.json",
    )
    for target in damaged:
        (project.out / target).write_bytes(damage)

    output = project.doit("-n", "0", "site", ok=False).output + project.doit("-n", "0", "db", ok=False).output

    for target in damaged:
        assert f"{project.out / target}: it is not" in output
    assert output.count("skillNumbers.json: it is missing") >= 2
    assert "._kite" not in output
    assert b"KITE" in project.files()["site/data/lists/textures/page-0.js"]
    listed = project.files()["site/data/lists/sprites/page-0.js"]
    assert b"dewdrop" in listed
    assert b"capling" not in listed


def test_an_output_edited_into_another_shape_is_named(project, tmp_path):
    (tmp_path / "client/System").mkdir(parents=True)
    (tmp_path / "client/System/itemInfo.lua").write_text('tbl = {[501] = {identifiedDisplayName = "Tonic"}}')
    project.doit("-n", "0", "ro_tables", client=tmp_path / "client")
    (project.out / "ragnarok/data/items.json").write_text('[{"id": 7}]')

    run = project.doit("-n", "0", "db", ok=False)

    assert "items.json is not as gamelode wrote it" in run.output
    assert "Run `gamelode ro_tables" in run.output
