"""An RGZ patch, as the official patcher downloads them: one gzip stream of named records."""

from typing import BinaryIO

from gamelode.errors import FormatError
from gamelode.ragnarok.formats.record import MAX_ENTRIES, ArchiveRecord, Coding, check_limit
from gamelode.reading.cursor import Cursor

SIGNATURE = b"\x1f\x8b"
MAX_RGZ_BYTES = 256_000_000
"""Unpacked. A gzip stream cannot be entered in the middle, so the whole of it is held in memory."""


def inflate_rgz(file: BinaryIO, source: str) -> bytes:
    import gzip
    import zlib

    file.seek(0)
    try:
        with gzip.GzipFile(fileobj=file) as stream:
            body = stream.read(MAX_RGZ_BYTES + 1)
    except (gzip.BadGzipFile, EOFError, zlib.error) as error:
        raise FormatError(source, f"the gzip stream does not unpack ({error}).") from None
    if len(body) > MAX_RGZ_BYTES:
        raise FormatError(source, f"it unpacks to more than the limit of {MAX_RGZ_BYTES:,} bytes.")
    return body


def read_rgz(body: bytes, source: str) -> list[ArchiveRecord]:
    """The files of an inflated patch, with their offsets in `body`."""
    cursor = Cursor(body, f"{source} > unpacked")
    records = []
    count = 0
    while (kind := cursor.take(1, "the kind of the next record")) != b"e":
        if kind not in (b"f", b"d"):
            raise cursor.error(f"expected a file, a directory or the end, found {kind!r}.", cursor.offset - 1)
        name = cursor.take(cursor.u8("the length of a name"), "a name").partition(b"\0")[0]
        if kind == b"f":
            size = cursor.u32("a file's size")
            records.append(ArchiveRecord(name, Coding.IN_GZIP, cursor.skip(size, "a file"), size, size, size))
        count += 1
        check_limit(count, MAX_ENTRIES, "entries", source)
    return records
