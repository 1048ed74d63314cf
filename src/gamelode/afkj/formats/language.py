"""`LanguageDb<CODE>.bytes`: one language's text, filed under 64-bit keys."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from io import SEEK_END, BytesIO
from operator import ne
from typing import BinaryIO, Literal, TypeVar

import numpy as np
import orjson
from numpy.typing import NDArray

from gamelode.errors import FormatError
from gamelode.reading.cursor import Cursor

HEADER_BYTES = 16
SLOT_BYTES = 16
ENTRY = np.dtype([("key", "<u8"), ("pointer", "<u4"), ("chain", "<u4")])

MAX_REPEATED_BYTES = 128 << 20
"""How far the text may outgrow its file. Entries may share a string, so it could otherwise be any size."""

Pointers = Literal["absolute", "relative to the pool"]
Keys = NDArray[np.uint64]
Offsets = NDArray[np.int64]
Numbers = TypeVar("Numbers", Keys, Offsets)

_LONGEST_STRING = 2 + 0xFFFF  # a u16 length leads it
_WHOLE_BYTES = 64 << 20  # a file up to this size, as each real one is, is read at once
_WINDOW_BYTES = 3 << 20  # what is read at once of a larger one
_MOST_SHARED_BYTES = 24 << 20
_BYTES_PER_SHARED = 128  # what Python needs to keep a string, besides its text
_ENTRIES_PER_READ = 1 << 16
_BATCH = 1024  # so that a batch stays in the processor's cache through each pass over it
_QUOTE = b"\xff"  # never part of UTF-8, so it can stand for JSON's own quotes while the text is escaped


@dataclass(frozen=True)
class Language:
    """The index of a file, which must stay open while its strings are read."""

    file: BinaryIO
    source: str
    keys: Keys
    offsets: Offsets
    pointers: Pointers

    def texts(self) -> dict[str, str]:
        """Text by decimal key. A blank text is there as one, unlike a missing key."""
        texts = (text.decode(errors="replace") for _, batch in self._batches() for text in batch)
        return dict(zip(map(str, self.keys.tolist()), texts, strict=True))

    def write_json(self, write: Callable[[bytes], object]) -> int:
        """Write `texts` as JSON, a part at a time. Returns how many of them were not UTF-8."""
        broken = 0
        write(b"{")
        for number, (keys, texts) in enumerate(self._batches()):
            try:
                members = _members(keys, texts)
            except UnicodeError:
                mended = [text.decode(errors="replace").encode() for text in texts]
                broken += sum(map(ne, texts, mended))
                members = _members(keys, mended)
            write(members if number else members[1:])
        write(b"}\n")
        return broken

    def _batches(self) -> Iterator[tuple[Keys, list[bytes]]]:
        stored, size, done = self.file.seek(0, SEEK_END), 0, 0
        most = stored + MAX_REPEATED_BYTES
        shared = _shared_strings(self.file, self.offsets) if stored > _WHOLE_BYTES else {}
        for texts, text_bytes in _strings(self.file, self.offsets, shared):
            if (size := size + text_bytes) > most:
                raise FormatError(self.source, f"its text passes {most:,} bytes, far more than the file.")
            yield self.keys[done : done + len(texts)], texts
            done += len(texts)


def read_language(stored: bytes | BinaryIO, source: str) -> Language:
    file = BytesIO(stored) if isinstance(stored, bytes) else stored
    size = file.seek(0, SEEK_END)
    cursor = Cursor(_read(file, 0, HEADER_BYTES), source)
    version, header_size = cursor.u32("the version"), cursor.u32("the header's size")
    if (version, header_size) != (0, HEADER_BYTES):
        problem = f"expected version 0 and a {HEADER_BYTES}-byte header, found {version} and {header_size}."
        raise cursor.error(problem, 0)
    count, slots = cursor.u32("the number of entries"), cursor.u32("the number of slots")
    first = HEADER_BYTES + slots * SLOT_BYTES
    pool = first + count * ENTRY.itemsize
    if pool > size:
        problem = f"{slots:,} hash slots and {count:,} entries would run to byte {pool:,}, past the end."
        raise cursor.error(problem, size)
    keys, offsets = _index(file, first, count)
    if len(twice := _repeated(keys)):
        raise cursor.error(f"the key {twice[0]} is there twice.", first)

    # What a pointer counts from is not known. It is the start of the file if every string then fits.
    pointers: Pointers = "absolute"
    absolute_end = _end(file, offsets) if count and offsets.min() >= pool else None
    if count and (absolute_end is None or absolute_end > size):
        pointers = "relative to the pool"
        offsets += pool
        if (end := _end(file, offsets)) > size:
            raise cursor.error(f"the strings run to byte {absolute_end or end:,}, past the end.", size)
    return Language(file, source, keys, offsets, pointers)


def _index(file: BinaryIO, first: int, count: int) -> tuple[Keys, Offsets]:
    keys, offsets = np.empty(count, np.uint64), np.empty(count, np.int64)
    for part in _slices(count, _ENTRIES_PER_READ):
        stored = _read(file, first + part.start * ENTRY.itemsize, len(keys[part]) * ENTRY.itemsize)
        entries = np.frombuffer(stored, ENTRY)
        keys[part], offsets[part] = entries["key"], entries["pointer"]
    return keys, offsets


def _repeated(numbers: Numbers) -> Numbers:
    ordered = np.sort(numbers)
    twice: Numbers = ordered[1:][ordered[1:] == ordered[:-1]]
    return twice


def _end(file: BinaryIO, offsets: Offsets) -> int:
    """Where the last of these strings ends."""
    last = set(offsets[offsets > offsets.max() - _LONGEST_STRING].tolist())
    return max(int(offset) + 2 + _length(file, offset) for offset in last)


def _strings(
    file: BinaryIO, offsets: Offsets, known: Mapping[int, bytes]
) -> Iterator[tuple[list[bytes], int]]:
    """The strings at these offsets in batches, each with its size in bytes."""
    stored, count = file.seek(0, SEEK_END), len(offsets)
    # A window is twice what its strings should need, since they are not evenly spread.
    room = stored if stored <= _WHOLE_BYTES else _WINDOW_BYTES
    per_window = count if room == stored else count * room // stored // 2
    for part in _slices(count, max(per_window, 1)):
        window, starts, ends = _window(file, offsets[part], room)
        for batch in _slices(len(starts), _BATCH):
            spans = zip(starts[batch].tolist(), ends[batch].tolist(), strict=True)
            texts = [window[start:end] for start, end in spans]
            size, outside = int((ends[batch] - starts[batch]).sum()), np.flatnonzero(starts[batch] == 0)
            for index, offset in zip(outside.tolist(), offsets[part][batch][outside].tolist(), strict=True):
                texts[index] = known[offset] if offset in known else file.read(_length(file, offset))
                size += len(texts[index])
            yield texts, size


def _shared_strings(file: BinaryIO, offsets: Offsets) -> dict[int, bytes]:
    """The strings of several entries, by offset. Most of those outside a window are such, and one pass over
    the file costs less than seeking each."""
    shared = np.unique(_repeated(offsets))
    found: list[bytes] = []
    size = 0
    for texts, text_bytes in _strings(file, shared, {}):
        if (size := size + text_bytes + _BYTES_PER_SHARED * len(texts)) > _MOST_SHARED_BYTES:
            break
        found += texts
    return dict(zip(shared[: len(found)].tolist(), found, strict=True))


def _window(file: BinaryIO, offsets: Offsets, room: int) -> tuple[bytes, Offsets, Offsets]:
    """The `room` bytes of the file where most of these strings are, and where each starts and ends in it.

    One that lies outside starts and ends at 0.
    """
    first, last = int(offsets.min()), int(offsets.max()) + _LONGEST_STRING
    if last - first > room:
        first = max(first, min(int(np.median(offsets)) - room // 2, last - room))
    data = _read(file, first, min(last - first, room))
    lengths = np.ndarray(len(data) - 1, "<u2", data, strides=1)
    starts = offsets - first + 2
    ends = starts + lengths[starts.clip(2, len(data)) - 2]
    inside = (offsets >= first) & (ends <= len(data))
    return data, starts * inside, ends * inside


def _length(file: BinaryIO, offset: int) -> int:
    """The length of the string at `offset`. This leaves the file at its text."""
    return int.from_bytes(_read(file, offset, 2), "little")


def _read(file: BinaryIO, offset: int, size: int) -> bytes:
    file.seek(offset)
    return file.read(size)


def _slices(count: int, step: int) -> Iterator[slice]:
    return (slice(start, start + step) for start in range(0, count, step))


def _members(keys: Keys, texts: list[bytes]) -> bytes:
    """`,"key":"text"` for each entry. Escaping them all at once spares us a `str` for each key and text."""
    between = b'":"%b","'.replace(b'"', _QUOTE)
    numbers = orjson.dumps(keys, option=orjson.OPT_SERIALIZE_NUMPY)[1:-1]
    members = (between[-2:] + numbers.replace(b",", between) + between[:-2]) % tuple(texts)
    codes = np.frombuffer(members, np.uint8)
    if np.count_nonzero(codes == _QUOTE[0]) != 4 * len(texts):
        raise UnicodeError
    for code in (*b'\\"', *set(codes[codes < 0x20].tobytes())):
        members = members.replace(bytes([code]), orjson.dumps(chr(code))[1:-1])
    members = members.replace(_QUOTE, b'"')
    members.decode()
    return members
