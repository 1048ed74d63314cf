"""`Build`: one command's run, as task creators see it."""

import time
from collections.abc import Callable, Iterable, Mapping
from functools import cached_property, partial
from typing import TYPE_CHECKING, Any, TypeVar, cast

from gamelode.engine.cache import Cache, FileDigests
from gamelode.engine.console import Console
from gamelode.engine.family import Families, Family
from gamelode.engine.filters import Globs
from gamelode.engine.game import Game
from gamelode.engine.job import Job
from gamelode.engine.orphans import OrphanLog
from gamelode.engine.publish import OutFolder
from gamelode.engine.records import Record, Records
from gamelode.engine.settings import Settings
from gamelode.engine.staleness import Staleness
from gamelode.errors import GamelodeError, NoSource

if TYPE_CHECKING:
    from gamelode.engine.plan import Plan
    from gamelode.engine.workers import Pool

T = TypeVar("T")

VERDICTS = "_outcome"
"""The records of whether each gated task last passed."""
_REPORTS = "_run"


class Needs(Exception):
    """A creator has found that a family must run first."""


class Awaited(Exception):
    """In a listing, a creator would read a file that a stale task has still to make."""


class Build:
    """A `listing` calls the creators and judges their tasks, but runs none and writes nothing."""

    families: Families

    def __init__(
        self, settings: Settings, *, listing: bool = False, workers: int = 0, always: bool = False
    ) -> None:
        self.settings, self.listing, self.workers, self.always = settings, listing, workers, always
        self.out = settings.out
        self.console = Console(quiet=listing)
        self.records = Records(OutFolder(self.out))
        self.log = OrphanLog(self.records.out)
        self.cache = Cache(self.records.out, writable=False)
        self.digests = FileDigests(self.cache)
        """The hasher to give a `files.Folder`."""
        self.staleness = Staleness(self.records, self.digests)
        self.plans: dict[str, Plan] = {}
        """Of the families that this run wants."""
        self.asked: list[str] = []
        self.own_tasks_run: list[str] = []
        self.started_at = time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime())
        self.source: tuple[str | None, str | None, int | None] = (None, None, None)
        self.conclusion: str | None = None
        self.filtered = bool(settings.only) or settings.limit is not None
        self.matched = False
        self._globs = Globs(settings.only)
        self._once: dict[object, object] = {}

    @cached_property
    def pool(self) -> "Pool":
        from gamelode.engine.workers import Pool  # a run with nothing to do never imports multiprocessing

        return Pool(self.records.out, self.workers, self.log)

    def warm(self) -> None:
        """Start the workers now, when slow planning lies ahead and work is sure to follow."""
        if self.records.writable:
            self.pool.warm([plan.family.preload for plan in self.plans.values() if plan.family.preload])

    def stop_workers(self) -> None:
        if "pool" in vars(self):
            self.pool.close()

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

    def need(self, family: str) -> None:
        """A `task_dep` that shows only while planning. The creator is called again once that has run."""
        if family not in self.plans or not self.plans[family].ready:
            raise Needs(family)

    def read(self, target: str) -> bytes | None:
        """An earlier task's output, to plan from, or None."""
        if target in self.staleness.awaited:
            raise Awaited(target)
        path = self.out / target
        return path.read_bytes() if self.shows(target) and path.is_file() else None

    def hide(self, places: Iterable[str]) -> None:
        """From now on, creators and jobs take these files and folders under `out` for absent."""
        self.staleness.hidden += tuple(f"{place}/" for place in places)

    def shows(self, target: str) -> bool:
        return not f"{target}/".startswith(self.staleness.hidden)

    def game_of(self, name: str) -> Game:
        family = self.families.get(name)
        assert family
        assert isinstance(family.topic, Game)
        return family.topic

    def parts_of(self, name: str) -> list[Family]:
        """A family and those of its inner families that write outputs."""
        return [it for it in self.families.all() if it.targets and self.families.owner(it).name == name]

    def require_intact(self, target: str, written: Mapping[str, str]) -> None:
        """For a task that builds nothing first, and so cannot count on a damaged output being repaired."""
        if self.digest(target) != written.get(target):
            raise GamelodeError(
                f"{self.out / target} is not as `feed` left it.", "Run `gamelode feed` again first."
            )

    def digest(self, target: str) -> str:
        """The fingerprint of a file under `out`, or `ABSENT`."""
        return self.staleness.digest(target)

    def results(self, family: str) -> dict[str, Any]:
        """What each of a family's actions returned when it last ran, where that was anything."""
        with self.records.together():
            return {name: each.result for name, each in self.records.items(family, brief=True) if each.result}

    def written(self, *families: str) -> dict[str, str]:
        return self.records.written(*families)

    def failures(self, family: str) -> dict[str, str]:
        """The error of each of a family's tasks that has failed in this run."""
        return self.plans[family].failed

    def stopped_by(self, family: str) -> GamelodeError | None:
        """What kept a family from running, for a creator that goes on `despite` it."""
        return self.plans[family].error if family in self.plans else None

    def asked_for(self, family: str) -> bool:
        """Whether the user named it, and not only another family."""
        return family in self.plans and self.plans[family].selection.asked

    def built(self, family: str) -> list[str]:
        """The tasks of a family that have run in this run, and worked."""
        return self.plans[family].built

    def chosen(self, family: str) -> list[str]:
        """The tasks of a family that this run wanted, stale or not."""
        return self.plans[family].chosen

    def last_run_failed(self, task: str) -> bool:
        """Whether any part of a task did. A gated one also remembers any other error, or a kill."""
        if (plan := self.plans.get(task)) and plan.family.gated:
            return not all(
                each.passed or isinstance(each.error, NoSource)
                for each in self.plans.values()
                if plan.family.owns(each.name)
            )
        if verdict := self.records.get(VERDICTS, task):
            return verdict.state == "failed"
        families = (each for each in self.records.families() if f"{each}_".startswith(f"{task}_"))
        return any(
            each.state == "failed" for name in families for _, each in self.records.items(name, brief=True)
        )

    def write(self, name: str, files: Mapping[str, bytes], family: str = _REPORTS) -> None:
        """Write reports of this run, here and now. They replace the last set of that name."""
        previous = (self.records.get(family, name) or Record()).outputs
        record = Job(family, name, partial(_write_all, files), previous=previous).run(
            self.records.out, self.log
        )
        self.log.add(family, name, previous.keys() - record.outputs.keys())
        if record.outputs != previous:
            self.records.put(family, name, Record(outputs=record.outputs))
        if record.errors:
            raise GamelodeError(record.errors[0])

    def describe(self, source: str, game_version: str | None = None, data_build: int | None = None) -> None:
        """Say in the manifest what is being read."""
        self.source = (source, game_version, data_build)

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


def _write_all(files: Mapping[str, bytes], job: Job) -> None:
    for target, data in files.items():
        job.write(target, data)
