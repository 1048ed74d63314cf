"""What an install's loose `.jsone` settings say: its version, and its CDN."""

import re
from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from gamelode.afkj.formats.jsone import read_jsone
from gamelode.afkj.sources.version import Version, version_in_settings
from gamelode.engine.cache import Cache
from gamelode.errors import GamelodeError
from gamelode.reading.addresses import without_logins
from gamelode.reading.files import File
from gamelode.reading.fingerprint import digest_value

MAX_FILES = 100
MAX_BYTES = 4 << 20

_GAME = "game.jsone"
_URL = re.compile(r"https?://[^\s,;|'\"]+")


class GameSettings(NamedTuple):
    version: Version
    cdn_list: list[str]
    warnings: list[str]


def read_game_settings(files: Sequence[File], cache: Cache | None) -> GameSettings:
    """Of two files with one name, the earlier counts. The cache spares a run from loading the cipher."""
    files = sorted(files, key=lambda file: file.name.lower() != _GAME)[:MAX_FILES]
    read, key = partial(_read, files), digest_value([(file.name, file.digest) for file in files])
    version, cdn_list, warnings = cache.memo("jsone", key, read) if cache else read()
    return GameSettings(Version(*version), cdn_list, warnings)


def _read(files: Sequence[File]) -> tuple[tuple[str | None, int | None, str], list[str], list[str]]:
    settings: dict[str, object] = {}
    warnings = []
    for file in files:
        try:
            with file.open() as opened:
                settings.setdefault(file.name.lower(), read_jsone(opened.read(MAX_BYTES), file.name))
        except GamelodeError as error:
            if error.problem == file.changed().problem:
                raise  # or it would be remembered as this content's
            warnings.append(f"{error.problem} Its settings are not used.")
    game = settings.get(_GAME)
    listed = game.get("cdn_list") if isinstance(game, dict) else None
    bases = [without_logins(url) for url in _URL.findall(str(listed))]
    return (*version_in_settings(settings),), bases, warnings
