"""Writers of AFK Journey's containers. Their options choose among the readings that real files may take."""

import struct
import zlib
from collections.abc import Mapping
from typing import Literal

import lz4.block
import orjson
import xxhash
import zstandard
from Crypto.Cipher import Blowfish

from gamelode.afkj.formats import filetable, jsone, package, zippackage

Wrapping = Literal["sized", "bare", "frame", "plain"]

_ENCRYPT = Blowfish.new(jsone.KEY, Blowfish.MODE_ECB).encrypt


def lz4_block(data: bytes) -> bytes:
    block: bytes = lz4.block.compress(data, store_size=False)
    return block


def write_frame(data: bytes, *, prefix: bytes = b"", pad: bool = True) -> bytes:
    """A `.jsone` frame."""
    return encrypt_frame(b"".join((_u32(len(prefix)), prefix, _u32(len(data)), lz4_block(data))), pad=pad)


def encrypt_frame(plain: bytes, *, pad: bool) -> bytes:
    """Without `pad`, a short last block is left in clear."""
    body = plain.ljust(jsone.padded(len(plain)), b"\0") if pad else plain
    return jsone.MAGIC + _u32(len(plain)) + jsone.on_whole_blocks(_ENCRYPT, body)


def write_jsone(value: object) -> bytes:
    return write_frame(orjson.dumps(value))


def write_package(
    entries: Mapping[str, bytes], *, pad: bool = True, wrapping: Wrapping = "sized", header: int = 0
) -> tuple[bytes, bytes]:
    """`igame.pkg` and `igame.pkg.bin`."""
    frames, records, offset = [], [], 0
    for name, data in entries.items():
        frames.append(write_frame(data, pad=pad))
        records.append((name, package.FIELDS.pack(len(frames[-1]), offset)))
        offset += len(frames[-1])
    return b"".join(frames), write_records(records, wrapping, header)


def write_zip_package(entries: Mapping[str, bytes], *, framed: bool = True, compressed: bool = True) -> bytes:
    """The Windows kind of `igame.pkg`, which needs no index."""
    method = zippackage.ZSTANDARD if compressed else zippackage.STORED
    compressor = zstandard.ZstdCompressor()
    parts = []
    for name, content in entries.items():
        data = write_frame(content) if framed else content
        stored = compressor.compress(data) if compressed else data
        header = zippackage.HEADER.pack(
            method, zlib.crc32(data), len(stored), len(data), len(name.encode()), 0
        )
        parts += [zippackage.MAGIC, header, name.encode(), stored]
    return b"".join(parts)


def write_file_table(files: Mapping[str, bytes], *, wrapping: Wrapping = "sized", header: int = 0) -> bytes:
    """`afk.bin`, for a CDN package that holds these files back to back, in this order."""
    records, offset = [], 0
    for name, data in files.items():
        records.append((name, filetable.FIELDS.pack(0, len(data), offset, xxhash.xxh64_intdigest(data))))
        offset += len(data)
    return write_records(records, wrapping, header)


def write_records(records: list[tuple[str, bytes]], wrapping: Wrapping = "sized", header: int = 0) -> bytes:
    """A list of names with their packed fields. A header, if any, begins with their count."""
    lead = _u32(len(records)).ljust(header, b"\0")[:header]
    body = lead + b"".join(_u32(len(name.encode())) + name.encode() + fields for name, fields in records)
    match wrapping:
        case "sized":
            return _u32(len(body)) + lz4_block(body)
        case "bare":
            return lz4_block(body)
        case "frame":
            return write_frame(body)
        case "plain":
            return body


def _u32(value: int) -> bytes:
    return struct.pack("<I", value)
