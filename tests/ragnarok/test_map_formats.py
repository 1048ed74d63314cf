"""GAT, GND, RSW, RSM and texture files: every version, and what is refused."""

import struct
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import array_shapes, arrays

from gamelode.demo.ragnarok.map_writers import write_gat, write_gnd, write_rsm, write_rsw
from gamelode.errors import FormatError
from gamelode.ragnarok.formats.bitmap import read_bitmap
from gamelode.ragnarok.formats.gat import read_gat
from gamelode.ragnarok.formats.gnd import WaterGrid, read_gnd
from gamelode.ragnarok.formats.mapfile import Water
from gamelode.ragnarok.formats.rsm import read_rsm
from gamelode.ragnarok.formats.rsw import Placement, read_rsw
from gamelode.ragnarok.maps.shape import bake
from tests.ragnarok.map_kit import GREEN, RED, box, busy_rsw, gat, gnd, picture, rsw

FLOATS = st.floats(width=32, allow_nan=False)
VECTORS = st.tuples(FLOATS, FLOATS, FLOATS)
NAMES = st.text("abcXYZ_.01나무똠", max_size=19)
RSW_VERSIONS = [((1, 9), None), ((2, 0), None), ((2, 1), None), ((2, 2), None), ((2, 4), None)]
RSW_VERSIONS += [((2, 5), 227), ((2, 6), 161), ((2, 6), 197), ((2, 7), 248), ((2, 7), 251)]


@given(arrays(np.uint32, array_shapes(min_dims=2, max_dims=2)), FLOATS, st.sampled_from([(1, 2), (1, 3)]))
def test_a_gat_reads_back(types, height, version):
    read = read_gat(write_gat(gat(types, height, version)), "x.gat")
    assert (read.version, read.types.tolist()) == (version, types.tolist())
    assert (read.heights == height).all()


@given(st.integers(1, 4), st.lists(FLOATS, min_size=1, max_size=3), st.sampled_from([(1, 8), (1, 9)]))
def test_a_gnd_reads_back(width, levels, version):
    ground = gnd(width, 3, WaterGrid(1, len(levels), tuple(map(Water, levels)), Water(7)), version)
    ground.cubes["heights"] = np.arange(width * 12).reshape(3, width, 4)
    read = read_gnd(write_gnd(ground), "x.gnd")
    assert (read.water, read.textures, read.trailing) == (ground.water, ground.textures, 0)
    for name in ("cubes", "surfaces", "shadows", "glows"):
        assert np.array_equal(getattr(read, name), getattr(ground, name))


@pytest.mark.parametrize(("version", "build"), RSW_VERSIONS)
def test_every_rsw_version_and_build_in_use_reads_back(version, build):
    """The water moves as the header grows, and our writer leaves garbage after each name's NUL."""
    world = replace(busy_rsw(version, build), has_quadtree=version >= (2, 1))
    assert read_rsw(write_rsw(world), "x.rsw") == world


@given(st.lists(st.tuples(NAMES, NAMES, VECTORS, VECTORS, VECTORS), max_size=3))
def test_placements_read_back(rows):
    models = [Placement(*row) for row in rows]
    assert read_rsw(write_rsw(rsw(*models)), "x.rsw").models == tuple(models)


@pytest.mark.parametrize("minor", range(2, 9))
def test_an_early_rsw_gives_what_it_has(minor):
    world = busy_rsw((1, minor))
    read = read_rsw(write_rsw(world), "x.rsw")
    assert (read.water, read.models[0].scale, read.effects) == (world.water, (7, 8, 9), world.effects)


@pytest.mark.parametrize("flag_from_build", [162, 186])
@pytest.mark.parametrize("has_quadtree", [False, True])
@pytest.mark.parametrize("lone_model", [False, True])
def test_the_disputed_builds_of_rsw_2_6_are_read_either_way(flag_from_build, has_quadtree, lone_model):
    world = replace(busy_rsw((2, 6), 170), has_quadtree=has_quadtree)
    if lone_model:
        world = replace(world, models=world.models[:1], lights=(), sounds=(), effects=())
    assert read_rsw(write_rsw(world, flag_from_build), "x.rsw") == world


