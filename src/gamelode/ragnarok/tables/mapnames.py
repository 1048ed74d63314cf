"""The names under which the client shows its maps."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

from gamelode.ragnarok.formats.bom import without_bom
from gamelode.ragnarok.formats.names import decode_name, name_key
from gamelode.ragnarok.tables.catalog import EXTENSIONS, Catalog, named

if TYPE_CHECKING:
    from gamelode.ragnarok.client.entry import Entry
    from gamelode.ragnarok.client.layered import Client

_LIST = "data/mapnametable.txt"
_LINE = re.compile(rb"^[ \t]*+(?!//)([^#\r\n]+)#([^#\r\n]*)", re.MULTILINE)


def name_sources(client: Client) -> list[Entry]:
    """All that `map_names` may read. mapInfo can be a stub that loads other scripts of its folder."""
    scripts = client.entries(extensions=EXTENSIONS)
    variants = named(scripts, "mapinfo")
    neighbours = [entry for entry in scripts if variants and entry.key.startswith("system")]
    return list(
        {entry.key: entry for entry in (*variants, *neighbours, client.find(_LIST)) if entry}.values()
    )


def map_names(client: Client, encoding: str) -> dict[str, str]:
    """By the map's name in lower case, with no extension. `mapTbl` wins over `mapnametable.txt`."""
    sources = {entry.key: entry for entry in name_sources(client)}
    listed = client.find(_LIST)
    names = dict(_LINE.findall(without_bom(listed.read(), listed.source))) if listed else {}
    if variants := named(sources.values(), "mapinfo"):
        names |= _from_script(variants[0], sources)
    return {
        decode_name(file.strip()).lower().removesuffix(".rsw"): name.decode(encoding, "replace").strip()
        for file, name in names.items()
        if name.strip()
    }


def _from_script(script: Entry, sources: dict[str, Entry]) -> dict[bytes, bytes]:
    from gamelode.ragnarok.lua.values import Table
    from gamelode.ragnarok.tables.loader import Loader

    loader = Loader(lambda name: sources.get(name_key(name)), Catalog.of({}))
    maps = loader.run(script.name).globals.get(b"mapTbl")
    rows = maps.items() if isinstance(maps, Table) else ()
    names = {file: row.get(b"displayName") for file, row in rows if isinstance(row, Table)}
    return {file: name for file, name in names.items() if type(file) is type(name) is bytes}
