"""Writers of SPR and ACT files, in every version that gamelode reads."""

import re
import struct
import zlib

from gamelode.ragnarok.formats.act import Act, Frame, Layer
from gamelode.ragnarok.formats.spr import Spr
from gamelode.ragnarok.formats.sprite_header import Version

_ZEROS = re.compile(b"\0{1,255}")


def write_spr(spr: Spr) -> bytes:
    parts = [b"SP", bytes(reversed(spr.version)), struct.pack("<H", len(spr.indexed))]
    if spr.version >= (2, 0):
        parts.append(struct.pack("<H", len(spr.rgba)))
    for image in spr.indexed:
        parts.append(struct.pack("<HH", image.shape[1], image.shape[0]))
        pixels = image.tobytes()
        if spr.version >= (2, 1):
            pixels = _ZEROS.sub(lambda run: bytes([0, len(run[0])]), pixels)
            parts.append(struct.pack("<H" if spr.version == (2, 1) else "<i", len(pixels)))
        parts.append(pixels)
    for image in spr.rgba:
        parts.append(struct.pack("<HH", image.shape[1], image.shape[0]))
        if spr.version >= (3, 2):
            packed = zlib.compress(image[..., [2, 1, 0, 3]].tobytes())
            parts += struct.pack("<i", len(packed)), packed
        else:
            parts.append(image[::-1, :, ::-1].tobytes())
    if spr.palette:
        parts.append(spr.palette.entries)
    return b"".join((*parts, bytes(spr.trailing_bytes)))


def write_act(act: Act) -> bytes:
    parts = [b"AC", bytes(reversed(act.version)), struct.pack("<H10x", len(act.actions))]
    for action in act.actions:
        parts.append(struct.pack("<I", len(action.frames)))
        parts += (_frame(frame, act.version) for frame in action.frames)
    if act.version >= (2, 1):
        parts.append(struct.pack("<i", len(act.events)))
        parts += (struct.pack("40s", event.encode("cp949")) for event in act.events)
    if act.version >= (2, 2):
        parts += (struct.pack("<f", action.delay) for action in act.actions if action.delay is not None)
    return b"".join((*parts, bytes(act.trailing_bytes)))


def _frame(frame: Frame, version: Version) -> bytes:
    parts = [struct.pack("<32xI", len(frame.layers)), *(_layer(layer, version) for layer in frame.layers)]
    if version >= (2, 0):
        parts.append(struct.pack("<i", frame.event))
    if version >= (2, 3):
        parts.append(struct.pack("<i", len(frame.anchors)))
        parts += (struct.pack("<4x3i", *anchor) for anchor in frame.anchors)
    return b"".join(parts)


def _layer(layer: Layer, version: Version) -> bytes:
    stored = struct.pack("<4i", layer.x, layer.y, layer.image, layer.mirror)
    if version >= (2, 0):
        stored += struct.pack("<4Bf", *layer.tint, layer.scale_x)
        if version >= (2, 4):
            stored += struct.pack("<f", layer.scale_y)
        stored += struct.pack("<2i", layer.angle, layer.image_type)
    if version >= (2, 5):
        stored += struct.pack("<2i", *(layer.stored_size or (0, 0)))
    return stored
