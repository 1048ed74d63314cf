"""What must hold before anything is written: `out` is clear of the sources, and is ours alone."""

import shutil
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from gamelode.engine.manifest import MANIFEST
from gamelode.engine.orphans import sweep
from gamelode.engine.publish import SCRATCH, STATE
from gamelode.engine.records import Records
from gamelode.errors import GamelodeError

DEMO = "demo"
"""The folder under `out` that holds the made-up installs, the only sources that may lie there."""

_PLACES = {
    **dict.fromkeys((MANIFEST, "gamelode.sqlite")),
    "api": "*/skills.json",
    "wiki": "data/*/heroes.json",
    "images": "*/manifest.csv",
    "site": "static/compositor.js",
    "build": "feed/roster.json",
    "raw": "*/*.json",
    "ragnarok": "**/*.json",
}
"""What a build writes at the top of `out`, and a file that shows a folder to be a copy of ours."""


def real_path(path: Path) -> Path:
    try:
        return path.resolve()
    except RuntimeError:  # before Python 3.13
        raise GamelodeError(f"{path} is a loop of symbolic links.", "Name the folder itself.") from None


def refuse_unsafe(out: Path, sources: Iterable[Path]) -> None:
    _refuse_game_folders(out)
    for source in sources:
        _refuse_overlap(out, source)


def _refuse_overlap(out: Path, source: Path) -> None:
    out, source = real_path(out), real_path(source)
    if _within(out, source):
        problem = f"out={out} lies inside the source {source}."
    elif _within(source, out) and not source.is_relative_to(out / DEMO):
        problem = f"out={out} lies around the source {source}."
    else:
        return
    raise GamelodeError(problem, "gamelode never writes to a source. Choose a folder elsewhere with out=.")


def _refuse_game_folders(out: Path) -> None:
    """macOS keeps installs in these places, so they are refused before any has been discovered."""
    sandboxes = Path.home() / "Library/Containers"
    places = [path for path in (out, *out.parents) if path.suffix.lower() == ".app"]
    if _within(out, sandboxes):
        places.append(sandboxes)
    if places:
        raise GamelodeError(
            f"out={out} lies inside {places[0]}, which belongs to an app.", "Choose another out=."
        )


def refuse_foreign(out: Path) -> None:
    """A first run must not write among files that something else made."""
    manifest = out / MANIFEST
    if (out / STATE).exists() or (manifest.is_file() and b'"tool": "gamelode ' in manifest.read_bytes()):
        return
    for name, mark in _PLACES.items():
        path = out / name
        if path.is_file() or (any(path.glob("[!.]*")) and not (mark and any(path.glob(mark)))):
            raise GamelodeError(
                f"{path} was not written by gamelode, which would write over it.",
                "Move it away, or choose another out=.",
            )


def _within(inner: Path, outer: Path) -> bool:
    """By identity where the folders exist, which sees through letter case and bind mounts."""
    lineage = (inner, *inner.parents)
    return outer in lineage or (
        outer.exists() and any(path.exists() and path.samefile(outer) for path in lineage)
    )


@contextmanager
def exclusive(records: Records) -> Iterator[None]:
    """Hold the lock on `out`, having first tidied up after a run that was killed."""
    from filelock import FileLock, Timeout

    out = records.out
    lock = FileLock(out.writable(f"{STATE}/lock"))
    try:
        lock.acquire(blocking=False)
    except Timeout:
        raise GamelodeError(
            f"Another gamelode run is using {out.root}.", "Wait for it to finish, or choose another out=."
        ) from None
    try:
        records.close()
        records.writable = True
        out.recover()
        _tidy(records)
        yield
        _tidy(records)
    finally:
        records.close()
        records.writable = False
        lock.release()


def _tidy(records: Records) -> None:
    scratch = Path(records.out.writable(f"{SCRATCH}/probe")).parent
    sweep(records)
    shutil.rmtree(scratch, ignore_errors=True)
    records.out.forget_folders()
