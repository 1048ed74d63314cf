"""The files of a feed on disk, told from the copies that Finder, iCloud or Explorer leave among them."""

import re
from pathlib import Path

from gamelode.afkj.kinds import kinds

_LOCALE = re.compile(rb'"locale": ?"([^"]+)"')
_HEAD = 200


def published_languages(folder: Path) -> list[str]:
    """`folder` is `api/` or a baseline."""
    return sorted(path.parent.name for path in folder.glob("*/skills.json") if not _is_copy(path))


def feed_names(language: str = "en") -> list[str]:
    """The files of a feed in one language, by path."""
    return sorted({path.removeprefix("api/") for kind in kinds("api/") for path in kind.targets(language)})


def feed_files(folder: Path) -> list[Path]:
    paths = {folder / name for code in published_languages(folder) for name in feed_names(code)}
    return sorted(filter(Path.is_file, paths))


def _is_copy(skills: Path) -> bool:
    """Whatever its folder is called, a copy still names the language of its original."""
    code = skills.parent.name
    if not re.fullmatch(r"[\w-]+", code):
        return True  # iCloud may not even have its content here
    with skills.open("rb") as file:
        named = _LOCALE.search(file.read(_HEAD))
    return named is not None and named[1] != code.encode()