@given(st.sampled_from([(1, 1), (1, 2), (1, 3), (1, 4), (1, 5), (1, 6), (2, 2), (2, 3)]), NAMES)
def test_an_rsm_reads_back(version, name):
    [node] = box(version).nodes
    read = read_rsm(write_rsm(replace(box(version), nodes=(replace(node, name=name),))), "x.rsm")
    [got] = read.nodes
    assert (got.name, got.textures, got.pose, read.trailing) == (name, node.textures, node.pose, 0)
    for part in ("vertices", "uvs", "faces"):
        assert np.array_equal(getattr(got, part), getattr(node, part))


def test_scales_that_multiply_past_all_bounds_are_refused():
    [node] = box().nodes
    huge = replace(node.pose, scale=(1e9, 1e9, 1e9))
    chain = tuple(replace(node, name=f"part{n}", parent=f"part{n - 1}", pose=huge) for n in range(50))
    with pytest.raises(FormatError, match=r"x\.rsm: its nodes' scales put a vertex"):
        bake(replace(box(), nodes=chain), "x.rsm")


def test_a_ground_with_more_faces_than_fit_in_memory_is_refused():
    ground = gnd(512, 512)
    ground.cubes["north"] = 0
    with pytest.raises(FormatError, match="524,288 faces pass the limit"):
        read_gnd(write_gnd(ground), "x.gnd")


def patched(data, offset, layout, *values):
    patch = struct.pack(layout, *values)
    return data[:offset] + patch + data[offset + len(patch) :]


GAT, GND, RSW, RSM = write_gat(gat()), write_gnd(gnd()), write_rsw(busy_rsw((2, 1))), write_rsm(box())


@pytest.mark.parametrize(
    ("read", "data", "problem"),
    [
        (read_gat, GND, "byte 0: expected the signature b'GRAT', found b'GRGN'"),
        (read_gat, GAT[:-1], "byte 14: 320 bytes are needed for 16 cells, but only 319 remain"),
        (read_gat, patched(GAT, 6, "<2i", 2**31 - 1, 4), "byte 6: the size is 2,147,483,647x4 cells"),
        (read_gat, patched(GAT, 6, "<2i", -4, -4), "byte 6: the size is -4x-4 cells"),
        (read_gnd, patched(GND, 4, "2B", 1, 6), "byte 4: version 1.6 is not supported; 1.7 to 1.9 are"),
        (read_gnd, patched(GND, 14, "<f", 0), "byte 14: a cube is said to be 0 units wide"),
        (read_gnd, patched(GND, 106, "<i", 2**30), "1,073,741,824 lightmaps cannot fit"),
        (read_rsw, patched(RSW, 4, "2B", 3, 0), "version 3.0 is not supported"),
        (read_rsw, patched(RSW, 242, "<i", 2**30), "1,073,741,824 objects cannot fit"),
        (read_rsw, patched(RSW, 246, "<i", 9), "byte 246: object 0 is of kind 9"),
        (read_rsm, patched(RSM, 115, "<i", -1), "byte 115: -1 nodes cannot fit"),
        (read_bitmap, b"<html>", "expected a BMP, TGA, JPEG or PNG picture, found b'<html>'"),
        (read_bitmap, picture([[RED]], zoom=8)[:-20], "the picture cannot be decoded"),
        (read_bitmap, patched(picture([[RED]]), 18, "<2i", 10_000, 10_000), "pass the limit of 4,096"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_is_refused_with_the_place_and_the_cause(read, data, problem):
    with pytest.raises(FormatError) as refusal:
        read(data, "the file")
    assert refusal.value.problem.startswith("the file")
    assert problem in refusal.value.problem


def test_nearly_magenta_is_transparent_and_takes_its_neighbours_colour():
    pixels = read_bitmap(picture([[GREEN, (255, 0, 255), (240, 12, 244), RED, (200, 0, 255)]]), "x.bmp")
    assert pixels[0].tolist() == [[*GREEN, 255], [*GREEN, 0], [*RED, 0], [*RED, 255], [200, 0, 255, 255]]


def test_a_tga_keeps_its_own_alpha_and_its_magenta():
    rows = [[[255, 0, 255, 255]], [[1, 2, 3, 128]]]
    assert read_bitmap(picture(rows, "TGA"), "x.tga").tolist() == rows
