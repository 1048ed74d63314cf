"""The `bench` task."""

import sys
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory

from gamelode.build.context import Build
from gamelode.errors import GamelodeError

from . import table
from .harness import SCALES, Bench

BENCHMARKS = (
    "feed",
    "idle",
    "tables",
    "locales",
    "textures",
    "bundles",
    "ro_files",
    "ro_tables",
    "ro_sprites",
    "ro_maps",
    "scaling",
)


def bench(build: Build) -> None:
    """Generate sources of the real games' size, and time whole commands beside plain baselines.

    Both sides must give the same result. size= is tiny, quick (a tenth), full or tenfold, and only=
    picks among: feed, idle, tables, locales, textures, bundles, ro_files, ro_tables, ro_sprites, ro_maps,
    and scaling, which compares that size with a tenth of it. It works in the system's temporary folder,
    and needs about 10 GB there at full size.
    """
    if sys.platform == "win32":
        raise GamelodeError(
            "The benchmarks measure with getrusage, which Windows lacks.", "Run them under WSL."
        )
    build.say(table.heading(build.settings.size))
    with TemporaryDirectory(prefix="gamelode-bench-") as work:
        harness = Bench(SCALES[build.settings.size], Path(work))
        for name in filter(build.matches, BENCHMARKS):
            try:
                for result in import_module(f".{name}", __package__).measure(harness):
                    build.say(table.row(result))
            except GamelodeError as error:
                build.fail(error)
            harness.discard_outputs()
