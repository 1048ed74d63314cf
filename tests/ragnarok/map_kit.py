"""Small maps for tests, held in memory, and a reader of the GLB files made from them."""

import io
import json
import shutil
import struct
import subprocess
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain

import numpy as np
import pytest
from PIL import Image

from gamelode.demo.ragnarok.map_models import block, model
from gamelode.demo.ragnarok.map_writers import write_gat, write_gnd, write_rsm, write_rsw
from gamelode.ragnarok.formats.gat import Gat
from gamelode.ragnarok.formats.gnd import CUBE, SURFACE, Gnd
from gamelode.ragnarok.formats.mapfile import Water
from gamelode.ragnarok.formats.names import name_key
from gamelode.ragnarok.formats.rsm import KEY, SHIFT_U, UV_KEY, UvTrack
from gamelode.ragnarok.formats.rsw import Effect, Light, Placement, Rsw, Sound, Sun
from gamelode.ragnarok.maps.describe import describe
from gamelode.ragnarok.maps.export import art_files, data_files
from gamelode.ragnarok.maps.level import load_level
from tests.project import ROOT

RED, GREEN, BLUE, WHITE = (255, 0, 0), (0, 255, 0), (0, 0, 255), (255, 255, 255)
NOON = Sun(0, 0, (1, 1, 1), (0.25, 0.25, 0.25))


def picture(rows, kind="BMP", zoom=1):
    file = io.BytesIO()
    Image.fromarray(np.uint8(rows).repeat(zoom, axis=0).repeat(zoom, axis=1)).save(file, kind)
    return file.getvalue()


def gat(types=((0,) * 4,) * 4, heights=0, version=(1, 2)):
    """Rows from the south."""
    types = np.uint32(types)
    return Gat(version, *types.shape[::-1], np.broadcast_to(np.float32(heights), (*types.shape, 4)), types, 0)


def gnd(width=2, height=2, water=None, version=(1, 7)):
    """Level ground in full sun, each cube showing the whole of one texture, upright."""
    surfaces = np.array([((0, 1, 0, 1), (1, 1, 0, 0), 0, 0, 255)], SURFACE)
    cubes = np.empty((height, width), CUBE)
    cubes[:] = (0, 0, -1, -1)
    shadows, glows = np.full((1, 8, 8), 255, np.uint8), np.zeros((1, 8, 8, 3), np.uint8)
    return Gnd(version, width, height, 10, ("바닥/floor.bmp",), shadows, glows, surfaces, cubes, water, 0)


def placed(position=(0, 0, 0), rotation=(0, 0, 0), scale=(1, 1, 1), file="소품/box.rsm"):
    return Placement("box", file, position, rotation, scale)


def rsw(*models, version=(2, 1), build=None, level=100, **fields):
    water = Water(level) if (1, 3) <= version < (2, 6) else None
    return replace(Rsw(version, build, "field.gnd", "field.gat", water, NOON, models), **fields)


def busy_rsw(version, build=None):
    return rsw(
        placed((1, 2, 3), (4, 5, 6), (7, 8, 9)),
        placed(),
        version=version,
        build=build,
        lights=(Light("횃불", (1, -2, 3), (1, 0.5, 0.25), 40),),
        sounds=(Sound("새", "bird.wav", (-4, -5, -6), 0.5, 10, 20, 100),),
        effects=(Effect("smoke", (70, 8, 9), 44, 1.5, (1, 2, 3, 4)),),
    )


def box(version=(1, 4)):
    """A closed box, 4 by 2 and 6 high, around its foot."""
    return model(version, block("소품/box.bmp", (0, 0, 0), (2, 1, 0), (2, 1, 6), (0, 0, 6)))


def keys(values):
    """From a value of three or four numbers for each time."""
    return np.array([(time, (*value, 0)[:4]) for time, value in values.items()], KEY)


def restless(version):
    """A box on a box, with every kind of key that the version has."""
    [node] = box(version).nodes
    drift = UvTrack(0, SHIFT_U, np.array([(0, 0), (30, 1)], UV_KEY))
    child = replace(
        node,
        name="child",
        parent=node.name,
        scale_keys=keys({0: (1, 1, 1), 30: (2, 1, 1)}),
        rotation_keys=keys({0: (0, 0, 0, 1), 30: (0, 1, 0, 0)}),
        position_keys=keys({0: (0, 0, 0), 30: (0, 8, 0)}),
        uv_tracks=(drift,) if version >= (2, 3) else (),
    )
    return replace(box(version), animation_length=30, nodes=(node, child))


def field(**changes):
    """The files of a map named "field". A change is a decoded value, bytes, or None for no such file."""
    parts = {
        "gat": ("data/field.gat", gat(), write_gat),
        "gnd": ("data/field.gnd", gnd(), write_gnd),
        "rsw": ("data/field.rsw", rsw(), write_rsw),
        "box": ("data/model/소품/box.rsm", box(), write_rsm),
        "floor": ("data/texture/바닥/floor.bmp", [[WHITE]], picture),
        "paint": ("data/texture/소품/box.bmp", [[RED]], picture),
    }
    chosen = ((name, changes.get(key, value), write) for key, (name, value, write) in parts.items())
    return {name: v if isinstance(v, bytes) else write(v) for name, v, write in chosen if v is not None}


