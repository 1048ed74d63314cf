"""The made-up maps' houses, trees and props. They are built y up, around their foot."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from gamelode.demo.ragnarok import map_textures as art
from gamelode.demo.ragnarok.map_writers import write_rsm
from gamelode.ragnarok.formats.mapfile import Version
from gamelode.ragnarok.formats.rsm import FACE, KEY, SMOOTH, Node, Pose, Rsm
from gamelode.ragnarok.maps.ground import TOP_CORNERS, quad_triangles
from gamelode.ragnarok.maps.space import Floats

RED_HOUSE, BLUE_HOUSE, TOWER, PIER, CRATE = (
    f"마을/lode_{name}" for name in ("house_01.rsm", "house_02.rsm2", "tower.rsm2", "pier.rsm", "crate.rsm")
)
OAK, CHERRY, PINE = (f"나무/lode_{name}" for name in ("oak.rsm", "cherry.rsm2", "pine.rsm2"))
WINDMILL = "마을/lode_windmill.rsm2"
BOULDER, CRYSTAL = "던전/lode_boulder.rsm", "던전/lode_crystal.rsm2"


@dataclass(frozen=True)
class Solid:
    texture: str
    quads: Floats
    """[quad, corner, xyz]: bottom left, bottom right, top left and top right, seen from outside."""


def _loft(texture: str, rings: Floats) -> Solid:
    """The skin over a stack of rings, each anticlockwise from above."""
    onward = np.roll(rings, -1, axis=1)
    return Solid(
        texture, np.stack((rings[:-1], onward[:-1], rings[1:], onward[1:]), axis=2).reshape(-1, 4, 3)
    )


def lathe(texture: str, sides: int, *profile: tuple[float, float], at: Sequence[float] = (0, 0, 0)) -> Solid:
    """`profile` is (radius, height), from the bottom up."""
    angles = np.linspace(0, 2 * np.pi, sides, endpoint=False)
    rings = [[(r * np.cos(angle), y, -r * np.sin(angle)) for angle in angles] for r, y in profile]
    return _loft(texture, np.array(rings) + at)


def block(texture: str, *profile: tuple[float, float, float]) -> Solid:
    """`profile` is (half width, half depth, height), from the bottom up."""
    return _loft(texture, np.array([[(x, y, z), (x, y, -z), (-x, y, -z), (-x, y, z)] for x, z, y in profile]))


def model(version: Version, *solids: Solid, shading: int = 1) -> Rsm:
    """A node for each solid, the first of them the root."""
    # 1.x files are y down, which is a half turn away. 2.x files are y up, which mirrors them.
    axes, order = ((1, 1, -1), [0, 2, 1]) if version >= (2, 2) else ((1, -1, -1), [0, 1, 2])
    no_keys = np.empty(0, KEY)
    nodes = []
    for number, solid in enumerate(solids):
        faces = np.zeros(2 * len(solid.quads), FACE)
        corners = quad_triangles(len(solid.quads))[:, order]
        vertices, shared = np.unique(solid.quads.reshape(-1, 3) * axes, axis=0, return_inverse=True)
        faces["vertices"], faces["uvs"] = shared.ravel()[corners], corners % 4
        nodes.append(
            Node(
                name=f"part{number}",
                parent="part0" if number else "",
                textures=(solid.texture,),
                matrix=(1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0),
                pose=None if version >= (2, 2) else Pose(),
                vertices=vertices,
                uvs=TOP_CORNERS * (1, -1) + (0, 1),
                faces=faces,
                scale_keys=no_keys,
                rotation_keys=no_keys,
                position_keys=no_keys,
            )
        )
    rate = 30 if version >= (2, 2) else 1000
    return Rsm(version, 0, shading, 255, ("part0",), tuple(nodes), no_keys, np.empty(0), 0, rate)


def _house(version: Version, roof: str, width: float, depth: float) -> Rsm:
    return model(
        version,
        block(art.PLASTER, (width, depth, 0), (width, depth, 18)),
        block(roof, (width + 2, depth + 2, 17), (width - depth / 2, 0, 32)),
        lathe(art.MASONRY, 4, (2.6, 20), (2.6, 34), (0, 34), at=(width / 2, 0, depth / 2)),
    )


def _broadleaf(version: Version, leaves: str) -> Rsm:
    crowns = (
        lathe(
            leaves, 7, (0, -0.8 * r), (0.8 * r, -0.5 * r), (r, 0), (0.75 * r, 0.6 * r), (0, 0.95 * r), at=at
        )
        for r, at in ((9, (0, 24, 0)), (7, (7, 18, 2)), (7, (-5, 19, 5)), (6.5, (-3, 18, -7)))
    )
    return model(version, lathe(art.PLANKS, 6, (2.4, 0), (1.5, 18)), *crowns, shading=SMOOTH)


def _windmill() -> Rsm:
    """Its sails turn once in four seconds, and it has no key at time 0, as real models have none."""
    sail = np.array([(0, 3), (6, 3), (0, 24), (7, 24)]) @ (1, 1j)
    quads = np.array([[(c.real, c.imag, 0) for c in sail * 1j**quarter] for quarter in range(4)])
    mill = model(
        (2, 3),
        lathe(art.MASONRY, 8, (12, 0), (8, 38)),
        lathe(art.RED_ROOF, 8, (10, 37), (0, 50)),
        Solid(art.PLANKS, np.concatenate((quads, quads[:, [1, 0, 3, 2]]))),
    )
    *body, sails = mill.nodes
    turns = [(30 * step, (0, 0, np.sin(step * np.pi / 4), np.cos(step * np.pi / 4))) for step in range(1, 5)]
    sails = replace(sails, matrix=(*sails.matrix[:9], 0, 34, -12), rotation_keys=np.array(turns, KEY))
    return replace(mill, animation_length=120, nodes=(*body, sails))


def models() -> dict[str, bytes]:
    """By name under `data/model/`."""
    boughs = (
        lathe(art.NEEDLES, 9 - tier, (11 - 3 * tier, 7 + 8 * tier), (0, 22 + 7 * tier)) for tier in range(3)
    )
    shards = (
        lathe(art.CRYSTAL, 5, (size, 0), (1.3 * size, 3 * size), (0, 5 * size), at=at)
        for size, at in ((3, (0, 0, 0)), (2, (5, 0, 2)), (1.6, (-3, 0, 4)))
    )
    shapes = {
        RED_HOUSE: _house((1, 4), art.RED_ROOF, 19, 13),
        BLUE_HOUSE: _house((2, 3), art.BLUE_ROOF, 23, 14),
        TOWER: model(
            (2, 2), lathe(art.MASONRY, 10, (13, 0), (11, 46)), lathe(art.RED_ROOF, 10, (16, 45), (0, 68))
        ),
        WINDMILL: _windmill(),
        PIER: model((1, 5), block(art.PLANKS, (9, 10, 0), (9, 10, 2), (9, 0, 2.1))),
        CRATE: model((1, 4), block(art.PLANKS, (3, 3, 0), (3, 3, 6), (0, 0, 6))),
        OAK: _broadleaf((1, 4), art.LEAVES),
        CHERRY: _broadleaf((2, 3), art.BLOSSOM),
        PINE: model((2, 3), lathe(art.PLANKS, 6, (2, 0), (1.4, 10)), *boughs),
        BOULDER: model((1, 4), lathe(art.ROCK, 6, (6, 0), (7, 3), (4, 7), (0, 8))),
        CRYSTAL: model((2, 2), *shards),
    }
    return {name: write_rsm(shape) for name, shape in shapes.items()}
