"""A made-up effect, and a writer of STR files."""

import struct
from collections.abc import Sequence
from itertools import pairwise
from typing import Any

import numpy as np

from gamelode.demo.ragnarok.map_textures import encode_picture
from gamelode.ragnarok.effects.blending import SOURCE_ALPHA, TARGET_ALPHA
from gamelode.ragnarok.effects.timeline import ORIGIN
from gamelode.ragnarok.formats.effect import CHANGE, KEY, VERSION, Layer, Str
from gamelode.ragnarok.formats.mapfile import Records

_MOVING = ("position", "x", "y", "angle", "colour")


def write_str(effect: Str) -> bytes:
    parts = [struct.pack("<4s4i16x", b"STRM", VERSION, effect.fps, effect.last_frame, len(effect.layers))]
    for layer in effect.layers:
        names = (struct.pack("128s", name.encode("cp949")) for name in layer.textures)
        parts += struct.pack("<i", len(layer.textures)), *names
        parts += struct.pack("<i", len(layer.keys)), layer.keys.tobytes()
    return b"".join(parts)


def state(frame: int, at: complex = 0, size: tuple[float, float] = (8, 8), **fields: Any) -> Records:
    """The key of a white glow of this size, `at` so far from the feet, unless `fields` say otherwise."""
    key, centre = np.zeros(1, KEY), ORIGIN + at
    usual = {
        "frame": frame,
        "position": (centre.real, centre.imag),
        "uv": (0, 0, 1, 1),
        "x": np.array([-1, 1, 1, -1]) * size[0] / 2,
        "y": np.array([-1, -1, 1, 1]) * size[1] / 2,
        "colour": 255,
        "source_blend": SOURCE_ALPHA,
        "target_blend": TARGET_ALPHA,
    }
    for name, value in (usual | fields).items():
        key[name] = value
    return key


def moving(textures: Sequence[str], *states: Records) -> Layer:
    """A layer that goes evenly from each state to the next."""
    keys: list[Records] = []
    for start, end in pairwise(states):
        change = start.copy()
        change["kind"], change["uv"], change["texture"] = CHANGE, 0, 0
        for name in _MOVING:
            change[name] = (end[name] - start[name]) / (end["frame"] - start["frame"])
        keys += start, change
    return Layer(tuple(textures), np.concatenate([*keys, states[-1]]))


def files() -> dict[str, bytes]:
    """A ring spreads over the ground, and sparks wheel up from it."""
    blue, gold = (90, 170, 255), (255, 200, 90)
    ring = moving(
        ["lode_ring.bmp"],
        state(0, size=(20, 10), colour=(*blue, 255)),
        state(40, size=(150, 75), colour=(*blue, 0)),
    )
    sparks = (
        moving(
            ["lode_spark.bmp"],
            state(4 * number, 14 * (number * 3 % 7 - 3), (4, 4), colour=(*gold, 255)),
            state(4 * number + 12, 12 * (number * 3 % 7 - 3) - 40j, (48, 48), colour=(*gold, 255), angle=90),
            state(4 * number + 34, -110j, (16, 16), colour=(*gold, 0), angle=256),
        )
        for number in range(7)
    )
    y, x = np.mgrid[-1:1:64j, -1:1:64j]
    glows = {
        "ring": np.exp(-(((np.hypot(x, y) - 0.8) * 12) ** 2)),
        "spark": np.exp(-30 * np.abs(x * y)) * np.clip(1 - np.hypot(x, y), 0, 1),
    }
    folder = "data/texture/effect"
    return {f"{folder}/lode_blessing.str": write_str(Str(60, 60, (ring, *sparks)))} | {
        f"{folder}/lode_{name}.bmp": encode_picture("bmp", np.dstack([255 * glow] * 3))
        for name, glow in glows.items()
    }