def write_folder(root, files):
    for name, data in files.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_bytes(data)
    return root


@dataclass
class _Entry:
    path: str
    source: str
    data: bytes

    def read(self):
        return self.data


class MemoryClient(dict):
    def find(self, key):
        return next((_Entry(name, name, data) for name, data in self.items() if name_key(name) == key), None)


class Export:
    """All the outputs of one map, as its task makes them."""

    def __init__(self, client, name="field"):
        self.level = load_level(
            MemoryClient(client) if isinstance(client, dict) else client, name, f"data/{name}"
        )
        self.files = dict(chain(data_files(self.level, describe(self.level)), art_files(self.level)))
        self.manifest = json.loads(self.files["manifest.json"])
        self.errors = [error.problem for error in self.level.assets.errors]
        self.warnings = list(self.level.warnings())

    def pixels(self, name):
        return np.asarray(Image.open(io.BytesIO(self.files[name])))

    @property
    def cells(self):
        return [
            [int(cell) for cell in line.split(",")] for line in self.files["cells.csv"].decode().splitlines()
        ]

    @cached_property
    def scene(self):
        return Scene(self.files["scene.glb"])


_VALIDATE = """
const validator = require("gltf-validator"), fs = require("fs");
Promise.all(process.argv.slice(1).map(async file => {
  const {issues} = await validator.validateBytes(new Uint8Array(fs.readFileSync(file)));
  return issues.messages.filter(message => message.severity < 2).map(message => ({file, ...message}));
})).then(faults => console.log(JSON.stringify(faults)));
"""


def validator_faults(glbs, scratch):
    """The errors and warnings that Khronos' validator finds in each."""
    if not (shutil.which("node") and (ROOT / "node_modules/gltf-validator").is_dir()):
        pytest.skip("needs node and `npm install --no-save gltf-validator`")
    files = {f"{number}.glb": glb for number, glb in enumerate(glbs)}
    paths = map(write_folder(scratch, files).joinpath, files)
    report = subprocess.run(["node", "-e", _VALIDATE, *paths], cwd=ROOT, capture_output=True, check=True)
    return json.loads(report.stdout)


class Scene:
    def __init__(self, data):
        (size,) = struct.unpack_from("<I", data, 12)
        self.json, self._buffer = json.loads(data[20 : 20 + size]), data[28 + size :]

    def array(self, index):
        accessor = self.json["accessors"][index]
        kind = {5121: "u1", 5123: "<u2", 5125: "<u4", 5126: "<f4"}[accessor["componentType"]]
        return np.frombuffer(self._view(accessor), kind).reshape(accessor["count"], -1)

    def image(self, texture):
        image = self.json["images"][self.json["textures"][texture["index"]]["source"]]
        return np.asarray(Image.open(io.BytesIO(self._view(image))))

    def node(self, name):
        return next(node for node in self.json["nodes"] if node["name"] == name)

    def corners(self, node, attribute="POSITION"):
        """[triangle, corner, ...] of a node's mesh."""
        return np.concatenate(
            [
                self.array(primitive["attributes"][attribute])[
                    self.array(primitive["indices"]).reshape(-1, 3)
                ]
                for primitive in self.json["meshes"][node["mesh"]]["primitives"]
            ]
        )

    def placed_bounds(self):
        for index in self.node("models")["children"]:
            points = self.triangles(index).reshape(-1, 3)
            yield points.min(axis=0), points.max(axis=0)

    def triangles(self, index, seconds=None):
        """All under a node, anticlockwise, at rest or at a moment. By glTF's rules, with none of our code."""
        node = self.json["nodes"][index] | self._played(index, seconds)
        own = [self.corners(node)] if "mesh" in node else []
        below = [self.triangles(child, seconds) for child in node.get("children", ())]
        scale = node.get("scale", (1, 1, 1))
        points = np.concatenate([np.empty((0, 3, 3)), *own, *below]) * scale
        *axis, w = node.get("rotation", (0, 0, 0, 1)) / np.linalg.norm(node.get("rotation", 1))
        points += 2 * np.cross(axis, np.cross(axis, points) + w * points) + node.get("translation", 0)
        return points[:, ::-1] if np.prod(scale) < 0 else points

    def sample(self, animation, channel, seconds):
        sampler = animation["samplers"][channel["sampler"]]
        times, values = self.array(sampler["input"])[:, 0], self.array(sampler["output"])
        return np.array([np.interp(seconds, times, component) for component in values.T])

    def _played(self, index, seconds):
        return {
            channel["target"]["path"]: self.sample(animation, channel, seconds)
            for animation in self.json.get("animations", ())
            for channel in animation["channels"]
            if seconds is not None and channel["target"].get("node") == index
        }

    def _view(self, item):
        view = self.json["bufferViews"][item["bufferView"]]
        return self._buffer[view["byteOffset"] : view["byteOffset"] + view["byteLength"]]
