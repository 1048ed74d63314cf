"""A model at rest, with every node's transform baked into its vertices.

Baking is needed as well as simple: a node's matrix can shear, which a glTF node may not.
"""

from collections import defaultdict
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from gamelode.errors import FormatError
from gamelode.ragnarok.formats.mapfile import Records
from gamelode.ragnarok.formats.rsm import SMOOTH, Node, Pose, Rsm
from gamelode.ragnarok.maps.space import (
    FARTHEST,
    HALF_TURN,
    Floats,
    Part,
    rotation_matrices,
    sum_by_group,
    tame,
    unit,
)

_Y_UP_TO_SCENE = np.array([1.0, 1.0, -1.0])
_NO_ROTATION = (0.0, 0.0, 0.0, 1.0)


@dataclass(frozen=True)
class Mesh:
    node: Node
    vertices: Floats
    """All of the node's, in the scene's frame."""
    faces: Records
    """Those whose corners exist."""
    mirrored: bool


@dataclass(frozen=True)
class Shape:
    meshes: tuple[Mesh, ...]
    smooth: bool
    opacity: float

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

    @cached_property
    def parts(self) -> list[Part]:
        return [part for mesh in self.meshes if len(mesh.faces) for part in _parts(mesh, self.smooth)]


def bake(rsm: Rsm, source: str) -> Shape:
    with np.errstate(over="ignore", invalid="ignore"):  # refused below
        matrices = [tame(node.matrix).reshape(4, 3).T for node in rsm.nodes]
        if rsm.version >= (2, 2):  # these are y up, and their matrices already include their parents'
            matrices = [_Y_UP_TO_SCENE[:, None] * matrix for matrix in matrices]
        else:
            matrices = [
                HALF_TURN[:, None] * _then(matrix, world)
                for matrix, world in zip(matrices, _world_matrices(rsm), strict=True)
            ]
        posed = [tame(n.vertices) @ m[:, :3].T + m[:, 3] for n, m in zip(rsm.nodes, matrices, strict=True)]
    points = np.concatenate([np.empty((0, 3)), *posed])
    if not (np.abs(points) <= FARTHEST).all():
        raise FormatError(source, f"its nodes' scales put a vertex more than {FARTHEST:,.0f} units away.")
    if rsm.version < (2, 2) and len(points):  # a 1.x model stands on the middle of its box's floor
        low, high = points.min(axis=0), points.max(axis=0)
        foot = np.array([(low[0] + high[0]) / 2, low[1], (low[2] + high[2]) / 2])
        posed = [vertices - foot for vertices in posed]
    meshes = (
        Mesh(node, vertices, _whole_faces(node), bool(np.linalg.slogdet(matrix[:, :3]).sign < 0))
        for node, vertices, matrix in zip(rsm.nodes, posed, matrices, strict=True)
        if len(vertices) or len(node.faces)
    )
    return Shape(tuple(meshes), rsm.shading == SMOOTH, rsm.alpha / 255)


def _then(first: Floats, second: Floats) -> Floats:
    """Two 3x4 transforms, one after the other."""
    both = second[:, :3] @ first
    both[:, 3] += second[:, 3]
    return both


def _world_matrices(rsm: Rsm) -> list[Floats]:
    """Each 1.x node's transform with its ancestors'.

    Names repeat and nodes name themselves as parent, so the root and then the first of a name get
    the children. A node that the root does not lead to stands alone.
    """
    worlds = [_local_matrix(node) for node in rsm.nodes]
    if len(worlds) < 2:
        return worlds
    names = [node.name for node in rsm.nodes]
    root = names.index(rsm.roots[0]) if rsm.roots[0] in names else 0
    children = defaultdict(list)
    for index, node in enumerate(rsm.nodes):
        if index != root:
            children[node.parent].append(index)
    owners = {name: index for index, name in reversed(list(enumerate(names)))}
    pending = [root]
    while pending:
        parent = pending.pop()
        if owners[names[parent]] == parent:
            for child in children[names[parent]]:
                worlds[child] = _then(worlds[child], worlds[parent])
                pending.append(child)
    return worlds


def _local_matrix(node: Node) -> Floats:
    pose = node.pose or Pose()
    position, axis, scale, (angle, _, _) = tame([pose.position, pose.axis, pose.scale, (pose.angle, 0, 0)])
    rotation: Floats = np.eye(3)
    if len(node.rotation_keys):
        rotation = rotation_matrices(unit(tame(node.rotation_keys["value"][0]), _NO_ROTATION))
    elif angle and axis.any():
        quaternion = np.append(unit(axis) * np.sin(angle / 2), np.cos(angle / 2))
        rotation = rotation_matrices(quaternion)
    return np.column_stack((rotation * scale, position))


def _whole_faces(node: Node) -> Records:
    vertices, uvs = node.faces["vertices"], node.faces["uvs"]
    if vertices.max(initial=0) < len(node.vertices) and uvs.max(initial=0) < len(node.uvs):
        return node.faces
    whole: Records = node.faces[((vertices < len(node.vertices)) & (uvs < len(node.uvs))).all(axis=1)]
    return whole


def _texture(node: Node, number: int) -> str:
    return node.textures[number] if number < len(node.textures) else ""


def _parts(mesh: Mesh, smooth: bool) -> list[Part]:
    """A part for each texture and sidedness, with a vertex for each distinct position, normal and UV."""
    order = [0, 2, 1] if mesh.mirrored else [0, 1, 2]
    vertices, uvs = (mesh.faces[field][:, order].astype(np.int64) for field in ("vertices", "uvs"))
    a, b, c = mesh.vertices[vertices.T]
    groups = np.unique(mesh.faces["group"], return_inverse=True)[1] if smooth else np.arange(len(vertices))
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
            )
        )
    return parts
