"""One file of a client, wherever it is stored, and the reading of it."""

import io
import os
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import groupby
from operator import attrgetter
from typing import BinaryIO, NamedTuple

from gamelode.errors import FormatError, GamelodeError
from gamelode.ragnarok.formats.payload import unpack
from gamelode.ragnarok.formats.record import Coding
from gamelode.ragnarok.formats.rgz import inflate_rgz
from gamelode.reading.cursor import Bytes
from gamelode.reading.fingerprint import digest, digest_file, signature

_BATCH_BYTES = 1 << 20
"""Deciphered in one call: enough to keep numpy busy, and little enough to stay in the processor's cache."""
_CIPHERS = (Coding.HEADER_CIPHER, Coding.MIXED_CIPHER)
_VERBATIM = (Coding.RAW, Coding.IN_GZIP)


class Unhashed:
    """Stands for a loose file's fingerprint until it is asked for, and then holds it."""

    digest = ""


class Entry(NamedTuple):
    """Small enough to hand to a worker, which can read it with nothing else."""

    name: str
    """Hangul text with "/" between folders, in the letter case it is stored in."""
    path: str
    """The name as an output path: safe on every system, and no other entry's."""
    size: int
    hashed: str | Unhashed
    """For `digest`."""
    archive: str
    """Empty for a loose file."""
    file: str
    """Where the stored bytes are on disk."""
    coding: int
    offset: int
    stored: int
    packed: int
    refusal: str
    """Why it cannot be read, where the listing already shows that."""

    @property
    def digest(self) -> str:
        """The fingerprint of the stored bytes."""
        if isinstance(self.hashed, str):
            return self.hashed
        self.hashed.digest = self.hashed.digest or digest_file(self.file)
        return self.hashed.digest

    @property
    def key(self) -> str:
        """What every spelling of the name has in common."""
        return self.name.lower()

    @property
    def source(self) -> str:
        """How messages name it."""
        return f"{self.archive} > {self.name}" if self.archive else self.name

    @property
    def fingerprint(self) -> str:
        """Its name counts, since outputs give it. Where it lies in its archive does not."""
        return f"{self.digest}{self.coding}{self.refusal} {self.name}"

    @property
    def stored_in(self) -> str:
        return self.file

    def read(self) -> bytes:
        [(_, content)] = read_entries([self])
        if isinstance(content, GamelodeError):
            raise content
        return bytes(content)


def read_entries(entries: Iterable[Entry]) -> Iterator[tuple[Entry, Bytes | GamelodeError]]:
    """Each entry with its content or its error, in the order they lie on disk."""
    for batch in _batches(entries):
        enciphered = []
        for entry, stored in batch:
            if entry.refusal:
                hint = "Replace it with a readable copy, or lay one over it with patches=."
                yield entry, FormatError(entry.source, entry.refusal, hint=hint)
            elif digest(stored) != entry.digest:
                hint = "Let the patcher finish, then run again."
                yield entry, GamelodeError(f"{entry.source} changed while it was being read.", hint)
            elif entry.coding in _CIPHERS:
                enciphered.append((entry, stored))
            else:
                yield entry, stored if entry.coding in _VERBATIM else _unpacked(entry, stored)
        if enciphered:
            yield from ((entry, _unpacked(entry, packed)) for entry, packed in _deciphered(enciphered))


def inflated_rgz(path: str, label: str) -> bytes:
    return _inflated_rgz(path, label, signature(os.stat(path)))


@lru_cache(maxsize=1)
def _inflated_rgz(path: str, label: str, _signature: str) -> bytes:
    with open(path, "rb") as file:
        return inflate_rgz(file, label)


def _open(entry: Entry) -> BinaryIO:
    if entry.refusal:
        return io.BytesIO()
    if entry.coding == Coding.IN_GZIP:
        return io.BytesIO(inflated_rgz(entry.file, entry.archive))
    return open(entry.file, "rb", buffering=0)


def _batches(entries: Iterable[Entry]) -> Iterator[list[tuple[Entry, bytes]]]:
    in_order = sorted(entries, key=attrgetter("file", "refusal", "offset"))
    batch, size = [], 0
    for _, (*neighbours,) in groupby(in_order, attrgetter("file", "refusal")):
        with _open(neighbours[0]) as file:
            for entry in neighbours:
                file.seek(entry.offset)
                batch.append((entry, file.read(entry.stored)))
                size += entry.stored
                if size >= _BATCH_BYTES:
                    yield batch
                    batch, size = [], 0
    yield batch


def _deciphered(batch: list[tuple[Entry, bytes]]) -> Iterator[tuple[Entry, bytes]]:
    from gamelode.ragnarok.formats import des

    entries, stored = zip(*batch, strict=True)
    cycles = [
        des.mixed_cycle(entry.packed) if entry.coding == Coding.MIXED_CIPHER else des.HEADER_MODE
        for entry in entries
    ]
    return zip(entries, des.decipher(stored, cycles), strict=True)


def _unpacked(entry: Entry, packed: bytes) -> Bytes | GamelodeError:
    try:
        return unpack(packed[: entry.packed], entry.size, entry.source)
    except FormatError as error:
        return error
