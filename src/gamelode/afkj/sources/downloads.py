"""The CDN's files as a tree, downloaded into `raw/cdn/` when they are first needed.

A file is kept under its hash and never under its name, so no name from the network becomes a path,
and a file that a patch left alone is already there.
"""

import os
import re
from collections.abc import Callable, Iterable, Sequence
from contextlib import AbstractContextManager, suppress
from functools import partial
from typing import BinaryIO

import xxhash

from gamelode.afkj.formats.filetable import FileRecord
from gamelode.afkj.sources.mirrors import Mirrors, Slice
from gamelode.engine import retry
from gamelode.engine.publish import OutFolder
from gamelode.errors import FormatError, NoSource
from gamelode.reading.files import File, Tree, relative_parts

CACHE = "raw/cdn"

Advance = Callable[[int], None]
Progress = Callable[[str, int], AbstractContextManager[Advance]]
"""Shows a title and a total number of bytes, and yields the function that counts them."""

_CACHED_FILE = re.compile(r"([0-9a-f]{16})(\.part)?")


class CdnTree(Tree):
    """With no `progress`, it is for planning only: it downloads and writes nothing."""

    def __init__(
        self,
        records: Sequence[FileRecord],
        package: Slice,
        mirrors: Mirrors,
        out: OutFolder,
        progress: Progress | None,
    ) -> None:
        self._records = {record.name.casefold(): record for record in records}
        self._package = package
        self._mirrors = mirrors
        self._out = out
        self._progress = progress
        self._checked: set[int] = set()

    def names(self, folder: str = "") -> list[str]:
        prefix = "".join(f"{part}/" for part in relative_parts(folder.casefold(), "the CDN"))
        return sorted(record.name for key, record in self._records.items() if key.startswith(prefix))

    def find(self, name: str) -> File | None:
        record = self._records.get("/".join(relative_parts(name.casefold(), "the CDN")))
        if record is None:
            return None
        return File(record.name, self._out.path(_target(record)), record.size, f"xxh64:{record.xxh64:016x}")

    def fetch(self, files: Iterable[File]) -> None:
        wanted = {(record := self._records[file.name.casefold()]).xxh64: record for file in files}
        missing = [record for record in wanted.values() if not self._is_cached(record)]
        if not missing:
            return
        what = missing[0].name if len(missing) == 1 else f"{len(missing):,} files"
        if self._progress is None:
            raise NoSource(
                f"{missing[0].name} of the current build is not here yet; the next run will download it."
            )
        with self._progress(what, sum(record.size for record in missing)) as advance:
            self._mirrors.together([partial(self._download, record, advance) for record in missing])

    def _is_cached(self, record: FileRecord) -> bool:
        """The cache is hashed again in each run that reads it, since anything may have happened to it."""
        if record.xxh64 not in self._checked:
            with (
                suppress(FileNotFoundError, FormatError),
                open(self._out.path(_target(record)), "rb") as file,
            ):
                _require_hash(record, file)
                self._checked.add(record.xxh64)
        return record.xxh64 in self._checked

    def _download(self, record: FileRecord, advance: Advance) -> None:
        part = self._out.writable(f"{_target(record)}.part")
        piece = self._package._replace(offset=record.offset, size=record.size)
        try:
            with open(part, "a+b") as sink:
                advance(sink.tell())
                self._mirrors.fill(sink, record.name, piece, partial(_require_hash, record), advance)
            retry.replace(part, self._out.writable(_target(record)))
        finally:
            with suppress(FileNotFoundError):
                if os.path.getsize(part) == 0:
                    retry.unlink(part)
        self._checked.add(record.xxh64)


def prune(out: OutFolder, records: Iterable[FileRecord]) -> None:
    """Delete the downloads, whole or partial, that these records do not name."""
    current = {record.xxh64 for record in records}
    for name in cached_names(out):
        if (cached := _CACHED_FILE.fullmatch(name)) and int(cached[1], 16) not in current:
            out.remove(f"{CACHE}/{name}")


def cached_names(out: OutFolder) -> list[str]:
    try:
        return sorted(os.listdir(out.path(CACHE)))
    except FileNotFoundError:
        return []


def _target(record: FileRecord) -> str:
    return f"{CACHE}/{record.xxh64:016x}"


def _require_hash(record: FileRecord, file: BinaryIO) -> None:
    hasher = xxhash.xxh64()
    while block := file.read(1 << 20):
        hasher.update(block)
    if hasher.intdigest() != record.xxh64:
        problem = f"expected the xxHash64 {record.xxh64:016x}, found {hasher.hexdigest()}"
        raise FormatError(record.name, f"{problem} (its record's flags are {record.flags:#06x}).")
