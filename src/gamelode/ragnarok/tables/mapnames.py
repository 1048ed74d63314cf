"""What the client's tables say of its maps. Each map goes by the name of its files, in lower case."""

from __future__ import annotations

import posixpath
from collections import defaultdict
from dataclasses import dataclass
from typing import TYPE_CHECKING

from gamelode.ragnarok.formats.text_table import FILE_NAME
from gamelode.ragnarok.tables.links import MINIMAPS
from gamelode.ragnarok.tables.precedence import EXTENSIONS, is_named
from gamelode.ragnarok.tables.rows import fields

if TYPE_CHECKING:
    from gamelode.ragnarok.client.entry import Entry
    from gamelode.ragnarok.client.layered import Client
    from gamelode.ragnarok.tables.reader import ClientTables

SCRIPT = "mapinfo"
_NAMES, _MUSIC, _ALIASES = "mapnametable", "mp3nametable", "resnametable"


@dataclass(frozen=True)
class MapFacts:
    names: dict[str, str]
    music: dict[str, str]
    originals: dict[str, str]
    """For each clone, the map whose files it uses."""
    clones: dict[str, list[str]]
    minimap_aliases: dict[str, str]

    def minimaps(self, map: str) -> list[str]:
        """The names to try. The game turns to an alias only for a file that it lacks."""
        return [map, self.minimap_aliases.get(map, map)]


def name_sources(client: Client) -> list[Entry]:
    """All that the world index may read. mapInfo can be a stub that loads others of a `System` folder."""
    scripts = client.entries(extensions=EXTENSIONS)
    variants = [entry for entry in scripts if is_named(entry.key, SCRIPT)]
    neighbours = [entry for entry in scripts if variants and "/system" in f"/{entry.key}"]
    lists = (client.find(f"data/{name}.txt") for name in (_NAMES, _MUSIC, _ALIASES))
    found = (*variants, *neighbours, *lists, *client.entries(MINIMAPS))
    return list({entry.key: entry for entry in found if entry}.values())


def map_facts(tables: ClientTables) -> MapFacts:
    """mapInfo's names win over those of `mapnametable.txt`."""
    names: list[tuple[str, object]] = [(file, name) for file, name in tables.text(_NAMES, key=FILE_NAME)]
    names += [(file, fields(row).get("displayName")) for file, row in fields(tables.table("mapTbl")).items()]
    music = tables.text(_MUSIC, key=FILE_NAME, files=True)
    aliases: dict[str, dict[str, str]] = defaultdict(dict)
    for alias, file in tables.text(_ALIASES, key=FILE_NAME, files=True):
        if file and _map(alias) != _map(file):
            aliases[alias[-3:].lower()][_map(alias)] = _map(file)
    originals = dict(sorted((aliases["gat"] | aliases["rsw"]).items()))
    clones = defaultdict(list)
    for clone, original in originals.items():
        clones[original].append(clone)
    return MapFacts(
        names={_map(file): name.strip() for file, name in names if isinstance(name, str) and name.strip()},
        music={_map(file): f"BGM/{_file(track)}" for file, track in music if track},
        originals=originals,
        clones=dict(clones),
        minimap_aliases=aliases["bmp"],
    )


def _file(path: str) -> str:
    return posixpath.basename(path.strip().replace("\\", "/"))


def _map(path: str) -> str:
    return posixpath.splitext(_file(path))[0].lower()
