"""What each picture of a set is made from, or why there can be none."""

from collections.abc import Iterator
from dataclasses import dataclass
from posixpath import basename, dirname, splitext
from typing import TYPE_CHECKING, Any, NamedTuple

import orjson

from gamelode.engine.job import Job
from gamelode.ragnarok.client.entry import Entry
from gamelode.ragnarok.client.layered import Client
from gamelode.ragnarok.kinds.jobs import COMPANIONS
from gamelode.ragnarok.sprites.catalogue import SpriteFiles
from gamelode.ragnarok.tables.choices import Choices
from gamelode.ragnarok.tables.links import MINIMAPS, SPRITES
from gamelode.reading.portable import portable

if TYPE_CHECKING:
    from gamelode.ragnarok.characters.outfit import Outfit


class Copy(NamedTuple):
    """A PNG that `ro_tables` wrote."""

    png: str


class Dressed(NamedTuple):
    outfit: "Outfit"
    still: int | None = None
    """The action whose first frame is shown. With none, it idles facing south."""


HEADLESS = "the client has no head for its body"
"""The one reason that the console tells too, since all else of such a picture is there."""

Subject = Copy | Entry | SpriteFiles | Dressed | str
"""An entry is a bitmap. Text is the reason why there is no picture."""
Subjects = Iterator[tuple[object, Subject]]


@dataclass
class Sources:
    client: Client
    choices: Choices
    job: Job

    def records(self, kind: str) -> list[dict[str, Any]]:
        records: list[dict[str, Any]] = orjson.loads(self.job.read(f"ragnarok/data/{kind}.json") or b"[]")
        return records


def linked(
    kind: str, field: str, folder: str, name: str, sources: Sources, only_named: bool = False
) -> Subjects:
    """The picture that each record links to. Its field `name` names the file in `folder`."""
    for record in sources.records(kind):
        if record[field]:
            yield record["id"], Copy(record[field]["png"])
        elif record[name]:
            yield record["id"], f"the client has no readable picture {record[name]} in {folder}"
        elif not only_named:
            yield record["id"], "the client's tables name no picture for it"


def idling(kind: str, which: str, folder: str, sources: Sources) -> Subjects:
    """The game looks for a sprite only in the `folder` of its kind, though another may hold a namesake."""
    for record in sources.records(kind):
        if record["kind"] == which:
            stem = COMPANIONS.get(record["id"])
            if not (stem and sources.client.find(f"{SPRITES}/{stem}.spr")):
                stem = f"{folder}/{record['name']}"
            yield record["id"], _sprite(sources.client, f"{SPRITES}/{stem}")


def _sprite(client: Client, stem: str) -> Subject:
    if stem.lower().endswith(".gr2"):
        return f"{basename(stem)} is a 3D model, and not a sprite"
    if (spr := client.find(f"{stem}.spr")) and (act := client.find(f"{stem}.act")):
        return SpriteFiles(spr, act)
    return f"the client lacks {stem}.{'act' if spr else 'spr'}"


def minimaps(sources: Sources) -> Subjects:
    """Of each map that the tables name, and any other that the client has."""
    found: dict[str, Subject] = {}
    for entry in sources.client.entries(extensions=(".bmp",)):
        name = splitext(basename(entry.key))[0]
        if basename(dirname(entry.key)) == "map" and sources.client.find(f"{MINIMAPS}/{name}.bmp") == entry:
            found[name] = entry
    for place in sources.records("places"):
        lack = f"the client has no picture {place['map']} in {MINIMAPS}"
        found.setdefault(place["map"], Copy(place["minimap"]["png"]) if place["minimap"] else lack)
    return ((portable(name.replace("/", "_")), found[name]) for name in sorted(found) if name)
