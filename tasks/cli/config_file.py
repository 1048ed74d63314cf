"""Reads `config.json`. Its model is in `config.py`, which a run with nothing to do never imports."""

import json
import os
import re
from functools import cached_property
from pathlib import Path
from typing import Any

from gamelode.engine.cache import Cache
from gamelode.engine.code import code_digest
from gamelode.engine.settings import Settings
from gamelode.errors import GamelodeError
from gamelode.reading.fingerprint import digest

from .logins import refuse_login

MAX_BYTES = 16 << 20
_BLANK = b"\0 \t\r\n\xef\xbb\xbf\xfe\xff"  # with the byte order marks of UTF-8 and UTF-16


class ConfigFile:
    """It is validated only once `out` is known, because the verdict is cached there:
    pydantic alone takes longer than a run with nothing to do."""

    def __init__(self, named: Path | None) -> None:
        self._path = named or Settings.config
        self._data = self._read() if named or os.path.lexists(self._path) else b"{}"
        self._stored = self._decode()
        self._valid: dict[str, Any] = {}

    @property
    def out(self) -> Path:
        stored = self._stored.get("out")
        return self.beside(stored) if isinstance(stored, str) else Settings.out

    def validated(self, cache: Cache) -> dict[str, Any]:
        if self._stored:
            known = cache.get("config", self._key)
            self._valid = self._validate() if known is None else known
        return dict(self._valid)

    def remember(self, cache: Cache) -> None:
        if self._stored:
            cache.put("config", self._key, self._valid)

    def beside(self, path: str) -> Path:
        """A path in the file counts from the file's folder."""
        if not path.strip() or re.search(r"[\0-\x1f\ud800-\udfff]", path):
            raise GamelodeError(
                f"{self._path}: {path!r} is not a path.", "A backslash in one is written \\\\ or /."
            )
        return self._path.parent / os.path.expanduser(path.strip())

    @cached_property
    def _key(self) -> str:
        return digest(self._data) + code_digest(self._validate)

    def _validate(self) -> dict[str, Any]:
        from .config import validate

        return validate(self._stored, str(self._path))

    def _read(self) -> bytes:
        with open(self._path, "rb") as file:
            data = file.read(MAX_BYTES + 1)
        if len(data) > MAX_BYTES:
            raise GamelodeError(
                f"{self._path} is larger than {MAX_BYTES >> 20} MB.", "Is config= the right file?"
            )
        if not data.strip(_BLANK):
            raise GamelodeError(
                f"{self._path} is empty, so its settings may have been lost.",
                "Restore it from a copy. To run with no settings, write {} in it.",
            )
        return data

    def _decode(self) -> dict[str, Any]:
        try:
            stored = json.loads(self._data, object_pairs_hook=self._checked)
        except json.JSONDecodeError as error:
            line = _excerpt(error.doc.split("\n")[error.lineno - 1], 80)
            raise GamelodeError(
                f"{self._path}, line {error.lineno}, column {error.colno}: {error.msg}, at {line!r}.",
                "JSON takes no comments or trailing commas, and a backslash in a path is written \\\\ or /.",
            ) from None
        except (ValueError, RecursionError) as error:
            raise GamelodeError(
                f"{self._path} cannot be read: {error}.", "Save it as JSON in UTF-8."
            ) from None
        if not isinstance(stored, dict):
            raise GamelodeError(
                f"{self._path} holds {_excerpt(repr(stored), 40)}.",
                'It must be an object: {"formatVersion": 1}.',
            )
        return stored

    def _checked(self, pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        found: dict[str, Any] = {}
        for key, value in pairs:
            refuse_login("", key, f"{self._path}: a key")
            refuse_login(key, "" if isinstance(value, dict) else str(value), f"{self._path}: {key}")
            if key in found:
                raise GamelodeError(f"{self._path} has the key {key!r} twice.", "Merge the two.")
            found[key] = value
        return found


def _excerpt(text: str, length: int) -> str:
    """The start of a faulty text, for a message. What stands before an @ may be a login, and is left out."""
    _, at, rest = text.strip().rpartition("@")
    return (f"…@{rest}" if at else rest)[:length]
