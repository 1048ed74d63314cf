"""An archive entry's content, from its deciphered bytes."""

import deflate

from gamelode.errors import FormatError
from gamelode.reading.cursor import Bytes

_USUAL_LZMA = b"\0\x5d"  # the marker, then the properties that every packer leaves at their default


def unpack(packed: Bytes, size: int, source: str) -> Bytes:
    """Nothing in an archive says how an entry is packed, so each way is tried in turn."""
    if size == 0:
        return b""
    content: Bytes | None = inflate(packed, size)
    if content is not None and len(content) == size:
        return content
    # A packed stream can be as long as its content by chance, and a stored file can start with a zero.
    stored = len(packed) == size
    if packed[:2] == _USUAL_LZMA or (packed[:1] == b"\0" and not stored):
        content = _unpack_lzma(packed, size)
        if content is not None:
            return content
    if stored:
        return packed
    raise FormatError(
        source,
        f"its {len(packed):,} bytes do not unpack to {size:,}, as zlib or as LZMA.",
        hint="The entry is damaged, or locked with a GRF Editor password. Repair or unlock the archive.",
    )


def inflate(stream: Bytes, limit: int) -> bytearray | None:
    """The content of a zlib stream, or None if it is damaged or holds more than `limit` bytes."""
    try:
        content: bytearray = deflate.zlib_decompress(stream, limit)
    except deflate.DeflateError:
        return None
    return content


def _unpack_lzma(packed: Bytes, size: int) -> bytes | None:
    """A zero, one byte of properties, the dictionary size and the raw stream: private servers' addition."""
    import lzma

    # The decoder allocates the dictionary that the header names, and never needs more than the content.
    header = bytes(packed[1:2]) + size.to_bytes(4, "little") + size.to_bytes(8, "little")
    try:
        content = lzma.LZMADecompressor(lzma.FORMAT_ALONE).decompress(header + packed[6:])
    except lzma.LZMAError:
        return None
    return content if len(content) == size else None
