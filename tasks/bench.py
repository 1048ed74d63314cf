from importlib import import_module

from gamelode.engine.context import Build
from gamelode.engine.family import Family, TaskDict

from . import PROJECT


@Family(PROJECT, "size only client", listed=False, writes=False)
def task_bench(build: Build) -> TaskDict:
    """Time whole commands beside plain baselines

    It generates sources of the real games' size, and both sides must give the same result. size= is tiny,
    quick (a tenth), full or tenfold, and only= picks benchmarks by the names of the modules in bench/:
    only=feed,tables. It works in the system's temporary folder, and needs about 10 GB there at full size.
    With client=, ro_sprites and ro_dress also time that Ragnarok client's real sprites.
    """
    return {"actions": [(import_module("gamelode_bench.bench").bench, [build])]}
