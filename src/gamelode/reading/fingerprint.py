"""Fingerprints: short digests of content, by which the build tells what changed."""

import os
import sys
import time

import orjson
import xxhash

from gamelode.reading.cursor import Bytes

ABSENT = "absent"
"""The fingerprint of something that is not there. Its appearing is a change like any other."""


def digest(data: Bytes) -> str:
    return xxhash.xxh3_64_hexdigest(data)


def digest_value(value: object) -> str:
    """The fingerprint of JSON-like data or dataclasses, whatever the order of their keys."""
    return digest(orjson.dumps(value, option=orjson.OPT_SORT_KEYS | orjson.OPT_NON_STR_KEYS))


def digest_file(path: str | os.PathLike[str]) -> str:
    """Equal to `digest` of the file's bytes, without holding them all."""
    hasher = xxhash.xxh3_64()
    with open(path, "rb", buffering=0) as file:
        while block := file.read(1 << 16):
            hasher.update(block)
    return hasher.hexdigest()


def signature(stat: os.stat_result) -> str:
    """What must stay the same for a remembered fingerprint to be trusted. It is never an identity.

    The change time is there because copying tools restore the modification time.
    """
    return f"{stat.st_size}:{stat.st_mtime_ns}:{stat.st_ctime_ns}"


def settled(stat: os.stat_result) -> bool:
    """False while the file could still change within the same tick of its file system's clock."""
    changed = stat.st_mtime_ns if sys.platform == "win32" else stat.st_ctime_ns  # there it is the creation
    coarse = changed % 10_000_000 == 0  # FAT, HFS+ and some network drives
    return time.time_ns() - changed > (2_000_000_000 if coarse else 50_000_000)
