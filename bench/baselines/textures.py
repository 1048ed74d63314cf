"""Every texture under ui/ to PNG, with texture2ddecoder and Pillow's default save.

Usage: textures.py SOURCE [OUT]. With no OUT it only decodes, which no exporter can beat on one core.
"""

import struct
import sys
from pathlib import Path

import lz4.block
import texture2ddecoder
from PIL import Image

BLOCKS = {0x0D: 6, 0x0E: 8}
SRGB = [
    round(255 * (12.92 * x if x <= 0.0031308 else 1.055 * x ** (1 / 2.4) - 0.055))
    for x in (level / 255 for level in range(256))
]
TABLE = SRGB * 3 + list(range(256))


def main(ui: Path, out: Path | None) -> None:
    for path in sorted(ui.rglob("*.png")):
        data = path.read_bytes()
        width, height, code, size = struct.unpack_from("<HHBi", data, 3)
        blocks = lz4.block.decompress(data[12:], uncompressed_size=size)
        texels = texture2ddecoder.decode_astc(blocks, width, height, BLOCKS[code], BLOCKS[code])
        if out:
            target = out / path.relative_to(ui)
            target.parent.mkdir(parents=True, exist_ok=True)
            Image.frombytes("RGBA", (width, height), texels, "raw", "BGRA", 0, -1).point(TABLE).save(target)


if __name__ == "__main__":
    main(Path(sys.argv[1], "ui"), Path(sys.argv[2]) if len(sys.argv) > 2 else None)
