"""What a task family tells the build: its steps, and what each depends on."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Self

from gamelode.build.job import Job
from gamelode.files import File

_EQUALS = re.compile("=|%(?=(?:25)*3D)")  # and what would pass for an escaped one


@dataclass(slots=True)
class Step:
    """One artifact's recipe. It becomes the doit task `<family>:<name>`."""

    name: str
    """Empty for the only step of a family."""
    action: Callable[[Job], object]
    """A module-level function or a `partial` of one, since it is pickled for a worker.

    The code of its module, and of all that imports, is an input of the step. What it returns must be
    small JSON: it is kept in the step's record.
    """
    inputs: dict[str, str] = field(default_factory=dict)
    """A fingerprint or value for each other cause of change. The labels are shown as "<label> changed"."""
    files: Sequence[File] = ()
    """Source files that the stage's `fetch` must make readable first."""
    aliases: Sequence[str] = ()
    """Other names that `only=` matches, such as the path in the source."""
    timeout: float | None = None
    """Seconds after which its worker is killed and the step fails."""


@dataclass(slots=True)
class Stage:
    """A family of steps that do not depend on each other."""

    family: str
    """The name of the task that builds it, or that name, "_" and a word for a stage within the task."""
    steps: Sequence[Step]
    """All that the source calls for today. Any other step of the family has left, and its outputs go."""
    selected: Sequence[Step] | None = None
    """The part to build now, if not all."""
    prune: bool = True
    """False when the user has narrowed the run, which must then leave other outputs alone."""
    optional: bool = False
    """A failure is only a warning: whatever reads the output decides whether it matters."""
    lookup: Callable[[str], str] | None = None
    """Today's fingerprint of each name that the steps gave to `Job.saw`."""
    fetch: Callable[[Sequence[File]], None] | None = None
    """Called once with the `files` of the stale steps, before they run."""
    stamp: tuple[str, Mapping[str, object]] | None = None
    """The path and facts of a `_stage.json`. The build adds `complete`, and keeps it true."""

    def part(self, wanted: Callable[[str], bool]) -> Self:
        """The same stage, building only the steps whose names are wanted."""
        return replace(self, selected=[step for step in self.chosen if wanted(step.name)])

    @property
    def chosen(self) -> Sequence[Step]:
        return self.steps if self.selected is None else self.selected


def task_name(family: str, step: str) -> str:
    """doit takes any argument with "=" for a variable, and refuses it in a name."""
    escaped = _EQUALS.sub(lambda match: f"%{ord(match[0]):X}", step)
    return f"{family}:{escaped}" if step else family
