"""From `name=value` arguments and `config.json` to `Settings`."""

import json
import os
import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any, Literal, get_args, get_origin

from gamelode.engine.cache import Cache
from gamelode.engine.code import code_digest
from gamelode.engine.context import Build
from gamelode.engine.publish import OutFolder
from gamelode.engine.settings import VARIABLES, Settings
from gamelode.errors import GamelodeError, did_you_mean
from gamelode.reading.addresses import is_remote, without_logins

_MAX_BYTES = 16 << 20
_HEADER = (("$schema", "schemas/config.schema.json"), ("formatVersion", 1))  # all that a checkout's holds
_BLANK = b"\0 \t\r\n\xef\xbb\xbf\xfe\xff"  # with the byte order marks of UTF-8 and UTF-16
_FLAGS = dict.fromkeys(("1", "true", "yes", "on"), True) | dict.fromkeys(("0", "false", "no", "off"), False)
_BARE_LOGIN = re.compile(r"[^/\\:]{2,}:.*@", re.DOTALL)  # one letter before the colon is a drive


def read_settings(variables: Mapping[str, str], arguments: Sequence[str] = ()) -> tuple[Settings, Cache]:
    """The user's variables, over those of the settings file; and the cache in the `out` that they name."""
    refuse_logins(arguments)
    for name, equals, value in (argument.partition("=") for argument in arguments):
        if equals and variables.get(name, value) != value:  # doit keeps only the last
            raise GamelodeError(f"{name}= is given twice.", "Give it once. A list is separated by commas.")
    given = {name: _parse(name, text) for name, text in variables.items() if name in VARIABLES}
    config = given.get("config", Settings.config)
    stored = _read_config(config) if "config" in given or os.path.lexists(config) else {}
    named = _beside(config, stored["out"]) if isinstance(stored.get("out"), str) else Settings.out
    out = Path(os.path.realpath(given.get("out", named)))
    if not (existing := next(filter(os.path.lexists, (out, *out.parents)), Path())).is_dir():
        raise GamelodeError(f"out={out} cannot be a folder: {existing} is not one.", "Choose another out=.")
    cache = Cache(OutFolder(out), writable=False)
    feed = {} if all(pair in _HEADER for pair in stored.items()) else _validated(stored, config, cache)
    values = {name: _placed(config, name, feed.pop(name)) for name in VARIABLES.keys() & feed.keys()}
    values |= given | {"out": out}
    _check_encoding(values.get("encoding"))
    # A variable of the user's own tasks may need its login. They get it from doit, not from here.
    typed = {name: without_logins(text) for name, text in variables.items()}
    return Settings(**values, given=typed, feed=feed), cache


def refuse_logins(arguments: Sequence[str]) -> None:
    """Check a command line. Only a variable of the user's own tasks may hold a login."""
    for number, argument in enumerate(arguments, 1):
        name, equals, value = argument.partition("=")
        if equals and name in VARIABLES:
            _refuse_login(name, value, f"{name}=")
        elif not (equals and re.fullmatch(r"\w[\w.-]*", name)):
            _refuse_login("", argument, f"Argument {number} of the command")


def check_variables(build: Build, asked: Sequence[str], *, own_tasks: bool = False) -> None:
    """Refuse a misspelt name, or a filter that no task would heed. A user's own tasks may read any name."""
    stages, words = build.stages, " ".join(asked)
    heeded = {it for name, outcome in build.outcomes.items() if outcome.asked for it in stages[name].reads}
    for name in (name for name in build.settings.given if name not in ("out", "config")):
        if own_tasks:
            if name not in VARIABLES and len(name) > 4 and (hint := did_you_mean(name, VARIABLES)):
                build.warn(f"gamelode has no variable {name}=, so only your own tasks see it. {hint}")
        elif name not in VARIABLES:
            otherwise = "`gamelode help TASK` lists them. No space goes around the =."
            raise GamelodeError(f"There is no variable {name}=.", did_you_mean(name, VARIABLES, otherwise))
        elif not asked:
            readers = ", ".join(each for each in stages.public if name in stages[each].reads)
            raise GamelodeError(f"{name}= was given, but no task.", f"These read it: {readers}.")
        elif name not in heeded and not VARIABLES[name].metadata["stored"]:
            raise GamelodeError(f"{words} has no use for {name}=.", f"See `gamelode help {words}`.")


