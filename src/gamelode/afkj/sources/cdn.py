"""The CDN as a source: its announcement of a build, and that build's file table."""

import io
import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from typing import BinaryIO, NamedTuple
from urllib.parse import urlsplit

import xxhash

from gamelode.afkj.formats.filetable import FileRecord, FileTable, read_file_table
from gamelode.afkj.formats.mystical import (
    ANNOUNCEMENT_PATH,
    Announcement,
    Release,
    package_path,
    read_announcement,
)
from gamelode.afkj.sources.agreement import require_same_build
from gamelode.afkj.sources.downloads import CACHE, CdnTree, Progress, cached_names, prune
from gamelode.afkj.sources.mirrors import Mirrors, Slice
from gamelode.afkj.sources.source import Source
from gamelode.afkj.sources.version import Version
from gamelode.engine.publish import OutFolder
from gamelode.errors import FormatError, GamelodeError
from gamelode.reading.addresses import is_unprotected
from gamelode.reading.portable import leads_outside

DEFAULT_BASES = ("https://igame-cdn-first.farlightgames.com/", "https://igame-cdn-second.farlightgames.com/")
MAX_ANNOUNCEMENT_BYTES = 4 << 20
MAX_TABLE_BYTES = 64 << 20

_CACHED_TABLE = re.compile(r"afk\.([0-9]+)\.bin")
_LANDMARKS = ("/igame.pkg\n", "/config/autogenconfigbytes/", "/ui/")


def choose_bases(given: str | None, listed: Sequence[str] = ()) -> list[str]:
    """A base that the user gives is the only one. Otherwise the install's `cdn_list`, else the known two.

    Those over plain HTTP are left out, because the tables are bytecode that gets run.
    """
    bases = [_base(url) for url in ([given] if given else listed or DEFAULT_BASES)]
    if protected := [base for base in bases if not is_unprotected(base)]:
        return protected
    raise GamelodeError(
        f"{bases[0]} is plain HTTP, so anyone on the way could change the game's files.",
        "Use https://." if given else "The install lists no other CDN. Name one with cdn=https://...",
    )


def _base(url: str) -> str:
    with suppress(ValueError):
        if re.fullmatch(r"https?://[^\s?#@]+", url, re.IGNORECASE):
            parts = urlsplit(url)
            if parts.hostname and parts.port != 0:
                return url.rstrip("/") + "/"
    raise GamelodeError(f"{url!r} is not a CDN base URL.", "Give one such as https://cdn.example.com/.")


class _Table(NamedTuple):
    data: bytes
    content: FileTable
    hash_covers: str


