"""`ro_models`, cold and with nothing to do, on made-up models and, with client=, on that client's."""

from collections.abc import Iterator
from functools import partial
from itertools import cycle
from pathlib import Path

from gamelode.demo.afkj.install import write_tree
from gamelode.demo.ragnarok.map_models import models
from gamelode.demo.ragnarok.map_textures import textures

from .feed import built
from .harness import Bench, Mismatch, Result

MODELS = 400


def measure(bench: Bench) -> Iterator[Result]:
    for kind, client in bench.clients("models", partial(_generate, bench.scaled(MODELS))):
        out = bench.fresh()
        run = partial(bench.gamelode, "ro_models", client=client, out=out, limit=bench.scaled(MODELS))
        cold = run()
        count = built(out)["ro_models"]
        if len([*out.rglob("model.glb")]) != count:
            raise Mismatch(f"Not each of the {count:,} models of {client} has a model.glb.")
        yield Result(
            f"ro_models, {kind}", cold, note=f"{count:,} models, {cold.cpu / count * 1000:.0f} ms each"
        )
        idle = run()
        if again := built(out):
            raise Mismatch(f"A second `ro_models` built {again}.")
        yield Result("the same, with nothing to do", idle, "cold", cold)


def _generate(count: int, client: Path) -> None:
    """The demo's models in turn."""
    shapes = zip(range(count), cycle(models().items()))
    files = {f"data/model/{number}/{name}": data for number, (name, data) in shapes}
    write_tree(
        client, files | {f"data/texture/{name}": data for name, data in textures(patched=False).items()}
    )
