"""`Build`: what a task is given to plan with."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import TypeVar, cast

from gamelode.build.cache import Cache, FileDigests
from gamelode.build.console import Console
from gamelode.build.engine import Engine, Made
from gamelode.build.filters import Globs, pick
from gamelode.build.record import Record
from gamelode.build.step import Stage
from gamelode.errors import GamelodeError
from gamelode.settings import Settings

T = TypeVar("T")

OUTCOMES = "_outcome"


class Build:
    """One command's run.

    A task is a function that makes one stage after another, and may plan a stage from the outputs of
    those before. `list` and `info` call the same function with `dry` set: `make` then only notes what
    is stale, so earlier outputs may be old or missing.
    """

    def __init__(self, settings: Settings, engine: Engine) -> None:
        self.settings = settings
        self.out = settings.out
        self.engine = engine
        self.dry = engine.dry
        self.cache: Cache = engine.cache
        self.digests: FileDigests = engine.digests
        """The hasher to give a `files.Folder`."""
        self.console: Console = engine.console
        self.conclusion: str | None = None
        self.source: tuple[str | None, str | None, int | None] = (None, None, None)
        self.on_source: Callable[[str], None] = lambda source: None
        self.preload: list[str] = []
        """Heavy modules that a later step will need, for `warm` to import meanwhile."""
        self.picked: Sequence[str] = ()
        """The parts of the running task that the user named, as in `tables:Unit`."""
        self.matched = False
        self._globs = Globs(settings.only)
        self._once: dict[object, object] = {}

    def make(self, *stages: Stage) -> Made:
        """Bring independent stages up to date. A failed step does not stop the others."""
        return self.engine.make([pick(stage, self.picked) for stage in stages])

    def warm(self) -> None:
        """Start the workers now, when slow planning lies ahead and work is sure to follow."""
        self.engine.warm(self.preload)

    def filter(self, stage: Stage) -> Stage:
        """Narrow a stage by `only=` and `limit=`."""
        if not self.filtered:
            return stage
        chosen = [step for step in stage.chosen if self.matches(step.name, *step.aliases)]
        return replace(stage, selected=chosen[: self.settings.limit], prune=False)

    @property
    def filtered(self) -> bool:
        return bool(self.settings.only) or self.settings.limit is not None

    def matches(self, *names: str) -> bool:
        """Whether `only=` admits any of the names. A run in which it admits nothing fails."""
        match = not self.settings.only or any(map(self._globs.match, names))
        self.matched |= match
        return match

    def digest(self, target: str) -> str:
        """The fingerprint of a file under `out`, or `ABSENT`, to use as a step's input."""
        return self.engine.staleness.digest(target)

    def records(self, family: str) -> dict[str, Record]:
        """The last run of each of a family's steps, by name: its outputs, result and warnings."""
        return self.engine.ledger.records(family)

    def write(self, target: str, data: bytes) -> None:
        """Write a record of this run, such as a report, which no step owns. `clean` removes it."""
        self.engine.write(target, {target: data})

    def write_all(self, name: str, files: Mapping[str, bytes]) -> None:
        """As `write`, for a set of files that replaces the last set of that name."""
        self.engine.write(name, files)

    def last_run_failed(self, task: str) -> bool:
        record = self.records(OUTCOMES).get(task)
        return record is not None and record.state == "failed"

    def note_failed(self, task: str, failed: bool) -> None:
        self.engine.ledger.put(OUTCOMES, task, Record("failed" if failed else "done"))

    def once(self, compute: Callable[["Build"], T]) -> T:
        """`compute(build)`, shared by all the tasks of this run. So is its error."""
        if compute not in self._once:
            try:
                self._once[compute] = compute(self)
            except GamelodeError as error:
                self._once[compute] = error
        if isinstance(value := self._once[compute], GamelodeError):
            raise value
        return cast(T, value)

    def describe(self, source: str, game_version: str | None = None, data_build: int | None = None) -> None:
        """Say in the manifest what is being read."""
        self.source = (source, game_version, data_build)
        self.on_source(source)

    def say(self, text: str) -> None:
        self.console.say(text)

    def warn(self, text: str) -> None:
        self.console.warn(text)

    def fail(self, error: GamelodeError) -> None:
        """Report an error and make the exit status non-zero, but go on. Raising it ends the task."""
        self.console.error(str(error))

    def conclude(self, text: str) -> None:
        """Set the last line printed. A failed run always ends with a line that starts with FAILED."""
        self.conclusion = text
