"""`textures`, cold, against a plain loop over texture2ddecoder and Pillow."""

from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import cache, partial
from pathlib import Path
from random import Random

import numpy as np
from PIL import Image, ImageChops

from gamelode.demo.afkj.painting.portraits import hero
from gamelode.demo.afkj.textures import ASTC_CODES, as_stored, astc_blocks, wrap_blocks
from gamelode.pictures.png import Pixels

from .harness import Bench, Mismatch, Result

TEXTURES = 11_800
_KINDS = {(180, 248, 6): 60, (280, 168, 6): 25, (300, 565, 6): 8, (508, 716, 6): 4, (508, 716, 8): 3}
"""The game's known sizes, with a block size. The shares are ours, since its own are not known."""
_MOST_LEVELS_APART, _MOST_LARGER = 3, 1.10


def measure(bench: Bench) -> Iterator[Result]:
    source, ours, theirs = pictures(bench), bench.fresh(), bench.fresh()
    timing = bench.gamelode("textures", source=source, out=ours)
    plain = bench.baseline("textures", source, theirs)
    ratio = _compare(ours / "raw/textures", theirs)
    yield Result(
        "textures, cold", timing, "texture2ddecoder and Pillow", plain, 3.5, f"files {ratio - 1:+.1%}"
    )
    yield Result("textures, cold", timing, "decoding alone", bench.baseline("textures", source))


def pictures(bench: Bench) -> Path:
    return bench.source("textures", partial(write_textures, count=bench.scaled(TEXTURES)))


def write_textures(root: Path, count: int) -> None:
    """Each is a window onto one encoded mural, since encoding them all would take longer than the run."""
    random = Random(0)
    for number, (width, height, block) in enumerate(
        random.choices(list(_KINDS), list(_KINDS.values()), k=count)
    ):
        mural = _mural_blocks(block)
        rows, columns = -(-height // block), -(-width // block)
        top, left = random.randrange(mural.shape[0] - rows), random.randrange(mural.shape[1] - columns)
        blocks = mural[top : top + rows, left : left + columns].tobytes()
        path = root / f"ui/icon/set{number // 200}/picture_{number}.png"
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(wrap_blocks(blocks, width, height, ASTC_CODES[block]))


@cache
def _mural_blocks(block: int) -> Pixels:
    height = len(_mural())
    return np.frombuffer(astc_blocks(_mural(), block), np.uint8).reshape(-(-height // block), -1, 16)


@cache
def _mural() -> Pixels:
    """Portraits cut out and roughened to be like the game's: half clear, and a byte a pixel as PNG."""
    y, x = np.ogrid[-1:1:248j, -1:1:180j]
    alpha = np.clip(30 * (0.85 - np.hypot(x, y)), 0, 1) * 255
    cut_outs = [np.dstack((hero(seed)[..., :3] * (alpha > 0)[..., None], alpha)) for seed in range(9)]
    mural = np.vstack([np.hstack(cut_outs[start : start + 3]) for start in (0, 3, 6)]).astype(np.uint8)
    height, width = mural.shape[:2]
    random = np.random.default_rng(0)
    light = np.ones((height, width), np.float32)
    for grain, strength in ((2, 0.03), (5, 0.05), (16, 0.06)):
        noise = random.normal(0, strength, (height // grain, width // grain)).astype(np.float32)
        light += np.asarray(Image.fromarray(noise).resize((width, height), Image.Resampling.BICUBIC))
    colours = np.clip(mural[..., :3] * light[..., None], 0, 255).astype(np.uint8)
    return as_stored(np.dstack((colours, mural[..., 3])))


def _compare(ours: Path, theirs: Path) -> float:
    """Our bytes over theirs."""
    names, expected = (
        sorted(path.relative_to(root) for path in root.rglob("*.png")) for root in (ours, theirs)
    )
    if names != expected:
        raise Mismatch(f"We wrote {len(names):,} textures, and the baseline {len(expected):,}.")

    def check(name: Path) -> None:
        with Image.open(ours / name) as mine, Image.open(theirs / name) as plain:
            if (
                mine.size != plain.size
                or np.max(ImageChops.difference(mine, plain).getextrema()) > _MOST_LEVELS_APART
            ):
                raise Mismatch(f"{name} differs from the baseline's.")

    with ThreadPoolExecutor() as threads:
        list(threads.map(check, names))
    our_bytes, their_bytes = (sum((root / name).stat().st_size for name in names) for root in (ours, theirs))
    if our_bytes > their_bytes * _MOST_LARGER:
        raise Mismatch(f"Our textures take {our_bytes:,} bytes, and the baseline's {their_bytes:,}.")
    return our_bytes / their_bytes
