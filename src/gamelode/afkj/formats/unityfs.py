"""`.lpak` packs, and the UnityFS bundles that lie in them one after another. Integers are big-endian."""

import lzma
import os
import re
import struct
from collections.abc import Iterator
from typing import BinaryIO, NamedTuple

from gamelode.afkj.formats.lz4block import decompress
from gamelode.errors import FormatError
from gamelode.reading.cursor import Cursor

MAX_BUNDLE_BYTES = 128 << 20
"""Of what is read from one bundle, once decoded."""
MAX_DIRECTORY_BYTES = 1 << 20

_MAGIC = b"UnityFS\0"
# Format, player version, engine version, then the fields of _SIZES.
_HEADER = re.compile(rb"UnityFS\0\0\0\0([\x06-\x10])[ -~]{0,32}\0([ -~]{0,64})\0(.{20})", re.DOTALL)
_LONGEST_HEADER = 130
_SIZES = struct.Struct(">QIII")  # the whole bundle, its directory as stored and as decoded, flags
_BLOCK = struct.Struct(">IIH")  # decoded size, stored size, flags
_NODE = struct.Struct(">QQI")  # offset, size, flags; a name follows
_LZMA_PROPERTIES = 5
_SEARCH_BYTES = 1 << 16

_CODEC = 0x3F
_DIRECTORY_AT_END = 0x80
_DATA_ALIGNED = 0x200
_SERIALIZED = 0x4


class Span(NamedTuple):
    offset: int
    size: int


class _Block(NamedTuple):
    offset: int  # in the pack
    stored: int
    codec: int
    start: int  # in the bundle's decoded data
    size: int


class _Node(NamedTuple):
    """One file in a bundle: a serialized file of objects, or the raw pixels and sound they point into."""

    name: str
    offset: int
    size: int
    serialized: bool


def split_pack(pack: BinaryIO) -> Iterator[Span]:
    """Where each bundle lies. Bytes before, between and after them are stepped over.

    A bundle ends where its header says. If no other begins there, its size may be the damaged part,
    so it is cut short at any header found inside it, and the bundles behind it are not lost.
    """
    end = pack.seek(0, os.SEEK_END)
    span = _next_bundle(pack, 0)
    while span:
        stated_end = span.offset + span.size
        following = _bundle_at(pack, stated_end) if span.size and stated_end < end else None
        if not following and stated_end != end:
            following = _next_bundle(pack, span.offset + len(_MAGIC))
        yield Span(span.offset, min(stated_end, following.offset if following else end) - span.offset)
        span = following


def _bundle_at(pack: BinaryIO, offset: int) -> Span | None:
    pack.seek(offset)
    header = _HEADER.match(pack.read(_LONGEST_HEADER))
    return header and Span(offset, _SIZES.unpack(header[3])[0])


def _next_bundle(pack: BinaryIO, offset: int) -> Span | None:
    while True:
        pack.seek(offset)
        window = pack.read(_SEARCH_BYTES)
        if header := _HEADER.search(window):
            return Span(offset + header.start(), _SIZES.unpack(header[3])[0])
        if len(window) < _SEARCH_BYTES:
            return None
        offset += _SEARCH_BYTES - _LONGEST_HEADER


def read_bundle(pack: BinaryIO, span: Span, source: str, *, resources: bool) -> dict[str, memoryview]:
    """A bundle's files by name. Without `resources`, only the blocks of its serialized files are read."""
    blocks, nodes = _read_directory(pack, span, source)
    nodes = [node for node in nodes if resources or node.serialized]
    first = min((node.offset for node in nodes), default=0)
    last = max((node.offset + node.size for node in nodes), default=0)
    blocks = [block for block in blocks if block.start < last and first < block.start + block.size]
    start = blocks[0].start if blocks else first
    if (size := max(last - start, sum(node.size for node in nodes))) > MAX_BUNDLE_BYTES:
        raise FormatError(source, f"{size:,} decoded bytes pass the limit of {MAX_BUNDLE_BYTES:,}.")
    data = bytearray()
    for block in blocks:
        data += _read_block(pack, block, min(block.size, last - block.start), source)
    return {node.name: memoryview(data)[node.offset - start :][: node.size] for node in nodes}


