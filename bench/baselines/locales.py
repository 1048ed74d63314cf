"""Each language file as JSON, by a `struct` loop: locales.py <data root> <output folder>"""

import json
import struct
import sys
from pathlib import Path


def main(root: Path, out: Path) -> None:
    out.mkdir(parents=True)
    for path in sorted(root.glob("Config/AutoGenConfigBytes/LanguageDb*.bytes")):
        data = path.read_bytes()
        _, header, entries, slots = struct.unpack_from("<4I", data)
        first = header + 16 * slots
        texts = {}
        for key, pointer, _ in struct.iter_unpack("<QII", data[first : first + 16 * entries]):
            (length,) = struct.unpack_from("<H", data, pointer)
            texts[str(key)] = data[pointer + 2 : pointer + 2 + length].decode()
        code = path.stem.removeprefix("LanguageDb").lower()
        (out / f"{code}.json").write_text(
            json.dumps(texts, ensure_ascii=False, separators=(",", ":")), "utf-8"
        )


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
