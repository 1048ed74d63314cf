"""ACT: the actions of a sprite, each a run of frames that lay out the images of an SPR."""

import struct
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple

from gamelode.ragnarok.formats.sprite_header import Version, read_header
from gamelode.reading.cursor import Cursor

MAX_ACTIONS = 2_048
MAX_RECORDS = 200_000
"""Frames, layers, anchors and events together."""

_VERSIONS = {(1, minor) for minor in range(10)} | {(2, minor) for minor in range(6)}
_ANCHOR = struct.Struct("<4x3i")
_EVENT = struct.Struct("40s")
_FRAME_PADDING = 32

INDEXED, RGBA = 0, 1
UNTINTED = (255, 255, 255, 255)


class Layer(NamedTuple):
    """One image placed in a frame. A tuple, since a file has thousands and equal ones are drawn once."""

    x: int
    y: int
    """The image's centre, from the sprite's feet. Down is positive."""
    image: int
    """Counted among the SPR's images of `image_type`. -1 is none."""
    mirror: bool = False
    tint: tuple[int, int, int, int] = UNTINTED
    scale_x: float = 1.0
    scale_y: float = 1.0
    angle: int = 0
    """Degrees, clockwise."""
    image_type: int = INDEXED
    stored_size: tuple[int, int] | None = None
    """Often not the size of the image, so nothing is drawn by it."""


class Anchor(NamedTuple):
    x: int
    y: int
    attribute: int = 0


class Frame(NamedTuple):
    layers: tuple[Layer, ...]
    """Back to front."""
    event: int = -1
    """A place in `Act.events`, though real files also point past its end. -1 is none."""
    anchors: tuple[Anchor, ...] = ()


class Action(NamedTuple):
    frames: tuple[Frame, ...]
    delay: float | None = None
    """Ticks a frame. None before 2.2, and where the file's table of delays is cut short."""


@dataclass(frozen=True)
class Act:
    version: Version
    actions: tuple[Action, ...]
    events: tuple[str, ...] = ()
    """Sound files, and `atk` for the moment at which a blow lands."""
    trailing_bytes: int = 0


def _layer_1_0(fields: tuple[int, ...]) -> Layer:
    x, y, image, mirror = fields
    return Layer(x, y, image, bool(mirror))


def _layer_2_0(fields: tuple[int, ...]) -> Layer:
    x, y, image, mirror, red, green, blue, alpha, scale, angle, image_type = fields
    return Layer(x, y, image, bool(mirror), (red, green, blue, alpha), scale, scale, angle, image_type)


def _layer_2_4(fields: tuple[int, ...]) -> Layer:
    x, y, image, mirror, red, green, blue, alpha, scale_x, scale_y, angle, image_type = fields
    return Layer(x, y, image, bool(mirror), (red, green, blue, alpha), scale_x, scale_y, angle, image_type)


def _layer_2_5(fields: tuple[int, ...]) -> Layer:
    x, y, image, mirror, red, green, blue, alpha, scale_x, scale_y, angle, image_type, width, height = fields
    tint = red, green, blue, alpha
    return Layer(x, y, image, bool(mirror), tint, scale_x, scale_y, angle, image_type, (width, height))


_LAYERS = {  # by the first version that has the layout
    (1, 0): (struct.Struct("<4i"), _layer_1_0),
    (2, 0): (struct.Struct("<4i4Bf2i"), _layer_2_0),
    (2, 4): (struct.Struct("<4i4B2f2i"), _layer_2_4),
    (2, 5): (struct.Struct("<4i4B2f4i"), _layer_2_5),
}


def read_act(data: bytes, source: str, first: int | None = None) -> Act:
    """For a still, `first` reads only so many actions, and so none of the delays at the file's end."""
    return _Reader(data, source).act(first)


class _Reader:
    def __init__(self, data: bytes, source: str) -> None:
        self.data = data
        self.cursor = Cursor(data, source)
        self.version = read_header(self.cursor, b"AC", "ACT", _VERSIONS)
        self.layout, self.layer = _LAYERS[max(since for since in _LAYERS if since <= self.version)]
        self.has_event, self.has_anchors = self.version >= (2, 0), self.version >= (2, 3)
        self.records = 0
        self.seen: dict[bytes, Frame] = {}

    def act(self, first: int | None) -> Act:
        cursor = self.cursor
        count = cursor.u16("the number of actions")
        if count > MAX_ACTIONS:
            raise cursor.error(f"{count:,} actions pass the limit of {MAX_ACTIONS:,}.", cursor.offset - 2)
        cursor.skip(10, "the header")
        if first is not None:
            return Act(self.version, tuple(Action(self.frames(), None) for _ in range(min(first, count))))
        runs = [self.frames() for _ in range(count)]
        events = self.events() if self.version >= (2, 1) else ()
        actions = tuple(Action(frames, self.delay()) for frames in runs)
        return Act(self.version, actions, events, cursor.remaining)

    def frames(self) -> tuple[Frame, ...]:
        """Those of one action. Two in three repeat an earlier frame, and are looked up by their bytes."""
        frames = []
        for _ in range(self.count("frames", _FRAME_PADDING + 4)):
            start = self.cursor.offset + _FRAME_PADDING
            stored = self.data[start : self.end_of_frame(start)]
            if frame := self.seen.get(stored):
                self.cursor.offset = start + len(stored)
                self.admit(len(frame.layers) + len(frame.anchors), "layers and anchors")
            else:
                frame = self.seen[stored] = self.frame()
            frames.append(frame)
        return tuple(frames)

    def end_of_frame(self, start: int) -> int:
        """Unchecked. If a count is wrong, the bytes are those of no known frame, and `frame` says why."""
        layers = int.from_bytes(self.data[start : start + 4], "little")
        end = start + 4 + layers * self.layout.size + 4 * self.has_event
        if not self.has_anchors:
            return end
        return end + 4 + int.from_bytes(self.data[end : end + 4], "little") * _ANCHOR.size

    def frame(self) -> Frame:
        self.cursor.skip(_FRAME_PADDING, "a frame")
        layers = tuple(map(self.layer, self.table("layers", self.layout)))
        event = self.cursor.i32("a frame's event") if self.has_event else -1
        anchors = tuple(map(Anchor._make, self.table("anchors", _ANCHOR))) if self.has_anchors else ()
        return Frame(layers, event, anchors)

    def events(self) -> tuple[str, ...]:
        names = self.table("events", _EVENT)
        return tuple(name.partition(b"\0")[0].decode("cp949", "replace") for (name,) in names)

    def delay(self) -> float | None:
        return self.cursor.f32("a delay") if self.version >= (2, 2) and self.cursor.remaining >= 4 else None

    def table(self, what: str, layout: struct.Struct) -> Iterator[tuple[Any, ...]]:
        return layout.iter_unpack(self.cursor.view(self.count(what, layout.size) * layout.size, what))

    def count(self, what: str, item_size: int) -> int:
        count = self.cursor.count(what, item_size)
        self.admit(count, what)
        return count

    def admit(self, count: int, what: str) -> None:
        self.records += count
        if self.records > MAX_RECORDS:
            raise self.cursor.error(
                f"{count:,} more {what} pass the limit of {MAX_RECORDS:,} frames, layers, anchors and events."
            )
