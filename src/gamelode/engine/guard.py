"""What must hold before anything is written: `out` is clear of the sources, and is ours alone."""

import os
import shutil
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from gamelode.engine.context import MANIFEST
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


def refuse_unsafe(out: Path, sources: Iterable[Path]) -> None:
    """macOS keeps installs in apps and their containers, so those are refused even if no source is named."""
    out = Path(os.path.realpath(out))  # `Path.resolve` would raise on a loop of links, before Python 3.13
    hint = "gamelode never writes to a source. Choose a folder elsewhere with out=."
    apps = (path for path in (out, *out.parents) if path.suffix.lower() == ".app")
    for place in (*apps, Path.home() / "Library/Containers"):
        if _within(out, place):
            raise GamelodeError(f"out={out} lies inside {place}, which belongs to an app.", hint)
    for source in map(Path, map(os.path.realpath, sources)):
        if _within(out, source):
            raise GamelodeError(f"out={out} lies inside the source {source}.", hint)
        if _within(source, out) and not source.is_relative_to(out / DEMO):
            raise GamelodeError(f"out={out} lies around the source {source}.", hint)


def _refuse_foreign(out: Path) -> None:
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
    return outer in lineage or any(it.exists() and outer.exists() and it.samefile(outer) for it in lineage)


@contextmanager
def exclusive(records: Records) -> Iterator[None]:
    """Hold the lock on `out`, having first tidied up after a run that was killed."""
    from filelock import FileLock, Timeout

    _refuse_foreign(records.out.root)
    try:
        lock = FileLock(records.out.writable(f"{STATE}/lock")).acquire(blocking=False)
    except Timeout:
        hint = "Wait for it to finish, or choose another out=."
        raise GamelodeError(f"Another gamelode run is using {records.out.root}.", hint) from None
    with lock, closing(records):
        records.close()
        records.writable = True
        records.out.recover()
        _tidy(records)
        yield
        _tidy(records)


def _tidy(records: Records) -> None:
    scratch = Path(records.out.writable(f"{SCRATCH}/probe")).parent
    records.sweep()
    shutil.rmtree(scratch, ignore_errors=True)
    records.out.forget_folders()
