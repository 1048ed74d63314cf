"""Keeps the demo and real builds apart, although both start in the same `out`."""

from pathlib import Path

from gamelode.engine import retry
from gamelode.engine.context import Build
from gamelode.engine.guard import DEMO
from gamelode.engine.publish import STATE, OutFolder
from gamelode.errors import GamelodeError
from gamelode.notes.baseline import BASELINE, Baseline
from gamelode.reading.files import is_link

_MARK = f"{STATE}/holds-demo"
_README = f"{DEMO}/README.txt"


def holds_demo(out: Path) -> bool:
    return (out / _MARK).exists()


def holds_installs(out: OutFolder) -> bool:
    return (out.root / _README).is_file() and not is_link((out.root / DEMO).lstat())


def prepare_demo(out: OutFolder) -> tuple[Path, Path]:
    """An empty folder for the made-up installs, and the out folder to build them in."""
    installs = out.root / DEMO
    if holds_installs(out):
        retry.rmtree(installs)
    elif installs.exists():
        raise GamelodeError(f"{installs} was not made by the demo.", "Move it, or choose another out=.")
    out.write(_README, b"Made-up games, written by `gamelode demo`. `gamelode clean` deletes this folder.\n")
    built = {path.name for path in out.root.iterdir()} & {"api", BASELINE, "raw", "images", "ragnarok"}
    real_baseline = BASELINE in built and not Baseline.salvage(out.root).made_up
    if real_baseline or (built and not holds_demo(out.root)):
        return installs, installs / "out"
    out.write(_MARK, b"")
    return installs, out.root


def leave_demo(build: Build, source: str) -> None:
    """A real game is about to be built, and must not be gated against made-up heroes."""
    if Path(source).resolve().is_relative_to(build.out / DEMO):
        return
    build.warn(f"{build.out} held the demo, whose outputs are removed first.")
    build.records.discard(*build.records.stages())
    if Baseline.salvage(build.out).made_up:
        retry.rmtree(build.out / BASELINE)
    build.records.out.remove(_MARK)
