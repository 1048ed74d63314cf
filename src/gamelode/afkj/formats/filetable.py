"""`afk.bin`: where each file of a build lies in the CDN's package. Its xxHash64 identifies the build."""

import struct
from dataclasses import dataclass
from typing import NamedTuple

import xxhash

from gamelode.afkj.formats.records import Readings, read_records
from gamelode.reading.cursor import Bytes

FIELDS = struct.Struct("<HIQQ")


class FileRecord(NamedTuple):
    name: str
    flags: int
    """Of unknown meaning. It is quoted when a file fails its hash, in case it marks an encoding."""
    size: int
    offset: int
    xxh64: int


@dataclass(frozen=True)
class FileTable:
    records: list[FileRecord]
    decoded_xxh64: int
    readings: Readings


def read_file_table(data: Bytes, source: str) -> FileTable:
    records, body, readings = read_records(data, FIELDS, source)
    files = [FileRecord(name, *fields) for name, fields in records]
    return FileTable(files, xxhash.xxh64_intdigest(body), readings)
