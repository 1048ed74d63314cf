"""Writes Unity 2021.3 bundles as the game ships them: LZ4, with type trees and no engine version.

A pack is such bundles joined. The type trees are the stock ones that UnityPy carries.
"""

import struct
from collections.abc import Mapping, Sequence
from functools import cache
from typing import Any

from UnityPy.helpers.Tpk import get_typetree_node
from UnityPy.helpers.TypeTreeHelper import write_typetree
from UnityPy.helpers.UnityVersion import UnityVersion
from UnityPy.streams import EndianBinaryWriter

from gamelode.afkj.formats import serialized as classes
from gamelode.demo.afkj.containers import lz4_block
from gamelode.demo.afkj.textures import astc_blocks
from gamelode.pictures.png import Pixels

Object = tuple[int, Mapping[str, Any]]
"""A class and the fields that are not blank. An object's path id is its place in the bundle, from 1."""
Box = tuple[int, int, int, int]
"""x, y, width and height, from the bottom left."""

_VERSION = 22
_IOS = 9
_ASTC_6X6 = 50
_PACKED_AS_RECTANGLE = 0b11
_BLOCK_BYTES = 1 << 17
_LZ4 = 2


def pointer(path_id: int, file: int = 0) -> dict[str, int]:
    """`file` counts the bundle's `externals` from 1."""
    return {"m_FileID": file, "m_PathID": path_id}


def texture(name: str, pixels: Pixels) -> Object:
    height, width = pixels.shape[:2]
    fields = {"m_Name": name, "m_Width": width, "m_Height": height, "m_MipCount": 1, "m_ColorSpace": 1}
    return classes.TEXTURE, fields | {
        "m_TextureFormat": _ASTC_6X6,
        "image data": astc_blocks(pixels[::-1], 6),
    }


def sprite(name: str, box: Box, on: Mapping[str, int]) -> Object:
    return classes.SPRITE, {"m_Name": name, "m_RD": _place(box, on)}


def atlas(name: str, boxes: Mapping[str, Box], on: Mapping[str, int]) -> list[Object]:
    """The atlas, then its sprites, which know it only by name."""
    keys = {sprite: (None, number) for number, sprite in enumerate(boxes)}
    places = [(keys[sprite], _place(box, on)) for sprite, box in boxes.items()]
    return [
        (classes.SPRITE_ATLAS, {"m_Name": name, "m_RenderDataMap": places}),
        *((classes.SPRITE, {"m_Name": s, "m_AtlasTags": [name], "m_RenderDataKey": keys[s]}) for s in boxes),
    ]


def text_asset(name: str, text: str) -> Object:
    return classes.TEXT_ASSET, {"m_Name": name, "m_Script": text}


def _place(box: Box, on: Mapping[str, int]) -> dict[str, Any]:
    rectangle = dict(zip(("x", "y", "width", "height"), box, strict=True))
    return {"texture": on, "textureRect": rectangle, "settingsRaw": _PACKED_AS_RECTANGLE}


def write_bundle(name: str, objects: Sequence[Object], externals: Sequence[str] = ()) -> bytes:
    """`externals` names the other bundles that its pointers lead into."""
    objects = [*objects, (classes.ASSET_BUNDLE, {"m_Name": name})]
    return wrap_serialized(f"CAB-{name}", write_serialized(objects, [f"CAB-{other}" for other in externals]))


def write_serialized(objects: Sequence[Object], externals: Sequence[str] = ()) -> bytes:
    types = sorted({class_id for class_id, _ in objects})
    table = b"0.0.0\0" + struct.pack("<i?i", _IOS, True, len(types)) + b"".join(map(_type, types))
    table = _padded(table + struct.pack("<i", len(objects)), 4)
    data = b""
    for path_id, (class_id, fields) in enumerate(objects, 1):
        writer = EndianBinaryWriter(endian="<")
        write_typetree(_filled(_tree(class_id), fields), _tree(class_id), writer)
        table += struct.pack("<qqIi", path_id, len(data), len(writer.bytes), types.index(class_id))
        data += _padded(writer.bytes, 8)
    table += struct.pack("<ii", 0, len(externals))  # no scripts
    table += b"".join(bytes(21) + f"archive:/{other}/{other}\0".encode() for other in externals)
    table = _padded(table + bytes(5), 16)  # no reference types, no user information
    start = 48 + len(table)
    return struct.pack(">8xI8xIqq8x", _VERSION, len(table), start + len(data), start) + table + data


def wrap_serialized(file: str, data: bytes) -> bytes:
    chunks = [data[start : start + _BLOCK_BYTES] for start in range(0, len(data), _BLOCK_BYTES)]
    blocks = [lz4_block(chunk) for chunk in chunks]
    directory = bytes(16) + struct.pack(">i", len(blocks))
    for chunk, block in zip(chunks, blocks, strict=True):
        directory += struct.pack(">IIH", len(chunk), len(block), _LZ4)
    directory += struct.pack(">iqqI", 1, 0, len(data), 4) + file.encode() + b"\0"
    packed = lz4_block(directory)
    body = _padded(packed, 16) + b"".join(blocks)
    sizes = struct.pack(">qIII", 48 + len(body), len(packed), len(directory), 0x240 | _LZ4)
    return _padded(b"UnityFS\0\0\0\0\x085.x.x\x000.0.0\0" + sizes, 16) + body


def _padded(data: bytes, multiple: int) -> bytes:
    return data + bytes(-len(data) % multiple)


@cache
def _tree(class_id: int) -> Any:
    return get_typetree_node(class_id, UnityVersion.from_str("2021.3.30f1"))


@cache
def _type(class_id: int) -> bytes:
    for index, node in enumerate(_tree(class_id).traverse()):
        node.m_Index, node.m_RefTypeHash = index, 0
        node.m_TypeFlags = int(node.m_Type in ("Array", "TypelessData"))
    writer = EndianBinaryWriter(endian="<")
    _tree(class_id).dump_blob(writer, _VERSION)
    hashes = bytes(32 if class_id == classes.MONO_BEHAVIOUR else 16)
    return struct.pack("<i?h", class_id, False, -1) + hashes + bytes(writer.bytes) + bytes(4)


def _filled(node: Any, value: Any) -> Any:
    """`value` with a blank for every field of the type tree that it leaves out."""
    children = node.m_Children
    if node.m_Type == "string":
        return value or ""
    if node.m_Type == "TypelessData":
        return value or b""
    if not children:
        return value or 0
    if node.m_Type == "pair":
        return tuple(
            _filled(child, part) for child, part in zip(children, value or (None, None), strict=True)
        )
    if children[0].m_Type == "Array":
        return [_filled(children[0].m_Children[1], item) for item in value or ()]
    return {child.m_Name: _filled(child, (value or {}).get(child.m_Name)) for child in children}