def _read_directory(pack: BinaryIO, span: Span, source: str) -> tuple[list[_Block], list[_Node]]:
    pack.seek(span.offset)
    header = _HEADER.match(pack.read(_LONGEST_HEADER))
    if not header:
        raise FormatError(source, "no UnityFS header is there.")
    size, stored, decoded, flags = _SIZES.unpack(header[3])
    if size != span.size:
        raise FormatError(source, f"the bundle is said to be {size:,} bytes, but {span.size:,} are there.")
    position = _aligned(header.end()) if _is_padded(header[1][0], header[2]) else header.end()
    if max(stored, decoded) > MAX_DIRECTORY_BYTES or position + stored > size:
        raise FormatError(source, f"a directory of {stored:,} bytes, {decoded:,} when decoded, is too large.")
    if flags & _DIRECTORY_AT_END:
        directory_at = size - stored
    else:
        directory_at, position = position, position + stored
    if flags & _DATA_ALIGNED:
        position = _aligned(position)

    packed = _Block(span.offset + directory_at, stored, flags & _CODEC, 0, decoded)
    directory = Cursor(_read_block(pack, packed, decoded, source), f"{source}, directory", order=">")
    directory.skip(16, "the data's hash")
    layouts = directory.view(directory.count("blocks", _BLOCK.size) * _BLOCK.size, "blocks")
    blocks, start = [], 0
    for decoded, stored, flags in _BLOCK.iter_unpack(layouts):
        blocks.append(_Block(span.offset + position, stored, flags & _CODEC, start, decoded))
        position += stored
        start += decoded
    if position > size:
        raise FormatError(source, f"the blocks end at byte {position:,} of {size:,}.")
    return blocks, [_node(directory, start) for _ in range(directory.count("files", _NODE.size + 1))]


def _is_padded(format: int, engine: bytes) -> bool:
    """Format 7 pads the header to 16 bytes. Unity 2019 does from 2019.4.15, and may still say format 6."""
    version = tuple(map(int, re.findall(rb"\d+", engine)[:3]))
    return format >= 7 or (2019, 4, 15) <= version < (2020,)


def _node(directory: Cursor, data_size: int) -> _Node:
    offset, size, flags = directory.unpack(_NODE, "a file's place")
    name = directory.cstring("a file's name", 512).decode(errors="replace")
    if offset + size > data_size:
        raise directory.error(f"{name} ends at byte {offset + size:,} of {data_size:,}.")
    return _Node(name, offset, size, bool(flags & _SERIALIZED))


def _aligned(offset: int) -> int:
    return offset + -offset % 16


def _read_block(pack: BinaryIO, block: _Block, wanted: int, source: str) -> bytes:
    """At least the first `wanted` decoded bytes of a block."""
    pack.seek(block.offset)
    if block.codec == 0:
        data = pack.read(min(block.stored, wanted))
    elif block.codec == 1:
        data = _lzma(pack, block.stored, wanted, source)
    elif block.codec in (2, 3):
        data = decompress(pack.read(min(block.stored, MAX_BUNDLE_BYTES)), block.size, source)
    else:
        raise FormatError(source, f"compression {block.codec} is not 0 (none), 1 (LZMA), 2 or 3 (LZ4).")
    if len(data) < wanted:
        raise FormatError(source, f"a block of {block.size:,} bytes ends after {len(data):,}.")
    return data


def _lzma(pack: BinaryIO, stored: int, wanted: int, source: str) -> bytes:
    """One LZMA block holds a whole bundle, so stopping early gives the names without the pixels."""
    decoder = lzma.LZMADecompressor(lzma.FORMAT_ALONE, memlimit=MAX_BUNDLE_BYTES)
    try:
        # Unity leaves out the size that follows the properties in an .lzma file. All ones means unknown.
        decoder.decompress(pack.read(_LZMA_PROPERTIES) + b"\xff" * 8)
        return decoder.decompress(pack.read(min(stored, MAX_BUNDLE_BYTES)), wanted)
    except lzma.LZMAError as error:
        raise FormatError(source, f"an LZMA block does not decode: {error}.") from error
