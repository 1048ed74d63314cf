"""`ro_maps`, through real runs."""

import pytest

from gamelode.demo.ragnarok.archives import write_client
from gamelode.demo.ragnarok.map_writers import write_gat, write_rsw
from gamelode.errors import FormatError, GamelodeError
from gamelode.ragnarok.client.layered import Client
from gamelode.ragnarok.maps.catalogue import find_maps
from gamelode.ragnarok.maps.level import read_map
from tests.ragnarok.map_kit import BLUE, Export, field, gat, picture, placed, rsw, write_folder

PAINT = "data/texture/소품/box.bmp"


def world():
    """Two maps on one ground, of which only the town has a model, and a lone grid."""
    return field() | {
        "data/Town.RSW": write_rsw(rsw(placed())),
        "data/cave.gat": write_gat(gat()),
        "data/mapnametable.txt": "town.rsw#마을#\n".encode("cp949"),
    }


def build(project, client, **variables):
    return project.doit("ro_maps", client=client, **variables)


def test_a_patch_rebuilds_only_the_maps_that_read_what_changed(project, tmp_path):
    client, files = tmp_path / "client", world()
    write_client(client, {name: data for name, data in files.items() if name != PAINT})
    first = build(project, client)
    assert f"ro_maps:town: missing {PAINT}." in first.output
    assert build(project, client).executed == []

    write_client(client, files)
    assert build(project, client).executed == ["ro_maps:town", "ro_maps_index"]

    files[PAINT] = picture([[BLUE]])
    write_client(client, files)
    assert build(project, client).executed == ["ro_maps:town"]

    del files["data/cave.gat"], files["data/field.gnd"]
    write_client(client, files)
    build(project, client)
    assert project.files() == project.clean_build("ro_maps", client=client)


def test_the_index_has_display_names_and_the_maps_of_earlier_runs(project, tmp_path):
    client = write_folder(tmp_path / "client", world())
    assert "index.json: 0." in build(project, client, limit=0).output
    assert build(project, client, only="CAVE.gat").executed == ["ro_maps:cave", "ro_maps_index"]
    assert "ro_maps_index" in build(project, client, only="t*", encoding="utf-8").executed
    build(project, client, only="t*")
    cave, town = project.json("ragnarok/maps/index.json")["maps"]
    assert (cave["displayName"], cave["preview"]) == (None, None)
    assert town == {
        "name": "town",
        "displayName": "마을",
        "size": {"width": 4, "height": 4},
        "manifest": "town/manifest.json",
        "preview": "town/preview.png",
        "models": 1,
        "missing": 0,
        "minimap": None,
        "music": None,
        "cloneOf": None,
        "clones": [],
    }


def test_bad_files_are_named_and_the_rest_is_built(project, tmp_path):
    files = world()
    files |= {"data/cave.gat": files["data/cave.gat"][:30], PAINT: b"not a picture"}
    run = build(project, write_folder(tmp_path / "client", files), ok=False)
    assert "ro_maps:cave failed: data/cave.gat, byte 14" in run.output
    assert f"ro_maps:town failed: {PAINT}: expected a BMP" in run.output
    assert [entry["name"] for entry in project.json("ragnarok/maps/index.json")["maps"]] == ["field", "town"]
    assert (project.out / "ragnarok/maps/town/scene.glb").exists()
    assert not (project.out / "ragnarok/maps/cave").exists()


@pytest.mark.parametrize("shown_as", ["cp949", "latin-1", "gbk"])
def test_korean_names_are_found_however_the_disk_spells_them(tmp_path, shown_as):
    files = {name.encode("cp949").decode(shown_as): data for name, data in field(rsw=rsw(placed())).items()}
    manifest = Export(Client.open(write_folder(tmp_path, files))).manifest
    assert (manifest["missing"], len(manifest["assets"]["textures"])) == ([], 2)


def test_a_map_is_named_after_its_file_wherever_that_lies(tmp_path):
    files = ["backup/town.gat", "data/Town.gat", "cave/data/cave.gat", "data/index.json.gat"]
    maps = find_maps(Client.open(write_folder(tmp_path, dict.fromkeys(files, b""))))
    assert (maps["town"], maps["cave"], len(maps)) == ("data/town", "cave/data/cave", 4)
    assert "index.json" not in maps


def test_a_script_can_read_a_map_by_name(tmp_path):
    client = Client.open(write_folder(tmp_path, world() | {"data/cave.gat": b"GRAT"}))
    town = read_map(client, "Town")
    assert (town.size, town.cells.walkable.all(), town.placements[0].file) == ((4, 4), True, "소품/box.rsm")
    with pytest.raises(GamelodeError, match="Did you mean 'town'"):
        read_map(client, "towm")
    with pytest.raises(FormatError, match=r"cave\.gat"):
        read_map(client, "cave")
