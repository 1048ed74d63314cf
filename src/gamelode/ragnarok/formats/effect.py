"""STR: a visual effect, as layers of one textured quad each, moved by keys. The first layer is drawn first.

Positions are pixels of the screen, with y down. The textures lie beside the file.
"""

from dataclasses import dataclass

import numpy as np

from gamelode.ragnarok.formats.mapfile import Records, file_name, read_count, read_list
from gamelode.reading.cursor import Bytes, Cursor

VERSION = 0x94
MAX_FPS = 1_000
MAX_FRAMES = 10_000
MAX_LAYERS = 1_024
MAX_TEXTURES = 1_024
"""Of one layer."""

KEY = np.dtype(
    [
        ("frame", "<i4"),
        ("kind", "<i4"),
        ("position", "<f4", 2),
        ("uv", "<f4", 4),  # the part of the texture that is shown: left, top, width, height
        ("second_uv", "<f4", 4),  # for `multitexture`, which no real file uses
        ("x", "<f4", 4),  # the corners about `position`, clockwise from the top left
        ("y", "<f4", 4),
        ("texture", "<f4"),
        ("cycle", "<i4"),
        ("cycle_speed", "<f4"),  # textures a frame
        ("angle", "<f4"),  # clockwise, in 1,024ths of a turn
        ("colour", "<f4", 4),  # RGBA, 0 to 255
        ("source_blend", "<i4"),  # Direct3D's D3DBLEND
        ("target_blend", "<i4"),
        ("multitexture", "<i4"),
    ]
)
STATE, CHANGE = 0, 1
"""The kinds of key. A CHANGE follows the STATE of its frame, and holds what each later frame adds."""
HOLD, MORPH, ONCE, REPEAT, REVERSE = range(5)
"""How a CHANGE cycles through the textures. MORPH goes by its `texture`, the rest by `cycle_speed`."""


@dataclass(frozen=True)
class Layer:
    textures: tuple[str, ...]
    keys: Records


@dataclass(frozen=True)
class Str:
    fps: int
    last_frame: int
    layers: tuple[Layer, ...]
    trailing: int = 0


def read_str(data: Bytes, source: str) -> Str:
    cursor = Cursor(data, source)
    cursor.expect(b"STRM", "the signature")
    _read_number(cursor, "the version", VERSION, VERSION)
    fps = _read_number(cursor, "the frame rate", 1, MAX_FPS)
    header, last_frame = cursor.offset, cursor.i32("the last frame")
    layer_count = read_count(cursor, "layers", 8, MAX_LAYERS)
    cursor.skip(16, "the reserved bytes")
    layers = tuple(_read_layer(cursor) for _ in range(layer_count))
    if not 0 <= last_frame <= MAX_FRAMES:  # an official file has rubbish here, and is otherwise whole
        last_frame = max((int(layer.keys["frame"].max()) for layer in layers if len(layer.keys)), default=0)
    if not 0 <= last_frame <= MAX_FRAMES:
        raise cursor.error(f"the last frame is {last_frame:,}; it must be 0 to {MAX_FRAMES:,}.", header)
    return Str(fps, last_frame, layers, cursor.remaining)


def _read_number(cursor: Cursor, what: str, least: int, most: int) -> int:
    start, number = cursor.offset, cursor.i32(what)
    if not least <= number <= most:
        allowed = f"{least:,} to {most:,}" if least < most else least
        raise cursor.error(f"{what} is {number:,}; it must be {allowed}.", start)
    return number


def _read_layer(cursor: Cursor) -> Layer:
    count = read_count(cursor, "textures", 128, MAX_TEXTURES)
    textures = tuple(file_name(cursor.take(128, "a texture's name")) for _ in range(count))
    return Layer(textures, read_list(cursor, KEY, "keys"))
