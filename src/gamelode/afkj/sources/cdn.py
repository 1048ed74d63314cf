"""The CDN as a source: its announcement, its file table, and whether it agrees with an install."""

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
from gamelode.afkj.formats.records import escapes
from gamelode.afkj.sources.downloads import CACHE, CdnTree, Progress, cached_names, prune
from gamelode.afkj.sources.mirrors import Mirrors, Slice
from gamelode.afkj.sources.source import Source
from gamelode.afkj.sources.version import Version
from gamelode.errors import FormatError, GamelodeError
from gamelode.publish import OutFolder

DEFAULT_BASES = ("https://igame-cdn-first.farlightgames.com/", "https://igame-cdn-second.farlightgames.com/")
MAX_ANNOUNCEMENT_BYTES = 4 << 20
MAX_TABLE_BYTES = 64 << 20

_CACHED_TABLE = re.compile(r"afk\.([0-9]+)\.bin")
_LANDMARKS = ("/igame.pkg\n", "/config/autogenconfigbytes/", "/ui/")


def choose_bases(given: str | None, listed: Sequence[str] = ()) -> list[str]:
    """A base that the user gives is the only one. Otherwise the install's `cdn_list`, else the known two."""
    return [_base(url) for url in ([given] if given else listed or DEFAULT_BASES)]


def _base(url: str) -> str:
    """A password is refused along with the rest, since the base is printed and kept in the manifest."""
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
        if not 0 < release.table_size <= MAX_TABLE_BYTES:
            problem = (
                f"expected a file table of up to {MAX_TABLE_BYTES:,} bytes, found {release.table_size:,}."
            )
            raise FormatError(announcement.source, problem, hint="Please report this message.")
        path, end = package_path(release.build, release.platform), release.table_offset + release.table_size
        piece = Slice(path, release.table_offset, release.table_size, total=end)  # the table ends the package

        cached = self._cached_table(release)
        table = cached or mirrors.fill(
            io.BytesIO(), "the file table", piece, partial(_checked_table, release)
        )
        records = _under_data_root(table.content.records)
        usable = [
            record
            for record in records
            if not escapes(record.name) and (self.packs or not record.name.lower().endswith(".lpak"))
        ]
        tree = CdnTree(usable, piece, mirrors, self.out, self.progress)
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
            warnings=tuple(
                f"The CDN's file table has the name {record.name!r}, which leads outside it. It is ignored."
                for record in [record for record in records if escapes(record.name)][:10]
            ),
            readings=readings.copy,
        )
        if beside:
            _require_same_build(beside, source)
        if self.progress and not cached:
            self._adopt(release, table)
        return source

    def _cached_table(self, release: Release) -> _Table | None:
        with (
            suppress(FileNotFoundError, FormatError),
            open(self.out.path(_target(release.build)), "rb") as file,
        ):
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


def _checked_table(release: Release, file: BinaryIO) -> _Table:
    data = file.read()
    found = xxhash.xxh64_intdigest(data)
    if release.announces(found):
        return _Table(data, read_file_table(data, "afk.bin"), "the stored bytes")
    with suppress(FormatError):
        if release.announces((table := read_file_table(data, "afk.bin")).decoded_xxh64):
            return _Table(data, table, "the decoded bytes")
    raise FormatError(
        "afk.bin", f"expected the announced xxHash64 hash {release.table_hash!r:.40}, found {found}."
    )


def _under_data_root(records: Sequence[FileRecord]) -> list[FileRecord]:
    """Names as an install has them. Whatever comes before a landmark's shallowest sighting is a prefix."""
    names = [f"/{record.name.lower()}\n" for record in records]
    prefixes = set()
    for landmark in _LANDMARKS:
        sightings = [(name.find(landmark), name) for name in names if landmark in name]
        if sightings:
            length, name = min(sightings)
            prefixes.add(name[1 : length + 1])
    pattern = re.compile("|".join(map(re.escape, sorted(prefixes, reverse=True))), re.IGNORECASE)
    return [
        record._replace(name=record.name[prefix.end() :])
        if (prefix := pattern.match(record.name))
        else record
        for record in records
    ]


def _require_same_build(local: Source, cdn: Source) -> None:
    if local.identity is None:
        lacking = "states no data build" if local.kind == "dump" else "has no afk.bin in or beside it"
        problem = f"{local.label} {lacking}, so the CDN's text cannot be shown to be of the same build."
        raise GamelodeError(
            problem, "Use the source's own text, or take everything from the CDN with source=cdn."
        )
    if local.identity == (str(cdn.data_build) if local.kind == "dump" else cdn.file_table):
        return
    update = "Pull the checkout" if local.kind == "dump" else "Start the game, let it update, quit it"
    catch_up = f"{update}, and run again. Or take everything from the CDN with source=cdn."
    match _order(local, cdn):
        case -1:
            verdict, hint = f"the {local.kind} is behind the CDN", catch_up
        case 1:
            verdict, hint = (
                f"the CDN is behind the {local.kind}",
                "Try again later, or leave out locales=cdn.",
            )
        case _:
            verdict = f"the {local.kind} is probably behind, since the CDN announces the current build"
            hint = f"{catch_up} For an install that is not iOS, pass platform=."
    sides = [f"{side}: afk.bin {side.file_table}" if side.file_table else str(side) for side in (local, cdn)]
    raise GamelodeError(
        "\n  ".join([f"Text and tables would be of different builds: {verdict}.", *sides]), hint
    )


def _order(local: Source, cdn: Source) -> int:
    """-1 if the local build is the older, 1 if the CDN's is, and 0 if nothing tells."""
    for pair in ((local.data_build, cdn.data_build), (local.game_version, cdn.game_version)):
        ours, theirs = ([int(part) for part in re.findall("[0-9]{1,12}", str(value))] for value in pair)
        if ours and theirs and ours != theirs:
            return -1 if ours < theirs else 1
    return 0
