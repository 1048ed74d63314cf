"""`ro_images`, through real runs on the demo's client."""

import numpy as np
import pytest
from PIL import Image

from gamelode.demo.ragnarok import sprites, tables
from gamelode.demo.ragnarok.archives import write_client
from gamelode.ragnarok.tables.links import ICONS, MINIMAPS
from tests.ragnarok.map_kit import RED, picture

IMAGES = "ragnarok/images"
HAT = "data/sprite/악세사리/남/남_밀짚모자"


@pytest.fixture(scope="module")
def files():
    """With a pack to wear, and a minimap that no table names."""
    made = sprites.files() | tables.files() | {f"{MINIMAPS}/Secret.bmp": picture([[RED]])}
    return made | {
        "data/sprite/로브/광부배낭/광부배낭.spr": made[f"{HAT}.spr"],
        "data/sprite/로브/광부배낭/남/초보자_남.act": made[f"{HAT}.act"],
    }


def build(project, tmp_path, files, **variables):
    write_client(tmp_path / "client", files)
    return project.doit("ro_images", client=tmp_path / "client", **variables)


def sets(project):
    return {each["name"]: each for each in project.json(f"{IMAGES}/manifest.json")["sets"]}


def times(project):
    root = project.out / IMAGES
    return {path.relative_to(root).as_posix(): path.stat().st_mtime_ns for path in root.rglob("*.*")}


def test_the_folder_has_fluxcps_names_and_a_patch_rewrites_only_what_changed(project, tmp_path, files):
    build(project, tmp_path, files)
    before, listed = times(project), sets(project)
    assert {
        *("items/icons/501.png", "items/images/501.png", "monsters/1001.gif", "jobs/images/M/0.gif"),
        *("items/cards/4001.png", "npcs/101.gif", "skills/1.png", "maps/lodehaven.png", "maps/secret.png"),
        *("headgears/1.png", "garments/2.png", "sheets/icons-01.png"),
    } <= before.keys()
    assert listed["statuses"]["ids"]
    assert listed["jobs-male"]["notes"] == []
    named = [(*(it["pattern"].format(id=id) for id in it["ids"]), *it["sheets"]) for it in listed.values()]
    assert {"manifest.json", "cp_itemdesc.sql"}.union(*named) == before.keys()
    assert not (project.out / "ragnarok/sprites").exists()

    paths = "items/icons/501.png", "monsters/1001.gif", "jobs/images/M/0.gif", "headgears/1.png"
    icon, monster, novice, hatted = (Image.open(project.out / IMAGES / path) for path in paths)
    with icon, monster, novice, hatted:
        assert (icon.size, np.asarray(icon)[0, 0, 3], monster.n_frames) == ((24, 24), 0, 6)
        assert novice.height < hatted.height < 2 * novice.height
    assert build(project, tmp_path, files).executed == []

    patched = {name: data for name, data in (files | sprites.files(True)).items() if "capling" not in name}
    build(project, tmp_path, patched | {f"{ICONS}/이슬물약.bmp": picture([[RED]], zoom=24)})
    assert {name for name, _ in before.items() ^ times(project).items()} == {
        *("items/icons/501.png", "monsters/1001.gif", "monsters/1002.gif"),
        *("sheets/icons-01.png", "sheets/monsters-01.png", "manifest.json"),
    }
    assert project.files() == project.clean_build("ro_images", client=tmp_path / "client")


def test_what_is_missing_or_damaged_is_explained_and_the_rest_drawn(project, tmp_path, files):
    files = {name.replace("몬스터/capling", "npc/capling"): data for name, data in files.items()}
    run = build(project, tmp_path, files | {f"{HAT}.spr": b"SP", f"{ICONS}/이슬물약.bmp": b""})
    listed = sets(project)
    assert listed["monsters"]["missing"] == {"1002": "the client lacks data/sprite/몬스터/Capling.spr"}
    assert listed["icons"]["missing"] == {"501": f"the client has no readable picture 이슬물약 in {ICONS}"}
    assert "has no female body" in listed["jobs-female"]["missing"]["0"]
    assert f"{HAT}.spr, byte 2" in listed["headgears"]["missing"]["1"]
    assert "warning: ro_images:headgears" in run.output
    assert (listed["headgears"]["ids"], listed["monsters"]["ids"]) == ([], ["1001", "1003"])


def test_a_job_gets_any_head_that_the_client_has_and_no_picture_without_one(project, tmp_path, files):
    build(
        project, tmp_path, {name.replace("/1_남", "/40_남"): it for name, it in files.items()}, only="classes"
    )
    assert "0" in sets(project)["jobs-male"]["ids"]

    run = build(
        project, tmp_path, {name: it for name, it in files.items() if "머리통" not in name}, only="classes"
    )
    assert sets(project)["jobs-male"]["missing"]["0"] == "the client has no head for its body"
    assert not (project.out / IMAGES / "jobs/images/M/0.gif").exists()
    assert run.output.count("their body but no head") == 1


def test_only_chooses_sets_by_their_list_and_leaves_the_others(project, tmp_path, files):
    build(project, tmp_path, files, only="monsters")
    build(project, tmp_path, files, only="items")
    assert {name: bool(each["ids"]) for name, each in sets(project).items()} == dict.fromkeys(
        ("icons", "items", "monsters", "cards"), True
    )
