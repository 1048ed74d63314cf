"""The masks, the manifest, the scene and the preview of small made-up maps."""

from dataclasses import replace

import numpy as np
import pytest

from gamelode.demo.ragnarok.map_writers import write_gat
from gamelode.ragnarok.formats.gnd import WaterGrid
from gamelode.ragnarok.formats.mapfile import Water
from gamelode.ragnarok.maps import level, preview, raster, textures
from tests.ragnarok.map_kit import (
    BLUE,
    GREEN,
    RED,
    WHITE,
    Export,
    box,
    busy_rsw,
    field,
    gat,
    gnd,
    picture,
    placed,
    rsw,
)


def outward(triangles):
    return np.cross(triangles[:, 1] - triangles[:, 0], triangles[:, 2] - triangles[:, 0])


def test_a_lone_gat_gives_the_masks_and_cells_north_up():
    export = Export({"data/field.gat": write_gat(gat([[0, 1, 2, 3], [4, 5, 6, 1]]))})
    assert export.files["cells.csv"] == b"4,5,6,1\n0,1,2,3\n"
    assert export.pixels("walkable.png").tolist() == [[255, 0, 255, 0], [255, 0, 255, 255]]
    assert export.pixels("shootable.png").tolist() == [[255, 255, 255, 0], [255, 0, 255, 255]]
    assert export.manifest["size"] == {"width": 4, "height": 2}
    assert export.manifest["missing"] == []
    assert {"scene.glb", "preview.png"}.isdisjoint(export.files)


@pytest.mark.parametrize("version", [(1, 2), (1, 3)])
def test_the_water_flag_is_not_part_of_the_type(version):
    export = Export(field(gat=gat([[1 << 31, 1 << 31 | 1, 0]], version=version), gnd=None))
    assert export.cells == [[3, 1, 0]]
    assert export.pixels("walkable.png").tolist() == [[255, 0, 255]]
    assert export.pixels("water.png").tolist() == [[255, 255, 0]]
    assert export.warnings == []


def test_types_far_outside_the_table_are_blocked_counted_and_kept():
    export = Export(field(gat=gat([[0, 7, 4_000_000_000]]), gnd=None))
    assert export.cells == [[0, 7, 4_000_000_000]]
    assert export.pixels("walkable.png").tolist() == export.pixels("shootable.png").tolist() == [[255, 0, 0]]
    assert export.warnings == ["2 cells have a type outside 0 to 6, and count as walls."]


def test_the_south_west_corner_alone_puts_open_ground_under_water():
    heights = [[(6, 0, 0, 0), (5, 99, 99, 99), (6, 6, 6, 6)]]
    assert Export(field(gat=gat([[0, 0, 1]], heights), gnd=None, rsw=rsw(level=5))).cells == [[3, 0, 1]]


def test_each_water_plane_of_the_gnd_floods_only_its_own_part():
    planes = WaterGrid(2, 2, (Water(9), Water(-2, type=4), Water(9), Water(9)))
    export = Export(field(gnd=gnd(water=planes, version=(1, 9)), rsw=rsw(level=-50)))
    assert export.cells == [[0, 0, 0, 0]] * 2 + [[0, 0, 3, 3]] * 2
    sheet = export.scene.corners(export.scene.node("water")).reshape(-1, 3)
    assert (sheet.min(axis=0).tolist(), sheet.max(axis=0).tolist()) == ([0, 2, 0], [10, 2, 10])
    assert export.manifest["missing"] == ["data/texture/워터/water400.jpg"]
    tinted = (export.pixels("preview.png") != 255).any(axis=-1)
    assert np.array_equal(tinted[::8, ::8], export.pixels("water.png") > 0)


def test_water_covers_the_tops_that_its_waves_reach():
    ground = gnd(3, 1)
    ground.cubes[0] = [(4.5, 0, -1, -1), (3.5, 0, -1, -1), (9, -1, -1, -1)]
    scene = Export(field(gnd=ground, gat=None, rsw=rsw(level=5))).scene
    assert set(scene.corners(scene.node("water"))[..., 0].ravel()) == {-15, -5}


