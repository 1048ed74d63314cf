"""From `name=value` arguments and `config.json` to `Settings`."""

import os
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, Literal, get_args, get_origin

from gamelode.engine.cache import Cache
from gamelode.engine.context import Build
from gamelode.engine.guard import real_path
from gamelode.engine.publish import OutFolder
from gamelode.engine.settings import VARIABLES, Settings
from gamelode.errors import GamelodeError, did_you_mean
from gamelode.reading.addresses import is_remote, without_logins

from .config_file import beside, read_config, validated
from .logins import refuse_logins

_FLAGS = dict.fromkeys(("1", "true", "yes", "on"), True) | dict.fromkeys(("0", "false", "no", "off"), False)


def read_settings(variables: Mapping[str, str], arguments: Sequence[str] = ()) -> tuple[Settings, Cache]:
    """The user's variables, over those of the settings file; and the cache in the `out` that they name."""
    refuse_logins(arguments)
    for name, equals, value in (argument.partition("=") for argument in arguments):
        if equals and variables.get(name, value) != value:  # doit keeps only the last
            raise GamelodeError(f"{name}= is given twice.", "Give it once. A list is separated by commas.")
    given = {name: _parse(name, text) for name, text in variables.items() if name in VARIABLES}
    config = given.get("config", Settings.config)
    stored = read_config(config) if "config" in given or os.path.lexists(config) else {}
    named = beside(config, stored["out"]) if isinstance(stored.get("out"), str) else Settings.out
    out = real_path(given.get("out", named))
    if not (existing := next(filter(os.path.lexists, (out, *out.parents)), Path())).is_dir():
        raise GamelodeError(f"out={out} cannot be a folder: {existing} is not one.", "Choose another out=.")
    cache = Cache(OutFolder(out), writable=False)
    feed = validated(stored, config, cache) if stored else {}
    values = {name: _placed(config, name, feed.pop(name)) for name in VARIABLES.keys() & feed.keys()}
    values |= given | {"out": out}
    _check_encoding(values.get("encoding"))
    # A variable of the user's own tasks may need its login. They get it from doit, not from here.
    typed = {name: without_logins(text) for name, text in variables.items()}
    return Settings(**values, given=typed, feed=feed), cache


def check_variables(build: Build, asked: Sequence[str], *, own_tasks: bool = False) -> None:
    """Refuse a misspelt name, or a filter that no task would heed. A user's own tasks may read any name."""
    stages, words = build.stages, " ".join(asked)
    heeded = {it for name, outcome in build.outcomes.items() if outcome.asked for it in stages[name].reads}
    for name in (name for name in build.settings.given if name not in ("out", "config")):
        if own_tasks:
            if name not in VARIABLES and len(name) > 4 and (hint := did_you_mean(name, VARIABLES)):
                build.warn(f"gamelode has no variable {name}=, so only your own tasks see it. {hint}")
        elif name not in VARIABLES:
            hint = did_you_mean(
                name, VARIABLES, "`gamelode help TASK` lists them. No space goes around the =."
            )
            raise GamelodeError(f"There is no variable {name}=.", hint)
        elif not asked:
            readers = ", ".join(each for each in stages.public if name in stages[each].reads)
            raise GamelodeError(f"{name}= was given, but no task.", f"These read it: {readers}.")
        elif name not in heeded and not VARIABLES[name].metadata["stored"]:
            raise GamelodeError(f"{words} has no use for {name}=.", f"See `gamelode help {words}`.")


def _placed(config: Path, name: str, value: Any) -> Any:
    if name == "source" and value is not None and not is_remote(value):
        return str(beside(config, value))
    if value is not None and Path in (VARIABLES[name].type, *get_args(VARIABLES[name].type)):
        return tuple(beside(config, it) for it in value) if isinstance(value, list) else beside(config, value)
    return value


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


def _check_encoding(name: str | None) -> None:
    with suppress(LookupError, ValueError):
        if name is None or b"a.\xb0\xa1".decode(name, "replace").startswith("a."):
            return
    raise GamelodeError(
        f"encoding={name} is not a code page.", "Use one such as cp949, cp1252, gbk or utf-8."
    )
