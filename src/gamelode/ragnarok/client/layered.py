"""A client's archives, loose files and patches as one file system that ignores letter case."""

import os
import re
from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Any, Self

from gamelode.ragnarok.client.entry import Entry
from gamelode.ragnarok.client.listing import Listing, list_quickly
from gamelode.ragnarok.client.merge import Index, key_of
from gamelode.ragnarok.formats.names import name_key, repair_name
from gamelode.reading.fingerprint import ABSENT, digest_value

_NEEDS_NO_REPAIR = re.compile(r"(?:[ -.0-\[\]-~가-힣]++/)++")


@dataclass(frozen=True)
class Client:
    """The client of a build is small when pickled, so a task can take it to a worker."""

    listing: Listing

    @classmethod
    def open(
        cls,
        path: str | os.PathLike[str],
        patches: Iterable[str | os.PathLike[str]] = (),
        *,
        loose: bool = True,
    ) -> Self:
        """Open a client folder, one archive or a folder of loose files, with `patches` oldest first."""
        listing = list_quickly(Path(path), [*map(Path, patches)], loose=loose)
        if listing.errors:
            raise listing.errors[0]
        return cls(listing)

    @property
    def complete(self) -> bool:
        """False if an archive could not be read. A file that seems to have gone may then only be hidden."""
        return not self.listing.errors

    @property
    def fingerprint(self) -> str:
        """Of all its files. A task that reads only some takes it as `consulted`."""
        return self.listing.home[1] if self.listing.home else digest_value([it.fingerprint for it in self])

    def find(self, name: str) -> Entry | None:
        row = self.listing.rows.get(name.lower()) or self._find_respelt(name)
        return Entry._make(row) if row else None

    def lookup(self, name: str) -> str:
        """The fingerprint of a file or of its absence, as `consulted` and `Job.saw` take it."""
        entry = self.find(name)
        return entry.digest if entry else ABSENT

    def entries(self, folder: str = "", extensions: Sequence[str] = ()) -> list[Entry]:
        """The files under a folder at any depth, sorted by key: one for each name that `find` can find."""
        endings = tuple(extension.lower() for extension in extensions) or ""
        rows = {key: row for row in reversed(self._under(folder)) if (key := key_of(row)).endswith(endings)}
        return [*map(Entry._make, reversed(rows.values()))]

    def __iter__(self) -> Iterator[Entry]:
        """Every file, with those that another hides because their names differ only by case."""
        return map(Entry._make, self.listing.index)

    def __getitem__(self, place: int) -> Entry:
        return Entry._make(self.listing.index[place])

    def _under(self, folder: str) -> Index:
        index, key = self.listing.index, name_key(folder)
        if not key:
            return index
        # "0" is the character after "/".
        return index[bisect_left(index, f"{key}/", key=key_of) : bisect_left(index, f"{key}0", key=key_of)]

    def _find_respelt(self, name: str) -> tuple[Any, ...] | None:
        """Most names that a table gives are of files that are not there, so a miss must be cheap too."""
        if not _NEEDS_NO_REPAIR.fullmatch(f"{name}/"):
            name = repair_name(name)
        keys, rows = [name.lower()], self.listing.rows
        if self.listing.has_chinese_names and not name.isascii():
            keys += _as_chinese(name)
        for level in ("", "data/"):  # a loose folder need not have that level
            for key in keys:
                if row := rows.get(key.removeprefix(level)):
                    return row
        return None


def _as_chinese(name: str) -> list[str]:
    """The listing leaves as it is a file name that may be truly Chinese. A table names it by its bytes."""
    folder, slash, file = name.rpartition("/")
    if (garbled := _garbled(file)) is None:
        return []
    folders = (folder, _garbled(folder))
    return [f"{it}{slash}{garbled}".lower() for it in folders if it is not None]


@lru_cache(maxsize=64)
def _garbled(part: str) -> str | None:
    try:
        return part.encode("cp949").decode("gbk")
    except UnicodeError:
        return None
