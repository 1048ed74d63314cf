"""`LanguageDb<CODE>.bytes`: one language's text, filed under 64-bit keys."""

from collections.abc import Callable
from dataclasses import dataclass
from operator import ne
from typing import Literal

import numpy as np
import orjson
from numpy.typing import NDArray

from gamelode.reading.cursor import Cursor

HEADER_BYTES = 16
SLOT_BYTES = 16
ENTRY = np.dtype([("key", "<u8"), ("pointer", "<u4"), ("chain", "<u4")])

MAX_REPEATED_BYTES = 128 << 20
"""How far the text may outgrow its file. Entries may share a string, so it could otherwise be any size."""

Pointers = Literal["absolute", "relative to the pool"]
Offsets = NDArray[np.int64]

_BATCH = 1024  # so that a batch stays in the processor's cache through each pass over it
_QUOTE = b"\xff"  # never part of UTF-8, so it can stand for JSON's own quotes while the text is escaped


@dataclass(frozen=True)
class Language:
    data: bytes
    keys: NDArray[np.uint64]
    starts: Offsets
    ends: Offsets
    pointers: Pointers

    def texts(self) -> dict[str, str]:
        """Text by decimal key. A blank text is there as one, unlike a missing key."""
        texts = (text.decode(errors="replace") for text in self._stored(slice(None)))
        return dict(zip(map(str, self.keys.tolist()), texts, strict=True))

    def write_json(self, write: Callable[[bytes], object]) -> int:
        """Write `texts` as JSON, a part at a time. Returns how many of them were not UTF-8."""
        broken = 0
        write(b"{")
        for at in range(0, len(self.keys), _BATCH):
            batch = slice(at, at + _BATCH)
            texts = self._stored(batch)
            try:
                members = _members(self.keys[batch], texts)
            except UnicodeError:
                mended = [text.decode(errors="replace").encode() for text in texts]
                broken += sum(map(ne, texts, mended))
                members = _members(self.keys[batch], mended)
            write(members if at else members[1:])
        write(b"}\n")
        return broken

    def _stored(self, batch: slice) -> list[bytes]:
        data, starts, ends = self.data, self.starts[batch].tolist(), self.ends[batch].tolist()
        return [data[start:end] for start, end in zip(starts, ends, strict=True)]


def read_language(data: bytes, source: str) -> Language:
    cursor = Cursor(data, source)
    version, header_size = cursor.u32("the version"), cursor.u32("the header's size")
    if (version, header_size) != (0, HEADER_BYTES):
        problem = f"expected version 0 and a {HEADER_BYTES}-byte header, found {version} and {header_size}."
        raise cursor.error(problem, 0)
    count, slots = cursor.u32("the number of entries"), cursor.u32("the number of slots")
    cursor.skip(slots * SLOT_BYTES, f"{slots:,} hash slots")
    first = cursor.offset
    entries = np.frombuffer(cursor.view(count * ENTRY.itemsize, f"{count:,} entries"), ENTRY)
    pool = cursor.offset

    if len(twice := _repeated(entries["key"])):
        raise cursor.error(f"the key {twice[0]} is there twice.", first)

    # What a pointer counts from is not known. It is the start of the file if every string then fits.
    stored = entries["pointer"]
    pointers: Pointers = "absolute"
    starts, ends = _spans(data, stored, 0)
    if count and (stored.min() < pool or ends.max() > len(data)):
        pointers = "relative to the pool"
        absolute_end = ends.max() if stored.min() >= pool else None
        starts, ends = _spans(data, stored, pool)
        if ends.max() > len(data):
            raise cursor.error(
                f"the strings run to byte {absolute_end or ends.max():,}, past the end.", len(data)
            )
    if (size := int((ends - starts).sum())) > len(data) + MAX_REPEATED_BYTES:
        raise cursor.error(f"its text comes to {size:,} bytes, far more than the file holds.", pool)
    return Language(data, entries["key"], starts, ends, pointers)


def _repeated(keys: NDArray[np.uint64]) -> NDArray[np.uint64]:
    ordered = np.sort(keys)
    twice: NDArray[np.uint64] = ordered[1:][ordered[1:] == ordered[:-1]]
    return twice


def _spans(data: bytes, pointers: NDArray[np.uint32], base: int) -> tuple[Offsets, Offsets]:
    """Where each string starts and ends. A u16 length leads it."""
    lengths = np.ndarray(len(data) - 1, "<u2", data, strides=1)
    starts = pointers.astype(np.int64) + (base + 2)
    return starts, starts + lengths[np.minimum(starts, len(data)) - 2]


def _members(keys: NDArray[np.uint64], texts: list[bytes]) -> bytes:
    """`,"key":"text"` for each entry. Escaping them all at once spares us a `str` for each key and text."""
    between = b'":"%b","'.replace(b'"', _QUOTE)
    numbers = orjson.dumps(keys.copy(), option=orjson.OPT_SERIALIZE_NUMPY)[1:-1]
    members = (between[-2:] + numbers.replace(b",", between) + between[:-2]) % tuple(texts)
    codes = np.frombuffer(members, np.uint8)
    if np.count_nonzero(codes == _QUOTE[0]) != 4 * len(texts):
        raise UnicodeError
    for code in (*b'\\"', *set(codes[codes < 0x20].tobytes())):
        members = members.replace(bytes([code]), orjson.dumps(chr(code))[1:-1])
    members = members.replace(_QUOTE, b'"')
    members.decode()
    return members