@dataclass(frozen=True)
class Cdn:
    """With no `progress`, nothing is written: the file table is kept in memory and no file is downloaded."""

    bases: Sequence[str]
    platform: str
    out: OutFolder
    progress: Progress | None
    packs: bool = False

    def open(self, beside: Source | None = None) -> Source:
        """The current build. If its text is to go `beside` another source's tables, it must be theirs."""
        mirrors = Mirrors(self.bases)
        announcement = mirrors.read(ANNOUNCEMENT_PATH, MAX_ANNOUNCEMENT_BYTES, read_announcement)
        release = _release_of(announcement, beside) or announcement.release(self.platform)
        piece, cached = _table_slice(release), self._cached_table(release)
        check = partial(_checked_table, release)
        table = cached or mirrors.fill(io.BytesIO(), f"the file table in {piece.path}", piece, check)
        records, warnings = self._usable(table.content.records)
        tree = CdnTree(records, piece, mirrors, self.out, self.progress)
        readings = {f"afk.bin {question}": answer for question, answer in table.content.readings.items()}
        readings |= release.readings | {"header_info_hash covers": table.hash_covers}
        source = Source(
            "cdn",
            announcement.source.removesuffix(ANNOUNCEMENT_PATH),
            tree,
            tree,
            Version(release.version, release.build, "mystical.codee"),
            file_table=str(xxhash.xxh64_intdigest(table.data)),
            notes=("Unchanged since the last run." if cached else self._news(release),),
            warnings=warnings,
            readings=readings.copy,
        )
        if beside:
            require_same_build(beside, source)
        if self.progress and not cached:
            self._adopt(release, table)
        return source

    def _usable(self, records: Sequence[FileRecord]) -> tuple[list[FileRecord], tuple[str, ...]]:
        """The records to offer, and a warning if some had to be refused."""
        usable, refused = [], []
        for record in _under_data_root(records):
            if leads_outside(record.name):
                refused.append(record.name)
            elif self.packs or not record.name.lower().endswith(".lpak"):
                usable.append(record)
        if not refused:
            return usable, ()
        names = f"{len(refused):,} in all, such as {refused[0]!r}"
        return usable, (f"Names that lead outside the CDN's package are ignored: {names}.",)

    def _cached_table(self, release: Release) -> _Table | None:
        path = self.out.path(_target(release.build))
        with suppress(FileNotFoundError, FormatError), open(path, "rb") as file:
            return _checked_table(release, file)
        return None

    def _earlier_builds(self) -> list[int]:
        return [int(name[1]) for name in map(_CACHED_TABLE.fullmatch, cached_names(self.out)) if name]

    def _news(self, release: Release) -> str:
        earlier = [build for build in self._earlier_builds() if build != release.build]
        return f"There is a new build: {release.build}" + (f", after {max(earlier)}." if earlier else ".")

    def _adopt(self, release: Release, table: _Table) -> None:
        """The table is written last, so that an interrupted pruning is done again."""
        prune(self.out, table.content.records)
        for build in self._earlier_builds():
            self.out.remove(_target(build))
        self.out.write(_target(release.build), table.data)


def _target(build: int) -> str:
    return f"{CACHE}/afk.{build}.bin"


def _release_of(announcement: Announcement, install: Source | None) -> Release | None:
    """The release whose hash is the install's, which tells its platform without the user having to."""
    if install is None or install.file_table is None:
        return None
    for platform in announcement.platforms:
        with suppress(FormatError):
            if (release := announcement.release(platform)).announces(int(install.file_table)):
                return release
    return None


def _table_slice(release: Release) -> Slice:
    """The file table ends the package, so it also gives the size that each answer must state."""
    offset, size = release.table_offset, release.table_size
    if not 0 < size <= MAX_TABLE_BYTES:
        problem = f"expected a file table of 1 to {MAX_TABLE_BYTES:,} bytes, found {size:,}."
        raise FormatError(ANNOUNCEMENT_PATH, problem, hint="Please report this message.")
    return Slice(package_path(release.build, release.platform), offset, size, total=offset + size)


def _checked_table(release: Release, file: BinaryIO) -> _Table:
    data = file.read()
    found = xxhash.xxh64_intdigest(data)
    if release.announces(found):
        return _Table(data, read_file_table(data, "afk.bin"), "the stored bytes")
    with suppress(FormatError):
        if release.announces((table := read_file_table(data, "afk.bin")).decoded_xxh64):
            return _Table(data, table, "the decoded bytes")
    problem = f"expected the announced xxHash64 {release.table_hash!r:.40}, found {found}."
    raise FormatError("afk.bin", problem)


def _under_data_root(records: Sequence[FileRecord]) -> list[FileRecord]:
    """Names as an install has them. Whatever comes before a landmark's shallowest sighting is a prefix."""
    names = [f"/{record.name.lower()}\n" for record in records]
    prefixes = set()
    for landmark in _LANDMARKS:
        sightings = [(name.find(landmark), name) for name in names if landmark in name]
        if sightings:
            length, name = min(sightings)
            prefixes.add(name[1 : length + 1])
    longest = "|".join(map(re.escape, sorted(prefixes, reverse=True)))
    prefix = re.compile(f"^(?:{longest})", re.IGNORECASE)
    return [FileRecord(prefix.sub("", record.name, 1), *record[1:]) for record in records]
