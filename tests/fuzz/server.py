"""The readers of a server. Each target is one file of the demo's, read along with all the others."""

from functools import cache, partial
from pathlib import Path
from tempfile import TemporaryDirectory

import orjson

from gamelode.demo.ragnarok import maps
from gamelode.demo.ragnarok.server import write_files, write_server
from gamelode.ragnarok.server.layout import find_layout
from gamelode.ragnarok.server.loading import load_server, parse_file
from gamelode.ragnarok.server.map_cache import read_map_cache
from gamelode.reading.files import Folder


@cache
def demo():
    with TemporaryDirectory() as folder:
        write_server(root := Path(folder), maps.files())
        return {it.relative_to(root).as_posix(): it.read_bytes() for it in root.rglob("*") if it.is_file()}


def read_server(name, data):
    with TemporaryDirectory() as folder:
        files = {
            it: content
            for it, content in demo().items()
            if not (name.endswith("db.txt") and name[3:-4] in it)
        }
        write_files(Path(folder), files | {name: data})
        layout = find_layout(Path(folder), Folder, renewal=True)
        return orjson.dumps(load_server(layout, partial(parse_file, encoding="cp1252", stated=()), []))


def read_cells(data):
    return [cached.cells() for cached in read_map_cache(data, "map_cache.dat").values()]


def seeds(name):
    return [TEXT_TABLES.get(name) or demo()[name]]


TEXT_TABLES = {
    "db/item_db.txt": b"501,Potion,Potion,0,50,,70,,,,,0xFFFFFFFF,7,2,,,,,,{ heal 1,2; },{},{}\n",
    "db/mob_db.txt": b"1002,BLOB,Blob,Blob" + b",1" * 27 + b",501,70" * 13,
}
TARGETS = {
    **{
        f"server {name}": (partial(read_server, name), partial(seeds, name))
        for name in ("db/re/item_db.yml", "db/re/mob_db.yml", "npc/town.txt", "npc/mine.txt", *TEXT_TABLES)
    },
    "map_cache": (read_cells, partial(seeds, "db/map_cache.dat")),
}
