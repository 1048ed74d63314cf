"""RSM and RSM2: a model, as a tree of textured meshes. The version decides the layout, not the extension."""

import struct
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from gamelode.ragnarok.formats.mapfile import (
    Records,
    Vector,
    Version,
    file_name,
    read_count,
    read_list,
    read_vector,
    read_version,
    text,
)
from gamelode.reading.cursor import Bytes, Cursor

MAX_NODES = 4096
MAX_NAMES = 4096
MAX_FACES = 500_000
MAX_ANIMATED_TEXTURES = 256
SMOOTH = 2
"""The shading under which faces of one smoothing group share their normals."""

FACE = np.dtype(
    [
        ("vertices", "<u2", 3),
        ("uvs", "<u2", 3),
        ("texture", "<u2"),
        ("unused", "<u2"),
        ("two_sided", "<i4"),
        ("group", "<i4"),
    ]
)
SIZED_FACE = np.dtype([("size", "<i4"), ("face", FACE)])
UV = np.dtype([("colour", "<u4"), ("uv", "<f4", 2)])
KEY = np.dtype([("time", "<i4"), ("value", "<f4", 4)])
"""A time in ticks, then a quaternion xyzw, or a vector and an unused number."""
UV_KEY = np.dtype([("time", "<i4"), ("value", "<f4")])
SHIFT_U, SHIFT_V, SCALE_U, SCALE_V, TURN = range(5)
"""The kinds of `UvTrack`. Scaling and turning, in radians, are about the middle of the texture."""

_BARE_UV = np.dtype([("uv", "<f4", 2)])
_VERTEX = np.dtype(("<f4", 3))
_BOX = np.dtype([("size", _VERTEX), ("position", _VERTEX), ("rotation", _VERTEX)])
_FLAGGED_BOX = np.dtype([*_BOX.descr, ("flag", "<i4")])
_NO_KEYS = np.empty(0, KEY)
_MATRIX = struct.Struct("<12f")


@dataclass(frozen=True)
class Pose:
    """Where a 1.x node is, relative to its parent."""

    position: Vector = (0.0, 0.0, 0.0)
    angle: float = 0.0
    """Radians about `axis`. A zero axis means no rotation."""
    axis: Vector = (0.0, 0.0, 0.0)
    scale: Vector = (1.0, 1.0, 1.0)


@dataclass(frozen=True)
class UvTrack:
    """Keys that move one of a node's textures over its faces, from 2.3."""

    texture: int
    kind: int
    keys: Records


@dataclass(frozen=True)
class Node:
    name: str
    parent: str
    textures: tuple[str, ...]
    """What the faces' texture numbers point into; "" where the model has no such texture."""
    matrix: tuple[float, ...]
    """Three columns and an offset. In 1.x it moves only the mesh; in 2.x it places the node in the model."""
    pose: Pose | None
    vertices: Records
    uvs: Records
    faces: Records
    scale_keys: Records
    rotation_keys: Records
    position_keys: Records
    uv_tracks: tuple[UvTrack, ...] = ()

    @property
    def key_lists(self) -> list[Records]:
        return [self.scale_keys, self.rotation_keys, self.position_keys, *(t.keys for t in self.uv_tracks)]


@dataclass(frozen=True)
class Rsm:
    version: Version
    animation_length: int
    """In ticks, as keys count time."""
    shading: int
    alpha: int
    roots: tuple[str, ...]
    nodes: tuple[Node, ...]
    model_keys: Records
    """Keys of the whole model, before 1.6. Whether they scale or move it is not known."""
    volume_boxes: Records
    trailing: int
    ticks_per_second: float = 1000


def read_rsm(data: Bytes, source: str) -> Rsm:
    cursor = Cursor(data, source)
    version = read_version(cursor, b"GRSM", (1, 1), (2, 3))
    animation_length, shading = cursor.i32("the animation's length"), cursor.i32("the shading")
    alpha = cursor.u8("the opacity") if version >= (1, 4) else 255
    if version >= (2, 2):
        ticks_per_second = cursor.f32("the frame rate")
        textures = _read_textures(cursor, version) if version < (2, 3) else ()
        roots = tuple(map(text, _read_names(cursor, version, "roots")))
    else:
        ticks_per_second = 1000
        cursor.skip(16, "the reserved bytes")
        textures = _read_textures(cursor, version)
        roots = (text(_read_name(cursor, version)),)
    nodes = tuple(
        _read_node(cursor, version, textures) for _ in range(read_count(cursor, "nodes", 80, MAX_NODES))
    )
    if (faces := sum(len(node.faces) for node in nodes)) > MAX_FACES:
        raise cursor.error(f"{faces:,} faces pass the limit of {MAX_FACES:,}.")
    if version == (1, 5) and cursor.remaining >= 12:  # a few files lack it
        cursor.skip(4, "a number of unknown meaning")
    model_keys = read_list(cursor, KEY, "model keys") if version < (1, 6) else _NO_KEYS
    box = _FLAGGED_BOX if version >= (1, 3) else _BOX
    # Many 2.x files end before the count.
    boxes = read_list(cursor, box, "volume boxes") if cursor.remaining >= 4 else np.empty(0, box)
    return Rsm(
        version,
        animation_length,
        shading,
        alpha,
        roots,
        nodes,
        model_keys,
        boxes,
        cursor.remaining,
        ticks_per_second,
    )


