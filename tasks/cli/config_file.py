"""Reads `config.json`. Its model is in `config.py`, which a run with nothing to do never imports."""

import json
import os
import re
from functools import partial
from pathlib import Path
from typing import Any

from gamelode.engine.cache import Cache
from gamelode.engine.code import code_digest
from gamelode.errors import GamelodeError

from .logins import refuse_login

MAX_BYTES = 16 << 20
_BLANK = b"\0 \t\r\n\xef\xbb\xbf\xfe\xff"  # with the byte order marks of UTF-8 and UTF-16
_SYNTAX = (
    "Save it as UTF-8, with no comments or trailing commas, and write a backslash in a path as \\\\ or /."
)


def read_config(path: Path) -> dict[str, Any]:
    with open(path, "rb") as file:
        data = file.read(MAX_BYTES + 1)
    if len(data) > MAX_BYTES:
        raise GamelodeError(f"{path} is larger than {MAX_BYTES >> 20} MB.", "Is config= the right file?")
    if not data.strip(_BLANK):
        hint = "Restore it from a copy. To run with no settings, write {} in it."
        raise GamelodeError(f"{path} is empty, so its settings may have been lost.", hint)
    try:
        stored = json.loads(data, object_pairs_hook=partial(_checked, path))
    except (ValueError, RecursionError) as error:
        found = f"; found {error.doc[error.pos :][:1]!r}" if isinstance(error, json.JSONDecodeError) else ""
        raise GamelodeError(f"{path} cannot be read as JSON: {error}{found}.", _SYNTAX) from None
    if not isinstance(stored, dict):
        raise GamelodeError(
            f"{path} holds a {type(stored).__name__}.", 'It must be an object: {"linear": true}.'
        )
    return stored


def validated(stored: dict[str, Any], path: Path, cache: Cache) -> dict[str, Any]:
    """The verdict is cached, because importing pydantic takes longer than a run with nothing to do."""
    key = ascii(stored) + code_digest(validated)
    if (valid := cache.get("config", key)) is None:
        from .config import validate

        cache.unsaved["config"] = key, (valid := validate(stored, str(path)))
    return dict(valid)


def beside(config: Path, path: str) -> Path:
    """A path in the file counts from the file's folder."""
    if not path.strip() or re.search(r"[\0-\x1f\ud800-\udfff]", path):
        raise GamelodeError(f"{config}: {path!r} is not a path.", "A backslash in one is written \\\\ or /.")
    return config.parent / os.path.expanduser(path.strip())


def _checked(path: Path, pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    found: dict[str, Any] = {}
    for key, value in pairs:
        refuse_login("", key, f"{path}: a key")
        refuse_login(key, "" if isinstance(value, dict) else str(value), f"{path}: {key}")
        if key in found:
            raise GamelodeError(f"{path} has the key {key!r} twice.", "Merge the two.")
        found[key] = value
    return found
