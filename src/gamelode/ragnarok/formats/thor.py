"""The file table of a THOR patch, as private servers publish them."""

import struct
from typing import BinaryIO

from gamelode.ragnarok.formats.record import (
    MAX_ENTRIES,
    ArchiveRecord,
    Coding,
    check_limit,
    read_packed_table,
)
from gamelode.reading.cursor import Cursor

SIGNATURE = b"ASSF (C) 2007 Aeomin DEV"
ONE_FILE, MANY_FILES = 0x21, 0x30
DELETE = 0x01

_LONGEST_HEADER = 1024
_SIZES = struct.Struct("<II")


def read_thor(file: BinaryIO, source: str) -> list[ArchiveRecord]:
    """The files and deletions of a patch, in the order that a patcher applies them."""
    file.seek(0)
    header = Cursor(file.read(_LONGEST_HEADER), source)
    header.expect(SIGNATURE, "the signature")
    header.skip(1, "the flag for merging into a GRF")
    header.skip(4, "the number of entries")  # some patchers count one too many
    mode = header.u16("the mode")
    _name(header)  # the GRF to merge into; here a patch lies over the whole client
    if mode == ONE_FILE:
        header.skip(1, "padding")
        packed, size = header.unpack(_SIZES, "the file's sizes")
        name = _name(header)
        return [ArchiveRecord(name, Coding.PACKED, header.offset, packed, packed, size)]
    if mode != MANY_FILES:
        raise header.error(f"expected mode 0x21 or 0x30, found {mode:#x}.", len(SIGNATURE) + 5)

    packed, offset = header.unpack(_SIZES, "the place of the file table")
    rows = read_packed_table(file, offset, packed, None, source) if packed else b""
    table = Cursor(rows, f"{source} > file table")
    records = []
    while table.remaining:
        name = _name(table)
        if table.u8("an entry's flags") & DELETE:
            records.append(ArchiveRecord(name, Coding.DELETED, 0, 0, 0, 0))
        else:
            offset = table.u32("an entry's offset")
            packed, size = table.unpack(_SIZES, "an entry's sizes")
            records.append(ArchiveRecord(name, Coding.PACKED, offset, packed, packed, size))
        check_limit(len(records), MAX_ENTRIES, "entries", source)
    return records


def _name(cursor: Cursor) -> bytes:
    return cursor.take(cursor.u8("the length of a name"), "a name")
