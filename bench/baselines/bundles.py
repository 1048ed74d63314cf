"""The names of the art in every pack, by loading each bundle with UnityPy and peeking at its objects.

Usage: bundles.py SOURCE OUT.json
"""

import json
import struct
import sys
import warnings
from collections.abc import Iterator
from pathlib import Path

import UnityPy

NAMED = {"Texture2D", "Sprite", "SpriteAtlas", "AssetBundle", "TextAsset"}


def bundles(pack: bytes) -> Iterator[bytes]:
    start = 0
    while start < len(pack):
        size_at = pack.index(b"\0", pack.index(b"\0", start + 12) + 1) + 1
        (size,) = struct.unpack_from(">q", pack, size_at)
        yield pack[start : start + size]
        start += size


def main(source: Path, out: Path) -> None:
    UnityPy.config.FALLBACK_UNITY_VERSION = "2021.3.30f1"
    warnings.simplefilter("ignore")
    names = {
        path.stem: [
            item.peek_name()
            for bundle in bundles(path.read_bytes())
            for item in UnityPy.load(bundle).objects
            if item.type.name in NAMED
        ]
        for path in source.glob("*.lpak")
    }
    out.write_text(json.dumps(names))


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]))
