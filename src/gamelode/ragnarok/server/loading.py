"""A whole server: each file is parsed alone, and then the rows are applied in the server's order."""

import re
from codecs import BOM_UTF8
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any

from gamelode.errors import GamelodeError
from gamelode.kinds.kind import Json
from gamelode.ragnarok.formats.code_pages import FileText
from gamelode.ragnarok.server.headers import read_looks
from gamelode.ragnarok.server.items import Items
from gamelode.ragnarok.server.layout import SCRIPTS, Layout
from gamelode.ragnarok.server.maps import Maps
from gamelode.ragnarok.server.monsters import Monsters
from gamelode.ragnarok.server.rates import multipliers
from gamelode.ragnarok.server.rows import Parsed, Problems, Sheet
from gamelode.ragnarok.server.scripts import read_headers
from gamelode.ragnarok.server.text_db import read_text_table
from gamelode.ragnarok.server.world import INVISIBLE, World
from gamelode.ragnarok.server.yaml_db import read_yaml
from gamelode.reading.files import File

_CONSTANT = re.compile(r"^(\w+)[ \t]+(-?\d{1,9})[ \t\r]*$", re.MULTILINE)


def parse_file(file: File, table: str, encoding: str | None, stated: Sequence[str]) -> Parsed:
    """`table` is a key of `Layout.files`. The server passes its text on as it is, so that is decoded as the
    client's files are: see `FileText` for the last two."""
    data = file.read()
    if table == SCRIPTS:
        return read_headers(data, _decoder(data, encoding, stated))
    data = data.removeprefix(BOM_UTF8)
    text = "\n".join(map(_decoder(data, encoding, stated), data.splitlines()))
    return read_yaml(text) if file.name.lower().endswith(".yml") else read_text_table(text, table)


def _decoder(data: bytes, encoding: str | None, stated: Sequence[str]) -> Callable[[bytes], str]:
    lines = () if data.isascii() else data.splitlines()
    file = FileText([line for line in lines if not line.isascii()], encoding, stated)

    def decode(raw: bytes) -> str:
        return (
            raw.decode() if raw.isascii() else file.decode(raw) or raw.decode(file.code_page.name, "replace")
        )

    return decode


def load_server(
    layout: Layout, parsed: Callable[[File, str], Parsed], jobs: Iterable[Json]
) -> dict[str, Any]:
    """The server's records under the names of their kinds, and its `maps`, `ways` and `problems`.

    Items and monsters are pairs of an id and a `server`. `jobs` are the client's, whose constants name the
    looks if the folder lacks the server's source code.
    """

    def sheets(table: str) -> Iterable[Sheet]:
        return (Sheet(file.name, parsed(file, table)) for file in layout.files[table])

    problems, looks = Problems(), _looks(layout, jobs)
    maps = Maps(layout, problems)
    items = Items(sheets("item_db"), sheets("item_avail"), problems)
    if not items.records:
        raise GamelodeError(
            " ".join([f"The server {layout.root} has no items.", *[*layout.warnings, *problems][:1]]),
            "Check server= and renewal=.",
        )
    monsters = Monsters(sheets, items, looks, layout, problems)
    world = World(sheets(SCRIPTS), items, monsters, maps, looks, layout.battle, problems)
    return {
        "items": sorted(items.records.items()),
        "monsters": sorted(monsters.records.items()),
        "spawns": world.spawns,
        "npcs": world.npcs,
        "warps": world.warps,
        "shops": world.shops,
        "multipliers": _multipliers(layout.battle, monsters.ratios),
        "maps": maps.loaded,
        "ways": world.ways,
        "problems": list(problems),
    }


def _looks(layout: Layout, jobs: Iterable[Json]) -> dict[str, int]:
    looks = {job["constant"].removeprefix("JT_").upper(): job["id"] for job in jobs if job["constant"]}
    for file in layout.look_files:
        text = file.read().decode("ascii", "replace")
        looks |= {name.upper(): int(value) for name, value in _CONSTANT.findall(text)}
        looks.update(read_looks(text))
    return {"FAKENPC": -1, "FAKE_NPC": -1, "INVISIBLE": INVISIBLE} | looks


def _multipliers(battle: Mapping[str, int], ratios: Mapping[int, Json]) -> list[Json]:
    general: list[Json] = [
        {"name": name, "value": value, "item": None, "monsters": []}
        for name, value in multipliers(battle).items()
    ]
    return general + [
        {"name": f"mob_item_ratio_{item}", "value": it["value"], "item": item, "monsters": it["monsters"]}
        for item, it in sorted(ratios.items())
    ]
