"""Indexing the Unity packs, cold, against loading each bundle with UnityPy."""

import json
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from gamelode.afkj.bundles.index import PackIndex
from gamelode.afkj.formats.serialized import ASSET_BUNDLE
from gamelode.demo.afkj import packs
from gamelode.demo.afkj.painting.portraits import hero

from .harness import Bench, Mismatch, Result

PACKS = 312
"""A twentieth of an install, all of which would keep the baseline busy for half an hour."""
_BUNDLES_IN_A_PACK = 37
_SERIAL = b"NNNNNNNN"


def measure(bench: Bench) -> Iterator[Result]:
    count = bench.scaled(PACKS)
    source = bench.source("packs", partial(write_packs, count=count))
    out, listed = bench.fresh(), bench.fresh()
    timing = bench.gamelode("search", source=source, out=out, only="sprite_00000001_0")
    plain = bench.baseline("bundles", source, listed)
    indexes = (PackIndex.from_json(path.read_bytes()) for path in out.glob("*/packs/*.json"))
    names = {
        index.name: [each[1] for bundle in index.bundles for each in bundle.objects] for index in indexes
    }
    if names != json.loads(listed.read_bytes()):
        raise Mismatch("The index does not hold the names that UnityPy reads.")
    note = f"{count * _BUNDLES_IN_A_PACK:,} bundles"
    yield Result("index of the packs, cold", timing, "UnityPy on each bundle", plain, 20, note)


def write_packs(root: Path, count: int) -> None:
    """Bundles of seven objects, the game's average. They differ only in their names."""
    serial = _SERIAL.decode()
    boxes = {f"sprite_{serial}_{number}": (number * 45, 0, 45, 248) for number in range(4)}
    objects = [
        packs.texture(f"page_{serial}", hero(1)),
        *packs.atlas(f"atlas_{serial}", boxes, packs.pointer(1)),
    ]
    template = packs.write_serialized([*objects, (ASSET_BUNDLE, {"m_Name": f"bundle_{serial}"})])
    for pack in range(count):
        numbers = range(pack * _BUNDLES_IN_A_PACK, (pack + 1) * _BUNDLES_IN_A_PACK)
        bundles = (packs.wrap_serialized(f"CAB-{n}", template.replace(_SERIAL, b"%08d" % n)) for n in numbers)
        (root / f"pack{pack}.lpak").write_bytes(b"".join(bundles))
