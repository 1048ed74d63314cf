"""Writers of GAT, GND, RSW and RSM files, from the values that our readers give."""

import struct
from dataclasses import astuple

import numpy as np

from gamelode.ragnarok.formats import rsw as kinds
from gamelode.ragnarok.formats.gat import CELL, Gat
from gamelode.ragnarok.formats.gnd import Gnd
from gamelode.ragnarok.formats.mapfile import Records, Version
from gamelode.ragnarok.formats.rsm import FACE, SIZED_FACE, UV, Node, Rsm
from gamelode.ragnarok.formats.rsw import Placement, Rsw

_WATER = struct.Struct("<fifffi")
_GARBAGE = b"\0\xcd\xff\xfe"
"""What follows a name in its field, as in the real files."""


def _pack(layout: str, *values: object) -> bytes:
    return struct.pack("<" + layout, *values)


def _name(name: str) -> bytes:
    return name.replace("/", "\\").encode("cp949")


def _field(name: str, size: int) -> bytes:
    return _pack(f"{size}s", _name(name) + _GARBAGE)


def _list(records: Records) -> bytes:
    return _pack("i", len(records)) + records.tobytes()


def write_gat(gat: Gat) -> bytes:
    cells = np.empty((gat.height, gat.width), CELL)
    cells["heights"], cells["type"] = gat.heights, gat.types
    return _pack("4s2B2i", b"GRAT", *gat.version, gat.width, gat.height) + cells.tobytes()


def write_gnd(gnd: Gnd) -> bytes:
    count, height, width = gnd.shadows.shape
    texels = height * width
    parts = [
        _pack("4s2B2if2i", b"GRGN", *gnd.version, gnd.width, gnd.height, gnd.zoom, len(gnd.textures), 80),
        *(_field(texture, 80) for texture in gnd.textures),
        _pack("4i", count, width, height, 1),
        np.hstack((gnd.shadows.reshape(count, texels), gnd.glows.reshape(count, 3 * texels))).tobytes(),
        _list(gnd.surfaces),
        gnd.cubes.tobytes(),
    ]
    if water := gnd.water:
        parts += (
            _WATER.pack(*astuple(water.default or water.planes[0])),
            _pack("2i", water.columns, water.rows),
        )
        parts += (
            _WATER.pack(*astuple(p)) if gnd.version >= (1, 9) else _pack("f", p.level) for p in water.planes
        )
    return b"".join(parts)


def write_rsw(rsw: Rsw, flag_from_build: int = 186) -> bytes:
    """`flag_from_build` is the first build of 2.6 whose models have the extra byte."""
    version, sun = rsw.version, rsw.sun
    water = _WATER.pack(*astuple(rsw.water)) if rsw.water else b""
    padding = 5 if version >= (2, 7) else int(version == (2, 6) and (rsw.build or 0) >= flag_from_build)
    objects = [_model(model, version, padding) for model in rsw.models]
    objects += (
        _pack("i80s7f", kinds.LIGHT, _field(o.name, 80), *o.position, *o.colour, o.range) for o in rsw.lights
    )
    objects += (
        _pack("i80s80s3f", kinds.SOUND, _field(o.name, 80), _field(o.file, 80), *o.position)
        + _pack("f2if", o.volume, o.width, o.height, o.range)
        + _pack("f", o.cycle) * (version >= (2, 0))
        for o in rsw.sounds
    )
    objects += (
        _pack("i80s3fi5f", kinds.EFFECT, _field(o.name, 80), *o.position, o.id, o.emit_speed, *o.parameters)
        for o in rsw.effects
    )
    return b"".join(
        (
            _pack("4s2B", b"GRSW", *version),
            _pack("i", rsw.build) if version >= (2, 5) else b"",
            b"\1" * (version >= (2, 2)),
            *(_field(name, 40) for name in ("", rsw.gnd, rsw.gat)),
            bytes(40) * (version >= (1, 4)),
            water[: 24 if version >= (1, 9) else 20 if version >= (1, 8) else 4],
            _pack("2i6f", sun.longitude, sun.latitude, *sun.diffuse, *sun.ambient) * (version >= (1, 5)),
            _pack("f", sun.shadow_strength) * (version >= (1, 7)),
            _pack("4i", -500, 500, -500, 500) * (version >= (1, 6)),
            _pack("3i", 2, 7, 9) * (version >= (2, 7)),
            _pack("i", len(objects)),
            *objects,
            bytes(kinds.QUADTREE_SIZE) * rsw.has_quadtree,
        )
    )


def _model(model: Placement, version: Version, padding: int) -> bytes:
    head = _field(model.name, 40) + _pack(
        "ifi", model.animation_type, model.animation_speed, model.block_type
    )
    body = _field(model.file, 80) + _pack("80x9f", *model.position, *model.rotation, *model.scale)
    return _pack("i", kinds.MODEL) + head * (version >= (1, 3)) + bytes(padding) + body


def write_rsm(rsm: Rsm) -> bytes:
    version = rsm.version
    textures = list(dict.fromkeys(texture for node in rsm.nodes for texture in node.textures))
    parts = [
        _pack("4s2B2i", b"GRSM", *version, rsm.animation_length, rsm.shading),
        _pack("B", rsm.alpha) * (version >= (1, 4)),
        _pack("f", rsm.ticks_per_second) if version >= (2, 2) else bytes(16),
        _strings(textures, version) * (version < (2, 3)),
        _strings(list(rsm.roots), version) if version >= (2, 2) else _field(rsm.roots[0], 40),
        _pack("i", len(rsm.nodes)),
        *(_node(node, version, textures) for node in rsm.nodes),
        bytes(4) * (version == (1, 5)),
        _list(rsm.model_keys) * (version < (1, 6)),
        _list(rsm.volume_boxes),
    ]
    return b"".join(parts)


def _string(name: str, version: Version) -> bytes:
    return _pack("i", len(_name(name))) + _name(name) if version >= (2, 2) else _field(name, 40)


def _strings(names: list[str], version: Version) -> bytes:
    return _pack("i", len(names)) + b"".join(_string(name, version) for name in names)


def _node(node: Node, version: Version, textures: list[str]) -> bytes:
    uvs = np.zeros(len(node.uvs), UV)
    uvs["uv"] = node.uvs
    faces = node.faces
    if version >= (2, 2):
        faces = np.empty(len(node.faces), SIZED_FACE)
        faces["size"], faces["face"] = FACE.itemsize, node.faces
    elif version < (1, 2):
        faces = faces.view(np.uint8).reshape(-1, FACE.itemsize)[:, :-4]
    numbers = np.array([textures.index(texture) for texture in node.textures], "<i4")
    pose = node.pose
    return b"".join(
        (
            _string(node.name, version),
            _string(node.parent, version),
            _strings(list(node.textures), version) if version >= (2, 3) else _list(numbers),
            _pack("12f", *node.matrix),
            _pack("10f", *pose.position, pose.angle, *pose.axis, *pose.scale) if pose else b"",
            _list(node.vertices.astype("<f4")),
            _list(uvs if version >= (1, 2) else uvs["uv"]),
            _list(faces),
            _list(node.scale_keys) * (version >= (1, 6)),
            _list(node.rotation_keys),
            _list(node.position_keys) * (version >= (2, 2)),
            _pack("i", len(node.uv_tracks)) * (version >= (2, 3)),
            *(_pack("3i", track.texture, 1, track.kind) + _list(track.keys) for track in node.uv_tracks),
        )
    )
