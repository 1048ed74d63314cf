"""ACT: the actions of a sprite, each a run of frames that lay out the images of an SPR."""

import struct
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache, partial
from itertools import pairwise
from typing import Any, NamedTuple, NoReturn

from gamelode.ragnarok.formats.sprite_header import Version, read_header
from gamelode.reading.cursor import Cursor
from gamelode.reading.lazy import Lazy

MAX_ACTIONS = 2_048
MAX_RECORDS = 200_000
"""Frames, layers, anchors and events together."""

_VERSIONS = {(1, minor) for minor in range(10)} | {(2, minor) for minor in range(6)}
_INTEGER = struct.Struct("<i")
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
    frames: Sequence[Frame]
    delay: float | None = None
    """Ticks a frame. None before 2.2, and where the file's table of delays is cut short."""


@dataclass(frozen=True)
class Act:
    version: Version
    actions: Sequence[Action]
    events: tuple[str, ...] = ()
    """Sound files, and `atk` for the moment at which a blow lands."""
    trailing_bytes: int = 0
    delays_cut_short: bool = False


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


@lru_cache(maxsize=4_096)
def _anchors(stored: bytes) -> tuple[Anchor, ...]:
    return tuple(map(Anchor._make, _ANCHOR.iter_unpack(stored)))


def read_act(data: bytes, source: str) -> Act:
    """The whole file is checked now, and each action is decoded when it is first asked for."""
    file = ActFile(data, source)
    # Four frames in five repeat an earlier one, and are looked up by their bytes.
    return file.act(partial(file.action, decode=cache(file.frame)))


class ActFile:
    """An ACT that is checked, and keeps nothing that it decodes."""

    def __init__(self, data: bytes, source: str) -> None:
        self.data = data
        self.cursor = cursor = Cursor(data, source)
        self.version = read_header(cursor, b"AC", "ACT", _VERSIONS)
        self.layout, self.layer = _LAYERS[max(since for since in _LAYERS if since <= self.version)]
        self.has_event, self.has_anchors = self.version >= (2, 0), self.version >= (2, 3)
        self.records = 0
        count = cursor.u16("the number of actions")
        if count > MAX_ACTIONS:
            raise cursor.error(f"{count:,} actions pass the limit of {MAX_ACTIONS:,}.", cursor.offset - 2)
        cursor.skip(10, "the header")
        self.bounds = self.find_frames(count)
        self.events = self.read_events() if self.version >= (2, 1) else ()
        self.delays = self.read_delays(count) if self.version >= (2, 2) else ()

    def act(self, action: Callable[[int], Action]) -> Act:
        """The file's content. Each action is fetched with `action` when it is first asked for."""
        count = len(self.bounds)
        cut_short = self.version >= (2, 2) and len(self.delays) < count
        return Act(self.version, Lazy(count, action), self.events, self.cursor.remaining, cut_short)

    def action(self, number: int, decode: Callable[[bytes], Frame]) -> Action:
        """`decode` is `frame`, perhaps with a cache."""
        data, bounds = self.data, pairwise(self.bounds[number])
        frames = [decode(data[start * 4 + _FRAME_PADDING : end * 4]) for start, end in bounds]
        return Action(tuple(frames), self.delays[number] if number < len(self.delays) else None)

    def frame(self, stored: bytes) -> Frame:
        end = 4 + _INTEGER.unpack_from(stored)[0] * self.layout.size
        layers = tuple(map(self.layer, self.layout.iter_unpack(stored[4:end])))
        (event,) = _INTEGER.unpack_from(stored, end) if self.has_event else (-1,)
        return Frame(layers, event, _anchors(stored[end + 8 :]))

    def find_frames(self, actions: int) -> list[list[int]]:
        """Step over the actions. For each, gives where its frames start and the last one ends, in words.

        Every record is a whole number of 4-byte words, and indexing those is much faster than unpacking.
        """
        words = self.cursor.data[: len(self.data) // 4 * 4].cast("I")
        padding, layer_size, anchor_size = _FRAME_PADDING // 4, self.layout.size // 4, _ANCHOR.size // 4
        fixed, has_anchors = padding + 1 + self.has_event, self.has_anchors
        place, records, found = self.cursor.offset // 4, 0, []
        try:
            for _ in range(actions):
                frames = words[place]
                place, records = place + 1, records + frames
                if records > MAX_RECORDS:
                    break
                found.append(bounds := [place])
                for _ in range(frames):
                    layers = words[place + padding]
                    place += fixed + layers * layer_size
                    records += layers
                    if has_anchors:
                        records += (anchors := words[place])
                        place += 1 + anchors * anchor_size
                    bounds.append(place)
        except IndexError:
            self.explain_damage()
        if place > len(words) or records > MAX_RECORDS:
            self.explain_damage()
        self.cursor.offset, self.records = place * 4, records
        return found

    def explain_damage(self) -> NoReturn:
        """Go over the actions again through the cursor, which is slow but says what is wrong and where."""
        while True:
            for _ in range(self.count("frames", _FRAME_PADDING + 4)):
                self.cursor.skip(_FRAME_PADDING, "a frame")
                self.table("layers", self.layout)
                self.cursor.skip(4 * self.has_event, "a frame's event")
                if self.has_anchors:
                    self.table("anchors", _ANCHOR)

    def read_events(self) -> tuple[str, ...]:
        names = self.table("events", _EVENT)
        return tuple(name.partition(b"\0")[0].decode("cp949", "replace") for (name,) in names)

    def read_delays(self, actions: int) -> tuple[float, ...]:
        """As many as the file has."""
        return self.cursor.unpack(
            struct.Struct(f"<{min(actions, self.cursor.remaining // 4)}f"), "the delays"
        )

    def table(self, what: str, layout: struct.Struct) -> Iterator[tuple[Any, ...]]:
        return layout.iter_unpack(self.cursor.view(self.count(what, layout.size) * layout.size, what))

    def count(self, what: str, item_size: int) -> int:
        count = self.cursor.count(what, item_size)
        self.records += count
        if self.records > MAX_RECORDS:
            raise self.cursor.error(
                f"{count:,} more {what} pass the limit of {MAX_RECORDS:,} frames, layers, anchors and events."
            )
        return count
