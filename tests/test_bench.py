"""Each benchmark runs at a tiny size, and raises unless both sides agree. No time is asserted."""

import sys
from importlib import import_module

import pytest

from gamelode_bench import table
from gamelode_bench.bench import BENCHMARKS
from gamelode_bench.harness import SCALES, Bench


@pytest.mark.skipif(sys.platform == "win32", reason="the benchmarks measure with getrusage")
@pytest.mark.parametrize("name", BENCHMARKS)
def test_a_benchmark_gives_rows(name, tmp_path):
    results = list(import_module(f"gamelode_bench.{name}").measure(Bench(SCALES["tiny"], tmp_path)))
    assert any(result.theirs for result in results)
    assert all(table.row(result).startswith(f"| {result.name} | ") for result in results)
