"""Which of a family's subtasks a run wants."""

import re
from dataclasses import dataclass, field
from fnmatch import fnmatchcase, translate
from functools import cached_property

from gamelode.build.context import Build
from gamelode.build.family import Family, TaskDict
from gamelode.build.filters import task_name


@dataclass
class Selection:
    family: Family
    build: Build
    asked: bool = False
    """By the user, and not only by another family."""
    whole: bool = False
    picked: list[str] = field(default_factory=list)
    """Globs that the user named, such as `tables:Skill/*`."""
    targets: list[str] = field(default_factory=list)
    """Paths under `out` that the user named."""
    needed: list[str] = field(default_factory=list)
    """Globs that other families named. `only=` and `limit=` are not about these."""
    _taken: int = 0

    @property
    def narrowed(self) -> bool:
        """Such a run leaves the family's other outputs alone."""
        return not self.needed and (not self.whole or (self.family.filtered and self.build.filtered))

    @property
    def optional(self) -> bool:
        """Only other families want it, and they decide whether a failure matters."""
        return not (self.whole or self.picked or self.targets)

    def admits(self, task: TaskDict) -> bool:
        name, meta = task.get("name", ""), task.get("meta", {})
        if self.needed and self._needed.match(f"{self.family.name}:{name}"):
            return True
        if meta.get("part", True) is None or not (self.whole or self._named(name, task)):
            return False
        if not (self.family.filtered and self.build.filtered):
            return True
        self._taken += (matches := self.build.matches(name, *meta.get("aliases", ())))
        limit = self.build.settings.limit if self.family.limited else None
        return matches and (limit is None or self._taken <= limit)

    def _named(self, name: str, task: TaskDict) -> bool:
        if self.picked:
            full = task_name(self.family.name, name)
            if any(full == pick or fnmatchcase(full, pick) for pick in self.picked):
                return True
        pairs = ((f"{path}/", f"{target}/") for path in self.targets for target in task.get("targets", ()))
        return any(path.startswith(target) or target.startswith(path) for path, target in pairs)

    @cached_property
    def _needed(self) -> re.Pattern[str]:
        return re.compile("|".join(map(translate, self.needed)))
