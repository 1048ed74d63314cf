"""Real maps and models, against values from roBrowserLegacy, RagLite and the Hercules server."""

import json
from dataclasses import astuple
from hashlib import sha256

import numpy as np
import pytest
from PIL import Image

from gamelode.demo.ragnarok.maps import files as demo_files
from gamelode.ragnarok.client.layered import Client
from gamelode.ragnarok.formats.bitmap import read_bitmap
from gamelode.ragnarok.formats.gat import read_gat
from gamelode.ragnarok.formats.gnd import read_gnd
from gamelode.ragnarok.formats.rsm import read_rsm
from gamelode.ragnarok.formats.rsw import read_rsw
from gamelode.ragnarok.maps.catalogue import find_maps
from gamelode.ragnarok.maps.collision import classify
from gamelode.ragnarok.maps.ground import face_count, faces
from gamelode.ragnarok.maps.shape import bake
from gamelode.ragnarok.maps.water import water_grid
from tests.ragnarok.map_kit import Export, field, placed, rsw, validator_faults

MAPS = ("06guild_r", "2009rwc_03", "desert", "hugel", "iz_int", "prt_lib")


@pytest.fixture(scope="module")
def folder(shared):
    return shared / "ragnarok/maps"


@pytest.fixture(scope="module")
def expected(folder):
    return json.loads((folder / "expected.json").read_bytes())


@pytest.fixture(scope="module")
def exports(folder):
    return {name: Export(Client.open(folder / name), name) for name in MAPS}


def common(file):
    return {"version": "{}.{}".format(*file.version), "trailing_bytes": file.trailing}


def gat_facts(path):
    gat, world = read_gat(path.read_bytes(), path.name), path.with_suffix(".rsw")
    cells = classify(gat, water_grid(None, read_rsw(world.read_bytes(), "") if world.exists() else None))
    return common(gat) | {
        "size": [gat.width, gat.height],
        "walkable": cells.walkable.sum(),
        "shootable": cells.shootable.sum(),
        "walkable_mask_sha256": sha256(cells.walkable.tobytes()).hexdigest(),
        "raw_type_counts": {
            str(k): n for k, n in zip(*np.unique(gat.types, return_counts=True), strict=True)
        },
        "first_cell_heights": gat.heights[0, 0].tolist(),
        "water_cells": (cells.types == 3).sum(),
        "types_with_water_sha256": sha256(cells.types.astype(np.uint8).tobytes()).hexdigest(),
    }


def gnd_facts(path):
    gnd = read_gnd(path.read_bytes(), path.name)
    water = gnd.water
    return common(gnd) | {
        "size": [gnd.width, gnd.height],
        "zoom": gnd.zoom,
        "textures": len(gnd.textures),
        "first_texture": gnd.textures[0].replace("/", "\\"),
        "lightmaps": len(gnd.shadows),
        "surfaces": len(gnd.surfaces),
        "top_north_east_faces": [faces(gnd, kind).sum() for kind in ("top", "north", "east")],
        "triangles": 2 * face_count(gnd),
        "water_level": water and water.default.level,
        "water_split": water and [water.columns, water.rows],
        "water_planes": water and [astuple(p) if gnd.version >= (1, 9) else p.level for p in water.planes],
    }


def rsw_facts(path):
    world = read_rsw(path.read_bytes(), path.name)
    last = world.models[-1]
    return common(world) | {
        "build": world.build,
        "has_quadtree": world.has_quadtree,
        "gnd_gat": [world.gnd, world.gat],
        "models_lights_sounds_effects": [
            *map(len, (world.models, world.lights, world.sounds, world.effects))
        ],
        "water_level_type": world.water and [world.water.level, world.water.type],
        "light_longitude_latitude_diffuse_ambient_shadow": np.hstack(astuple(world.sun)),
        "last_model_file": last.file.replace("/", "\\"),
        "last_model_position_rotation_scale": [*last.position, *last.rotation, *last.scale],
    }


def rsm_facts(path):
    rsm = read_rsm(path.read_bytes(), path.name)
    points = np.concatenate([mesh.vertices for mesh in bake(rsm, path.name).meshes])
    counted = ("vertices", "faces", "scale_keys", "rotation_keys", "position_keys")
    return common(rsm) | {
        **{name: sum(len(getattr(node, name)) for node in rsm.nodes) for name in counted},
        "nodes": len(rsm.nodes),
        "roots": len(rsm.roots),
        "animation_length": rsm.animation_length,
        "model_wide_keys": len(rsm.model_keys),
        "volume_boxes": len(rsm.volume_boxes),
        "gltf_bounds": [points.min(axis=0), points.max(axis=0)],
        "extent": np.ptp(points, axis=0),
    }


