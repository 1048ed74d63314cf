"""`Build`: one command's run, as task creators see it."""

import os
import time
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from typing import Any, TypeVar, cast

from gamelode.engine.cache import Cache
from gamelode.engine.console import Console
from gamelode.engine.filters import Globs
from gamelode.engine.game import Game
from gamelode.engine.job import Job
from gamelode.engine.orphans import log_paths
from gamelode.engine.outcome import Outcome
from gamelode.engine.records import Record, Records
from gamelode.engine.settings import Settings
from gamelode.engine.stage import Stages
from gamelode.errors import GamelodeError
from gamelode.reading.fingerprint import ABSENT

T = TypeVar("T")
_VERDICTS = "_outcome"


class Awaited(Exception):
    """In a listing, a creator would read a file that a stale task has still to make."""


@dataclass
class Build:
    settings: Settings
    cache: Cache
    stages: Stages
    listing: bool = False
    """A listing calls the creators and judges their tasks, but runs none and writes nothing."""
    unlisted: Collection[str] = ()
    """The stages that run whenever they are asked for, so that a listing has nothing to judge."""
    keeps_current: bool = False
    """Whether a listing keeps the actions of current tasks too, for doit's own commands to describe."""
    always: bool = False
    asked: list[str] = field(default_factory=list)
    own_tasks_run: list[str] = field(default_factory=list)
    conclusions: list[str] = field(default_factory=list)
    source: tuple[str | None, str | None, int | None] = (None, None, None)
    """For the manifest: what is being read, with its game version and data build."""

    def __post_init__(self) -> None:
        self.out, self.console = self.settings.out, Console(quiet=self.listing)
        self.say, self.warn = self.console.say, self.console.warn
        self.records = Records(self.cache.out)
        self.written, self.digests = self.records.written, self.cache.digest_file
        self.awaited: set[str] = set()
        """In a listing, the outputs of stale tasks, which nobody can know yet."""
        self.reader = ""
        """The public stage whose code is running. doit may switch between stages at any task."""
        self.hidden: dict[str, tuple[str, ...]] = defaultdict(tuple)
        self.outcomes: dict[str, Outcome] = defaultdict(Outcome)
        self.started_at = time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime())
        self.filtered = bool(self.settings.only) or self.settings.limit is not None
        self.matched = False
        self._globs = Globs(self.settings.only)
        self._once: dict[object, object] = {}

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

    def read(self, target: str) -> bytes | None:
        """An earlier task's output, to plan from, or None."""
        if target in self.awaited:
            raise Awaited(target)
        path = self.out / target
        return path.read_bytes() if self.shows(target) and path.is_file() else None

    def digest(self, target: str) -> str:
        """The fingerprint of a file under `out`, or `ABSENT`."""
        path = self.records.out.path(target)
        with suppress(FileNotFoundError, NotADirectoryError, IsADirectoryError):
            return self.digests(path, os.stat(path)) if self.shows(target) else ABSENT
        return ABSENT

    def hide(self, places: Iterable[str]) -> None:
        """Make these paths under `out` look absent to the running public stage and its inner stages."""
        self.hidden[self.reader] += tuple(f"{place}/" for place in places)

    def shows(self, target: str) -> bool:
        return not f"{target}/".startswith(self.hidden[self.reader])

    def results(self, stage: str) -> dict[str, Any]:
        """What each of a stage's actions returned when it last ran, where that was anything."""
        return {name: each.result for name, each in self.records.items(stage, brief=True) if each.result}

    def give_verdict(self, stage: str, *, passed: bool = True) -> None:
        """Remember whether a public stage and its inner stages passed, for a later `accept` to ask."""
        if stage in self.stages.public:
            within = (each for name, each in self.outcomes.items() if self.stages.owner(name) == stage)
            passed = passed and all(each.passed or each.lacks_source for each in within)
            self.records.put(_VERDICTS, stage, Record("done" if passed else "failed"))

    def last_run_failed(self, stage: str) -> bool:
        """Whether its last run did, or any of its tasks has failed and not been run again since."""
        records = (it for own in self.stages.within(stage) for it in self.records.items(own.name, brief=True))
        verdict = self.records.get(_VERDICTS, stage) or Record()
        return verdict.state == "failed" or any(record.state == "failed" for _, record in records)

    def write(self, name: str, files: Mapping[str, bytes], stage: str = "") -> None:
        """Write reports of this run, here and now. They replace the last set of that name."""
        stage = stage or f"_{self.reader}_reports"  # by this name, cleaning the running stage cleans them
        previous = (self.records.get(stage, name) or Record()).outputs
        record = Job(stage, name, partial(_write_all, files), previous=previous).run(self.records.out)
        log_paths(self.records.out, stage, previous.keys() - record.outputs.keys())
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
