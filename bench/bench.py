"""The action of the `bench` task."""

import sys
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory

from gamelode.engine.context import Build
from gamelode.errors import GamelodeError

from . import table
from .harness import SCALES, Bench

BENCHMARKS = (
    "feed",
    "wiki",
    "idle",
    "notes",
    "tables",
    "locales",
    "textures",
    "bundles",
    "ro_files",
    "ro_tables",
    "ro_sprites",
    "ro_dress",
    "ro_maps",
    "scaling",
)


def bench(build: Build) -> None:
    if sys.platform == "win32":
        raise GamelodeError(
            "The benchmarks measure with getrusage, which Windows lacks.", "Run them under WSL."
        )
    client = build.settings.client and build.settings.client.absolute()
    build.say(table.heading(build.settings.size))
    with TemporaryDirectory(prefix="gamelode-bench-") as work:
        harness = Bench(SCALES[build.settings.size], Path(work), client)
        for name in filter(build.matches, BENCHMARKS):
            try:
                for result in import_module(f".{name}", __package__).measure(harness):
                    build.say(table.row(result))
            except GamelodeError as error:
                build.fail(error)
            harness.discard_outputs()
