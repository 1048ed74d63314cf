"""Read-only trees of source files. Nothing here can write."""

import os
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from operator import attrgetter
from pathlib import Path
from stat import S_ISLNK
from typing import BinaryIO

from gamelode.errors import GamelodeError
from gamelode.reading.fingerprint import digest, digest_file, signature
from gamelode.reading.portable import leads_outside

Hasher = Callable[[str, os.stat_result], str]
"""Gives the fingerprint of the file at a path, perhaps from memory."""

_WINDOWS = os.name == "nt"
_JUNCTION = 0xA0000003  # IO_REPARSE_TAG_MOUNT_POINT, which `stat` names only on Windows


@dataclass(frozen=True, slots=True)
class File:
    """One source file: small enough to hand to a worker, which can read it with nothing else."""

    name: str
    """Its "/"-separated name in the tree, in the tree's own letter case."""
    path: str
    size: int
    digest: str
    refusal: str = ""
    """Why it cannot be read. That fails the tasks that read it, and no others."""
    signature: str = field(default="", compare=False)
    """Its size and times when it was fingerprinted. A download has none, and is checked as it is fetched."""

    @property
    def fingerprint(self) -> str:
        return f"{self.digest} {self.name}"

    @property
    def stored_in(self) -> str:
        return self.path

    source = stored_in

    def read(self) -> bytes:
        """Its content, which is checked to be what was fingerprinted."""
        data = self.read_part(0, -1)
        if self.signature and digest(data) != self.digest:
            raise self.changed()
        return data

    def read_part(self, offset: int, size: int) -> bytes:
        """For a caller that has the part's own fingerprint to check."""
        with self._opened() as file:
            file.seek(offset)
            return file.read(size)

    @contextmanager
    def open(self) -> Iterator[BinaryIO]:
        """For a file too large to read whole. It is checked afterwards, whatever came of reading it."""
        with self._opened() as file:
            try:
                yield file
            finally:
                moved = self.signature and signature(os.stat(self.path)) != self.signature
                if moved and digest_file(self.path) != self.digest:
                    raise self.changed() from None

    def changed(self) -> GamelodeError:
        hint = "Quit the game, let any update finish, and run again."
        return GamelodeError(f"{self.path} changed while it was being read.", hint)

    def _opened(self) -> BinaryIO:
        if self.refusal:
            raise GamelodeError(
                f"{self.path}: {self.refusal}", "Put a readable copy of the file in its place."
            )
        return open(self.path, "rb")


class Tree(ABC):
    """Files by "/"-separated name, in any letter case."""

    @abstractmethod
    def names(self, folder: str = "") -> list[str]:
        """Every file under `folder`, at any depth, sorted. Listing reads no file."""

    @abstractmethod
    def find(self, name: str) -> File | None:
        """The file of that name, with its fingerprint."""

    def fetch(self, files: Iterable[File]) -> None:  # noqa: B027 - only a remote tree has anything to do
        """Make `files` readable."""

    def under(self, folder: str = "", suffix: str = "") -> list[File]:
        """The files under `folder` whose names end in the lower-case `suffix`."""
        return self.files(folder, lambda name: name.lower().endswith(suffix))

    def files(self, folder: str, wanted: Callable[[str], bool]) -> list[File]:
        """The files under `folder` whose names are wanted, sorted."""
        return [file for name in self.names(folder) if wanted(name) and (file := self.find(name))]


def relative_parts(name: str, where: str) -> list[str]:
    """The parts of a name that a source gave us, refused if it is absolute or climbs."""
    if leads_outside(name):
        raise GamelodeError(
            f"{where}: the name {name!r} leads outside the source.",
            "No game writes such a name. Take a fresh copy of the source.",
        )
    return [part for part in name.replace("\\", "/").split("/") if part not in ("", ".")]


def is_link(stat: os.stat_result) -> bool:
    """A symbolic link, or a Windows junction, which Python otherwise takes for a plain folder."""
    return S_ISLNK(stat.st_mode) or getattr(stat, "st_reparse_tag", 0) == _JUNCTION


def _links(entry: os.DirEntry[str]) -> bool:
    return is_link(entry.stat(follow_symlinks=False)) if _WINDOWS else entry.is_symlink()


