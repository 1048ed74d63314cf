"""What a map's masks and manifest cost with no decoding at all: hashing its files and writing the outputs."""

import csv
import json
from collections.abc import Iterable, Mapping
from pathlib import Path

import numpy as np
import xxhash
from numpy.typing import NDArray
from PIL import Image


def hash_and_save(
    sources: Iterable[Path],
    masks: Mapping[str, NDArray[np.uint8]],
    sheets: Mapping[str, list[list[str]]],
    documents: Mapping[str, object],
    out: Path,
) -> None:
    """Write ready values with the usual libraries."""
    hash_and_copy(sources, {name: json.dumps(value).encode() for name, value in documents.items()}, out)
    for name, mask in masks.items():
        Image.fromarray(mask).save(out / name)
    for name, rows in sheets.items():
        with open(out / name, "w", newline="") as file:
            csv.writer(file).writerows(rows)


def hash_and_copy(sources: Iterable[Path], files: Mapping[str, bytes], out: Path) -> None:
    """Write bytes that are already encoded."""
    for source in sources:
        xxhash.xxh3_64_digest(source.read_bytes())
    out.mkdir(parents=True, exist_ok=True)
    for name, data in files.items():
        (out / name).write_bytes(data)
