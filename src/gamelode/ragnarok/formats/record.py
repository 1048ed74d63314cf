"""What the tables of GRF, THOR and RGZ archives have in common: where an entry lies and how it is stored."""

import os
from enum import IntEnum
from typing import BinaryIO, NamedTuple

from gamelode.errors import FormatError
from gamelode.ragnarok.formats.payload import inflate

MAX_ENTRIES = 1_000_000
"""Of one archive. An official `data.grf` has about a fifth of this."""
MAX_TABLE_BYTES = 128_000_000


class Coding(IntEnum):
    RAW = 0
    PACKED = 1
    """zlib or LZMA, or stored as it is where packing gained nothing."""
    HEADER_CIPHER = 2
    """Packed, then the first blocks enciphered."""
    MIXED_CIPHER = 3
    """Packed, then blocks enciphered and shuffled throughout."""
    PROTECTED = 4
    """The publisher's newer protection, which is not public."""
    DELETED = 5
    """No file: a patch's order to remove one."""
    IN_GZIP = 6
    """Raw, but the whole archive is one gzip stream, and the offset is into its content."""


class ArchiveRecord(NamedTuple):
    name: bytes
    coding: Coding
    offset: int
    """From the start of the archive."""
    stored: int
    """The bytes to read there: `packed`, and the cipher's padding."""
    packed: int
    size: int


def read_span(file: BinaryIO, offset: int, size: int, what: str, source: str) -> bytes:
    """Part of an archive, which is never read whole."""
    length = file.seek(0, os.SEEK_END)
    if offset + size > length:
        raise FormatError(source, f"{what} ends at byte {offset + size:,}, but the file has only {length:,}.")
    file.seek(offset)
    return file.read(size)


def read_packed_table(file: BinaryIO, offset: int, packed: int, size: int | None, source: str) -> bytes:
    """A zlib-compressed file table. `size` is None where the archive does not state it."""
    check_limit(max(packed, size or 0), MAX_TABLE_BYTES, "bytes of file table", source)
    stream = read_span(file, offset, packed, "the file table", source)
    table = inflate(stream, MAX_TABLE_BYTES if size is None else size)
    if table is None:
        hint = "The archive is damaged, or locked with a GRF Editor password. Repair or unlock it first."
        raise FormatError(source, "the file table does not unpack.", offset, hint)
    return bytes(table)


def check_limit(found: int, limit: int, what: str, source: str) -> None:
    if found > limit:
        raise FormatError(source, f"{found:,} {what} are over the limit of {limit:,}.")
