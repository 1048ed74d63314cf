"""Which of a family's subtasks a run wants."""

import re
from dataclasses import dataclass, field
from fnmatch import fnmatchcase, translate
from functools import cached_property
from itertools import product

from gamelode.engine.context import Build
from gamelode.engine.family import Family, TaskDict
from gamelode.engine.filters import task_name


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
    catching_up: bool = False
    _taken: int = 0

    @property
    def narrowed(self) -> bool:
        """Such a run leaves the family's other outputs alone."""
        return not self.needed and (not self.whole or (self.family.filtered and self.build.filtered))

    @property
    def optional(self) -> bool:
        """Only other families want it, and they decide whether a failure matters."""
        return self.catching_up or not (self.whole or self.picked or self.targets)

    def admits(self, task: TaskDict) -> bool:
        name, meta = task.get("name", ""), task.get("meta", {})
        if self.needed and self._needed.match(f"{self.family.name}:{name}"):
            return True
        if self.targets and any(_overlap(*pair) for pair in product(self.targets, task.get("targets", ()))):
            return True
        left_out = "part" in meta and meta["part"] is None
        if left_out or not (self.whole or self._is_picked(name)):
            return False
        if not (self.family.filtered and self.build.filtered):
            return True
        if not self.build.matches(name, *meta.get("aliases", ())):
            return False
        self._taken += 1
        limit = self.build.settings.limit
        return limit is None or not self.family.limited or self._taken <= limit

    def _is_picked(self, name: str) -> bool:
        full = task_name(self.family.name, name) if self.picked else ""
        return any(full == pick or fnmatchcase(full, pick) for pick in self.picked)

    @cached_property
    def _needed(self) -> re.Pattern[str]:
        return re.compile("|".join(map(translate, self.needed)))


def _overlap(path: str, target: str) -> bool:
    return f"{path}/".startswith(f"{target}/") or target.startswith(f"{path}/")
