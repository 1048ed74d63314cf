"""An output path for each of a client's names, such that no two meet on any file system."""

import unicodedata
from collections import Counter
from collections.abc import Sequence
from itertools import accumulate

from gamelode.reading.portable import portable, tagged


def spell(names: Sequence[str], ages: Sequence[int]) -> list[str]:
    """`ages` number the layers that brought the names, from the oldest.

    Of two names that want one path the earlier keeps it, so a patch does not move what was there before.
    Only a folder never yields: a file of the same name is tagged.
    """
    wishes = [portable(name).rpartition("/") for name in names]
    folders = _spell_folders(Counter(zip(ages, (folder for folder, _, _ in wishes), strict=True)))
    taken = set(map(_fold, folders.values()))
    paths = []
    for name, (folder, slash, file) in zip(names, wishes, strict=True):
        path = folders[folder] + slash + file
        while (folded := _fold(path)) in taken:
            path = tagged(path, name)
        taken.add(folded)
        paths.append(path)
    return paths


def _spell_folders(files: Counter[tuple[int, str]]) -> dict[str, str]:
    """Folders that differ only by case are one folder, spelt as most files of its oldest layer spell it."""
    votes: Counter[tuple[int, str]] = Counter()
    for (age, folder), count in files.items():
        for level in _levels(folder):
            votes[age, level] += count
    last_parts: dict[str, str] = {}
    for _, folder in sorted(votes, key=lambda vote: (vote[0], -votes[vote], vote[1].swapcase())):
        last_parts.setdefault(_fold(folder), folder.rpartition("/")[2])
    return {folder: "/".join(last_parts[_fold(level)] for level in _levels(folder)) for _, folder in votes}


def _levels(folder: str) -> list[str]:
    return list(accumulate(folder.split("/"), "{}/{}".format))


def _fold(path: str) -> str:
    return unicodedata.normalize("NFC", path).casefold()
