"""Files to save, carried in scripts: a page opened from disk can neither fetch a file nor download one.

static/files.js is the other half.
"""

from base64 import b64encode
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from zlib import crc32

from gamelode.engine.job import Job
from gamelode.site.content.scripts import write_script

_PACKS = 64
"""For a folder of small files. Hosts limit the number of files."""


@dataclass(frozen=True, slots=True)
class File:
    name: str
    """What it is saved as."""
    script: str
    key: str
    """Its entry in that script."""

    @classmethod
    def alone(cls, target: str, name: str = "") -> "File":
        key = target.rpartition("/")[2]
        return cls(name or key, f"files/{target}", key)

    @classmethod
    def packed(cls, target: str) -> "File":
        folder, _, key = target.rpartition("/")
        return cls(key, f"packs/{folder}/{crc32(key.encode()) % _PACKS}", key)


def base64(data: bytes) -> str:
    return b64encode(data).decode()


def write_files(job: Job, files: Mapping[File, bytes]) -> None:
    scripts: dict[str, list[File]] = defaultdict(list)
    for file in files:
        scripts[file.script].append(file)
    for script, held in scripts.items():
        write_script(job, script, {file.key: base64(files[file]) for file in held})
