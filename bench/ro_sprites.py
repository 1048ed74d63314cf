"""`ro_sprites` beside per-layer Pillow compositing with default saves. With client=, on real sprites too."""

import json
import random
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path

import numpy as np
from PIL import Image, ImageFilter

from gamelode import api
from gamelode.demo.ragnarok.sprite_art import Art, Canvas, Paint, glow, palette
from gamelode.demo.ragnarok.sprite_writers import write_act, write_spr
from gamelode.errors import GamelodeError
from gamelode.ragnarok.client.layered import Client
from gamelode.ragnarok.formats.act import RGBA, Act, Action, Frame, Layer
from gamelode.ragnarok.formats.spr import Spr
from gamelode.ragnarok.sprites.catalogue import list_sprites
from gamelode.ragnarok.sprites.export import Export
from gamelode.ragnarok.sprites.loading import load_sprite
from gamelode.ragnarok.sprites.sprite import Bitmap

from .harness import Bench, Mismatch, Result, Timing

SPRITES = 60
REAL_SPRITES = 1_000
_FRAMES = (6, 8, 14, 5, 17)  # of idle, walk, attack, hurt and die
_IMAGES = 40


def measure(bench: Bench) -> Iterator[Result]:
    count = bench.scaled(SPRITES)
    client = bench.source("sprites", lambda folder: _generate(folder, count))
    ours, theirs = bench.fresh(), bench.fresh()
    timing = bench.gamelode("ro_sprites", client=client, out=ours, motions="all")
    plain = bench.baseline("ro_sprites", client, theirs)
    for number in range(count):
        _compare(ours / "ragnarok/sprites/몬스터" / str(number), theirs / "몬스터" / str(number))
    sizes = [sum(path.stat().st_size for path in out.rglob("*.*")) for out in (ours / "ragnarok", theirs)]
    note = f"{count:,} monsters; files {sizes[0] / sizes[1]:.0%} of the baseline's size"
    yield Result("ro_sprites, cold", timing, "Pillow layer by layer", plain, target=3, note=note)
    yield _apng(bench, "ro_sprites", client, timing)
    yield _one_action(client, count, timing)
    if bench.client:
        yield from _real(bench, bench.client)


def _one_action(path: Path, count: int, whole: Timing) -> Result:
    client = api.Client(path)
    timing = timed(lambda: [client.sprite(f"몬스터/{number}").gif(0) for number in range(count)])
    return Result("Client.sprite(…).gif(0)", timing, "ro_sprites motions=all", whole, target=10)


def _apng(bench: Bench, name: str, client: Path, gif: Timing) -> Result:
    timing = bench.gamelode("ro_sprites", client=client, out=bench.fresh(), animation="apng", motions="all")
    return Result(f"{name}, APNG", timing, "GIF", gif, target=1 / 2.5)


def _real(bench: Bench, whole: Path) -> Iterator[Result]:
    client = bench.source("real sprites", lambda folder: _sample(whole, folder, bench.scaled(REAL_SPRITES)))
    stored = sum(path.stat().st_size for path in client.rglob("*") if path.is_file())
    timings = {}
    for motions in "all", "first":
        out = bench.fresh()
        timings[motions] = timing = bench.gamelode("ro_sprites", client=client, out=out, motions=motions)
        files = [path for path in (out / "ragnarok").rglob("*") if path.is_file()]
        sprites = sum(path.name == "sprite.json" for path in files)
        note = (
            f"{sprites:,} sprites, {timing.cpu / sprites * 1000:.0f} ms of CPU each; {len(files):,} files "
            f"of {sum(path.stat().st_size for path in files) / stored:.1f} times their size"
        )
        yield Result(f"ro_sprites, real, motions={motions}", timing, note=note)
    yield _apng(bench, "ro_sprites, real", client, timings["all"])


def _sample(whole: Path, folder: Path, count: int) -> None:
    """Chosen by the SPR's fingerprint, which is as good as chance and keeps a sprite with its copies."""
    sprites, _ = list_sprites(Client.open(whole), None, None)
    for files in sorted(sprites, key=lambda files: files.content)[:count]:
        with suppress(GamelodeError):  # a damaged sprite would fail the run
            Export(load_sprite(files))
            for entry in filter(None, (files.spr, files.act)):
                (folder / entry.path).parent.mkdir(parents=True, exist_ok=True)
                (folder / entry.path).write_bytes(entry.read())