class Folder(Tree):
    """A folder on disk. Links that lead out of it are refused."""

    def __init__(self, root: Path, hasher: Hasher = lambda path, _: digest_file(path)) -> None:
        self.root = root.resolve()
        self._hasher = hasher
        self._listings: dict[str, dict[str, os.DirEntry[str]]] = {}

    def names(self, folder: str = "") -> list[str]:
        return sorted(name for name, _ in self._entries(folder))

    def find(self, name: str) -> File | None:
        name, entry = self._look_up(name)
        return self._file(name, entry) if entry and entry.is_file() else None

    def files(self, folder: str, wanted: Callable[[str], bool]) -> list[File]:
        found = [self._file(name, entry) for name, entry in self._entries(folder) if wanted(name)]
        return sorted(found, key=attrgetter("name"))

    def _entries(self, folder: str) -> Iterator[tuple[str, os.DirEntry[str]]]:
        if not folder:
            return self._walk("", str(self.root), ())
        name, entry = self._look_up(folder)
        return self._walk(f"{name}/", self._enter(entry), ()) if entry and entry.is_dir() else iter(())

    def _file(self, name: str, entry: os.DirEntry[str]) -> File:
        if self._escapes(entry):
            return File(
                name, entry.path, 0, "refused", f"it links to {os.readlink(entry)}, outside the source."
            )
        try:
            stat = entry.stat()
            return File(name, entry.path, stat.st_size, self._hasher(entry.path, stat), "", signature(stat))
        except OSError as error:
            return File(name, entry.path, 0, "refused", f"{error.strerror}.")

    def path(self, name: str) -> Path | None:
        """Where a file or folder is, without reading it."""
        _, entry = self._look_up(name)
        return None if entry is None else Path(self._enter(entry))

    def _look_up(self, name: str) -> tuple[str, os.DirEntry[str] | None]:
        spelt, entry = [], None
        for part in relative_parts(name, str(self.root)):
            if entry and not entry.is_dir():
                return name, None
            listing = self._listing(self._enter(entry) if entry else str(self.root))
            entry = listing.get(part) or listing.get(f"/{part.casefold()}")
            if entry is None:
                return name, None
            spelt.append(entry.name)
        return "/".join(spelt), entry

    def _listing(self, path: str) -> dict[str, os.DirEntry[str]]:
        """A folder's entries by exact name, and by "/" and folded name, which no exact name can equal."""
        if path not in self._listings:
            entries = sorted(os.scandir(path), key=lambda entry: entry.name)
            folded = {f"/{entry.name.casefold()}": entry for entry in entries}
            self._listings[path] = folded | {entry.name: entry for entry in entries}
        return self._listings[path]

    def _walk(self, prefix: str, path: str, links: tuple[str, ...]) -> Iterator[tuple[str, os.DirEntry[str]]]:
        for entry in list(os.scandir(path)):
            if entry.name.startswith("._"):
                continue  # macOS leaves one beside each file that it copies to another kind of disk
            if entry.is_file():
                yield prefix + entry.name, entry
            elif entry.is_dir() and not _links(entry):
                yield from self._walk(f"{prefix}{entry.name}/", entry.path, links)
            elif entry.is_dir():
                target = os.path.realpath(self._enter(entry))
                if target not in links and not Path(path).resolve().is_relative_to(target):  # no loops
                    yield from self._walk(f"{prefix}{entry.name}/", entry.path, (*links, target))

    def _escapes(self, entry: os.DirEntry[str]) -> bool:
        return _links(entry) and not Path(entry.path).resolve().is_relative_to(self.root)

    def _enter(self, entry: os.DirEntry[str]) -> str:
        if self._escapes(entry):
            raise GamelodeError(
                f"{entry.path} links to {os.readlink(entry)}, outside the source.",
                "Replace the link with a copy, or name a folder that holds both.",
            )
        return entry.path


class Layers(Tree):
    """Several trees as one. Where two hold a name, the earlier wins."""

    def __init__(self, layers: Sequence[Tree]) -> None:
        self.layers = layers

    def names(self, folder: str = "") -> list[str]:
        names = {name.casefold(): name for layer in reversed(self.layers) for name in layer.names(folder)}
        return sorted(names.values())

    def find(self, name: str) -> File | None:
        return next((file for layer in self.layers if (file := layer.find(name))), None)

    def files(self, folder: str, wanted: Callable[[str], bool]) -> list[File]:
        found: dict[str, File] = {}

        def unhidden(name: str) -> bool:
            return wanted(name) and name.casefold() not in found

        for layer in self.layers:
            found |= {file.name.casefold(): file for file in layer.files(folder, unhidden)}
        return sorted(found.values(), key=attrgetter("name"))
