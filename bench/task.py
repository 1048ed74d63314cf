"""The `bench` task of the checkout. It imports the benchmarks only when it runs."""

from doit import get_var


def task_bench() -> dict[str, object]:
    """Time whole commands beside plain baselines

    It generates sources of the real games' size, and both sides must give the same result. size= is tiny,
    quick (a tenth), full or tenfold, and only= picks benchmarks by the names of the modules in bench/:
    only=feed,tables. It works in the system's temporary folder, and needs about 10 GB there at full size.
    With client=, the benchmarks of tables, sprites, characters, effects and models also time that Ragnarok
    client. Every figure is in CPU seconds.
    """
    variables = [get_var("size") or "full", get_var("only") or "", get_var("client") or ""]
    return {"actions": [(_run, variables)], "verbosity": 2}


def _run(size: str, only: str, client: str) -> object:
    from .run import run_benchmarks

    return run_benchmarks(size, only, client)