def _generate(client: Path, count: int) -> None:
    """Monsters in the proportions of real ones: 400 frames, 2 layers a frame, a front and a back view."""
    folder = client / "data/sprite/몬스터"
    folder.mkdir(parents=True)
    for number in range(count):
        chance = random.Random(number)
        side = chance.randrange(40, 110)
        images = tuple(creature(side, chance) for _ in range(_IMAGES))
        spr = Spr((2, 1), images, (glow(side // 2, (255, 200, 90)),), palette())
        actions = tuple(action for frames in _FRAMES for action in _motion(frames, side, chance))
        (folder / f"{number}.spr").write_bytes(write_spr(spr))
        (folder / f"{number}.act").write_bytes(write_act(Act((2, 5), actions)))


def timed(work: Callable[[], object], count: int = 1) -> Timing:
    """Of work in this process, divided by `count`."""
    wall, cpu = time.perf_counter(), time.process_time()
    work()
    return Timing((time.perf_counter() - wall) / count, (time.process_time() - cpu) / count, 0)


def creature(side: int, chance: random.Random) -> Art:
    canvas = Canvas(side, side)
    for _ in range(8):
        x, y = (chance.uniform(-0.25, 0.25) * side for _ in "xy")
        rx, ry = (chance.uniform(0.1, 0.25) * side for _ in "xy")
        canvas.blob(chance.choice(list(Paint)), x, y, rx, ry)
    grain = np.random.default_rng(chance.getrandbits(32)).integers(0, 2, canvas.art.shape, np.uint8)
    canvas.art ^= grain * (canvas.art > 0)  # drawn art compresses worse than smooth shading
    return canvas.art


def _motion(count: int, side: int, chance: random.Random) -> list[Action]:
    front, back = ([_frame(side, chance, first=step == 0) for step in range(count)] for _ in "fb")
    views = [Action(tuple(frames), 4) for frames in (front, back, map(_flip, back), map(_flip, front))]
    return [view for view in views for _ in range(2)]


def _frame(side: int, chance: random.Random, first: bool) -> Frame:
    """A motion's first frame has only plain layers, on which the two programs must agree exactly."""
    layers = []
    for _ in range(chance.randint(1, 3)):
        layer = Layer(chance.randint(-12, 12), chance.randint(-8, 8) - side // 2, chance.randrange(_IMAGES))
        if not first and chance.random() < 0.4:
            layer = layer._replace(scale_x=chance.uniform(0.8, 1.3), scale_y=chance.uniform(0.8, 1.3))
        if not first and chance.random() < 0.3:
            layer = layer._replace(angle=chance.randrange(360))
        if chance.random() < 0.15:
            layer = layer._replace(tint=(255, 220, 220, chance.randint(128, 255)))
        layers.append(layer._replace(image=0, image_type=RGBA) if chance.random() < 0.05 else layer)
    return Frame(tuple(layers))


def _flip(frame: Frame) -> Frame:
    layers = (layer._replace(x=-layer.x, mirror=True, angle=-layer.angle) for layer in frame.layers)
    return frame._replace(layers=tuple(layers))


def _compare(ours: Path, theirs: Path) -> None:
    """Pillow samples scaled and turned layers a little differently, so those need only nearly coincide."""
    if len(list(ours.glob("*.gif"))) != len(list(theirs.glob("*.gif"))):
        raise Mismatch(f"{ours} has another number of GIFs than the baseline.")
    for (name, our), (_, their) in zip(_frames(ours), _frames(theirs), strict=True):
        if name.endswith("frame 0"):
            same = np.array_equal(our, their)
        else:
            same = bool(np.logical_and(our, their).sum() > 0.75 * np.logical_or(our, their).sum()) or (
                _near(our, their) and _near(their, our)  # a shift is much of a small shape
            )
        if not same:
            raise Mismatch(f"{ours}, {name}, differs from the baseline's.")


def _near(these: Bitmap, those: Bitmap) -> bool:
    """Whether each visible pixel of one frame is within four of a visible pixel of the other.

    Pillow turns an image about its centre, and the game about a pixel up to one away. A half turn
    doubles that, scaling adds a third, and each rounds.
    """
    reach = Image.fromarray(those > 0).convert("L").filter(ImageFilter.MaxFilter(9))
    return bool(np.asarray(reach)[these > 0].all())


def _frames(folder: Path) -> Iterator[tuple[str, Bitmap]]:
    """Each frame, with its origin at the same place in a canvas that holds any of them."""
    sheet = Image.open(folder / "sheet.png").convert("RGBA")
    for number, action in enumerate(json.loads((folder / "sprite.json").read_bytes())["actions"]):
        for step, frame in enumerate(action["frames"]):
            x, y = frame["x"], frame["y"]
            canvas = Image.new("RGBA", (256, 256))
            box = sheet.crop((x, y, x + frame["width"], y + frame["height"]))
            canvas.paste(box, (128 - frame["originX"], 180 - frame["originY"]))
            pixels = np.array(canvas).view("<u4")[..., 0]
            yield f"action {number}, frame {step}", pixels * (pixels >> 24 > 0)
