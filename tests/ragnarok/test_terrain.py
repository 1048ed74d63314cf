"""A map's heights and ground as data."""

import json
import struct
from dataclasses import replace

import numpy as np

from gamelode.ragnarok.formats.gnd import SURFACE
from gamelode.ragnarok.maps.manifest import GroundData
from tests.ragnarok.map_kit import Export, field, gat, gnd


def test_a_cells_height_is_the_mean_of_its_corners_with_y_up_and_north_first():
    heights = [[(1, 2, 3, 4), (0, 0, 0, 0)], [(-10, -10, -10, -10.5), (np.nan, 4, 4, 4)]]
    export = Export(field(gat=gat([[0, 0], [0, 0]], heights), gnd=None))
    assert export.files["heights.csv"] == b"10.125,-3.0\n-2.5,0.0\n"
    assert "ground.json" not in export.files


def test_each_cube_has_its_corners_its_texture_and_its_place_in_the_atlas():
    ground = gnd(2, 2)
    shadows = np.stack([np.full((8, 8), level, np.uint8) for level in (255, 0, 51)])
    shadows[2, 0] = 255  # in the ring that lies off the face
    surfaces = np.array([(0, 0, texture, lightmap, 255) for texture, lightmap in ((0, 2), (-1, 9))], SURFACE)
    ground.cubes["top"] = [[0, -1], [1, 0]]
    ground.cubes["heights"][0, 0] = 1, 2, 3, 4
    glows = np.zeros((3, 8, 8, 3), np.uint8)
    export = Export(field(gnd=replace(ground, shadows=shadows, glows=glows, surfaces=surfaces)))

    data = json.loads(export.files["ground.json"])
    GroundData.model_validate(data)
    assert data["heights"][1][0] == [-1, -2, -3, -4]
    assert data["textures"] == ["data/texture/바닥/floor.bmp"]
    assert data["texture"] == [[None, 0], [0, None]]
    assert data["intensity"] == [[None, 0.2], [0.2, None]]
    x, y = data["lightmapX"][1][0], data["lightmapY"][1][0]
    assert (export.pixels("lightmap.png")[y : y + 8, x : x + 8, 3] == shadows[2]).all()


def test_real_grids_have_the_heights_that_their_bytes_hold(shared):
    paths = [path for path in (shared / "ragnarok/maps").rglob("*.gat") if path.stat().st_size > 1000]
    assert paths
    for path in paths:
        stored = path.read_bytes()
        width, height = struct.unpack_from("<2I", stored, 6)
        text = Export({"data/field.gat": stored}).files["heights.csv"].decode()
        rows = [line.split(",") for line in text.splitlines()]
        for x, y in ((0, 0), (width // 2, height // 3), (width - 1, height - 1)):
            corners = struct.unpack_from("<4f", stored, 14 + 20 * (y * width + x))
            assert abs(float(rows[height - 1 - y][x]) + sum(corners) / 4) < 0.001
