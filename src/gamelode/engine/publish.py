"""Every write and deletion under `out` goes through here: whole, at once, and never through a link."""

import errno
import os
import shutil
import stat
import sys
import time
from collections.abc import Iterable, Mapping
from contextlib import suppress
from itertools import count, groupby
from operator import itemgetter
from pathlib import Path

from gamelode.engine import retry
from gamelode.errors import GamelodeError
from gamelode.reading.cursor import Bytes
from gamelode.reading.files import is_link
from gamelode.reading.fingerprint import digest, digest_file

STATE = ".gamelode"
SCRATCH = f"{STATE}/scratch"
_BACKUPS = f"{STATE}/backup"

_NEW_FILE = os.O_WRONLY | os.O_CREAT | os.O_EXCL | getattr(os, "O_BINARY", 0)  # O_EXCL never follows a link

_serial = count(
    time.time_ns() // 1000
)  # past those of a killed worker, whose id Windows soon gives out again


class OutFolder:
    """Targets are "/"-separated paths under `root`."""

    def __init__(self, root: Path) -> None:
        self.root = root
        self._prefix = os.path.join(root, "")
        self._checked: set[str] = set()

    def path(self, target: str) -> str:
        return self._prefix + target.replace("/", os.sep)  # after \\?\, Windows takes no other separator

    def writable(self, target: str) -> str:
        """The path of a file that is about to be written in place."""
        self._refuse_link(target, old := self._prepare(target))
        if old and stat.S_ISREG(old.st_mode) and old.st_nlink > 1:  # the other is a snapshot's, from `cp -al`
            retry.replace(shutil.copyfile(self.path(target), self.scratch()), self.path(target))
        return self.path(target)

    def scratch(self) -> str:
        """An unused path on the same disk as the targets. The next run clears whatever is left there."""
        folder = f"{SCRATCH}/{os.getpid()}"
        self._make_folder(folder)
        return self.path(f"{folder}/{next(_serial)}")

    def write(self, target: str, data: Bytes) -> None:
        """Write to scratch and rename, unless it already holds these bytes."""
        old = self._prepare(target)
        if _has_size(old, len(data)) and digest_file(self.path(target)) == digest(data):
            return
        self._refuse_link(target, old)
        staged = self.scratch()
        try:
            _write_new(staged, data)
        except OSError as error:
            with suppress(OSError):
                retry.unlink(staged)
            raise OSError(error.errno, error.strerror, self.path(target)) from None
        retry.replace(staged, self.path(target))

    def create(self, target: str, data: Bytes) -> os.stat_result | None:
        """Write a new file in place, at a third of the cost of `write`. None if anything is there already."""
        self._make_folder(_folder_of(target))
        try:
            return _write_new(self.path(target), data)
        except FileExistsError:
            return None

    def adopt(self, target: str, staged: str) -> str:
        """As `write`, for a file made at a `scratch` path. Returns its fingerprint."""
        old, fingerprint = self._prepare(target), digest_file(staged)
        if _has_size(old, os.path.getsize(staged)) and digest_file(self.path(target)) == fingerprint:
            retry.unlink(staged)
        else:
            self._refuse_link(target, old)
            retry.replace(staged, self.path(target))
        return fingerprint

    def swap(
        self, folder: str, files: Mapping[str, bytes], *, kept: Iterable[str] = (), durable: bool = False
    ) -> None:
        """Make a top-level folder hold `files` and its present files named in `kept`, and nothing else.

        A reader sees all the old files or all the new. If `durable`, that holds after a power cut too.
        """
        live, old = self.root / folder, self._prepare(folder)
        self._refuse_link(folder, old)
        if old and not stat.S_ISDIR(old.st_mode):
            raise GamelodeError(f"{live} is a file, where gamelode needs a folder.", "Move it away.")
        present = self.files_in(folder)
        carried = present.intersection(kept) - files.keys()
        if present - carried == files.keys() and all(
            not (live / name).is_symlink() and (live / name).read_bytes() == files[name] for name in files
        ):
            return
        staged = Path(self.scratch())
        staged.mkdir()
        for name, data in files.items():
            (staged / name).parent.mkdir(parents=True, exist_ok=True)
            (staged / name).write_bytes(data)
        for name in carried:
            _carry(live / name, staged / name)
        if durable:
            _sync(*staged.rglob("*"), staged)
        if not live.exists():
            retry.replace(staged, live)
        elif not _exchange(staged, live):
            self._swap_by_renaming(staged, live)
        if durable:
            _sync(self.root)
        shutil.rmtree(staged, ignore_errors=True)

    def files_in(self, folder: str) -> set[str]:
        """The files, links and empty folders at any depth, as paths from `folder`."""
        live = self.root / folder
        found = {path.relative_to(live).as_posix() for path in live.rglob("*")}
        return found - {name.rpartition("/")[0] for name in found}

    def recover(self) -> None:
        """Finish a swap that was killed between its two renames."""
        self._make_folder(_BACKUPS)
        for backup in (self.root / _BACKUPS).glob("*/"):  # Finder leaves a file wherever it has looked
            if (self.root / backup.name).exists():
                retry.rmtree(backup)
            else:
                retry.replace(backup, self.root / backup.name)

    def remove(self, *targets: str) -> None:
        """Delete files, and the folders that this leaves empty."""
        for folder, names in groupby(sorted(target.rpartition("/") for target in targets), itemgetter(0)):
            path = self.root / folder
            # As paths and not as text, since Windows answers in the letter case that is on the disk.
            if Path(os.path.realpath(path)) != path or ".." in path.parts:
                continue  # what lies behind a link is not ours
            for _, _, name in names:
                _unlink(f"{path}{os.sep}{name}")
            with suppress(OSError):
                while path != self.root:
                    retry.rmdir(path)
                    self.forget_folders()
                    path = path.parent

    def forget_folders(self) -> None:
        """Stop assuming that the folders made so far still exist."""
        self._checked.clear()

    def _swap_by_renaming(self, staged: Path, live: Path) -> None:
        self.recover()
        backup = self.root / _BACKUPS / live.name
        retry.replace(live, backup)
        try:
            retry.replace(staged, live)
        except OSError as error:
            try:
                retry.replace(backup, live)
            except OSError:
                raise GamelodeError(
                    f"Could not replace {live} ({error.strerror}), nor put the old one back.",
                    f"The old one is whole at {backup}. Move it back, or run again, which does so.",
                ) from None
            raise
        retry.replace(backup, staged)

    def _prepare(self, target: str) -> os.stat_result | None:
        """Make the target's folders, and say what is there now."""
        self._make_folder(_folder_of(target))
        return _lstat(self.path(target))

    def _make_folder(self, folder: str) -> None:
        if folder in self._checked:
            return
        parent, _, name = folder.rpartition("/")
        if not folder:
            os.makedirs(self.root, exist_ok=True)
        elif name in ("", ".", ".."):
            raise ValueError(f"{folder!r} is not a portable target")
        else:
            self._make_folder(parent)
            old = _lstat(self.path(folder))
            self._refuse_link(folder, old)
            if not (old and stat.S_ISDIR(old.st_mode)):
                os.makedirs(self.path(folder), exist_ok=True)
        self._checked.add(folder)

    def _refuse_link(self, target: str, old: os.stat_result | None) -> None:
        if old and is_link(old):
            raise _linked(self.path(target), "a symbolic link" if stat.S_ISLNK(old.st_mode) else "a junction")


