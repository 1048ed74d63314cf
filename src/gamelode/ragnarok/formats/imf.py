"""IMF: which of a job's head and body is in front, frame by frame. It has no signature."""

import struct
from dataclasses import dataclass

from gamelode.reading.cursor import Cursor

_FRAME = struct.Struct("<3i")
_HEAD = 1  # layer 0 is the body
_BEHIND = 1


@dataclass(frozen=True)
class Imf:
    priorities: tuple[tuple[tuple[int, ...], ...], ...]
    """By layer, action and frame."""

    def head_behind(self, action: int, frame: int) -> bool:
        try:
            return self.priorities[_HEAD][action][frame] == _BEHIND
        except IndexError:
            return False


def read_imf(data: bytes, source: str) -> Imf:
    cursor = Cursor(data, source)
    cursor.f32("the version")
    cursor.i32("the checksum")  # its formula is unknown
    last_layer = cursor.count("layers", 4)
    return Imf(tuple(_layer(cursor) for _ in range(last_layer + 1)))


def _layer(cursor: Cursor) -> tuple[tuple[int, ...], ...]:
    return tuple(_action(cursor) for _ in range(cursor.count("actions", 4)))


def _action(cursor: Cursor) -> tuple[int, ...]:
    frames = cursor.view(cursor.count("frames", _FRAME.size) * _FRAME.size, "frames")
    return tuple(priority for priority, _x, _y in _FRAME.iter_unpack(frames))
