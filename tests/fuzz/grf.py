"""Ragnarok's archives, names and DATA.INI."""

import io
import struct
import zlib

import orjson

from gamelode.demo.ragnarok.archives import write_grf, write_rgz, write_thor
from gamelode.ragnarok.formats import des
from gamelode.ragnarok.formats.data_ini import read_data_ini
from gamelode.ragnarok.formats.grf import HEADER, read_grf
from gamelode.ragnarok.formats.names import decode_name, name_key
from gamelode.ragnarok.formats.payload import unpack
from gamelode.ragnarok.formats.record import Coding, read_span
from gamelode.ragnarok.formats.rgz import inflate_rgz, read_rgz
from gamelode.ragnarok.formats.thor import read_thor
from gamelode.reading.portable import portable

FILES = {"data/몬스터/a.spr": bytes(range(256)) * 2, "data/b.gat": b"cells" * 9, "empty": b""}


def read_all(read_table):
    def read(data):
        file = io.BytesIO(data)
        for record in read_table(file, "fuzz"):
            stored = read_span(file, record.offset, record.stored, "an entry", "fuzz")
            cycles = {
                Coding.MIXED_CIPHER: des.mixed_cycle(record.packed),
                Coding.HEADER_CIPHER: des.HEADER_MODE,
            }
            if record.coding in cycles:
                [stored] = des.decipher([stored], [cycles[record.coding]])
            unpack(stored[: record.packed], min(record.size, 1 << 20), "fuzz")

    return read


def read_grf_rows(rows):
    """The table as it is once unpacked, which a mutation of the whole archive never gets past zlib to."""
    packed = zlib.compress(rows)
    header = HEADER.pack(b"", 0, 0, 7, 0x200)
    read_grf(io.BytesIO(header + struct.pack("<II", len(packed), len(rows)) + packed), "fuzz")


def grf_rows():
    archive = write_grf(FILES)
    return [zlib.decompress(archive[HEADER.size + HEADER.unpack_from(archive)[1] + 8 :])]


def read_name(raw):
    name = decode_name(raw)
    path = portable(name)
    orjson.dumps([name, name_key(name), path])
    assert portable(path) == path
    assert not {".", ".."} & set(path.split("/"))


def grfs():
    modes = [
        (0x103, "zlib", "none"),
        (0x200, "lzma", "mixed"),
        (0x200, "stored", "none"),
        (0x300, "zlib", "none"),
    ]
    return [write_grf(FILES, *mode) for mode in modes]


TARGETS = {
    "grf": (read_all(read_grf), grfs),
    "grf_rows": (read_grf_rows, grf_rows),
    "thor": (read_all(read_thor), lambda: [write_thor(FILES, ["old"]), write_thor({"one": b"1"})]),
    "rgz": (lambda data: inflate_rgz(io.BytesIO(data), "fuzz"), lambda: [write_rgz(FILES)]),
    "rgz_records": (lambda data: read_rgz(data, "fuzz"), lambda: [zlib.decompress(write_rgz(FILES), 31)]),
    "data_ini": (
        lambda data: read_data_ini(data, "fuzz"),
        lambda: [b"[Data]\r\n0=a.grf\r\n1=data.grf ; base"],
    ),
    "ro_name": (read_name, lambda: ["data\\몬스터\\똠.spr".encode("cp949"), "../con/À¯Àú/몸.".encode()]),
}
