"""What every benchmark is written with.

A benchmark is a module here with a function `measure(bench) -> Iterator[Result]`. It generates its
source at `bench.scaled` counts, times gamelode beside a script from `baselines/`, and raises
`Mismatch` unless both gave the same result. It never asserts a time.
"""

import json
import os
import shutil
import subprocess
import sys
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import count
from pathlib import Path

from gamelode.errors import GamelodeError

SCALES = {"tiny": 0.003, "quick": 0.1, "full": 1.0, "tenfold": 10.0}

_HERE = Path(__file__).parent


class Mismatch(GamelodeError):
    """The two sides did not give the same result, so their times say nothing."""


@dataclass(frozen=True)
class Timing:
    wall: float
    """Never reported, since it mostly measures how many cores were free."""
    cpu: float
    """User and system seconds, over all its processes."""
    peak: float
    """Megabytes of its largest process."""


@dataclass(frozen=True)
class Result:
    name: str
    ours: Timing
    against: str = ""
    """What `theirs` timed, in a few words."""
    theirs: Timing | None = None
    target: float | None = None
    """The least `theirs.cpu / ours.cpu` that meets the goal: 3 for "three times as fast", 1 / 3 for
    "at most three times as long"."""
    note: str = ""


class Bench:
    def __init__(self, scale: float, work: Path, client: Path | None = None) -> None:
        self.scale = scale
        self.work = work
        self.client = client
        """A real Ragnarok client, if one was named."""
        self._serial = count()
        self.tiny = scale <= SCALES["tiny"]

    def scaled(self, full: int, least: int = 1) -> int:
        """A count at this size, given the count in the real game."""
        return max(least, round(full * self.scale))

    def source(self, name: str, generate: Callable[[Path], object]) -> Path:
        """A folder generated once, which benchmarks may share and must not change."""
        folder = self.work / "sources" / name
        if not folder.exists():
            folder.mkdir(parents=True)
            generate(folder)
        return folder

    def clients(self, name: str, generate: Callable[[Path], object]) -> Iterator[tuple[str, Path]]:
        """A generated client, and the real one if it was named, each with its label."""
        yield "made up", self.source(name, generate)
        if self.client:
            yield "real", self.client

    def fresh(self) -> Path:
        """A path for an output folder, deleted when the benchmark ends."""
        return self.work / "outputs" / str(next(self._serial))

    def discard_outputs(self) -> None:
        shutil.rmtree(self.work / "outputs", ignore_errors=True)

    def gamelode(self, *arguments: str, **variables: object) -> Timing:
        named = (f"{name}={value}" for name, value in variables.items())
        return self.time([program("gamelode"), *arguments, *named])

    def baseline(self, script: str, *arguments: object) -> Timing:
        """Time `baselines/<script>.py`."""
        return self.time([sys.executable, "-P", _HERE / "baselines" / f"{script}.py", *arguments])

    def time(self, command: Sequence[object], folder: Path | None = None) -> Timing:
        """Time a whole command, once the disk has caught up with the one before."""
        if not self.tiny and sys.platform != "win32":
            os.sync()
        stopwatch = [sys.executable, "-I", "-S", str(_HERE / "stopwatch.py"), *map(str, command)]
        # Like any installed program, ours is compiled once and not at each start.
        usual = {name: value for name, value in os.environ.items() if name != "PYTHONDONTWRITEBYTECODE"}
        done = subprocess.run(stopwatch, cwd=folder or self.work, env=usual, capture_output=True, text=True)
        if done.returncode:
            raise GamelodeError(f"{' '.join(map(str, command))} failed.", done.stderr[-2000:])
        return Timing(*json.loads(done.stdout))

    def best(self, run: Callable[[], Timing], times: int = 3) -> Timing:
        """The cheapest of a few runs, for commands short enough to be noisy."""
        return min((run() for _ in range(1 if self.tiny else times)), key=lambda timing: timing.cpu)


def program(name: str) -> str:
    """A command installed beside this Python."""
    return str(Path(sys.executable).with_name(name))
