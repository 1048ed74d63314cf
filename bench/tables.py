"""`tables`, cold, against reading cell by cell through lupa and writing with `json`."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path

import orjson

from gamelode.demo.afkj.game import Game

from .afkj_source import write_full_package
from .harness import Bench, Mismatch, Result


def measure(bench: Bench) -> Iterator[Result]:
    source = bench.source("tables", partial(write_full_package, bench, Game()))
    ours, theirs = bench.fresh(), bench.fresh()
    timing = bench.gamelode("tables", source=source, out=ours)
    plain = bench.baseline("tables", source, theirs)
    tables = require_same_json(ours / "raw/tables", theirs)
    yield Result("tables, cold", timing, "lupa cell by cell, and json", plain, 1.2, f"{tables:,} tables")


def require_same_json(ours: Path, theirs: Path) -> int:
    """How many files the two folders hold, apart from the stamp."""
    names, expected = (
        sorted(path.relative_to(root) for path in root.rglob("[!_]*.json")) for root in (ours, theirs)
    )
    if names != expected or not names:
        raise Mismatch(f"gamelode wrote {len(names):,} files and the baseline {len(expected):,}.")
    for name in names:
        if orjson.loads((ours / name).read_bytes()) != orjson.loads((theirs / name).read_bytes()):
            raise Mismatch(f"{name} differs from the baseline's.")
    return len(names)
