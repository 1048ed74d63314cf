"""The cost of finding that there is nothing to do, beside bare doit with as many trivial tasks."""

import json
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from gamelode.demo.afkj.content import made_up_game

from .afkj_source import write_full_package
from .harness import Bench, Mismatch, Result, program
from .textures import TEXTURES, write_textures

_DODO = """
import shutil

def task_copy():
    for n in range({count}):
        source, target = f"in/{{n}}", f"doit/{{n}}"
        action = (copy, [source, target])
        yield {{"name": str(n), "actions": [action], "file_dep": [source], "targets": [target]}}

def copy(source, target):
    shutil.copyfile(source, target)

DOIT_CONFIG = {{"reporter": "zero"}}
"""


def measure(bench: Bench) -> Iterator[Result]:
    source, out = bench.source("idle", partial(_install, bench)), bench.fresh()
    bench.gamelode("tables", "textures", source=source, out=out)
    ours = bench.best(lambda: bench.gamelode("tables", "textures", source=source, out=out))
    counts = json.loads((out / "manifest.json").read_bytes())["counts"].values()
    if any(family["built"] for family in counts):
        raise Mismatch("A second `tables textures` built something.")
    listing = bench.best(lambda: bench.gamelode("list", source=source, out=out))

    count, folder = sum(family["current"] for family in counts), bench.fresh()
    for name in ("in", "doit"):
        (folder / name).mkdir(parents=True)
    for number in range(count):
        (folder / "in" / str(number)).write_text(str(number))
    (folder / "dodo.py").write_text(_DODO.format(count=count))
    bench.time([program("doit")], folder)
    doit = bench.best(lambda: bench.time([program("doit")], folder))
    against = f"bare doit, {count:,} trivial tasks"
    yield Result("tables textures, nothing to do", ours, against, doit, target=1)
    yield Result("list", listing, against, doit, target=1)


def _install(bench: Bench, root: Path) -> None:
    write_full_package(bench, made_up_game(), root)
    write_textures(root, bench.scaled(TEXTURES))