def _write_new(path: str, data: Bytes) -> os.stat_result:
    descriptor = os.open(path, _NEW_FILE, 0o666)
    try:
        rest = memoryview(data)
        while rest:  # a short write means that the disk is full, and the next one says so
            rest = rest[os.write(descriptor, rest) :]
        return os.fstat(descriptor)
    finally:
        os.close(descriptor)


def _carry(source: Path, target: Path) -> None:
    """Copy a file, a link or an empty folder, with its permissions and times."""
    target.parent.mkdir(parents=True, exist_ok=True)
    if source.is_dir() and not source.is_symlink():
        target.mkdir(exist_ok=True)
    else:
        shutil.copy2(source, target, follow_symlinks=False)


def _sync(*paths: Path) -> None:
    """Flush files and folders to the disk. Windows can flush only a file that it may write to."""
    windows = sys.platform == "win32"
    for path in paths:
        if path.is_symlink() or (windows and (path.is_dir() or not os.access(path, os.W_OK))):
            continue
        descriptor = os.open(path, os.O_RDWR if windows else os.O_RDONLY)
        try:
            os.fsync(descriptor)
        except OSError as error:
            if error.errno not in (errno.EINVAL, errno.ENOTSUP):  # some network drives flush no folder
                raise
        finally:
            os.close(descriptor)


def _lstat(path: str) -> os.stat_result | None:
    try:
        return os.lstat(path)
    except (FileNotFoundError, NotADirectoryError):
        return None


def _unlink(path: str) -> None:
    """A folder in the file's place is not ours."""
    try:
        retry.unlink(path)
    except OSError:
        if os.path.islink(path) or os.path.isfile(path):
            raise


def _folder_of(target: str) -> str:
    folder, _, name = target.rpartition("/")
    if name in ("", ".", "..") or "\\" in target or ":" in target:
        raise ValueError(f"{target!r} is not a portable target")
    return folder


def _linked(path: str, kind: str) -> GamelodeError:
    return GamelodeError(
        f"{path} is {kind}, and gamelode does not write through links.",
        "Remove the link, or choose another folder with out=.",
    )


def _exchange(first: Path, second: Path) -> bool:
    """Swap two folders in one system call, where there is one. Python has no wrapper for it."""
    if sys.platform not in ("linux", "darwin"):
        return False
    import ctypes

    libc, paths = ctypes.CDLL(None), (os.fsencode(first), os.fsencode(second))
    here, swap = -100, 2  # AT_FDCWD; RENAME_EXCHANGE on Linux and RENAME_SWAP on macOS
    if hasattr(libc, "renameat2"):
        return bool(libc.renameat2(here, paths[0], here, paths[1], swap) == 0)
    return hasattr(libc, "renamex_np") and bool(libc.renamex_np(*paths, swap) == 0)


def _has_size(file: os.stat_result | None, size: int) -> bool:
    return file is not None and stat.S_ISREG(file.st_mode) and file.st_size == size
