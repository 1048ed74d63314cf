"""Lists of named records, the shape of both `igame.pkg.bin` and `afk.bin`.

Each record is a u32 name length, the name, and fixed fields. Nobody has published how the list is
compressed or whether a header leads, so each likely reading is tried until one is consistent.
"""

import struct
from collections.abc import Callable

from gamelode.afkj.formats.jsone import read_frame
from gamelode.afkj.formats.lz4block import MAX_DECODED_BYTES, decompress, decompress_up_to
from gamelode.errors import FormatError
from gamelode.reading.cursor import Bytes, Cursor

MAX_NAME_BYTES = 1024
MAX_RECORDS = 500_000

Readings = dict[str, str]
"""For each open question about a format, the answer that fitted these bytes."""

IndexRecord = tuple[str, tuple[int, ...]]

_HEADER_SIZES = (0, 4, 8, 12, 16)
_NAME_LENGTH = struct.Struct("<I")


def _sized_block(data: Bytes, source: str) -> Bytes:
    cursor = Cursor(data, source)
    size = cursor.u32("the decoded size")
    return decompress(cursor.data[cursor.offset :], size, source, cursor.offset)


_WRAPPINGS: dict[str, Callable[[Bytes, str], Bytes]] = {
    "u32 size + LZ4": _sized_block,
    "bare LZ4": lambda data, source: decompress_up_to(data, MAX_DECODED_BYTES, source, 0),
    ".jsone frame": read_frame,
    "plain records": lambda data, _: data,
}


def read_records(
    data: Bytes, fields: struct.Struct, source: str
) -> tuple[list[IndexRecord], Bytes, Readings]:
    """The records, the unwrapped bytes that held them, and the reading that won."""
    failures = []
    for wrapping, unwrap in _WRAPPINGS.items():
        try:
            body = unwrap(data, f"as {wrapping}")
            header, records = _after_any_header(body, fields, f"as {wrapping}")
        except FormatError as error:
            failures.append(error.problem)
        else:
            return records, body, {"wrapping": wrapping, "header": f"{header} bytes"}
    raise FormatError(source, "\n  ".join(["no known reading gives a list of files.", *failures]))


def _after_any_header(body: Bytes, fields: struct.Struct, source: str) -> tuple[int, list[IndexRecord]]:
    failures = []
    for header in _HEADER_SIZES:
        try:
            return header, _records(Cursor(body, source, header), fields)
        except FormatError as error:
            failures.append(error)
    # The start that led furthest is the likeliest, unless none got past the header.
    furthest = max(failures, key=lambda error: error.offset or 0)
    raise furthest if (furthest.offset or 0) > _HEADER_SIZES[-1] else failures[0]


def _records(cursor: Cursor, fields: struct.Struct) -> list[IndexRecord]:
    records: list[IndexRecord] = []
    while cursor.remaining or not records:
        start = cursor.offset
        (length,) = cursor.unpack(_NAME_LENGTH, "a name's length")
        if not 0 < length <= MAX_NAME_BYTES:
            raise cursor.error(f"expected a name length of 1 to {MAX_NAME_BYTES:,}, found {length:,}.", start)
        name = str(cursor.view(length, "a name"), "utf-8", "surrogateescape")
        if not name.isprintable():
            raise cursor.error(f"expected a file name in UTF-8, found {name[:40]!r}.", start)
        if len(records) == MAX_RECORDS:
            raise cursor.error(f"the list passes the limit of {MAX_RECORDS:,} files.", start)
        records.append((name.replace("\\", "/"), cursor.unpack(fields, "a record")))
    return records
