"""Models in motion, alone and in maps."""

import io
import json
from dataclasses import replace

import numpy as np
import pytest
from PIL import Image

from gamelode.demo.ragnarok.map_writers import write_rsm
from gamelode.ragnarok.formats.rsm import TURN, UV_KEY, UvTrack, read_rsm
from gamelode.ragnarok.maps import level
from gamelode.ragnarok.maps.assets import Assets
from gamelode.ragnarok.maps.shape import read_shape
from gamelode.ragnarok.models.export import model_files
from tests.ragnarok.map_kit import (
    Export,
    MemoryClient,
    Scene,
    box,
    field,
    keys,
    placed,
    restless,
    rsw,
    validator_faults,
)

QUARTER_ABOUT_Y = (0, np.sqrt(0.5), 0, np.sqrt(0.5))


class Model:
    def __init__(self, rsm):
        shape = read_shape(rsm if isinstance(rsm, bytes) else write_rsm(rsm), "x.rsm")
        self.files = dict(model_files(shape, "x.rsm", Assets(MemoryClient(field()), "data/")))
        self.manifest, self.scene = json.loads(self.files["model.json"]), Scene(self.files["model.glb"])

    def bounds(self, seconds=None, node="x.rsm"):
        return bounds(self.scene, self.scene.json["nodes"].index(self.scene.node(node)), seconds)


def bounds(scene, index, seconds):
    points = scene.triangles(index, seconds).reshape(-1, 3)
    return np.round([points.min(axis=0), points.max(axis=0)], 3).tolist()


def turning(version, length, turns):
    [node] = box(version).nodes
    return replace(box(version), animation_length=length, nodes=(replace(node, rotation_keys=keys(turns)),))


def test_a_model_with_no_keys_is_one_node_and_has_a_thumbnail():
    model = Model(box())
    assert (len(model.scene.json["nodes"]), model.manifest["animationSeconds"]) == (1, None)
    assert model.bounds() == model.manifest["bounds"] == [[-2, 0, -1], [2, 6, 1]]
    thumbnail = np.asarray(Image.open(io.BytesIO(model.files["thumbnail.png"])))
    red, green, blue, alpha = thumbnail[128, 128].tolist()
    assert (thumbnail.shape, thumbnail[0, 0, 3], red > 170, green, blue, alpha) == (
        (256, 256, 4),
        0,
        True,
        0,
        0,
        255,
    )


@pytest.mark.parametrize(("version", "ticks"), [((1, 4), 2000), ((2, 2), 60)])
def test_keys_count_in_milliseconds_or_in_frames(version, ticks):
    model = Model(turning(version, ticks, {0: (0, 0, 0, 1), ticks: QUARTER_ABOUT_Y}))
    assert model.manifest["animationSeconds"] == 2
    assert model.bounds(0) == model.bounds() == [[-2, 0, -1], [2, 6, 1]]
    assert model.bounds(2) == [[-1, 0, -2], [1, 6, 2]]


def test_late_keys_lead_on_from_rest_by_the_shorter_way_and_are_cut_at_the_loops_end():
    model = Model(turning((2, 3), 30, {60: np.negative(QUARTER_ABOUT_Y)}))
    assert model.bounds(0) == model.bounds()
    assert model.bounds(1)[1][0] == pytest.approx(3 / np.sqrt(2), abs=0.001)  # an eighth of a turn
    assert model.manifest["animationSeconds"] == 1


def test_a_part_is_scaled_then_turned_then_moved():
    assert Model(restless((2, 3))).bounds(1, "child") == [[-4, 8, -1], [4, 14, 1]]


@pytest.mark.parametrize(
    "matrix", [(1, 0, 0, 0.5, 1, 0, 0, 0, 1), (-2, 0, 0, 0, 1, 0, 0, 0, 1)], ids=["shear", "mirror"]
)
def test_a_moving_part_keeps_the_shape_that_its_parent_gives_it(matrix):
    rsm = restless((2, 3))
    model = Model(replace(rsm, nodes=tuple(replace(node, matrix=(*matrix, 5, 0, 0)) for node in rsm.nodes)))
    triangles = model.scene.triangles(model.scene.json["scenes"][0]["nodes"][0])
    still, moving = (np.sort(half.reshape(-1, 3), axis=0) for half in np.split(triangles, 2))
    assert moving == pytest.approx(still, abs=1e-4)
    volume = (np.cross(triangles[:, 0], triangles[:, 1]) * triangles[:, 2]).sum() / 6
    assert volume == pytest.approx(2 * 48 * abs(matrix[0]), abs=0.01)  # so both face outwards


def test_a_texture_turns_about_its_middle():
    [node] = box((2, 3)).nodes
    spin = UvTrack(0, TURN, np.array([(0, 0), (30, np.pi / 2)], UV_KEY))
    scene = Model(replace(box((2, 3)), nodes=(replace(node, uv_tracks=(spin,)),))).scene
    [animation] = scene.json["animations"]
    for seconds in (0.3, 1):
        offset, [angle] = (scene.sample(animation, channel, seconds) for channel in animation["channels"])
        turn = np.array(
            [(np.cos(angle), np.sin(angle)), (-np.sin(angle), np.cos(angle))]
        )  # as Khronos has it
        assert turn @ (0.5, 0.5) + offset == pytest.approx((0.5, 0.5), abs=0.001)
    assert turn @ (1, 0.5) + offset == pytest.approx((0.5, 1), abs=0.001)


def test_placements_move_at_their_own_speeds_and_share_meshes():
    speeds = [placed((10, 0, 0))._replace(animation_speed=speed) for speed in (1, 2, 1, 0)]
    scene = Export(field(box=restless((2, 2)), rsw=rsw(*speeds))).scene
    names = [animation["name"] for animation in scene.json["animations"]]
    assert names == ["data/model/소품/box.rsm", "data/model/소품/box.rsm x2"]
    assert [bounds(scene, index, 0.25)[1][1] for index in scene.node("models")["children"]] == [8, 10, 8, 6]
    assert len(scene.json["meshes"]) == 3


@pytest.mark.parametrize(("limit", "problem"), [("JOINTS", "2 moving parts"), ("KEYS", "6 keys")])
def test_a_map_with_too_much_motion_is_an_error(monkeypatch, limit, problem):
    monkeypatch.setattr(level, f"MAX_PLACED_{limit}", 1)
    [error] = Export(field(box=restless((2, 2)), rsw=rsw(placed(), placed()))).errors
    assert problem in error


def test_real_models_begin_at_rest_move_and_pass_khronos_validator(shared, tmp_path):
    files = {path.name: path.read_bytes() for path in (shared / "ragnarok/maps/models").iterdir()}
    models = {name: Model(data) for name, data in files.items()}
    moved = []
    for name, model in models.items():
        rest = pytest.approx(np.array(model.manifest["bounds"]), abs=0.01)
        assert np.array(model.bounds()) == rest, name
        if name.endswith("2") and model.manifest["animationSeconds"]:
            assert np.array(model.bounds(0)) == rest, name
            assert model.manifest["animationSeconds"] == round(
                read_rsm(files[name], name).animation_length / 30, 4
            )
            moved.append(name)
    assert len(moved) >= 3
    made_up = [Model(restless((1, 6))), Model(restless((2, 3))), Model(replace(box(), nodes=()))]
    glbs = [model.files["model.glb"] for model in (*models.values(), *made_up)]
    assert validator_faults(glbs, tmp_path) == [[]] * len(glbs)
