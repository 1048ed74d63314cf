"""The errors a user can act on. Any other exception is a bug, and keeps its traceback."""

import errno
import sys
from collections.abc import Iterable
from operator import eq

_WINDOWS_LONG_PATH = 248  # by default no folder may be this long, and no file 260
_NO_SPACE = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)
_NO_HANDLES = (errno.EMFILE, errno.ENFILE)


class GamelodeError(Exception):
    """Something the user can fix: what is wrong, and what to do about it."""

    def __init__(self, problem: str, hint: str = "") -> None:
        super().__init__(problem, hint)
        self.problem = problem
        self.hint = hint

    def __str__(self) -> str:
        return f"{self.problem}\n{self.hint}" if self.hint else self.problem


class NoSource(GamelodeError):
    """No game was named or found, or the source holds nothing for this task. `list` is content with that."""


class FormatError(GamelodeError):
    """Bytes that are not what their format promises, or that pass one of our limits."""

    def __init__(self, source: str, problem: str, offset: int | None = None, hint: str = "") -> None:
        where = source if offset is None else f"{source}, byte {offset:,}"
        super().__init__(
            f"{where}: {problem}",
            hint
            or "The file may be damaged or half patched. Let the game update or repair it, then run again.",
        )
        self.args = (source, problem, offset, hint)  # what pickle calls the class with
        self.source = source
        self.offset = offset


def nearest(word: str, choices: Iterable[str]) -> str | None:
    """The choice that `word` most likely misspells, if any is close."""
    from difflib import SequenceMatcher, get_close_matches

    word, by_folded = word.casefold(), {choice.casefold(): choice for choice in choices}
    matches = get_close_matches(word, by_folded)
    # difflib's ratio often ties, or misses two swapped letters.
    matches.sort(
        key=lambda match: (
            sorted(match) != sorted(word),
            -SequenceMatcher(None, match, word).ratio(),
            -sum(map(eq, match, word)),
        )
    )
    return by_folded[matches[0]] if matches else None


def did_you_mean(word: str, choices: Iterable[str], otherwise: str = "") -> str:
    """A hint naming the nearest choice."""
    match = nearest(word, choices)
    return otherwise if match is None else f"Did you mean {match!r}?"


def is_exhaustion(error: Exception) -> bool:
    """Whether the machine failed or ran out of something, which says nothing against the request."""
    return _is_starved(error) or getattr(error, "errno", None) in (
        *_NO_SPACE,
        *_NO_HANDLES,
        errno.ENOMEM,
        errno.EIO,
    )


def _is_starved(error: BaseException | None) -> bool:
    """Whether an error that does not say so comes from a cap on memory, as under `ulimit -v`."""
    signs = (
        "failed to map segment",
        "cannot map zero-fill",
        "annot allocate memory",
        "can't start new thread",
    )
    starved = isinstance(error, MemoryError) or any(sign in str(error) for sign in signs)
    return starved or (error is not None and _is_starved(error.__context__))


def explained(error: Exception) -> GamelodeError | None:
    """The error in words that a user can act on, or None if it is a bug."""
    if isinstance(error, GamelodeError | OSError):
        return explain(error)
    return explain(MemoryError()) if _is_starved(error) else None


def explain(error: GamelodeError | OSError | MemoryError) -> GamelodeError:
    """A failure of the machine, put in the same form as our own errors."""
    if isinstance(error, GamelodeError):
        return error
    if isinstance(error, MemoryError) or error.errno == errno.ENOMEM:
        return GamelodeError(
            "The machine ran out of memory.", "Allow it more, or run again with fewer workers: -n 1."
        )
    paths = [str(path) for path in (error.filename, error.filename2) if path]  # a rename has two
    problem = f"{' -> '.join(paths)}: {error.strerror}." if paths else f"{error.strerror or error}."
    if error.errno in _NO_HANDLES:
        return GamelodeError(
            problem, "Raise the limit with `ulimit -n`, or run again with fewer workers: -n 1."
        )
    if error.errno in _NO_SPACE:
        return GamelodeError(problem, "Free some space and run again; the build resumes where it stopped.")
    if error.errno == errno.EIO:
        return GamelodeError(problem, "Check the drive, its connection and any quota on it, then run again.")
    if sys.platform == "win32" and isinstance(error, PermissionError):
        return GamelodeError(problem, "Close any program that has it open, or check its permissions.")
    if sys.platform == "win32" and any(len(path) >= _WINDOWS_LONG_PATH for path in paths):
        return GamelodeError(problem, "Turn on Windows' LongPathsEnabled setting, or choose a shorter out=.")
    return GamelodeError(problem, "Check the path and its permissions, then run again.")
