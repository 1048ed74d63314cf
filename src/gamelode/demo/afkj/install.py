"""Writes a made-up game as an install, in the real binary formats."""

import struct
import zlib
from collections.abc import Iterable, Mapping, Sequence
from itertools import chain
from pathlib import Path

from gamelode.demo.afkj.containers import write_file_table, write_jsone, write_package, write_zip_package
from gamelode.demo.afkj.game import Game, GameTable
from gamelode.demo.afkj.modules import SHAPES, PoolWriter, Shape, compile_lua, flat_module, lua
from gamelode.engine import retry

NO_CDN = "http://127.0.0.1:9/"


def write_install(
    game: Game, root: Path, *, windows: bool = False, shapes: Sequence[Shape] = SHAPES, cdn: str = NO_CDN
) -> Path:
    """Write `root/afk.bin` and the data root `root/data`, over any earlier version. Returns `root`."""
    files = install_files(game, windows=windows, shapes=shapes, cdn=cdn)
    write_tree(root / "data", files)
    (root / "afk.bin").write_bytes(write_file_table(files))
    return root


def install_files(
    game: Game, *, windows: bool = False, shapes: Sequence[Shape] = SHAPES, cdn: str = NO_CDN
) -> dict[str, bytes]:
    """The files of the data root, by name."""
    entries = package_entries(game, shapes)
    if windows:
        files = {"igame.pkg": write_zip_package(entries)}
    else:
        files = dict(zip(("igame.pkg", "igame.pkg.bin"), write_package(entries), strict=True))
    files["Game.jsone"] = write_jsone({"cdn_list": [cdn]})
    files["Version.jsone"] = write_jsone({"version": game.version, "data_build": game.build})
    for code, texts in game.text.items():
        files[f"Config/AutoGenConfigBytes/LanguageDb{code.upper()}.bytes"] = write_language(texts)
    return files | game.files


def package_entries(
    game: Game, shapes: Sequence[Shape] = SHAPES, filler: Iterable[tuple[str, GameTable]] = ()
) -> dict[str, bytes]:
    """The bytecode in `igame.pkg`, by name. A table's name picks its shape, so that a patch keeps it.

    `filler` is further tables, of which only one is held at a time.
    """
    pool = PoolWriter()
    entries = {
        f"Config/{name}.luae": compile_lua(
            flat_module(name, table, pool, shapes[zlib.crc32(name.encode()) % len(shapes)])
        )
        for name, table in chain(filler, game.tables.items())
    }
    sources = {"Config/Array.luae": pool.module()}
    for family, index in game.indexes().items():
        sources[f"Config/{family}Index.luae"] = f"config.{family}Table = {lua({family: index})}"
    for script, settings in game.scripts.items():
        stores = "".join(f"unit[{lua(name)}] = {value}\n" for name, value in settings.items())
        sources[f"Src/Battle/Units/{script}.luae"] = f"local unit = {{}}\n{stores}return unit"
    return entries | {name: compile_lua(source) for name, source in (sources | game.entries).items()}


def write_language(texts: Mapping[str, str], *, relative: bool = False) -> bytes:
    """A `LanguageDb` file. Equal texts share one string, and the hash slots are left empty."""
    slots = len(texts) // 2
    base = 0 if relative else 16 * (1 + slots + len(texts))
    entries, pool, pointers = bytearray(), bytearray(), dict[str, int]()
    for key, text in texts.items():
        if text not in pointers:
            pointers[text] = base + len(pool)
            stored = text.encode()
            pool += struct.pack("<H", len(stored)) + stored
        entries += struct.pack("<QII", int(key), pointers[text], 0)
    return struct.pack("<4I", 0, 16, len(texts), slots) + bytes(16 * slots) + entries + pool


def write_tree(root: Path, files: Mapping[str, bytes]) -> None:
    """Make `root` hold these files and no others. As in a real patch, unchanged ones are not touched."""
    wanted = {root / name: data for name, data in files.items()}
    for path in list(root.rglob("*")):
        if path.is_file() and path not in wanted:
            retry.unlink(path)
    for path, data in wanted.items():
        if not path.is_file() or path.read_bytes() != data:
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(data)
