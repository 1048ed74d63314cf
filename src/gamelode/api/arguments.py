"""Reading the paths and names that callers of the API give."""

import os
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import TypeVar

from gamelode.errors import GamelodeError, did_you_mean

_T = TypeVar("_T")
AnyPath = str | os.PathLike[str]


def expanded(path: AnyPath) -> Path:
    """`Path.expanduser` raises RuntimeError for an unknown `~user`."""
    return Path(os.path.expanduser(path))


def find(kind: str, name: str, known: Mapping[str, _T]) -> tuple[str, _T]:
    if name in known:
        return name, known[name]
    for spelt, value in known.items():
        if spelt.casefold() == name.casefold():
            return spelt, value
    raise missing(kind, name, known)


def missing(kind: str, name: str, known: Iterable[str]) -> GamelodeError:
    return GamelodeError(f"There is no {kind} {name!r}.", did_you_mean(name, known))
