"""Each benchmark runs at a tiny size, and raises unless both sides agree. No time is asserted."""

import subprocess
import sys
from importlib import import_module

import pytest

from bench import table
from bench.harness import SCALES, Bench
from bench.run import BENCHMARKS
from tests.project import ROOT


@pytest.mark.skipif(sys.platform == "win32", reason="the benchmarks measure with getrusage")
@pytest.mark.parametrize("name", BENCHMARKS)
def test_a_benchmark_gives_rows(name, tmp_path):
    results = list(import_module(f"bench.{name}").measure(Bench(SCALES["tiny"], tmp_path)))
    assert any(result.theirs for result in results)
    assert all(table.row(result).startswith(f"| {result.name} | ") for result in results)


@pytest.mark.skipif(sys.platform == "win32", reason="the benchmarks measure with getrusage")
@pytest.mark.parametrize(
    ("variables", "status", "said"),
    [
        ("size=tiny only=Locales", 0, "size=tiny on"),
        ("size=huge", 1, "size=huge is not one of tiny, quick"),
        ("only=fede", 1, "Did you mean 'feed'?"),
        ("client=nowhere", 1, "client=nowhere does not exist"),
    ],
)
def test_bench_is_a_plain_doit_task(tmp_path, variables, status, said):
    dodo = f"import sys\nsys.path.insert(0, {str(ROOT)!r})\nfrom bench.task import task_bench\n"
    (tmp_path / "dodo.py").write_text(dodo, "utf-8")
    command = [sys.executable, "-m", "doit", "bench", *variables.split()]

    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)

    assert (done.returncode, said in done.stdout + done.stderr) == (status, True), done.stdout + done.stderr
