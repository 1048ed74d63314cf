"""`igame.pkg`, the game's Lua code and tables: a run of `.jsone` frames, indexed by `igame.pkg.bin`."""

import struct
from collections import Counter
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple, Protocol

from gamelode.afkj.formats import jsone
from gamelode.afkj.formats.records import Readings, read_records
from gamelode.errors import FormatError
from gamelode.reading.cursor import Bytes
from gamelode.reading.portable import leads_outside

FIELDS = struct.Struct("<II")  # size, then offset

_FRAME_HEADER = struct.Struct("<4sI")
_SAME_BUILD = (
    "The package is cut short, or it and its index come from different builds. "
    "Let the game finish updating, or copy both files again."
)


class Sliced(Protocol):
    """Bytes, or a file that reads a slice when asked. The package is too large to hold, and a mapped
    one kills the process if the game's updater shortens it."""

    def __len__(self) -> int: ...

    def __getitem__(self, part: slice, /) -> Bytes: ...


class Span(NamedTuple):
    """Where an entry's stored bytes lie."""

    name: str
    offset: int
    size: int


@dataclass(frozen=True)
class Layout:
    spans: list[Span]
    readings: Readings


class _Frame(NamedTuple):
    name: str
    offset: int
    length: int
    """As its own header has it, without padding."""
    size: int
    """As the index has it."""
    room: int
    """The bytes up to the next entry."""


def read_layout(package: Sliced, index: Bytes, source: str) -> Layout:
    """Find each indexed frame. One damaged frame is kept, to fail by name when it is read."""
    records, _, readings = read_records(index, FIELDS, f"{source}.bin")
    following = dict(pairwise([*sorted({offset for _, (_, offset) in records}), len(package)]))
    frames, lost = [], []
    for name, (size, offset) in records:
        require_relative(name, f"{source}.bin")
        room = min(following[offset], len(package)) - offset
        length = _frame_length(package, offset, name, source)
        if length is None or length > room:
            lost.append(Span(name, offset, room))
        else:
            frames.append(_Frame(name, offset, length, size, room))
    if len(lost) > max(1, len(records) // 100) or not frames:
        problem = (
            f"{len(lost):,} of {len(records):,} entries are not where the index says, as {lost[0].name}."
        )
        raise FormatError(source, problem, lost[0].offset, _SAME_BUILD)
    whole = _measure(frames)
    found = {f"index {question}": answer for question, answer in readings.items()}
    return Layout(whole.spans + lost, found | whole.readings)


def read_entry(stored: Bytes, source: str) -> bytes:
    found = bytes(stored[: len(jsone.MAGIC)])
    if found != jsone.MAGIC:
        raise FormatError(source, f"expected a frame's {jsone.MAGIC!r}, found {found!r}.", hint=_SAME_BUILD)
    return jsone.read_frame(stored, source)


def require_relative(name: str, source: str) -> None:
    if leads_outside(name):
        problem = f"the entry name {name!r} is absolute or climbs out of the package."
        raise FormatError(source, problem, hint="The game writes no such name. Use a copy that you trust.")


def _measure(frames: list[_Frame]) -> Layout:
    """A frame knows its length, so the index's size is trusted only to say that the last block is short.

    If most sizes are something else, such as the decoded size, one that equals its frame's is a coincidence.
    """
    fitting = sum(frame.size in (frame.length, jsone.padded(frame.length)) for frame in frames)
    trusted = 2 * fitting > len(frames)
    spans, sizes, tails = [], Counter[str](), Counter[str]()
    for name, offset, length, size, room in frames:
        whole = jsone.padded(length)
        stored = length if (trusted and size == length) or room < whole else whole
        spans.append(Span(name, offset, stored))
        sizes["the stored length" if size == stored else "not the stored length"] += 1
        if length != whole:
            tails["padded" if stored == whole else "left in clear"] += 1
    readings = {"container": ".jsone frames", "index size field": _tally(sizes), "last block": _tally(tails)}
    return Layout(spans, readings)


def _frame_length(package: Sliced, offset: int, name: str, source: str) -> int | None:
    """The unpadded length of the frame at `offset` with its header, or None if no frame starts there."""
    length = jsone.HEADER_SIZE
    if len(header := package[offset : offset + length]) == length:
        magic, declared = _FRAME_HEADER.unpack_from(header)
        if magic != jsone.MAGIC:
            return None
        length += declared
    if offset + length > len(package):
        problem = f"{name} would end at byte {offset + length:,}, but the file has only {len(package):,}."
        raise FormatError(source, f"it is truncated. {problem}", offset, _SAME_BUILD)
    return length


def _tally(answers: Counter[str]) -> str:
    return ", ".join(f"{answer} ({count:,})" for answer, count in answers.most_common()) or "no case seen"
