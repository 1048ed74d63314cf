"""The file table of a GRF archive (`.grf`, `.gpf`), versions 0x102, 0x103, 0x200 and 0x300."""

import os
import struct
from typing import BinaryIO

from gamelode.errors import FormatError
from gamelode.ragnarok.formats.record import (
    MAX_ENTRIES,
    MAX_TABLE_BYTES,
    ArchiveRecord,
    Coding,
    check_limit,
    read_packed_table,
    read_span,
)
from gamelode.reading.cursor import Cursor

HEADER = struct.Struct("<16s14xIIII")
"""Signature, table offset, bias, count + bias + 7, version. Offsets count from the end of this header."""
FIELDS = struct.Struct("<IIIBI")
"""After each name: packed size, padded size, size, flags, offset."""
WIDE_FIELDS = struct.Struct("<IIIBQ")

FILE, MIXED, HEADER_ONLY, PROTECTED = 0x01, 0x02, 0x04, 0x80

# Versions 0x102 and 0x103 disguise their sizes, and encipher every file by a rule on its extension.
PACKED_BIAS, PADDED_BIAS = 715, 37579
HEADER_CIPHER_EXTENSIONS = (b".gnd", b".gat", b".act", b".str")


def read_grf(file: BinaryIO, source: str) -> list[ArchiveRecord]:
    """The files of an archive, in table order. Packers change the signature, so the version decides."""
    header = read_span(file, 0, HEADER.size, "a GRF header", source)
    signature, offset, bias, count, version = HEADER.unpack(header)
    offset += HEADER.size
    if version in (0x102, 0x103):
        return _read_old_table(file, offset, count - bias - 7, source)
    if version == 0x200:
        return _read_table(file, offset, FIELDS, source)
    if version == 0x300:
        if bias <= 0xFF:  # the offset's upper half; a packer that kept the old header has a real bias here
            offset += bias << 32
        return _read_table(file, offset + 4, WIDE_FIELDS, source)  # 4 bytes of unknown use come first
    raise FormatError(
        source,
        f"expected GRF version 0x102, 0x103, 0x200 or 0x300, found {version:#x} after {signature!r}.",
        HEADER.size - 4,
        "Check that this is a .grf, .gpf, .rgz or .thor file. An older GRF can be repacked as 0x200.",
    )


def _read_table(file: BinaryIO, offset: int, fields: struct.Struct, source: str) -> list[ArchiveRecord]:
    packed, size = struct.unpack("<II", read_span(file, offset, 8, "the size of the file table", source))
    table = read_packed_table(file, offset + 8, packed, size, source) if size else b""
    records: list[ArchiveRecord] = []
    start = 0
    # The table has a checksum and the header's count has none, so the table's end decides.
    for count in range(MAX_ENTRIES + 1):
        if start == len(table):
            return records
        end = table.find(b"\0", start)
        if not 0 <= end < len(table) - fields.size:
            raise FormatError(source, f"the file table breaks off after {count:,} entries.", offset)
        if record := _record(table[start:end], *fields.unpack_from(table, end + 1)):
            records.append(record)
        start = end + 1 + fields.size
    raise FormatError(source, f"it has more than the limit of {MAX_ENTRIES:,} entries.")


def _read_old_table(file: BinaryIO, offset: int, count: int, source: str) -> list[ArchiveRecord]:
    from gamelode.ragnarok.formats.des import decipher_names

    if count < 0:
        raise FormatError(source, f"the header counts {count:,} entries.", HEADER.size - 8)
    check_limit(count, MAX_ENTRIES, "entries", source)
    size = min(max(file.seek(0, os.SEEK_END) - offset, 0), MAX_TABLE_BYTES)
    table = Cursor(read_span(file, offset, size, "the file table", source), f"{source} > file table")
    names, rows = [], []
    for _ in range(count):
        names.append(table.take(table.u32("the length of a name"), "a name")[2:-4])
        rows.append(table.unpack(FIELDS, "an entry's sizes"))

    records = []
    for name, (packed, padded, size, flags, start) in zip(decipher_names(names), rows, strict=True):
        if flags & FILE:
            flags = FILE | (HEADER_ONLY if name.lower().endswith(HEADER_CIPHER_EXTENSIONS) else MIXED)
        packed, padded = (packed - size - PACKED_BIAS) % 2**32, (padded - PADDED_BIAS) % 2**32
        if record := _record(name, packed, padded, size, flags, start):
            records.append(record)
    return records


def _record(
    name: bytes, packed: int, padded: int, size: int, flags: int, offset: int
) -> ArchiveRecord | None:
    """None for a directory. Some have filler in place of sizes, so a size never marks one."""
    stored = packed
    if flags & PROTECTED:
        coding = Coding.PROTECTED
    elif not flags & FILE:
        # Recent official archives hold PNGs as they are, without the file flag.
        if not (packed == size > 0 and b"." in name.rpartition(b"\\")[2]):
            return None
        coding = Coding.RAW
    elif flags & (MIXED | HEADER_ONLY):
        coding, stored = Coding.MIXED_CIPHER if flags & MIXED else Coding.HEADER_CIPHER, padded
    else:
        coding = Coding.PACKED
    return ArchiveRecord(name, coding, HEADER.size + offset, stored, packed, size)