def test_the_stored_name_of_the_grid_is_tried_before_the_sibling():
    files = field(rsw=rsw(gat="OTHER.gat", gnd="old_name.gnd"))
    sources = Export(files | {"data/other.gat": files["data/field.gat"]}).manifest["sources"]
    assert (sources["gat"]["file"], sources["gnd"]["file"]) == ("data/other.gat", "data/field.gnd")


def test_objects_are_given_in_the_scenes_frame_with_their_cell():
    manifest = Export(field(rsw=busy_rsw((2, 1)))).manifest
    assert [manifest["frame"][key] for key in ("cellSize", "west", "north")] == [5, -10, -10]
    assert manifest["lights"] == [
        {"name": "횃불", "cell": [2, 2], "position": [1, 2, -3], "colour": [1, 0.5, 0.25], "range": 40}
    ]
    assert [manifest["sounds"][0][key] for key in ("file", "cell")] == ["data/wav/bird.wav", [1, 0]]
    assert [manifest["effects"][0][key] for key in ("id", "cell")] == [44, None]
    assert manifest["assets"]["models"] == {"data/model/소품/box.rsm": ["data/texture/소품/box.bmp"]}


@pytest.mark.parametrize("version", [(1, 4), (2, 2), (2, 3)])
def test_a_model_has_its_size_and_place_and_faces_outwards(version):
    export = Export(field(box=box(version), rsw=rsw(placed((5, -1, 5), (0, 90, 0), (2, 1, 1)))))
    assert export.manifest["models"][0]["bounds"] == [[4, 1, -9], [6, 7, -1]]
    node = export.scene.node("box")
    triangles, normals = export.scene.corners(node), export.scene.corners(node, "NORMAL")
    assert (outward(triangles) * triangles[:, 0]).sum() / 6 == pytest.approx(4 * 2 * 6)  # the signed volume
    assert ((outward(triangles) * normals[:, 0]).sum(axis=1) >= 0).all()


def test_an_rsm2_is_not_recentred_and_its_nodes_do_not_inherit():
    [node] = box((2, 3)).nodes
    moved = replace(node, matrix=(*node.matrix[:9], 3, 1, 2))
    bare = replace(moved, name="bare", faces=node.faces[:0])
    model = replace(box((2, 3)), nodes=(bare, replace(moved, parent="bare")), roots=("bare",))
    assert Export(field(box=model, rsw=rsw(placed()))).manifest["models"][0]["bounds"] == [
        [1, 1, -3],
        [5, 7, -1],
    ]


def test_placements_share_one_mesh_even_when_mirrored_or_of_scale_0():
    export = Export(
        field(rsw=rsw(placed(scale=(-1, 1, 1)), placed((1, 0, 0), scale=(0, 0, 0), file="소품\\BOX.rsm")))
    )
    assert [model["bounds"] for model in export.manifest["models"]] == [
        [[-2, 0, -1], [2, 6, 1]],
        [[1, 0, 0]] * 2,
    ]
    assert [node["mesh"] for node in export.scene.json["nodes"] if node["name"] == "box"] == [1, 1]
    assert export.pixels("preview.png")[16, 16].tolist() == [*RED, 255]


def test_walls_face_away_from_the_higher_cube_and_need_a_neighbour():
    ground = gnd()
    ground.cubes[0, 0] = (-8, 0, 0, 0)
    ground.cubes[1, 1] = (0, -1, 0, 0)
    scene = Export(field(gnd=ground)).scene
    facing = outward(scene.corners(scene.node("ground")))
    assert sorted(facing.tolist()) == [[0, 0, -80]] * 2 + [[0, 100, 0]] * 6 + [[80, 0, 0]] * 2


