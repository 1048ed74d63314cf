"""Which files a client's tables and maps name, and through them its models."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cache
from typing import NamedTuple
from zlib import crc32

from gamelode.kinds.kind import Json
from gamelode.ragnarok.client.entry import Entry
from gamelode.ragnarok.client.layered import Client
from gamelode.ragnarok.formats.names import name_key
from gamelode.ragnarok.kinds.jobs import FOLDERS
from gamelode.ragnarok.maps.catalogue import find_maps
from gamelode.ragnarok.tables.links import CARDS, ICONS, PICTURES, SPRITES, STATUS_ICONS
from gamelode.reading.fingerprint import digest_value

NAMING = ("items", "jobs", "headgears", "garments", "skills", "statuses")
"""The kinds whose records name files."""
UNDRAWN = (45, 111, 139, 32767)
"""The looks of a warp and of hidden NPCs, for which the game loads no sprite."""

Records = Callable[[str], list[Json]]
"""Gives a kind's records by its name."""
Facts = Mapping[str, Json]
"""What `examine` found in each file, by its key."""

_BATCHES = 128


class User(NamedTuple):
    kind: str
    id: int | str
    name: str = ""

    def __str__(self) -> str:
        return f"{self.kind} {self.id}" + (f" ({self.name})" if self.name else "")


@dataclass
class Named:
    path: str
    entry: Entry | None
    users: dict[User, None] = field(default_factory=dict)


def named_files(client: Client, records: Records, facts: Facts) -> dict[str, Named]:
    """By key. Only a map or a model that has been examined adds the files that it names."""
    find, key_of, files = cache(client.find), cache(name_key), dict[str, Named]()

    def add(user: User, *choices: str) -> None:
        entry = next(filter(None, map(find, choices)), None)
        key = entry.key if entry else key_of(choices[0])
        if key not in files:
            files[key] = Named(entry.name if entry else choices[0].replace("\\", "/"), entry)
        if user not in files[key].users:
            files[key].users[user] = None
            for others in facts.get(key, {}).get("names", ()):
                add(user, *others)

    for user, path in _named_by_tables(client, records):
        add(user, path)
        if path.lower().endswith(".spr") and user.kind != "garment":  # which has an ACT for each job
            add(user, f"{path[:-4]}.act")
    for name, stem in find_maps(client).items():
        if stem in (name, f"data/{name}"):  # the game loads no map from another folder
            add(User("map", name), f"{stem}.rsw")
    return files


def unexamined(client: Client, records: Records, facts: Facts) -> dict[str, tuple[list[str], str]]:
    """The keys of the named files that `facts` lacks, in batches, each with its fingerprint."""
    batches: dict[str, list[Entry]] = {}
    for key, file in sorted(named_files(client, records, facts).items()):
        if file.entry and key not in facts:
            batches.setdefault(f"{crc32(key.encode()) % _BATCHES:03}", []).append(file.entry)
    return {
        name: ([it.key for it in entries], digest_value([it.digest for it in entries]))
        for name, entries in sorted(batches.items())
    }


def _named_by_tables(client: Client, records: Records) -> Iterator[tuple[User, str]]:
    for item in records("items"):
        user = User("item", item["id"], item["name"])
        for art in filter(None, dict.fromkeys((item["resourceName"], item["unidentified"]["resourceName"]))):
            for path in (f"{ICONS}/{art}.bmp", f"{PICTURES}/{art}.bmp", f"{SPRITES}/아이템/{art}.spr"):
                yield user, path
        if item["cardArtName"]:
            yield user, f"{CARDS}/{item['cardArtName']}.bmp"
    for job in records("jobs"):
        user = User("look", job["id"], job["name"])
        if job["name"].lower().endswith(".gr2"):
            yield user, f"data/model/3dmob/{job['name']}"
        elif job["sprite"]:
            yield user, job["sprite"]["entry"]
        elif job["kind"] and job["name"] and job["id"] not in UNDRAWN:
            yield user, f"{SPRITES}/{FOLDERS[job['kind']]}/{job['name']}.spr"
    for hat in records("headgears"):
        for gender in "남여" if hat["resourceName"] else "":
            user = User("headgear", hat["id"], hat["name"])
            yield user, f"{SPRITES}/악세사리/{gender}/{gender}{hat['resourceName']}.spr"
    for garment in records("garments"):
        user, name = User("garment", garment["id"], garment["name"]), garment["resourceName"]
        if garment["sprite"]:
            yield user, garment["sprite"]["entry"]
        elif name and not any(
            client.entries(f"{SPRITES}/로브/{it}") for it in (name, garment["englishName"]) if it
        ):
            yield user, f"{SPRITES}/로브/{name}/{name}.spr"
    for skill in records("skills"):
        user = User("skill", skill["id"], skill["name"])
        if skill["icon"]:
            yield user, skill["icon"]["entry"]
        elif skill["constant"] and skill["description"]:  # monsters' skills have no icon and no description
            yield user, f"{ICONS}/{skill['constant'].lower()}.bmp"
    for status in records("statuses"):
        if status["iconName"]:
            yield User("status", status["id"]), f"{STATUS_ICONS}/{status['iconName']}"
