"""A source's `igame.pkg` as a list of entries, each with its own fingerprint."""

from functools import partial
from typing import BinaryIO, NamedTuple

from gamelode.afkj.formats import jsone, zippackage
from gamelode.afkj.formats.package import read_entry, read_layout
from gamelode.afkj.formats.records import Readings
from gamelode.engine.cache import Cache
from gamelode.errors import FormatError, GamelodeError, NoSource
from gamelode.reading.cursor import Bytes
from gamelode.reading.files import File, Tree
from gamelode.reading.fingerprint import digest

PACKAGE, INDEX = "igame.pkg", "igame.pkg.bin"

_Row = tuple[str, str, int, int]  # an entry's name, digest, offset and size


class PackedFile(NamedTuple):
    """Small enough to hand to a worker, which can read it with nothing else."""

    name: str
    digest: str
    """Of its stored bytes, so it survives a repack."""
    offset: int
    size: int
    package: File
    zipped: bool

    @property
    def source(self) -> str:
        return f"{PACKAGE} > {self.name}"

    @property
    def fingerprint(self) -> str:
        return self.digest

    @property
    def stored_in(self) -> str:
        return self.package.path

    def read(self) -> bytes:
        """Its decoded content."""
        stored = self.package.read_part(self.offset, self.size)
        if len(stored) != self.size or _fingerprint(stored, self.zipped) != self.digest:
            raise self.package.changed()
        return (zippackage.read_zip_entry if self.zipped else read_entry)(stored, self.source)


class Package:
    """Names match in any letter case."""

    def __init__(self, files: Tree, label: str, cache: Cache | None = None) -> None:
        package, index = files.find(PACKAGE), files.find(INDEX)
        if package is None:
            problem = f"{label} has no {PACKAGE}, which holds the game's tables."
            raise NoSource(problem, "Pass source= the game's whole data folder.")
        files.fetch(filter(None, (package, index)))
        self.digest = package.digest + (index.digest if index else "")
        scan = partial(_scan, package, index)
        self._rows, self._zipped, self.readings = cache.memo(PACKAGE, self.digest, scan) if cache else scan()
        self._file = package

    @property
    def fingerprint(self) -> str:
        return self.digest

    def find(self, name: str) -> PackedFile | None:
        row = self._rows.get(name.casefold())
        return PackedFile(*row, self._file, self._zipped) if row else None

    def entries(self, folder: str = "", suffix: str = "") -> list[PackedFile]:
        """Those under `folder` whose names end in the lower-case `suffix`, sorted."""
        prefix, shared = f"{folder.casefold()}/" if folder else "", (self._file, self._zipped)
        return [
            PackedFile._make(row + shared)
            for key, row in self._rows.items()
            if key.startswith(prefix) and key.endswith(suffix)
        ]


class _OnDisk:
    def __init__(self, file: BinaryIO, size: int) -> None:
        self._file, self._size = file, size

    def __len__(self) -> int:
        return self._size

    def __getitem__(self, part: slice) -> bytes:
        self._file.seek(part.start)
        return self._file.read(max(min(part.stop, self._size) - part.start, 0))


def _scan(package: File, index: File | None) -> tuple[dict[str, _Row], bool, Readings]:
    magic = package.read_part(0, 4)
    zipped = magic == zippackage.MAGIC
    if not magic:
        raise FormatError(package.path, "it is truncated: the file is empty.")
    if not zipped and index is None:
        if magic != jsone.MAGIC:
            raise FormatError(package.path, f"expected {jsone.MAGIC!r} or a ZIP header, found {magic!r}.", 0)
        problem = f"{package.path} has no index {INDEX} beside it."
        raise GamelodeError(problem, "Copy both files from the same folder of the game.")
    with package.open() as file:
        data = _OnDisk(file, package.size)
        if index is None or zipped:
            layout = zippackage.read_zip_layout(data, PACKAGE)
        else:
            layout = read_layout(data, index.read(), PACKAGE)
        rows = {
            name.casefold(): (name, _fingerprint(data[offset : offset + size], zipped), offset, size)
            for name, offset, size in sorted(layout.spans)
        }
    hidden = len(layout.spans) - len(rows)
    repeats = {"entries hidden by another of the same name": f"{hidden:,}"} if hidden else {}
    return rows, zipped, layout.readings | repeats


def _fingerprint(stored: Bytes, zipped: bool) -> str:
    return digest(zippackage.zip_content(stored) if zipped else stored)
