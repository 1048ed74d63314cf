"""How a user narrows a run: with `only=`, or by naming tasks such as `tables:Unit`."""

import fnmatch
import re
import unicodedata
from collections.abc import Collection, Sequence

from gamelode.errors import GamelodeError, did_you_mean

_EQUALS = re.compile("=|%(?=(?:25)*3D)")  # and what would pass for an escaped one


class NoSuchTask(GamelodeError):
    """As in doit, it stops the whole command."""

    def __init__(self, name: str, tasks: Collection[str]) -> None:
        otherwise = "`gamelode` lists them. A variable is written name=value, in quotes if it has spaces."
        super().__init__(f"There is no task {name!r}.", did_you_mean(name, tasks, otherwise))


class Globs:
    """Matches a name, its last parts or one of its folders, in any letter case; the extension is optional."""

    def __init__(self, globs: Sequence[str]) -> None:
        spelt = [_fold(glob).strip("/") for glob in globs]
        patterns = [f"{start}{glob}{end}" for glob in spelt for start in ("", "*/") for end in ("", "/*")]
        self._pattern = re.compile("|".join(map(fnmatch.translate, patterns)))

    def match(self, name: str) -> bool:
        name = _fold(name)
        stem, dot, extension = name.rpartition(".")
        return bool(self._pattern.match(name) or (dot and "/" not in extension and self._pattern.match(stem)))


def task_name(stage: str, subtask: str) -> str:
    return f"{stage}:{escaped(subtask)}" if subtask else stage


def escaped(subtask: str) -> str:
    """doit takes any argument with "=" for a variable, and refuses it in a name."""
    return _EQUALS.sub(lambda match: f"%{ord(match[0]):X}", subtask)


def matching_tasks(wanted: str, tasks: Collection[str]) -> list[str]:
    """As doit has it: the task of that name, or else those that it matches as a glob."""
    if names := [wanted] if wanted in tasks else [n for n in tasks if fnmatch.fnmatchcase(n, wanted)]:
        return names
    raise NoSuchTask(wanted, tasks)


def _fold(name: str) -> str:
    return unicodedata.normalize("NFC", name).replace("\\", "/").casefold()
