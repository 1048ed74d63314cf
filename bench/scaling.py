"""Cold commands against themselves on a tenth of the data. The baselines would take hours at tenfold."""

from collections.abc import Callable, Iterator
from pathlib import Path

from .feed import install
from .harness import Bench, Result, Timing
from .ro_files import archive
from .textures import pictures

_COMMANDS: dict[str, tuple[str, Callable[[Bench], Path]]] = {
    "feed": ("source", install),
    "tables": ("source", install),
    "locales": ("source", install),
    "textures": ("source", pictures),
    "ro_files": ("client", archive),
}


def measure(bench: Bench) -> Iterator[Result]:
    tenth = Bench(bench.scale / 10, bench.work / "tenth")
    for task in _COMMANDS:
        (small, less), (large, more) = _cold(tenth, task), _cold(bench, task)
        note = f"{large.cpu / small.cpu:.1f} times the CPU, for {more / less:.1f} times the output"
        yield Result(f"{task}, cold", large, "a tenth of the data", small, 1 / 11, note)


def _cold(bench: Bench, task: str) -> tuple[Timing, int]:
    """The time, and the bytes written."""
    (variable, source), out = _COMMANDS[task], bench.fresh()
    timing = bench.gamelode(task, out=out, **{variable: source(bench)})
    written = sum(path.stat().st_size for path in out.rglob("*") if path.is_file())
    bench.discard_outputs()
    return timing, written
