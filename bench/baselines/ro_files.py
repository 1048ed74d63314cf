"""Extract an unenciphered 0x200 GRF the plain way: python ro_files.py ARCHIVE FOLDER."""

import mmap
import os
import struct
import sys
import zlib


def extract(archive: str, folder: str) -> None:
    with open(archive, "rb") as file:
        data = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)
    start = 46 + struct.unpack_from("<I", data, 30)[0]
    table = zlib.decompress(data[start + 8 :])
    made = set()
    place = 0
    while place < len(table):
        end = table.index(b"\0", place)
        path = os.path.join(folder, table[place:end].decode("cp949").replace("\\", "/"))
        packed, _, size, flags, offset = struct.unpack_from("<IIIBI", table, end + 1)
        place = end + 18
        if not flags & 1:
            continue
        if (parent := os.path.dirname(path)) not in made:
            os.makedirs(parent, exist_ok=True)
            made.add(parent)
        with open(path, "wb") as output:
            output.write(zlib.decompress(data[46 + offset : 46 + offset + packed], bufsize=size))


if __name__ == "__main__":
    extract(*sys.argv[1:])
