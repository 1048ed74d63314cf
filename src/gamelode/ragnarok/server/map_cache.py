"""`map_cache.dat`: the cells of each map as the server knows them, copied from some client's GAT files."""

import struct
import zlib
from typing import NamedTuple

from gamelode.errors import FormatError

_HEADER = struct.Struct("<IHxx")  # the file's size, and how many maps follow
_MAP = struct.Struct("<12sHHI")  # name, width, height, and the size of the deflated cells that follow
_MOST_CELLS = 2048 * 2048
_REBUILD = "Make it again with the server's mapcache tool."


class CachedMap(NamedTuple):
    source: str
    width: int
    height: int
    deflated: bytes

    def cells(self) -> bytes:
        """The GAT type of each cell, south row first."""
        count = self.width * self.height
        try:
            cells = zlib.decompressobj().decompress(self.deflated, min(count, _MOST_CELLS))
        except zlib.error as error:
            raise FormatError(self.source, f"a map does not inflate ({error}).", hint=_REBUILD) from None
        if len(cells) != count:
            raise FormatError(self.source, f"a map has {len(cells):,} of {count:,} cells.", hint=_REBUILD)
        return cells


def read_map_cache(data: bytes, source: str) -> dict[str, CachedMap]:
    maps: dict[str, CachedMap] = {}
    offset = _HEADER.size
    for _ in range(_HEADER.unpack_from(data)[1] if len(data) >= offset else 0):
        if offset + _MAP.size > len(data):
            raise FormatError(source, "it ends before its last map.", len(data), _REBUILD)
        name, width, height, size = _MAP.unpack_from(data, offset)
        offset += _MAP.size + size
        if width and height:
            cached = CachedMap(source, width, height, data[offset - size : offset])
            maps.setdefault(name.partition(b"\0")[0].decode("ascii", "replace"), cached)
    return maps
