"""`Build`: one command's run, as task creators see it."""

import time
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property, partial
from typing import TYPE_CHECKING, Any, TypeVar, cast

from gamelode.engine.action import Action
from gamelode.engine.cache import Cache, FileDigests
from gamelode.engine.console import Console
from gamelode.engine.filters import Globs
from gamelode.engine.game import Game
from gamelode.engine.job import Job
from gamelode.engine.orphans import OrphanLog
from gamelode.engine.outcome import Outcome
from gamelode.engine.publish import OutFolder
from gamelode.engine.records import Record, Records
from gamelode.engine.settings import Settings
from gamelode.engine.stage import Stages
from gamelode.engine.staleness import Staleness
from gamelode.errors import GamelodeError

if TYPE_CHECKING:
    from gamelode.engine.workers import Pool

T = TypeVar("T")

_VERDICTS = "_outcome"


class Awaited(Exception):
    """In a listing, a creator would read a file that a stale task has still to make."""


@dataclass
class Build:
    settings: Settings
    stages: Stages
    workers: int = 0
    always: bool = False
    listing: bool = False
    """A listing calls the creators and judges their tasks, but runs none and writes nothing."""
    unlisted: Collection[str] = ()
    """The stages that run whenever they are asked for, so that a listing has nothing to judge."""
    keeps_current: bool = False
    """Whether outcomes hold the actions of current tasks too, for doit's own commands to describe."""
    asked: list[str] = field(default_factory=list)
    own_tasks_run: list[str] = field(default_factory=list)
    conclusions: list[str] = field(default_factory=list)
    source: tuple[str | None, str | None, int | None] = (None, None, None)
    """For the manifest: what is being read, with its game version and data build."""

    def __post_init__(self) -> None:
        self.out, self.console = self.settings.out, Console(quiet=self.listing)
        self.say, self.warn = self.console.say, self.console.warn
        self.records = Records(OutFolder(self.out))
        self.written, self.log = self.records.written, OrphanLog(self.records.out)
        self.cache = Cache(self.records.out, writable=False)
        self.digests = FileDigests(self.cache)
        """The hasher to give a `files.Folder`."""
        self.staleness = Staleness(self.records, self.digests)
        self.digest = self.staleness.digest
        self.outcomes: dict[str, Outcome] = defaultdict(Outcome)
        self.started_at = time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime())
        self.filtered = bool(self.settings.only) or self.settings.limit is not None
        self.matched = False
        self._globs = Globs(self.settings.only)
        self._once: dict[object, object] = {}
        self._reader, self._hidden = "", dict[str, tuple[str, ...]]()

    @cached_property
    def pool(self) -> "Pool":
        from gamelode.engine.workers import Pool  # a run with nothing to do never imports multiprocessing

        return Pool(self.records.out, self.workers, self.log)

    def matches(self, *names: str) -> bool:
        """Whether `only=` admits any of the names. A run in which it admits nothing fails."""
        match = not self.settings.only or any(map(self._globs.match, names))
        self.matched |= match
        return match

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

    def game_of(self, stage: str) -> Game | None:
        topic = self.stages[self.stages.owner(stage)].topic
        return topic if isinstance(topic, Game) else None

    def words_for(self, stage: str) -> tuple[str, ...]:
        """The command line's `name=value` words that a stage reads, less those that name its source."""
        reads = self.stages[self.stages.owner(stage)].variables.split()
        return tuple(f"{name}={text}" for name, text in sorted(self.settings.given.items()) if name in reads)

    def why_stale(self, stage: str, action: Action) -> str | None:
        return "always" if self.always else self.staleness.reason(stage, action)

    def read(self, target: str) -> bytes | None:
        """An earlier task's output, to plan from, or None."""
        if target in self.staleness.awaited:
            raise Awaited(target)
        path = self.out / target
        return path.read_bytes() if self.shows(target) and path.is_file() else None

    def enter(self, stage: str) -> None:
        """Call it before any of a stage's code runs, since doit may switch between stages at any task."""
        self._reader = self.stages.owner(stage)
        self.staleness.hidden = self._hidden.get(self._reader, ())

    def hide(self, places: Iterable[str]) -> None:
        """Make these paths under `out` look absent to the running public stage and its inner stages."""
        self.staleness.hidden += tuple(f"{place}/" for place in places)
        self._hidden[self._reader] = self.staleness.hidden

    def shows(self, target: str) -> bool:
        return not f"{target}/".startswith(self.staleness.hidden)

    def results(self, stage: str) -> dict[str, Any]:
        """What each of a stage's actions returned when it last ran, where that was anything."""
        with self.records.together():
            return {name: each.result for name, each in self.records.items(stage, brief=True) if each.result}

    def give_verdict(self, stage: str, *, passed: bool = True) -> None:
        """Remember whether a public stage and its inner stages passed, for a later `accept` to ask."""
        if self.records.writable and stage in self.stages.public:
            within = (each for name, each in self.outcomes.items() if self.stages.owner(name) == stage)
            passed = passed and all(each.passed or each.lacks_source for each in within)
            self.records.put(_VERDICTS, stage, Record("done" if passed else "failed"))

    def last_run_failed(self, stage: str) -> bool:
        """Whether its last run did, or any of its tasks has failed and not been run again since."""
        tasks = (
            it for each in self.stages.within(stage) for _, it in self.records.items(each.name, brief=True)
        )
        return any(it and it.state == "failed" for it in (self.records.get(_VERDICTS, stage), *tasks))

    def write(self, name: str, files: Mapping[str, bytes], stage: str = "") -> None:
        """Write reports of this run, here and now. They replace the last set of that name."""
        stage = stage or f"_{self._reader}_reports"  # by this name, cleaning the running stage cleans them
        previous = (self.records.get(stage, name) or Record()).outputs
        record = Job(stage, name, partial(_write_all, files), previous=previous).run(
            self.records.out, self.log
        )
        self.log.add(stage, name, previous.keys() - record.outputs.keys())
        if record.outputs != previous:
            self.records.put(stage, name, Record(outputs=record.outputs))
        if record.errors:
            raise GamelodeError(record.errors[0])

    def fail(self, error: GamelodeError) -> None:
        """Report an error and make the exit status non-zero, but go on. Raising it ends the stage."""
        self.console.error(str(error))

    def conclude(self, text: str) -> None:
        """Add a line to those that end the run. A failed run's last line always starts with FAILED."""
        self.conclusions.append(text)


def _write_all(files: Mapping[str, bytes], job: Job) -> None:
    for target, data in files.items():
        job.write(target, data)
