"""A task's action and its inputs, which are its arguments: nothing is declared twice."""

from collections.abc import Callable
from functools import cache, partial
from inspect import isfunction
from typing import Any, NamedTuple

import orjson

from gamelode.engine.stage import TaskDict
from gamelode.errors import GamelodeError
from gamelode.reading.fingerprint import digest

_JSON = orjson.OPT_SORT_KEYS | orjson.OPT_NON_STR_KEYS | orjson.OPT_PASSTHROUGH_DATACLASS
_KEYS = {"name", "actions", "targets", "file_dep", "meta"}


class _Argument(NamedTuple):
    value: Any
    fingerprint: str = ""
    lookup: Callable[[str], str] | None = None


def known_by(value: object, fingerprint: str) -> _Argument:
    """An argument of which the action reads only a part, with the fingerprint of that part."""
    return _Argument(value, fingerprint)


def consulted(value: object, lookup: Callable[[str], str]) -> _Argument:
    """An argument in which the action looks things up. The task depends on what it then tells `job.saw`,
    and `lookup` gives today's fingerprint of each such name."""
    return _Argument(value, lookup=lookup)


class Action:
    """The `(function, args, kwargs)` of a task that takes a `job`. The function is a module-level one, since
    it is pickled for a worker. What it returns is kept in its record, so it is small and plain, as JSON is.

    Each argument is an input, under its parameter's name. One with a `fingerprint` is known by that.
    """

    __slots__ = ("arguments", "file_dep", "function", "inputs", "name", "targets", "timeout")

    def __init__(self, task: TaskDict) -> None:
        first, *more = task["actions"]
        call: tuple[Any, ...] = first if isinstance(first, tuple) else (first,)
        self.function, args, kwargs = call + (None,) * (3 - len(call))
        if more or not _KEYS.issuperset(task) or "<" in self.function.__qualname__:
            raise GamelodeError(
                f"A task that takes a job has {len(more) + 1} actions, and the keys {[*task]}.",
                f"It can have one action, a module-level function, and only the keys {sorted(_KEYS)}.",
            )
        self.arguments = dict(zip(_parameters(self.function), args or (), strict=False), **kwargs or {})
        self.name: str = task.get("name", "")
        self.targets: list[str] = task.get("targets", ())
        self.file_dep: list[str] = task.get("file_dep", ())
        self.timeout: float | None = task.get("meta", {}).get("timeout")
        self.inputs = {label: fingerprint(value) for label, value in self.arguments.items()}

    def lookup(self, name: str) -> str | None:
        """Today's fingerprint of something that the action found in its `consulted` argument."""
        for argument in self.arguments.values():
            if type(argument) is _Argument and argument.lookup:
                return argument.lookup(name)
        return None

    def bound(self) -> Callable[..., object]:
        return partial(self.function, **{name: _bare(value) for name, value in self.arguments.items()})

    def source_files(self) -> list[Any]:
        """The game's files among the arguments, at any depth. Each is `stored_in` a file on disk."""
        met: list[Any] = []

        def note(part: object) -> object:
            met.append(_bare(part))
            return _plain(part)

        orjson.dumps([it for it in self.arguments.values() if not isinstance(it, str | bytes)], note, _JSON)
        return [each for each in met if hasattr(each, "stored_in")]


def takes_job(task: TaskDict) -> bool:
    """Whether it runs in a worker, when it is stale. Any other task is a plain doit task."""
    functions = (it[0] if isinstance(it, tuple) else it for it in task.get("actions") or ())
    return any(isfunction(function) and "job" in _parameters(function) for function in functions)


def fingerprint(value: object) -> str:
    if type(known := getattr(value, "fingerprint", None)) is str:
        return known
    if value is None or isinstance(value, (str, int)):
        return str(value)
    try:
        return digest(value if isinstance(value, bytes) else orjson.dumps(value, _plain, _JSON))
    except TypeError as error:
        hint = "Pass plain data, a game's file, or `known_by(value, fingerprint)`."
        raise GamelodeError(f"An action's argument has no fingerprint: {error}.", hint) from None


def _plain(value: Any) -> object:
    if isinstance(known := getattr(value, "fingerprint", None), str):
        return known
    if isinstance(value, set | frozenset):
        return sorted(value)
    return [getattr(value, name) for name in getattr(value, "_fields", None) or value.__dataclass_fields__]


def _bare(value: object) -> object:
    return value.value if isinstance(value, _Argument) else value


@cache
def _parameters(function: Callable[..., object]) -> tuple[str, ...]:
    code = function.__code__
    return code.co_varnames[: code.co_argcount + code.co_kwonlyargcount]
