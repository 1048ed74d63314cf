"""The Windows kind of `.pkg`: ZIP local headers one after another, with no central directory to rely on."""

import struct
import zlib
from typing import NamedTuple

from gamelode.afkj.formats import jsone
from gamelode.afkj.formats.lz4block import MAX_DECODED_BYTES
from gamelode.afkj.formats.package import Layout, Sliced, Span, require_relative
from gamelode.afkj.formats.records import MAX_RECORDS
from gamelode.errors import FormatError
from gamelode.reading.cursor import Bytes, Cursor

MAGIC = b"PK\x03\x04"
HEADER = struct.Struct("<4xH4xIIIHH")  # after the signature: method, CRC-32, two sizes, two lengths
STORED, ZSTANDARD = 0, 20

_NAME_AT = len(MAGIC) + HEADER.size
_WINDOW = 4096


class _Member(NamedTuple):
    name: str
    method: int
    crc: int
    size: int
    stored: memoryview


def read_zip_layout(package: Sliced, source: str) -> Layout:
    """Each span starts at the entry's header, so that it is all that `read_zip_entry` needs."""
    spans: list[Span] = []
    end = 0
    while (start := _next_header(package, end)) is not None:
        if len(spans) == MAX_RECORDS:
            raise FormatError(source, f"the package passes the limit of {MAX_RECORDS:,} entries.", start)
        header = bytes(package[start : start + _NAME_AT]).ljust(_NAME_AT, b"\0")
        _, _, stored_size, _, name_length, extra_length = HEADER.unpack_from(header, len(MAGIC))
        name = _name(package[start + _NAME_AT : start + _NAME_AT + name_length])
        end = start + _NAME_AT + name_length + extra_length + stored_size
        if end > len(package):
            problem = (
                f"{name or 'An entry'} would end at byte {end:,}, but the file has only {len(package):,}."
            )
            raise FormatError(source, f"it is truncated. {problem}", start)
        require_relative(name, source)
        if not name.endswith("/"):
            spans.append(Span(name, start, end - start))
    if not spans:
        raise FormatError(source, "it begins like a ZIP package, but holds no entry.", end)
    return Layout(spans, {"container": "ZIP local headers"})


def zip_content(span: Bytes) -> memoryview:
    """An entry without its header, whose time stamp changes whenever the package is repacked."""
    return _member(Cursor(span, "a ZIP entry")).stored


def read_zip_entry(span: Bytes, source: str) -> bytes:
    cursor = Cursor(span, source)
    member = _member(cursor)
    if member.size > MAX_DECODED_BYTES:
        raise cursor.error(f"{member.size:,} decoded bytes pass the limit of {MAX_DECODED_BYTES:,}.", 0)
    if member.method not in (STORED, ZSTANDARD):
        raise cursor.error(
            f"expected method {STORED} (stored) or {ZSTANDARD} (Zstandard), found {member.method}.", 8
        )
    data = bytes(member.stored) if member.method == STORED else _unzstd(member, cursor)
    if len(data) != member.size:
        raise cursor.error(f"it does not decode to the {member.size:,} bytes that its header states.", 0)
    if (crc := zlib.crc32(data)) != member.crc:
        raise cursor.error(f"expected the CRC-32 {member.crc:08x}, found {crc:08x}.", 0)
    return jsone.read_frame(data, source) if data.startswith(jsone.MAGIC) else data


def _next_header(package: Sliced, offset: int) -> int | None:
    for start in range(offset, len(package), _WINDOW):
        if (found := bytes(package[start : start + _WINDOW + len(MAGIC) - 1]).find(MAGIC)) >= 0:
            return start + found
    return None


def _name(stored: Bytes) -> str:
    return str(stored, "utf-8", "replace").replace("\\", "/")


def _member(cursor: Cursor) -> _Member:
    cursor.expect(MAGIC, "a ZIP local header")
    method, crc, stored_size, size, name_length, extra_length = cursor.unpack(HEADER, "a ZIP local header")
    name = _name(cursor.view(name_length, "an entry's name"))
    cursor.skip(extra_length, f"the extra field of {name}")
    return _Member(name, method, crc, size, cursor.view(stored_size, name))


def _unzstd(member: _Member, cursor: Cursor) -> bytes:
    import zstandard

    try:
        # A stream stops at our bound. `decompress` would allocate whatever the frame's own header claims.
        with zstandard.ZstdDecompressor().stream_reader(member.stored, read_across_frames=True) as stream:
            return stream.read(member.size + 1)
    except zstandard.ZstdError as error:
        raise cursor.error(f"its Zstandard data is damaged ({error}).", 0) from None
