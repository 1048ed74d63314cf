"""`ro_effects` as GIF and as APNG, on made-up effects and, with client=, on that client's."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path

from PIL import Image

from gamelode.demo.afkj.install import write_tree
from gamelode.demo.ragnarok.effects import files

from .harness import Bench, Mismatch, Result

EFFECTS = 100
REAL_EFFECTS = 400


def measure(bench: Bench) -> Iterator[Result]:
    for kind, client in bench.clients("effects", partial(_generate, bench.scaled(EFFECTS))):
        gifs, apngs = bench.fresh(), bench.fresh()
        run = partial(bench.gamelode, "ro_effects", client=client, limit=bench.scaled(REAL_EFFECTS))
        gif, apng = run(out=gifs), run(out=apngs, animation="apng")
        sizes = _sizes(gifs, "effect.gif")
        if not sizes or sizes != _sizes(apngs, "effect.png"):
            raise Mismatch(f"{client} gave no effects, or other ones as GIF than as APNG.")
        note = f"{len(sizes):,} effects, {gif.cpu / len(sizes) * 1000:.0f} ms each"
        yield Result(f"ro_effects, {kind}", gif, "as APNG", apng, note=note)


def _sizes(out: Path, name: str) -> dict[Path, tuple[int, int]]:
    sizes = {}
    for path in out.rglob(name):
        with Image.open(path) as picture:
            sizes[path.parent.relative_to(out)] = picture.size
    return sizes


def _generate(count: int, client: Path) -> None:
    """Copies of the demo's effect, each of which is drawn anew."""
    made = files()
    script = next(name for name in made if name.endswith(".str"))
    copies = {f"{script.removesuffix('.str')}{number}.str": made[script] for number in range(1, count)}
    write_tree(client, made | copies)
