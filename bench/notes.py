"""`diff against=` across a patch as noisy as a real one, and the size of the baseline."""

import json
import shutil
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from random import Random

import orjson

from .feed import install
from .harness import Bench, Mismatch, Result

_EDITED_TABLES, _EDITED_TEXTS = 0.25, 0.002
"""A real patch rewrites about a quarter of the tables' files. The share of texts is a guess."""


def measure(bench: Bench) -> Iterator[Result]:
    earlier, later = bench.fresh(), bench.fresh()
    built = bench.gamelode("feed", "tables", source=install(bench), out=earlier)
    bench.gamelode("accept", out=earlier)
    size = sum(path.stat().st_size for path in (earlier / "baseline").rglob("*") if path.is_file())
    _drop_repeated_skills(earlier / "raw/tables/Skill")
    shutil.copytree(earlier, later)
    edited = _patch(later / "raw")

    timing = bench.gamelode("diff", against=earlier, out=later)

    counts = Counter[str]()
    for family in json.loads((later / "build/diff.json").read_bytes())["tables"].values():
        counts.update(family)
    if +counts != +Counter(changed=edited):
        raise Mismatch(f"{edited:,} rows were edited, and the notes count {dict(counts)}.")
    note = f"{edited:,} rows; the goal is 15 s of CPU and 500 MB. The baseline is {size / 1e6:.1f} MB"
    yield Result("diff against=", timing, "building one side", built, None, note)


def _drop_repeated_skills(folder: Path) -> None:
    """The generator draws its keys at random, where the game's are unique."""
    seen: set[str] = set()
    for path in sorted(folder.iterdir()):
        table = orjson.loads(path.read_bytes())
        if not seen.isdisjoint(table["rows"]):
            table["rows"] = {key: row for key, row in table["rows"].items() if key not in seen}
            path.write_bytes(orjson.dumps(table))
        seen.update(table["rows"])


def _patch(raw: Path) -> int:
    """Move every skill row to another partition, and edit rows and texts. Returns how many rows."""
    random, edited = Random(0), 0
    partitions = sorted((raw / "tables/Skill").iterdir())
    contents = [path.read_bytes() for path in partitions]
    for path, data in zip(partitions, [*contents[1:], contents[0]], strict=True):
        path.write_bytes(data)
    index = orjson.loads((raw / "tables/SkillIndex.json").read_bytes())
    suffixes = [path.stem.removeprefix("Skill") for path in partitions]
    moved = dict(zip([*suffixes[1:], suffixes[0]], suffixes, strict=True))
    for row in index["rows"].values():
        row["Partition"] = moved[row["Partition"]]
    (raw / "tables/SkillIndex.json").write_bytes(orjson.dumps(index))

    for path in sorted([*raw.glob("tables/Table*.json"), *raw.glob("tables/Family*/*.json")]):
        if random.random() < _EDITED_TABLES:
            table = orjson.loads(path.read_bytes())
            for row in list(table["rows"].values())[::10] if "Field0" in table["fields"] else ():
                row["Field0"], edited = "edited", edited + 1
            path.write_bytes(orjson.dumps(table))
    for path in raw.glob("locales/[!_]*.json"):
        texts = orjson.loads(path.read_bytes())
        for key in list(texts)[:: round(1 / _EDITED_TEXTS)]:
            texts[key] += " now"
        path.write_bytes(orjson.dumps(texts))
    return edited
