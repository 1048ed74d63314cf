"""The action of the `bench` task."""

import sys
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory

from doit.exceptions import TaskFailed

from gamelode.engine.filters import Globs
from gamelode.errors import GamelodeError, did_you_mean

from . import table
from .harness import SCALES, Bench

BENCHMARKS = (
    "feed",
    "wiki",
    "watch",
    "idle",
    "notes",
    "tables",
    "locales",
    "textures",
    "bundles",
    "ro_files",
    "ro_tables",
    "ro_lua",
    "ro_server",
    "ro_sprites",
    "ro_dress",
    "ro_maps",
    "ro_effects",
    "ro_models",
    "scaling",
)


def run_benchmarks(size: str, only: str, client: str) -> TaskFailed | None:
    """Print a table of results. A benchmark that fails does not stop the others."""
    globs = Globs([glob.strip() for glob in only.split(",") if glob.strip()] or ["*"])
    names = list(filter(globs.match, BENCHMARKS))
    folder = Path(client).expanduser().absolute() if client else None
    if sys.platform == "win32":
        return TaskFailed("The benchmarks measure with getrusage, which Windows lacks. Run them under WSL.")
    if size not in SCALES:
        return TaskFailed(f"size={size} is not one of {', '.join(SCALES)}.")
    if not names:
        hint = did_you_mean(only, BENCHMARKS, f"They are {', '.join(BENCHMARKS)}.")
        return TaskFailed(f"only={only} names no benchmark. {hint}")
    if folder and not folder.exists():
        return TaskFailed(f"client={client} does not exist.")

    print(table.heading(size), flush=True)
    failures = []
    with TemporaryDirectory(prefix="gamelode-bench-") as work:
        harness = Bench(SCALES[size], Path(work), folder)
        for name in names:
            try:
                for result in import_module(f".{name}", __package__).measure(harness):
                    print(table.row(result), flush=True)
            except GamelodeError as error:
                failures.append(f"{name}: {error}")
            harness.discard_outputs()
    return TaskFailed("\n".join(failures)) if failures else None
