"""The files of a feed on disk, told from the copies that Finder, iCloud or Explorer leave among them."""

import re
from pathlib import Path

PER_LANGUAGE = ("artifacts.json", "charms.json", "phantimals.json", "skills.json")
SHARED = ("buffs.json", "skillNumbers.json")

_LOCALE = re.compile(rb'"locale": ?"([^"]+)"')
_HEAD = 200


def published_languages(folder: Path) -> list[str]:
    """`folder` is `api/` or a baseline."""
    return sorted(path.parent.name for path in folder.glob("*/skills.json") if not _is_copy(path))


def feed_files(folder: Path) -> list[Path]:
    per_language = (f"{code}/{name}" for code in published_languages(folder) for name in PER_LANGUAGE)
    return sorted(path for name in (*SHARED, *per_language) if (path := folder / name).is_file())


def _is_copy(skills: Path) -> bool:
    """Whatever its folder is called, a copy still names the language of its original."""
    code = skills.parent.name
    if not re.fullmatch(r"[\w-]+", code):
        return True  # iCloud may not even have its content here
    with skills.open("rb") as file:
        named = _LOCALE.search(file.read(_HEAD))
    return named is not None and named[1] != code.encode()
