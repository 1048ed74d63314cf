"""Textures and Unity packs."""

import io

import numpy as np

from gamelode.afkj.formats.serialized import read_objects
from gamelode.afkj.formats.texture import decode_texture
from gamelode.afkj.formats.unityfs import read_bundle, split_pack
from gamelode.demo.afkj import packs
from gamelode.demo.afkj.textures import wrap_blocks, write_texture
from gamelode.pictures.png import encode_png

PIXELS = np.random.default_rng(0).integers(0, 256, (9, 14, 4), np.uint8)
OBJECTS = [packs.texture("wall", PIXELS), packs.text_asset("note", "hello"), (1, {}), (114, {})]


def texture_seeds():
    windows = [
        wrap_blocks(PIXELS.tobytes()[:size], 8, 4, code, b"DXT") for code, size in ((0x10, 32), (0x0A, 16))
    ]
    return [write_texture(PIXELS), write_texture(PIXELS, 8), encode_png(PIXELS), *windows]


def read_pack(data):
    pack = io.BytesIO(data)
    for span in split_pack(pack):
        read_bundle(pack, span, "pack", resources=True)


def pack_seeds():
    bundle = packs.wrap_serialized("CAB-a", bytes(range(64)))
    return [bundle, b"lead" + bundle + bytes(5) + bundle]


TARGETS = {
    "texture": (decode_texture, texture_seeds),
    "lpak": (read_pack, pack_seeds),
    "serialized": (lambda data: read_objects(data, "file"), lambda: [packs.write_serialized(OBJECTS)]),
}
