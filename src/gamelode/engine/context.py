"""`Build`: one command's run as task creators see it, with how each stage has fared so far."""

import json
import os
import time
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any, Literal, TypeVar, cast

from typing_extensions import TypedDict

from gamelode.engine.action import Action
from gamelode.engine.cache import Cache
from gamelode.engine.console import Console
from gamelode.engine.filters import Globs
from gamelode.engine.game import Game
from gamelode.engine.records import Output, Record, Records, log_paths
from gamelode.engine.settings import Settings
from gamelode.engine.stage import Stages
from gamelode.errors import GamelodeError, NoSource
from gamelode.reading.fingerprint import ABSENT, digest
from gamelode.version import VERSION

T = TypeVar("T")
Status = Literal["running", "passed", "failed", "interrupted"]
MANIFEST = "manifest.json"
_VERDICTS = "_outcome"


class Manifest(TypedDict):  # and no model, so that writing it needs no pydantic
    """The last run that built or checked a target in this folder."""

    formatVersion: Literal[1]
    tool: str
    """gamelode and its version."""
    tasks: list[str]
    source: str | None
    """The AFK Journey source or Ragnarok client that was read."""
    gameVersion: str | None
    dataBuild: int | None
    options: dict[str, str]
    """The variables given on the command line."""
    startedAt: str
    status: Status
    """`running` after the run has ended means that it was killed."""
    counts: dict[str, dict[str, int]]
    """For each stage, how many targets were `built`, `current`, `failed` and `removed`."""
    warnings: list[str]
    error: str | None
    """Every error of the run."""


@dataclass
class Outcome:
    """Of one stage. Tasks are by their short names, such as `Unit`; a stage's only task has the empty one."""

    asked: bool = False
    """Whether the user, or one of the user's own tasks, named the stage."""
    required: bool = False
    """If not, other stages decide whether its failures matter, and they are only warnings."""
    judged: dict[str, str | None] = field(default_factory=dict)
    """Why each wanted task must run, or None if it is current."""
    actions: dict[str, Action] = field(default_factory=dict)
    """Of the stale tasks that have yet to run; in a listing, of the current ones too."""
    built: list[str] = field(default_factory=list)
    failed: dict[str, str] = field(default_factory=dict)
    """The error of each task that failed."""
    gone: set[str] = field(default_factory=set)
    """The tasks whose source has left the game."""
    error: GamelodeError | None = None
    """What stopped the stage as a whole."""
    flawed: bool = False
    """Whether it reported an error and went on."""
    left_old: bool = False
    """Whether any task kept outputs of an earlier run unchecked."""
    identity_files: list[str] = field(default_factory=list)
    """The game's files that the stage as a whole depends on."""

    @property
    def due(self) -> bool:
        return any(self.judged.values()) or bool(self.gone)

    @property
    def passed(self) -> bool:
        return not (self.failed or self.error or self.flawed)

    @property
    def lacks_source(self) -> bool:
        """Whether the source has nothing for it, which is no failure unless it was asked for."""
        return isinstance(self.error, NoSource) and not self.asked

    def counts(self) -> dict[str, int]:
        current, built, failed = [*self.judged.values()].count(None), len(self.built), len(self.failed)
        return {"built": built, "current": current, "failed": failed, "removed": len(self.gone)}

    def outlook(self) -> str:
        """Such as "412 of 918 stale: 398 array pool changed, 14 new"."""
        if self.error:
            return f"unavailable: {self.error.problem}"
        reasons = Counter(reason.partition(": ")[0] for reason in self.judged.values() if reason)
        because = ", ".join(f"{count:,} {reason}" for reason, count in reasons.most_common())
        stale = f"{reasons.total():,} of {len(self.judged):,} stale" + (f": {because}" if because else "")
        return f"{stale}; {len(self.gone):,} to remove" if self.gone else stale


class Awaited(Exception):
    """In a listing, a creator would read a file that a stale task has still to make."""


class Build:
    def __init__(self, settings: Settings, cache: Cache, stages: Stages, *, listing: bool = False) -> None:
        """A `listing` calls the creators and judges their tasks, but runs none and writes nothing."""
        self.settings, self.cache, self.stages, self.listing = settings, cache, stages, listing
        self.out, self.records, self.console = settings.out, Records(cache.out), Console(quiet=listing)
        self.say, self.warn = self.console.say, self.console.warn
        self.written, self.digests = self.records.written, cache.digest_file
        self.asked: list[str] = []
        self.conclusions: list[str] = []
        self.source: tuple[str | None, str | None, int | None] = (None, None, None)
        """For the manifest: what is being read, with its game version and data build."""
        self.awaited: set[str] = set()
        """In a listing, the outputs of stale tasks, which nobody can know yet."""
        self.reader = ""
        """The public stage whose code is running. doit may switch between stages at any task."""
        self.hidden: dict[str, tuple[str, ...]] = defaultdict(tuple)
        self.outcomes: dict[str, Outcome] = defaultdict(Outcome)
        self.filtered = bool(settings.only) or settings.limit is not None
        self.always = self.matched = False
        self._started_at = time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime())
        self._globs, self._once = Globs(settings.only), dict[object, object]()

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
            self.records.put(_VERDICTS, stage, Record("done" if passed else "failed last time"))

    def last_run_failed(self, stage: str) -> bool:
        """Whether its last run did, or any of its tasks has failed and not been run again since."""
        tasks = (it for own in self.stages.within(stage) for it in self.records.items(own.name, brief=True))
        states = {record.state for _, record in tasks} | {self.records.get(_VERDICTS, stage).state}
        return "failed last time" in states

    def write(self, name: str, files: Mapping[str, bytes], stage: str = "") -> None:
        """Write reports of this run, here and now. They replace the last set of that name."""
        stage = stage or f"_{self.reader}_reports"  # by this name, cleaning the running stage cleans them
        log_paths(self.records.out, stage, self.records.get(stage, name).outputs.keys() ^ files.keys())
        for target, data in files.items():
            self.records.out.write(target, data)
        self.records.put(stage, name, Record(outputs={it: Output(digest(files[it])) for it in files}))

    def write_manifest(self, status: Status) -> None:
        source, game_version, data_build = self.source
        manifest = Manifest(
            formatVersion=1,
            tool=f"gamelode {VERSION}",
            tasks=self.asked,
            source=source,
            gameVersion=game_version,
            dataBuild=data_build,
            options=self.settings.given,
            startedAt=self._started_at,
            status=status,
            counts={name: it.counts() for name, it in self.outcomes.items() if it.judged or it.gone},
            warnings=self.console.warnings,
            error="\n".join(self.console.errors) or None,
        )
        text = json.dumps(manifest, indent=2, ensure_ascii=False)
        self.write(MANIFEST, {MANIFEST: f"{text}\n".encode(errors="backslashreplace")}, "_run")

    def fail(self, error: GamelodeError) -> None:
        """Report an error and make the exit status non-zero, but go on. Raising it ends the stage."""
        self.console.error(str(error))

    def conclude(self, text: str) -> None:
        """Add a line to those that end the run. A failed run's last line always starts with FAILED."""
        self.conclusions.append(text)
