"""A 400x400 map: its masks and manifest beside the cost of hashing and writing, and its whole scene."""

import csv
import json
import time
from collections.abc import Callable, Iterator
from dataclasses import replace
from pathlib import Path

import numpy as np
from PIL import Image

from gamelode.demo.ragnarok.map_models import models
from gamelode.demo.ragnarok.map_textures import textures
from gamelode.demo.ragnarok.map_writers import write_rsm
from gamelode.demo.ragnarok.maps import downs
from gamelode.ragnarok.client.layered import Client
from gamelode.ragnarok.formats.rsm import read_rsm
from gamelode.ragnarok.maps.describe import describe
from gamelode.ragnarok.maps.export import data_files
from gamelode.ragnarok.maps.level import load_level

from .baselines import ro_maps as plain
from .harness import Bench, Mismatch, Result, Timing

_NAME = "lode_fild01"
_VARIANTS = 12
"""Copies of each model, with their own textures: a real field has some 60 models and 100 textures."""


def measure(bench: Bench) -> Iterator[Result]:
    cubes = 32 if bench.tiny else 200
    folder = bench.source("map", lambda folder: _generate(folder, cubes))
    whole, ours, theirs = bench.fresh(), bench.fresh(), bench.fresh()
    command = bench.gamelode("ro_maps", client=folder, out=whole)
    built = whole / "ragnarok/maps" / _NAME
    manifest = json.loads((built / "manifest.json").read_bytes())
    title = f"{2 * cubes}x{2 * cubes} map"
    note = f"{len(manifest['models']):,} placements of {len(manifest['assets']['models'])} models"
    yield Result(f"{title}, whole scene", command, note=note)

    # The command always draws the scene too, so the rest is timed within this process.
    client = Client.open(folder)
    sources = [folder / f"data/{_NAME}.{kind}" for kind in ("gat", "gnd", "rsw")]
    sources += (folder / file for file in manifest["assets"]["models"])
    timing = _in_process(bench, lambda: _masks_and_manifest(client, ours))
    files = {path.name: path.read_bytes() for path in ours.iterdir()}
    masks = {name: np.asarray(Image.open(built / name)) for name in files if name.endswith(".png")}
    sheets = {path.name: [*csv.reader(path.read_text().splitlines())] for path in built.glob("*.csv")}
    documents = {name: json.loads((built / name).read_bytes()) for name in files if name.endswith(".json")}
    usual = _in_process(bench, lambda: plain.hash_and_save(sources, masks, sheets, documents, theirs))
    _compare(ours, theirs)
    name = f"{title}, masks and manifest"
    yield Result(name, timing, "hashing; saving with Pillow, csv and json", usual, 1 / 3, "in one process")
    floor = _in_process(bench, lambda: plain.hash_and_copy(sources, files, theirs))
    yield Result(name, timing, "hashing; writing the finished bytes", floor, note="the limit")


def _generate(client: Path, cubes: int) -> None:
    editor, pictures = downs(cubes), textures(patched=False)
    editor.models[:] = (m._replace(file=f"{n % _VARIANTS}/{m.file}") for n, m in enumerate(editor.models))
    files = editor.files((1, 3), (1, 9), (2, 6), build=197)
    files |= {f"data/texture/{name}": data for name, data in pictures.items()}
    shapes = {name: read_rsm(data, name) for name, data in models().items()}
    for variant in range(_VARIANTS):
        files |= {f"data/texture/{variant}/{name}": data for name, data in pictures.items()}
        for name, shape in shapes.items():
            nodes = tuple(replace(node, textures=(f"{variant}/{node.textures[0]}",)) for node in shape.nodes)
            files[f"data/model/{variant}/{name}"] = write_rsm(replace(shape, nodes=nodes))
    for name, data in files.items():
        (client / name).parent.mkdir(parents=True, exist_ok=True)
        (client / name).write_bytes(data)


def _masks_and_manifest(client: Client, out: Path) -> None:
    """Reading an entry hashes it, so that cost is on this side too."""
    level = load_level(client, _NAME, f"data/{_NAME}")
    out.mkdir(parents=True, exist_ok=True)
    for name, data in data_files(level, describe(level)):
        (out / name).write_bytes(data)


def _in_process(bench: Bench, work: Callable[[], None]) -> Timing:
    def once() -> Timing:
        wall, cpu = time.perf_counter(), time.process_time()
        work()
        return Timing(time.perf_counter() - wall, time.process_time() - cpu, 0)

    work()  # imports and schemas are paid for once a worker, not once a map
    return bench.best(once, times=15)


def _compare(ours: Path, theirs: Path) -> None:
    readers: dict[str, Callable[[Path], object]] = {
        ".png": lambda path: Image.open(path).tobytes(),
        ".csv": Path.read_text,
        ".json": lambda path: json.loads(path.read_bytes()),
    }
    for path in ours.iterdir():
        if readers[path.suffix](path) != readers[path.suffix](theirs / path.name):
            raise Mismatch(f"{path} differs from what the command made and the baseline saved.")