def _read_name(cursor: Cursor, version: Version) -> bytes:
    return cursor.take(cursor.count("bytes of a name", 1) if version >= (2, 2) else 40, "a name")


def _read_names(cursor: Cursor, version: Version, what: str) -> list[bytes]:
    return [_read_name(cursor, version) for _ in range(read_count(cursor, what, 4, MAX_NAMES))]


def _read_textures(cursor: Cursor, version: Version) -> tuple[str, ...]:
    return tuple(map(file_name, _read_names(cursor, version, "textures")))


def _read_node(cursor: Cursor, version: Version, model_textures: tuple[str, ...]) -> Node:
    name, parent = text(_read_name(cursor, version)), text(_read_name(cursor, version))
    if version >= (2, 3):
        textures = _read_textures(cursor, version)
    else:
        count = read_count(cursor, "texture numbers", 4, MAX_NAMES)
        numbers = cursor.unpack(struct.Struct(f"<{count}i"), "texture numbers")
        textures = tuple(model_textures[n] if 0 <= n < len(model_textures) else "" for n in numbers)
    matrix = cursor.unpack(_MATRIX, "a node's matrix")
    pose = _read_pose(cursor) if version < (2, 2) else None
    vertices = read_list(cursor, _VERTEX, "vertices")
    uvs = read_list(cursor, UV if version >= (1, 2) else _BARE_UV, "texture coordinates")["uv"]
    faces = _read_faces(cursor, version)
    scale_keys = read_list(cursor, KEY, "scale keys") if version >= (1, 6) else _NO_KEYS
    rotation_keys = read_list(cursor, KEY, "rotation keys")
    position_keys = read_list(cursor, KEY, "position keys") if version >= (2, 2) else _NO_KEYS
    uv_tracks = tuple(_read_uv_tracks(cursor)) if version >= (2, 3) else ()
    return Node(
        name,
        parent,
        textures,
        matrix,
        pose,
        vertices,
        uvs,
        faces,
        scale_keys,
        rotation_keys,
        position_keys,
        uv_tracks,
    )


def _read_pose(cursor: Cursor) -> Pose:
    return Pose(
        position=read_vector(cursor, "a node's position"),
        angle=cursor.f32("a node's angle"),
        axis=read_vector(cursor, "a node's axis"),
        scale=read_vector(cursor, "a node's scale"),
    )


def _read_faces(cursor: Cursor, version: Version) -> Records:
    if version < (1, 2):
        ungrouped = read_list(cursor, np.dtype(("u1", FACE.itemsize - 4)), "faces")
        return np.pad(ungrouped, ((0, 0), (0, 4))).view(FACE).ravel()
    if version < (2, 2):
        return read_list(cursor, FACE, "faces")
    # From 2.2 a face states its size, which grows by 4 with each further smoothing group.
    start = cursor.offset
    sized = read_list(cursor, SIZED_FACE, "faces")
    if (sized["size"] == FACE.itemsize).all():
        return sized["face"]
    cursor.offset = start
    heads = []
    for _ in range(read_count(cursor, "faces", SIZED_FACE.itemsize, MAX_FACES)):
        size = cursor.i32("a face's size")
        if size < FACE.itemsize:
            raise cursor.error(f"a face is said to be {size} bytes; the least is {FACE.itemsize}.")
        heads.append(cursor.take(size, "a face")[: FACE.itemsize])
    return np.frombuffer(b"".join(heads), FACE)


def _read_uv_tracks(cursor: Cursor) -> Iterator[UvTrack]:
    for _ in range(read_count(cursor, "animated textures", 8, MAX_ANIMATED_TEXTURES)):
        texture = cursor.i32("a texture number")
        for _ in range(read_count(cursor, "texture animations", 8, TURN + 1)):
            kind = cursor.i32("the kind of a texture animation")
            yield UvTrack(texture, kind, read_list(cursor, UV_KEY, "texture keys"))
