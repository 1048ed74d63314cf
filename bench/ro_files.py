"""`ro_files` on 20,000 entries and 300 MB: plain, all enciphered, and its memory at 200,000 entries."""

import shutil
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import numpy as np

from gamelode.demo.ragnarok.archives import Cipher, GrfWriter
from gamelode.reading.fingerprint import digest_file

from .harness import Bench, Mismatch, Result, Timing

_FOLDERS = ("sprite/몬스터", "sprite/아이템", "texture/유저인터페이스/item", "model/내부소품", "wav")


def measure(bench: Bench) -> Iterator[Result]:
    plain, enciphered = archive(bench), archive(bench, "mixed")

    reference = bench.fresh()
    bench.baseline("ro_files", plain, reference)
    expected = _contents(reference)
    theirs = bench.best(lambda: bench.baseline("ro_files", plain, bench.fresh()))
    ours = _cold(bench, plain, expected)
    yield Result("ro_files, cold", ours, "a plain zlib loop", theirs)
    if extractor := shutil.which("grf-extractor"):
        node = bench.best(lambda: bench.time([extractor, "-g", plain, "-o", bench.fresh()]))
        note = "not the same result: 1.0.34 inflates each entry, but writes its packed bytes"
        yield Result("ro_files, cold", ours, "npm's grf-extractor", node, note=note)
    yield Result("ro_files, all enciphered", _cold(bench, enciphered, expected), "plain", ours)
    bench.discard_outputs()

    many = min(bench.scaled(200_000), 200_000)
    crowded = bench.source("grf-crowded", partial(_generate, many, 600, "none")) / "data.grf"
    out = bench.fresh()
    yield Result(f"ro_files, {many:,} entries", bench.gamelode("ro_files", client=crowded, out=out))
    idle = bench.best(lambda: bench.gamelode("ro_files", client=crowded, out=out))
    yield Result("the same, with nothing to do", idle)

    cleaned = bench.gamelode("clean", out=out)
    if (out / "ragnarok").exists():
        raise Mismatch("`clean` left some of the files.")
    bench.gamelode("ro_files", client=crowded, out=out)
    yield Result("clean, of the same", cleaned, "rm -r", bench.time(["rm", "-r", out]), target=1)


def archive(bench: Bench, cipher: Cipher = "none") -> Path:
    return (
        bench.source(f"grf-{cipher}", partial(_generate, bench.scaled(20_000), 15_000, cipher)) / "data.grf"
    )


def _cold(bench: Bench, client: Path, expected: dict[Path, str]) -> Timing:
    def run() -> Timing:
        out = bench.fresh()
        timing = bench.gamelode("ro_files", client=client, out=out)
        if _contents(out / "ragnarok/files") != expected:
            raise Mismatch(f"ro_files and the zlib loop wrote different files for {client}.")
        return timing

    return bench.best(run)


def _contents(folder: Path) -> dict[Path, str]:
    return {path.relative_to(folder): digest_file(path) for path in folder.rglob("*") if path.is_file()}


def _generate(count: int, mean_size: int, cipher: Cipher, root: Path) -> None:
    """Sizes have a long tail. The content is like palette art, and packs to about a third."""
    random = np.random.default_rng(0)
    strokes = random.integers(0, 64, (4096, 8), np.uint8)
    art = strokes[(random.random(1 << 20) ** 8 * len(strokes)).astype(int)].tobytes()
    spread = random.lognormal(0, 1.2, count)
    sizes = (spread * mean_size / spread.mean()).astype(int).clip(1, len(art) // 2)
    with open(root / "data.grf", "wb") as file:
        writer = GrfWriter(file)
        for number, size in enumerate(sizes.tolist()):
            # Half the files crowd into a few folders, and the rest lie a hundred to a folder.
            folder = _FOLDERS[number // 2 % len(_FOLDERS)] + f"/{number // 1000}" * (number % 2)
            start = random.integers(len(art) - size)
            writer.add(f"data/{folder}/Prt_마을소품_{number}.bmp", art[start : start + size], cipher=cipher)
        writer.finish()
