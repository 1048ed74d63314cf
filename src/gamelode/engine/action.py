"""A task's action and its inputs, which are its arguments: nothing is declared twice."""

from collections.abc import Callable, Iterator
from dataclasses import is_dataclass
from functools import cache, partial
from inspect import isfunction
from typing import Any, NamedTuple, Protocol

import orjson

from gamelode.engine.stage import TaskDict
from gamelode.errors import GamelodeError
from gamelode.reading.fingerprint import digest

_JSON = orjson.OPT_SORT_KEYS | orjson.OPT_NON_STR_KEYS | orjson.OPT_PASSTHROUGH_DATACLASS
_KEYS = {"name", "actions", "targets", "file_dep", "meta"}
_SCALARS = (str, int, type(None))


class SourceFile(Protocol):
    """A file of a game, loose or packed. As an argument, at any depth, it is one of the task's `file_dep`."""

    @property
    def fingerprint(self) -> str: ...

    @property
    def stored_in(self) -> str:
        """The file on disk that holds it."""

    @property
    def source(self) -> str:
        """How messages name it."""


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

    Each argument is an input, under its parameter's name.
    """

    __slots__ = ("arguments", "file_dep", "function", "inputs", "lookup", "name", "targets", "timeout")

    def __init__(self, task: TaskDict) -> None:
        first, *more = task["actions"]
        self.function, *given = first if isinstance(first, tuple) else (first,)
        if more or not _KEYS.issuperset(task) or "<" in self.function.__qualname__:
            raise GamelodeError(
                f"A task that takes a job has {len(more) + 1} actions, and the keys {[*task]}.",
                f"It can have one action, a module-level function, and only the keys {sorted(_KEYS)}.",
            )
        values, *named = given or [()]
        self.arguments = dict(zip(_parameters(self.function), values, strict=False))
        self.arguments.update(*named)
        self.name: str = task.get("name", "")
        self.targets: list[str] = task.get("targets", ())
        self.file_dep: list[str] = task.get("file_dep", ())
        self.timeout: float | None = task["meta"].get("timeout") if "meta" in task else None
        self.lookup: Callable[[str], str] | None = None
        self.inputs: dict[str, str] = {}
        for label, value in self.arguments.items():
            self.inputs[label] = fingerprint(value)
            if type(value) is _Argument and value.lookup:
                self.lookup = value.lookup

    def bound(self) -> Callable[..., object]:
        bare = {
            name: each.value if isinstance(each, _Argument) else each for name, each in self.arguments.items()
        }
        return partial(self.function, **bare)

    def source_files(self) -> list[SourceFile]:
        return list(_source_files(self.arguments))


def takes_job(task: TaskDict) -> bool:
    """Whether it runs in a worker, when it is stale. Any other task is a plain doit task."""
    for action in task.get("actions") or ():
        function = action[0] if isinstance(action, tuple) else action
        if isfunction(function) and "job" in _parameters(function):
            return True
    return False


def fingerprint(value: object) -> str:
    if type(known := getattr(value, "fingerprint", None)) is str:
        return known
    if isinstance(value, _SCALARS):
        return str(value)
    return digest(value if isinstance(value, bytes) else orjson.dumps(value, _plain, _JSON))


def _plain(value: Any) -> object:
    if isinstance(known := getattr(value, "fingerprint", None), str):
        return known
    if isinstance(value, set | frozenset):
        return sorted(value)
    return _members(value)


def _members(value: Any) -> list[object]:
    """Of a dataclass or a named tuple."""
    return [getattr(value, name) for name in getattr(value, "_fields", None) or value.__dataclass_fields__]


def _source_files(value: Any) -> Iterator[SourceFile]:
    if hasattr(bare := value.value if isinstance(value, _Argument) else value, "stored_in"):
        yield bare
    elif not hasattr(value, "fingerprint") and (
        isinstance(value, dict | list | tuple) or is_dataclass(value)
    ):
        members = (
            value.values() if isinstance(value, dict) else _members(value) if is_dataclass(value) else value
        )
        for member in members:
            if not isinstance(member, str | int):
                yield from _source_files(member)


@cache
def _parameters(function: Callable[..., object]) -> tuple[str, ...]:
    code = function.__code__
    return code.co_varnames[: code.co_argcount + code.co_kwonlyargcount]
