"""A model's meshes, with every fixed transform baked into their vertices.

Baking is needed as well as simple: a node's matrix can shear, which a glTF node may not.
"""

from collections import defaultdict
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from gamelode.errors import FormatError
from gamelode.ragnarok.formats.mapfile import Records
from gamelode.ragnarok.formats.rsm import SMOOTH, Node, Rsm, read_rsm
from gamelode.ragnarok.maps.keys import Loop
from gamelode.ragnarok.maps.rig import Rig, make_rig, rest_matrices
from gamelode.ragnarok.maps.space import FARTHEST, HALF_TURN, Floats, Part, affine, sum_by_group, tame, unit

_Y_UP_TO_SCENE = np.array([1.0, 1.0, -1.0])


@dataclass(frozen=True)
class Mesh:
    node: Node
    vertices: Floats
    """All of the node's."""
    faces: Records
    """Those whose corners exist."""
    mirrored: bool
    smooth: bool

    @cached_property
    def parts(self) -> list[Part]:
        return _parts(self) if len(self.faces) else []


@dataclass(frozen=True)
class Shape:
    rsm: Rsm
    to_scene: Floats
    meshes: tuple[Mesh, ...]
    """One for each node, at rest in the scene's frame."""

    @property
    def opacity(self) -> float:
        return self.rsm.alpha / 255

    @cached_property
    def triangles(self) -> int:
        return sum(len(mesh.faces) for mesh in self.meshes)

    @property
    def dangling_faces(self) -> int:
        return sum(len(mesh.node.faces) for mesh in self.meshes) - self.triangles

    @cached_property
    def points(self) -> Floats:
        """The vertices that faces use."""
        used = (mesh.vertices[np.bincount(mesh.faces["vertices"].ravel()).nonzero()] for mesh in self.meshes)
        return np.concatenate([np.empty((0, 3)), *used])

    @cached_property
    def textures(self) -> list[str]:
        """The textures that faces use."""
        names = (
            _texture(mesh.node, number)
            for mesh in self.meshes
            for number in np.bincount(mesh.faces["texture"]).nonzero()[0].tolist()
        )
        return list(dict.fromkeys(filter(None, names)))

    @property
    def parts(self) -> list[Part]:
        return [part for mesh in self.meshes for part in mesh.parts]

    @cached_property
    def loop(self) -> Loop:
        return Loop.of(self.rsm)

    @cached_property
    def rig(self) -> Rig:
        has_keys = any(len(keys) for node in self.rsm.nodes for keys in node.key_lists)
        return make_rig(self.rsm, self.to_scene) if has_keys else Rig([], {})

    @cached_property
    def limbs(self) -> dict[int | None, list[Mesh]]:
        """The meshes that each joint carries, in its own frame. Those under None stand still."""
        limbs = defaultdict(list)
        for number, mesh in enumerate(self.meshes):
            if len(mesh.faces):
                mount = self.rig.mounts.get(number)
                joint = mount.joint if mount else None
                limbs[joint].append(_mesh(self.rsm, mesh.node, tame(mount.matrix)) if mount else mesh)
        return limbs

    def warning(self, file: str) -> str:
        """What was odd in the file, if anything."""
        count = self.dangling_faces
        return (
            f"{count:,} faces of {file} name a vertex that does not exist, and are left out." if count else ""
        )


def read_shape(data: bytes, source: str) -> Shape:
    return bake(read_rsm(data, source), source)


def bake(rsm: Rsm, source: str) -> Shape:
    to_scene = affine(np.diag(_Y_UP_TO_SCENE if rsm.version >= (2, 2) else HALF_TURN))
    with np.errstate(over="ignore", invalid="ignore"):  # refused below
        matrices = zip(rsm.nodes, rest_matrices(rsm), strict=True)
        meshes = tuple(_mesh(rsm, node, to_scene @ matrix) for node, matrix in matrices)
    points = np.concatenate([np.empty((0, 3)), *(mesh.vertices for mesh in meshes)])
    if not (np.abs(points) <= FARTHEST).all():
        raise FormatError(source, f"its nodes' scales put a vertex more than {FARTHEST:,.0f} units away.")
    if rsm.version < (2, 2) and len(points):  # a 1.x model stands on the middle of its box's floor
        low, high = points.min(axis=0), points.max(axis=0)
        foot = np.array([(low[0] + high[0]) / 2, low[1], (low[2] + high[2]) / 2])
        to_scene[:3, 3] = -foot
        for mesh in meshes:
            mesh.vertices[:] -= foot
    return Shape(rsm, to_scene, meshes)


def _mesh(rsm: Rsm, node: Node, matrix: Floats) -> Mesh:
    vertices = tame(node.vertices) @ matrix[:3, :3].T + matrix[:3, 3]
    mirrored = bool(np.linalg.slogdet(matrix[:3, :3]).sign < 0)
    return Mesh(node, vertices, _whole_faces(node), mirrored, rsm.shading == SMOOTH)


def _whole_faces(node: Node) -> Records:
    vertices, uvs = node.faces["vertices"], node.faces["uvs"]
    if vertices.max(initial=0) < len(node.vertices) and uvs.max(initial=0) < len(node.uvs):
        return node.faces
    whole: Records = node.faces[((vertices < len(node.vertices)) & (uvs < len(node.uvs))).all(axis=1)]
    return whole


def _texture(node: Node, number: int) -> str:
    return node.textures[number] if number < len(node.textures) else ""


def _parts(mesh: Mesh) -> list[Part]:
    """A part for each texture and sidedness, with a vertex for each distinct position, normal and UV."""
    order = [0, 2, 1] if mesh.mirrored else [0, 1, 2]
    vertices, uvs = (mesh.faces[field][:, order].astype(np.int64) for field in ("vertices", "uvs"))
    a, b, c = mesh.vertices[vertices.T]
    groups = (
        np.unique(mesh.faces["group"], return_inverse=True)[1] if mesh.smooth else np.arange(len(vertices))
    )
    shared = groups[:, None] << 16 | vertices
    normals = unit(sum_by_group(np.cross(b - a, c - a).repeat(3, axis=0), shared.ravel())).reshape(-1, 3, 3)
    coordinates = tame(mesh.node.uvs)
    materials = np.minimum(mesh.faces["texture"], len(mesh.node.textures)) * 2 + (mesh.faces["two_sided"] > 0)
    parts = []
    for material in np.unique(materials).tolist():
        chosen = materials == material
        keys = (shared[chosen] << 16 | uvs[chosen]).ravel()
        _, first, triangles = np.unique(keys, return_index=True, return_inverse=True)
        parts.append(
            Part(
                _texture(mesh.node, material // 2),
                mesh.vertices[vertices[chosen].ravel()[first]],
                normals[chosen].reshape(-1, 3)[first],
                coordinates[uvs[chosen].ravel()[first]],
                triangles.reshape(-1, 3),
                two_sided=bool(material % 2),
                slot=material // 2,
            )
        )
    return parts
