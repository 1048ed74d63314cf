"""Writers of GRF, RGZ and THOR archives, and of a whole made-up client."""

import gzip
import io
import lzma
import struct
import zlib
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import BinaryIO, Literal

import numpy as np

from gamelode.ragnarok.formats import des, grf, thor

Name = str | bytes
"""Text is stored as the game does, in CP949 with backslashes. Bytes are stored as they are."""
Packing = Literal["zlib", "lzma", "stored", "flagless"]
Cipher = Literal["none", "header", "mixed"]

_CIPHER_FLAGS = {"none": 0, "header": grf.HEADER_ONLY, "mixed": grf.MIXED}


class GrfWriter:
    """Appends entries to an open file. Seeking ahead between two leaves a hole, as patching does."""

    def __init__(self, file: BinaryIO, version: int = 0x200, signature: bytes = b"Master of Magic") -> None:
        self.file, self.version, self.signature = file, version, signature
        self._rows: list[bytes] = []
        file.write(bytes(grf.HEADER.size))

    def add(self, name: Name, content: bytes, packing: Packing = "zlib", cipher: Cipher = "none") -> None:
        if self.version < 0x200:
            cipher = "header" if _raw(name).lower().endswith(grf.HEADER_CIPHER_EXTENSIONS) else "mixed"
        stored = packed = _pack(content, packing)
        if cipher != "none":
            stored = _encipher(packed, des.mixed_cycle(len(packed)) if cipher == "mixed" else des.HEADER_MODE)
        flags = grf.FILE if self.version < 0x200 else grf.FILE | _CIPHER_FLAGS[cipher]
        self.add_row(name, len(packed), len(stored), len(content), 0 if packing == "flagless" else flags)
        self.file.write(stored)

    def add_row(self, name: Name, packed: int, padded: int, size: int, flags: int) -> None:
        """A table row alone, pointing at what is written next: a directory, or an entry that lies."""
        offset = self.file.tell() - grf.HEADER.size
        if self.version < 0x200:
            blocks = des.des_round(_blocks(_raw(name) + b"\0")).view(np.uint8)
            label = struct.pack("<I2x", len(blocks) + 6) + (blocks << 4 | blocks >> 4).tobytes() + bytes(4)
            packed, padded = packed + size + grf.PACKED_BIAS, padded + grf.PADDED_BIAS
        else:
            label = _raw(name) + b"\0"
        fields = grf.WIDE_FIELDS if self.version == 0x300 else grf.FIELDS
        self._rows.append(label + fields.pack(packed, padded, size, flags, offset))

    def finish(self) -> None:
        upper, lower = divmod(self.file.tell() - grf.HEADER.size, 2**32)
        table = b"".join(self._rows)
        if self.version >= 0x200:
            packed = zlib.compress(table)
            table = struct.pack("<II", len(packed), len(table)) + packed
        self.file.write(bytes(4) + table if self.version == 0x300 else table)
        count = len(self._rows) + (0 if self.version == 0x300 else 7)
        self.file.seek(0)
        self.file.write(grf.HEADER.pack(self.signature, lower, upper, count, self.version))


def write_grf(
    files: Mapping[str, bytes] | Mapping[bytes, bytes],
    version: int = 0x200,
    packing: Packing = "zlib",
    cipher: Cipher = "none",
) -> bytes:
    file = io.BytesIO()
    writer = GrfWriter(file, version)
    for name, content in files.items():
        writer.add(name, content, packing, cipher)
    writer.finish()
    return file.getvalue()


def write_rgz(files: Mapping[str, bytes]) -> bytes:
    folders = sorted({name.rpartition("/")[0] for name in files} - {""})
    records = [b"d" + _counted(_raw(folder) + b"\0") for folder in folders]
    for name, content in files.items():
        records.append(b"f" + _counted(_raw(name) + b"\0") + struct.pack("<I", len(content)) + content)
    return gzip.compress(b"".join(records) + b"e" + _counted(b"end\0"), mtime=0)


def write_thor(files: Mapping[str, bytes], deleted: Iterable[str] = ()) -> bytes:
    """One file and no deletion gives the short form, which has no table."""
    rows = [_counted(_raw(name)) + bytes([thor.DELETE]) for name in deleted]
    mode = thor.ONE_FILE if len(files) == 1 and not rows else thor.MANY_FILES
    header = thor.SIGNATURE + struct.pack("<BIH", 1, len(files) + len(rows), mode) + _counted(b"data.grf")
    start, body = len(header) + 8, bytearray()
    for name, content in files.items():
        packed = zlib.compress(content)
        sizes = struct.pack("<II", len(packed), len(content))
        if mode == thor.ONE_FILE:
            return header + b"\0" + sizes + _counted(_raw(name)) + packed
        rows.append(_counted(_raw(name)) + struct.pack("<BI", 0, start + len(body)) + sizes)
        body += packed
    table = zlib.compress(b"".join(rows))
    return header + struct.pack("<II", len(table), start + len(body)) + body + table


def write_client(root: Path, files: Mapping[str, bytes]) -> None:
    """A client folder with its `DATA.INI`: `data/` goes into two archives, and the rest lies loose."""
    root.mkdir(parents=True, exist_ok=True)
    archived = {name: content for name, content in files.items() if name.startswith("data/")}
    sprites = {name: content for name, content in archived.items() if name.startswith("data/sprite/")}
    rest = {name: content for name, content in archived.items() if name not in sprites}
    (root / "DATA.INI").write_bytes(b"[Data]\r\n0=sprites.grf\r\n1=data.grf\r\n")
    (root / "sprites.grf").write_bytes(write_grf(sprites, 0x300))
    (root / "data.grf").write_bytes(write_grf(rest, 0x200, cipher="mixed"))
    for name in files.keys() - archived.keys():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_bytes(files[name])


def _raw(name: Name) -> bytes:
    return name if isinstance(name, bytes) else name.replace("/", "\\").encode("cp949")


def _counted(name: bytes) -> bytes:
    return bytes([len(name)]) + name


def _pack(content: bytes, packing: Packing) -> bytes:
    if packing == "lzma":
        stream = lzma.compress(content, lzma.FORMAT_ALONE, preset=0)
        return b"\0" + stream[:5] + stream[13:]  # without the 8 bytes of length
    return zlib.compress(content) if packing == "zlib" else content


def _blocks(data: bytes) -> des.Blocks:
    return np.frombuffer(bytearray(data + bytes(-len(data) % 8)), np.uint64)


def _encipher(packed: bytes, cycle: int) -> bytes:
    blocks = _blocks(packed)
    enciphered, shuffled = des.touched_blocks([len(blocks)], [cycle])
    blocks[enciphered] = des.des_round(blocks[enciphered])
    rows = blocks.view(np.uint8).reshape(-1, 8)
    rows[shuffled, 7] = des.SWAP[rows[shuffled, 7]]
    rows[shuffled] = rows[shuffled][:, np.argsort(des.UNSHUFFLE)]
    return blocks.tobytes()
