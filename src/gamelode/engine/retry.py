"""Renames and deletions that wait for a file which another program has open.

Windows refuses them meanwhile, and a virus scanner or search indexer opens every fresh file for a moment.
"""

import os
import shutil
import stat
from collections.abc import Callable
from time import sleep

_Path = str | os.PathLike[str]

_PAUSE, _TRIES = 0.025, 200  # five seconds in all
_IN_USE = (5, 32)  # ERROR_ACCESS_DENIED and ERROR_SHARING_VIOLATION
_NOT_EMPTY = 145  # a deleted file may stay in its folder until it is closed


def replace(source: _Path, target: _Path) -> None:
    _retry(lambda: os.replace(source, target), hopeless=lambda: _unchangeable(target))


def unlink(path: _Path) -> None:
    _retry(lambda: os.unlink(path), hopeless=lambda: _unchangeable(path))


def rmdir(path: _Path) -> None:
    _retry(lambda: os.rmdir(path), hopeless=lambda: bool(os.listdir(path)))


def rmtree(path: _Path) -> None:
    _retry(lambda: shutil.rmtree(path), hopeless=lambda: False, codes=(*_IN_USE, _NOT_EMPTY))


def _retry(
    change: Callable[[], None], hopeless: Callable[[], bool], codes: tuple[int, ...] = _IN_USE
) -> None:
    for _ in range(_TRIES):
        try:
            return change()
        except OSError as error:
            if getattr(error, "winerror", None) not in codes or hopeless():
                raise
        sleep(_PAUSE)
    return change()


def _unchangeable(path: _Path) -> bool:
    """A folder or a read-only file gets the same refusal as a busy file, and there may be thousands."""
    try:
        mode = os.lstat(path).st_mode
    except OSError:
        return False
    return stat.S_ISDIR(mode) or not mode & stat.S_IWRITE