@pytest.mark.parametrize(
    ("extensions", "facts_of"),
    [(".gat", gat_facts), (".gnd", gnd_facts), (".rsw", rsw_facts), ((".rsm", ".rsm2"), rsm_facts)],
)
def test_every_file_gives_its_expected_values(folder, expected, extensions, facts_of):
    """These hold the trailing data, short RSM2 files, long faces, repeated names and lost roots."""
    files = {name: known for name, known in expected["files"].items() if name.endswith(extensions)}
    assert len(files) >= 8
    for name, known in files.items():
        facts = facts_of(folder / name)
        values = [item for origin in known.values() if isinstance(origin, dict) for item in origin.items()]
        for key, value in values:
            if key == "mode":  # which of the server's caches was compared
                continue
            if np.asarray(value).dtype.kind == "f":
                assert np.asarray(facts[key]) == pytest.approx(np.asarray(value), abs=0.001), (name, key)
            else:
                assert facts[key] == value, (name, key)


def test_a_real_texture_with_magenta_has_holes_and_no_pink(folder):
    rail = read_bitmap((folder / "06guild_r/data/texture/내부소품/pron-bri.bmp").read_bytes(), "rail")
    assert 0 < (rail[..., 3] == 0).mean() < 1
    assert not ((rail[..., 0] > 200) & (rail[..., 1] < 60) & (rail[..., 2] > 200)).any()


@pytest.mark.parametrize("name", ["06guild_r", "prt_lib"])
def test_placements_are_within_a_hundredth_in_manifest_and_scene(exports, expected, name):
    known, models = expected["placements"][name], exports[name].manifest["models"]
    bounds = pytest.approx(np.array(known["gltf_bounds"]), abs=0.01)
    assert np.array([model["bounds"] for model in models]) == bounds
    assert np.array([*exports[name].scene.placed_bounds()]) == bounds
    assert sum(np.prod(model["transform"]["scale"]) < 0 for model in models) == known["mirrored"]


def test_the_masks_and_cells_have_the_north_row_first(exports, expected):
    known, hugel = expected["files"]["hugel/data/hugel.gat"], exports["hugel"]
    walkable, cells = hugel.pixels("walkable.png")[::-1] // 255, np.uint8(hugel.cells[::-1])
    assert sha256(walkable.tobytes()).hexdigest() == known["robrowser"]["walkable_mask_sha256"]
    assert sha256(cells.tobytes()).hexdigest() == known["hercules_mcache"]["types_with_water_sha256"]


def test_hugel_has_as_many_wet_cubes_as_in_robrowser(exports):
    scene = exports["hugel"].scene
    assert len(scene.corners(scene.node("water"))) == 2 * 6657


def test_the_floor_of_06guild_r_reads_a_to_p(folder, exports):
    reference = Image.open(folder / "reference/06guild_r_top.png").convert("L")
    preview = Image.fromarray(exports["06guild_r"].pixels("preview.png")).convert("L")

    def slabs(image):
        """The sixteen lettered slabs, a pixel for each cube."""
        cubes = np.float32(image.resize((100, 100), Image.Resampling.BOX))
        return [cubes[y : y + 9, x : x + 7].ravel() for y in (14, 37, 61, 84) for x in (33, 42, 51, 60)]

    likeness = np.corrcoef(slabs(preview), slabs(reference))[:16, 16:]
    assert "".join(chr(ord("A") + best) for best in likeness.argmax(axis=1)) == "ABCDEFGHIJKLMNOP"
    assert likeness.diagonal().min() > 0.9


def test_missing_textures_and_models_are_listed_and_the_rest_exported(exports):
    library, town = exports["prt_lib"], exports["hugel"]
    assert library.manifest["missing"] == library.manifest["assets"]["textures"] != []
    assert set(town.manifest["assets"]["models"]) < set(town.manifest["missing"])
    assert len(town.scene.corners(town.scene.node("ground"))) == town.manifest["ground"]["triangles"] == 38810
    assert exports["06guild_r"].manifest["missing"] == library.errors == town.errors == []


def test_a_video_on_a_sign_is_not_taken_for_a_damaged_texture(shared):
    client = Client.open(shared / "ragnarok/reports/bik-texture/client")
    [name] = find_maps(client)
    export = Export(client, name)
    assert any(path.endswith(".bik") for path in export.manifest["assets"]["textures"])
    assert export.errors == export.manifest["missing"] == []


def test_khronos_validator_finds_no_error_or_warning_in_any_scene(folder, exports, tmp_path):
    models = {f"data/model/{path.name}": path.read_bytes() for path in folder.glob("[mt]*/*.rsm*")}
    gallery = [placed(file=name.removeprefix("data/model/")) for name in models]
    odd = placed(scale=(0, 0, 0)), placed(scale=(-1, 1, 1)), placed(position=(np.nan, np.inf, 0))
    demo = demo_files()
    scenes = [
        *exports.values(),
        *(Export(demo, name) for name in ("lodehaven", "lode_fild01", "lode_dun01")),
        Export(field(rsw=rsw(*gallery, *odd)) | models),
        Export(field(gnd=None)),
        *(Export({"data/field.gnd": path.read_bytes()}) for path in folder.glob("tiny/*.gnd")),
    ]
    assert (
        validator_faults([e.files["scene.glb"] for e in scenes if "scene.glb" in e.files], tmp_path)
        == [[]] * 13
    )
