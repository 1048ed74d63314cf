"""From `name=value` arguments and `config.json` to `Settings`."""

import json
import os
import re
from collections.abc import Mapping, Sequence
from dataclasses import fields
from functools import cached_property
from pathlib import Path
from typing import Any, Literal, get_args, get_origin

from gamelode.build.cache import Cache
from gamelode.build.code import code_digest
from gamelode.build.guard import real_path
from gamelode.errors import GamelodeError, did_you_mean
from gamelode.fingerprint import digest
from gamelode.settings import Settings

from .. import Goal

VARIABLES = {field.name: field for field in fields(Settings) if field.metadata}

_FLAGS = dict.fromkeys(("1", "true", "yes", "on"), True) | dict.fromkeys(("0", "false", "no", "off"), False)
_CONFIG_LIMIT = 16 << 20


class Request:
    """The user's variables and settings file. The file is validated only once `out` is known,
    because the verdict is cached there: pydantic alone takes longer than a run with nothing to do."""

    def __init__(self, variables: Mapping[str, str]) -> None:
        self.variables = dict(variables)
        self._given = {name: _parse(name, text) for name, text in variables.items()}
        self._path: Path = self._given.get("config", Settings.config)
        self._data = self._read() if "config" in self._given or self._path.exists() else b"{}"
        self._stored = self._decode()
        stored_out = self._stored.get("out")
        default = self._beside(stored_out) if isinstance(stored_out, str) else Settings.out
        self.out = real_path(self._given.get("out", default))
        if not (existing := next(filter(Path.exists, (self.out, *self.out.parents)), Path())).is_dir():
            raise GamelodeError(
                f"out={self.out} cannot be a folder: {existing} is a file.", "Choose another out=."
            )

    def settings(self, cache: Cache) -> Settings:
        self._valid = cache.get("config", self._key) if self._stored else {}
        if self._valid is None:
            self._valid = self._validate()
        stored = dict(self._valid)
        variables = {name: self._placed(name, stored.pop(name)) for name in VARIABLES.keys() & stored.keys()}
        variables |= {**self._given, "out": self.out}
        _check_encoding(variables.get("encoding"))
        return Settings(**variables, given=frozenset(self._given), feed=stored)

    def remember(self, cache: Cache) -> None:
        """Keep the verdict of `settings`, now that `out` is known to be safe to write to."""
        if self._stored:
            cache.put("config", self._key, self._valid)

    @cached_property
    def _key(self) -> str:
        return digest(self._data) + code_digest(self._validate)

    def refuse_unread(self, asked: str, goals: Sequence[Goal]) -> None:
        """Refuse a filter or the like that none of the goals would heed. Stored settings always pass."""
        heeded = {"config", *(name for goal in goals for name in goal.variables.split())}
        for name in self.variables:
            if name not in heeded and not VARIABLES[name].metadata["stored"]:
                raise GamelodeError(f"{asked} has no use for {name}=.", f"See `gamelode help {asked}`.")

    def _validate(self) -> dict[str, Any]:
        from .config import validate

        return validate(self._stored, str(self._path))

    def _read(self) -> bytes:
        with open(self._path, "rb") as file:
            data = file.read(_CONFIG_LIMIT + 1)
        if len(data) > _CONFIG_LIMIT:
            raise GamelodeError(
                f"{self._path} is larger than {_CONFIG_LIMIT >> 20} MB.", "Is config= the right file?"
            )
        return data

    def _decode(self) -> dict[str, Any]:
        try:
            stored = json.loads(self._data or b"{}", object_pairs_hook=self._unique)
        except json.JSONDecodeError as error:
            line = error.doc.split("\n")[error.lineno - 1].strip()[:80]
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
                f"{self._path} holds {stored!r:.40}.", 'It must be an object: {"formatVersion": 1}.'
            )
        return stored

    def _unique(self, pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        found: dict[str, Any] = {}
        for key, value in pairs:
            if key in found:
                raise GamelodeError(f"{self._path} has the key {key!r} twice.", "Merge the two.")
            found[key] = value
        return found

    def _beside(self, path: str) -> Path:
        if not path.strip() or re.search(r"[\0-\x1f\ud800-\udfff]", path):
            raise GamelodeError(
                f"{self._path}: {path!r} is not a path.", "A backslash in one is written \\\\ or /."
            )
        return self._path.parent / os.path.expanduser(path.strip())

    def _placed(self, name: str, value: Any) -> Any:
        """A path in the settings file counts from that file's folder."""
        if value is None:
            return None
        if name == "source":
            return value if is_remote(value) else str(self._beside(value))
        if Path in (VARIABLES[name].type, *get_args(VARIABLES[name].type)):
            return tuple(map(self._beside, value)) if isinstance(value, list) else self._beside(value)
        return value


def is_remote(source: str) -> bool:
    return source.lower() == "cdn" or "://" in source


def _parse(name: str, text: str) -> Any:
    if name not in VARIABLES:
        hint = did_you_mean(name, VARIABLES, "`gamelode help <task>` lists a task's variables.")
        raise GamelodeError(f"There is no variable {name}=.", hint)
    kind, text = VARIABLES[name].type, text.strip()
    if not text:
        raise GamelodeError(f"{name}= has no value.", f"It is {VARIABLES[name].metadata['meaning']}.")
    kinds = (kind, *get_args(kind))
    convert = (lambda part: Path(os.path.expanduser(part))) if Path in kinds else str
    if get_origin(kind) is tuple:
        return tuple(convert(part.strip()) for part in text.split(",") if part.strip())
    if int in kinds:
        if not (text.isdecimal() and len(text) < 10):
            raise GamelodeError(f"{name}={text} is not a count.", f"Give a whole number, such as {name}=20.")
        return int(text)
    if kind is bool or get_origin(kind) is Literal:
        choices = _FLAGS if kind is bool else {choice: choice for choice in get_args(kind)}
        if text.lower() not in choices:
            raise GamelodeError(f"{name}={text} is not a choice.", f"Use one of: {', '.join(choices)}.")
        return choices[text.lower()]
    return os.path.expanduser(text) if name == "source" else convert(text)


def _check_encoding(name: str | None) -> None:
    try:
        if name is None or b"a.\xb0\xa1".decode(name, "replace").startswith("a."):
            return
    except (LookupError, ValueError):
        pass
    raise GamelodeError(
        f"encoding={name} is not a code page.", "Use one such as cp949, cp1252, cp950, gbk or utf-8."
    )
