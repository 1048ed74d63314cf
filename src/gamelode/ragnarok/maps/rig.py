"""A model's tree of nodes, reduced to the joints that move and the fixed matrices between them.

Matrices here are 4x4, for column vectors.
"""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from gamelode.ragnarok.formats.rsm import Node, Pose, Rsm
from gamelode.ragnarok.maps.keys import Loop, Track
from gamelode.ragnarok.maps.space import (
    NO_ROTATION,
    Floats,
    affine,
    nearest_quaternion,
    rotation_matrices,
    tame,
    unit,
)


class Mount(NamedTuple):
    """A fixed place on a joint, or with no joint in the model."""

    joint: int | None
    matrix: Floats


@dataclass(frozen=True)
class Joint:
    name: str
    mount: Mount
    tracks: list[Track]
    """At most one each of translation, rotation and scale."""


@dataclass(frozen=True)
class Rig:
    joints: list[Joint]
    """Parents first."""
    mounts: dict[int, Mount]
    """Of the vertices of each node that moves, by the node's number."""


class _Local(NamedTuple):
    """A node at rest in its parent's frame: scaled, turned, then moved. In 2.x the turn can also shear."""

    position: Floats
    turn: Floats
    scale: Floats


def rest_matrices(rsm: Rsm) -> list[Floats]:
    """What takes each node's vertices to their place in the model."""
    if rsm.version >= (2, 2):  # a node's matrix already includes its parents'
        return [_stored(node) for node in rsm.nodes]
    worlds: dict[int, Floats] = {}
    for number, parent in _lineage(rsm):
        position, turn, scale = _posed(rsm.nodes[number])
        local = affine(turn * scale, position)
        worlds[number] = local if parent is None else worlds[parent] @ local
    return [worlds[number] @ _stored(node) for number, node in enumerate(rsm.nodes)]


def make_rig(rsm: Rsm, to_scene: Floats) -> Rig:
    loop, rig = Loop.of(rsm), Rig([], {})
    frames: dict[int, Mount] = {}
    for number, parent in _lineage(rsm):
        node = rsm.nodes[number]
        mount = Mount(None, to_scene) if parent is None else frames[parent]
        local = _posed(node) if node.pose else _relative(node, None if parent is None else rsm.nodes[parent])
        joint = None
        for fixed, track in _steps(node, local, loop):
            if track is None:
                mount = Mount(mount.joint, tame(mount.matrix @ fixed))
            elif joint and np.allclose(mount.matrix, np.eye(4), rtol=0, atol=1e-6):
                joint.tracks.append(track)
            else:
                joint = Joint(node.name, mount, [track])
                mount = Mount(len(rig.joints), np.eye(4))
                rig.joints.append(joint)
        frames[number] = mount
        if mount.joint is not None:  # in 1.x, a node's own matrix is not passed on to its children
            rig.mounts[number] = Mount(mount.joint, mount.matrix @ _stored(node)) if node.pose else mount
    return rig


def _steps(node: Node, local: _Local, loop: Loop) -> Iterator[tuple[Floats, Track | None]]:
    """The node's translation, rotation and scale: each at rest, and the keys that take its place."""
    moves = turns = scales = None
    if len(node.position_keys):
        moves = loop.track("translation", node.position_keys, local.position, local.position)
    if len(node.rotation_keys):
        rest = nearest_quaternion(local.turn)
        # Exporters left out the key at time 0. In 2.x it is the node's matrix, and in 1.x the last key.
        start = tame(node.rotation_keys["value"][-1]) if node.pose else rest
        turns = loop.track("rotation", node.rotation_keys, rest, start)
    if len(node.scale_keys):
        scales = loop.track("scale", node.scale_keys, local.scale, local.scale)
    yield affine(np.eye(3), local.position), moves
    yield affine(local.turn), turns
    yield affine(np.diag(local.scale)), scales


def _stored(node: Node) -> Floats:
    columns = tame(node.matrix).reshape(4, 3)
    return affine(columns[:3].T, columns[3])


def _posed(node: Node) -> _Local:
    pose = node.pose or Pose()
    position, axis, scale, (angle, _, _) = tame([pose.position, pose.axis, pose.scale, (pose.angle, 0, 0)])
    turn: Floats = np.eye(3)
    if len(node.rotation_keys):
        turn = rotation_matrices(unit(tame(node.rotation_keys["value"][0]), NO_ROTATION))
    elif angle and axis.any():
        turn = rotation_matrices(np.append(unit(axis) * np.sin(angle / 2), np.cos(angle / 2)))
    return _Local(position, turn, scale)


def _relative(node: Node, parent: Node | None) -> _Local:
    """Taken apart from the matrices of 2.x, which hold the pose at time 0, with its scale."""
    matrix = tame(np.linalg.pinv(_stored(parent)) @ _stored(node)) if parent else _stored(node)
    scale = np.linalg.norm(matrix[:3, :3], axis=0)
    if len(node.scale_keys):
        scale = np.copysign(scale, tame(node.scale_keys["value"][0, :3]))
    turn = np.divide(matrix[:3, :3], scale, out=np.eye(3), where=np.abs(scale) > 1e-12)
    return _Local(matrix[:3, 3], turn, scale)


def _lineage(rsm: Rsm) -> list[tuple[int, int | None]]:
    """The number of each node and of its parent, parents first.

    Names repeat and nodes name themselves as parent, so the first of a name gets the children.
    A node that no root leads to stands alone.
    """
    owners = {node.name: number for number, node in reversed(list(enumerate(rsm.nodes)))}
    roots = sorted({owners[name] for name in rsm.roots if name in owners}) or [0][: len(rsm.nodes)]
    parents: dict[int, int | None] = dict.fromkeys(roots)
    children = defaultdict(list)
    for number, node in enumerate(rsm.nodes):
        if number not in parents and node.parent in owners:
            children[owners[node.parent]].append(number)
    pending = [*roots]
    while pending:
        parent = pending.pop()
        parents |= dict.fromkeys(children[parent], parent)
        pending += children[parent]
    return [*parents.items(), *((number, None) for number in range(len(rsm.nodes)) if number not in parents)]
