"""The object table of a Unity serialized file, read without its type trees.

UnityPy builds every type tree before it gives a name, which is nearly all of the cost of opening a bundle.
"""

import struct
from typing import NamedTuple

from gamelode.errors import FormatError
from gamelode.reading.cursor import Bytes, Cursor

GAME_OBJECT, TEXTURE, TEXT_ASSET, MONO_BEHAVIOUR, ASSET_BUNDLE, SPRITE = 1, 28, 49, 114, 142, 213
SPRITE_ATLAS = 687078895

NAMED_CLASSES = {
    GAME_OBJECT: "GameObject",
    21: "Material",
    TEXTURE: "Texture2D",
    43: "Mesh",
    TEXT_ASSET: "TextAsset",
    74: "AnimationClip",
    83: "AudioClip",
    89: "Cubemap",
    91: "AnimatorController",
    MONO_BEHAVIOUR: "MonoBehaviour",
    115: "MonoScript",
    128: "Font",
    ASSET_BUNDLE: "AssetBundle",
    SPRITE: "Sprite",
    SPRITE_ATLAS: "SpriteAtlas",
}
"""The classes whose names are read. Objects of other classes are listed with an empty name."""

MAX_NAME_BYTES = 4096

_VERSIONS = range(17, 23)  # Unity 5.5 to Unity 6
_PLAUSIBLE_VERSIONS = range(9, 40)
_HEADER = struct.Struct(">8xIIB3x")  # version, data offset, whether the rest is big-endian
_LARGE_HEADER = struct.Struct(">12xQ8x")  # from version 22: the data offset again, in 64 bits
_TYPE = struct.Struct("<i3x16x")  # class, script index, hash
_TREE = struct.Struct("<II")  # nodes, bytes of strings
_OBJECT, _LARGE_OBJECT = struct.Struct("<qIII"), struct.Struct("<qQII")  # path id, offset, size, type
_POINTER_BYTES = 12


class UnityObject(NamedTuple):
    class_id: int
    name: str
    path_id: int
    offset: int
    """In the serialized file."""
    size: int


class OtherVersion(FormatError):
    """A serialized file that may be sound, in a layout that is not read here."""


def read_types(cursor: Cursor) -> tuple[int, int, list[int]]:
    """The file's version, where its objects' data begins, and the class of each of its types."""
    version, data_offset, big_endian = cursor.unpack(_HEADER, "the serialized file's header")
    if version not in _VERSIONS or big_endian:
        error = OtherVersion if version in _PLAUSIBLE_VERSIONS and big_endian <= 1 else FormatError
        raise error(cursor.source, f"expected a little-endian file of version 17 to 22, found {version}.", 8)
    if version >= 22:
        (data_offset,) = cursor.unpack(_LARGE_HEADER, "the data offset")
    cursor.cstring("the engine version", 64)
    cursor.skip(4, "the platform")
    has_trees = cursor.u8("the type tree flag")
    count = cursor.count("types", _TYPE.size)
    return version, data_offset, [_class(cursor, version, has_trees) for _ in range(count)]


def read_objects(data: Bytes, source: str) -> list[UnityObject]:
    cursor = Cursor(data, source)
    version, data_offset, classes = read_types(cursor)
    layout = _LARGE_OBJECT if version >= 22 else _OBJECT
    count = cursor.count("objects", layout.size)
    cursor.offset += -cursor.offset % 4 if count else 0
    objects = []
    for path_id, offset, size, type_index in layout.iter_unpack(cursor.view(count * layout.size, "objects")):
        start = data_offset + offset
        if type_index >= len(classes) or start + size > len(data):
            raise cursor.error(f"object {path_id} has type {type_index} and ends at byte {start + size:,}.")
        class_id = classes[type_index]
        name = (
            _name(Cursor(cursor.data[: start + size], source, start), class_id)
            if class_id in NAMED_CLASSES
            else ""
        )
        objects.append(UnityObject(class_id, name, path_id, start, size))
    return objects


def _class(cursor: Cursor, version: int, has_trees: int) -> int:
    class_id: int = cursor.unpack(_TYPE, "a type")[0]
    if class_id == MONO_BEHAVIOUR:
        cursor.skip(16, "a script's hash")
    if has_trees:
        nodes, string_bytes = cursor.unpack(_TREE, "a type tree's size")
        cursor.skip(nodes * (32 if version >= 19 else 24), "a type tree")
        try:
            str(cursor.view(string_bytes, "a type tree's names"), "utf-8")
        except UnicodeDecodeError:
            raise cursor.error("a type tree's names are not UTF-8.") from None
        if version >= 21:
            cursor.skip(4 * cursor.i32("a type's dependency count"), "a type's dependencies")
    return class_id


def _name(body: Cursor, class_id: int) -> str:
    if class_id == GAME_OBJECT:
        body.skip(body.count("components", _POINTER_BYTES) * _POINTER_BYTES + 4, "components and layer")
    elif class_id == MONO_BEHAVIOUR:
        body.skip(2 * _POINTER_BYTES + 4, "owner, enabled flag and script")
    length = body.u32("a name's length")
    if length > MAX_NAME_BYTES:
        raise body.error(f"a name of {length:,} bytes passes the limit of {MAX_NAME_BYTES:,}.")
    return str(body.view(length, "a name"), "utf-8", "replace")