def _parse(name: str, text: str) -> Any:
    """By hand, because importing pydantic would add a fifth to a run with nothing to do."""
    kind, text = VARIABLES[name].type, text.strip()
    if not (text.strip(", ") if get_origin(kind) is tuple else text):
        raise GamelodeError(f"{name}= has no value.", f"Its meaning: {VARIABLES[name].metadata['meaning']}.")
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


def _read_config(path: Path) -> dict[str, Any]:
    with open(path, "rb") as file:
        data = file.read(_MAX_BYTES + 1)
    if len(data) > _MAX_BYTES:
        raise GamelodeError(f"{path} is larger than {_MAX_BYTES >> 20} MB.", "Is config= the right file?")
    if not data.strip(_BLANK):
        hint = "Restore it from a copy. To run with no settings, write {} in it."
        raise GamelodeError(f"{path} is empty, so its settings may have been lost.", hint)
    try:
        stored = json.loads(data, object_pairs_hook=partial(_checked, path))
    except (ValueError, RecursionError) as error:
        found = f"; found {error.doc[error.pos :][:1]!r}" if isinstance(error, json.JSONDecodeError) else ""
        hint = "Save it as UTF-8, with no comments or trailing commas. For a backslash in a path, write /."
        raise GamelodeError(f"{path} cannot be read as JSON: {error}{found}.", hint) from None
    if not isinstance(stored, dict):
        raise GamelodeError(f"{path} holds a {type(stored).__name__}.", "It must be an object: {...}.")
    return stored


def _checked(path: Path, pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    found: dict[str, Any] = {}
    for key, value in pairs:
        _refuse_login("", key, f"{path}: a key")
        _refuse_login(key, "" if isinstance(value, dict) else str(value), f"{path}: {key}")
        if key in found:
            raise GamelodeError(f"{path} has the key {key!r} twice.", "Merge the two.")
        found[key] = value
    return found


def _validated(stored: dict[str, Any], path: Path, cache: Cache) -> dict[str, Any]:
    """The verdict is cached, because importing pydantic takes longer than a run with nothing to do."""
    key = ascii(stored) + code_digest(_validated)
    if (valid := cache.get("config", key)) is None:
        from .config import validate

        cache.unsaved["config"] = key, (valid := validate(stored, str(path)))
    return dict(valid)


def _placed(config: Path, name: str, value: Any) -> Any:
    if name == "source" and value is not None and not is_remote(value):
        return str(_beside(config, value))
    if value is not None and Path in (VARIABLES[name].type, *get_args(VARIABLES[name].type)):
        place = partial(_beside, config)
        return tuple(map(place, value)) if isinstance(value, list) else place(value)
    return value


def _beside(config: Path, path: str) -> Path:
    """A path in the file counts from the file's folder."""
    if not path.strip() or re.search(r"[\0-\x1f\ud800-\udfff]", path):
        raise GamelodeError(f"{config}: {path!r} is not a path.", "A backslash in one is written \\\\ or /.")
    return config.parent / os.path.expanduser(path.strip())


def _refuse_login(name: str, value: str, where: str) -> None:
    """Before a message, manifest or cache can repeat it. Where a URL belongs, `https://` may be missing."""
    is_bare = name in ("source", "cdn", "wiki") and _BARE_LOGIN.match(value.strip())
    if is_bare or without_logins(value) != value:
        hint = "Take user:password@ out. A wiki's goes in GAMELODE_WIKI_USER and GAMELODE_WIKI_PASSWORD."
        raise GamelodeError(f"{where} holds a login.", hint)


def _check_encoding(name: str | None) -> None:
    with suppress(LookupError, ValueError):
        if name is None or b"a.\xb0\xa1".decode(name, "replace").startswith("a."):
            return
    raise GamelodeError(f"encoding={name} is not a code page.", "Use one such as cp949, cp1252 or utf-8.")