def test_ground_textures_are_upright_and_join_cube_to_cube():
    quarters = [[RED, GREEN], [BLUE, WHITE]]
    export = Export(field(floor=picture(quarters, zoom=64)))
    assert np.array_equal(
        export.pixels("preview.png")[..., :3], np.tile(np.kron(quarters, np.ones((8, 8, 1))), (2, 2, 1))
    )
    ground = export.scene.node("ground")
    north_west = (export.scene.corners(ground) == (-10, 0, -10)).all(axis=-1)
    assert export.scene.corners(ground, "TEXCOORD_0")[north_west].tolist() == [[0, 0]]


def test_lightmaps_shade_and_light_the_ground_and_go_into_the_atlas():
    ground = gnd(1, 1)
    ground.shadows[0, :4] = 0
    ground.glows[0, :4] = (90, 40, 0)
    export = Export(field(gnd=ground, gat=None))
    picture = export.pixels("preview.png")
    assert (picture[0, 0].tolist(), picture[-1, 0].tolist()) == ([255] * 4, [90, 40, 0, 255])
    atlas = export.pixels("lightmap.png")
    assert np.array_equal(atlas[:8, :8], np.dstack((ground.glows[0], ground.shadows[0])))
    texels = export.scene.corners(export.scene.node("ground"), "TEXCOORD_1") * atlas.shape[1::-1]
    assert texels[0].tolist() == [[1, 1], [7, 1], [7, 7]]
    assert np.array_equal(
        export.scene.image(export.scene.json["materials"][0]["emissiveTexture"]), atlas[..., :3]
    )


def test_the_preview_draws_a_model_on_its_cell_and_none_below_the_ground():
    on_cell, buried = placed((7.5, 0, 2.5), scale=(1.25, 1, 2.5)), placed((-5, 20, -5))
    export = Export(field(rsw=rsw(on_cell, buried)))
    red = (export.pixels("preview.png") == (*RED, 255)).all(axis=-1)
    assert export.manifest["models"][0]["cell"] == [3, 2]
    assert red[8:16, 24:].all()
    assert red.sum() == 64


def test_the_preview_keeps_to_the_cells_when_the_ground_is_of_another_size():
    export = Export(field(gnd=gnd(1, 3)))
    assert (export.pixels("preview.png")[::8, ::8, 3] > 0).tolist() == [[True, True, False, False]] * 4
    assert export.warnings == ["the ground covers 2x6 cells, but the GAT has 4x4."]


def test_faces_that_point_at_nothing_are_left_out_with_a_warning():
    ground, model = gnd(), box()
    ground.cubes["top"][0, 0] = 5
    model.nodes[0].faces["vertices"][:2, 0] = 999
    export = Export(field(gnd=ground, box=model, rsw=rsw(placed())))
    assert [warning.split(" name ")[0] for warning in export.warnings] == [
        "1 ground faces",
        "2 faces of data/model/소품/box.rsm",
    ]
    assert export.manifest["ground"]["triangles"] == 6


def test_numbers_that_json_cannot_hold_become_zero_with_a_warning():
    export = Export(field(rsw=rsw(placed((np.nan, -1, np.inf)))))
    assert export.manifest["models"][0]["transform"]["translation"] == [0, 1, 0]
    assert export.warnings == ["1 objects have a position that is no usable number; it is read as 0."]


@pytest.mark.parametrize(
    ("modules", "limit", "problem"),
    [
        ([level], "MAX_PLACED_TRIANGLES", "its models add up to 24 triangles"),
        ([textures], "MAX_TEXTURE_BYTES", "the scene's textures pass the limit"),
        ([raster, preview], "MAX_OVERDRAW", "so the preview lacks some"),
    ],
)
def test_a_scene_past_a_limit_is_an_error_and_the_rest_is_made(monkeypatch, modules, limit, problem):
    for module in modules:
        monkeypatch.setattr(module, limit, 10)
    export = Export(field(rsw=rsw(placed())))
    [error] = export.errors
    assert problem in error
    assert {"walkable.png", "scene.glb", "preview.png"} <= export.files.keys()
