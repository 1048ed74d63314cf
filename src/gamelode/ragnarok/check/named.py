"""Which files a client's tables and maps name, and through them its models."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cache
from typing import NamedTuple
from zlib import crc32

from gamelode.kinds.kind import Json
from gamelode.ragnarok.client.entry import Entry
from gamelode.ragnarok.client.layered import Client
from gamelode.ragnarok.formats.names import name_key
from gamelode.ragnarok.joining.expected import expected_files
from gamelode.ragnarok.maps.catalogue import find_maps
from gamelode.ragnarok.tables.links import SPRITES
from gamelode.reading.fingerprint import digest_value

NAMING = {
    "items": "item",
    "jobs": "look",
    "headgears": "headgear",
    "garments": "garment",
    "skills": "skill",
    "statuses": "status",
}
"""The kinds whose records name files, each with what a finding calls one."""

Records = Callable[[str], list[Json]]
"""Gives a kind's records by its name."""
Facts = Mapping[str, Json]
"""What `examine` found in each file, by its key."""
Batches = dict[str, tuple[list[str], str]]
"""The keys of some files, in steady groups, each with its fingerprint."""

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

    for user, path in _named_directly(client, records):
        add(user, path)
    return files


def named_by_tables(client: Client, records: Records) -> Batches:
    """The files that the tables name, and each map's RSW."""
    return _batches(map(client.find, {path for _, path in _named_directly(client, records)}))


def named_by_files(client: Client, facts: Facts) -> Batches:
    """The files that those in `facts` name, and that have not been examined."""
    named = {tuple(choices) for fact in facts.values() for choices in fact.get("names", ())}
    entries = (next(filter(None, map(client.find, choices)), None) for choices in named)
    return _batches(entry for entry in entries if entry and entry.key not in facts)


def _batches(entries: Iterable[Entry | None]) -> Batches:
    batches: dict[str, list[Entry]] = {}
    for key, entry in sorted({it.key: it for it in entries if it}.items()):
        batches.setdefault(f"{crc32(key.encode()) % _BATCHES:03}", []).append(entry)
    return {
        name: ([it.key for it in batch], digest_value([it.digest for it in batch]))
        for name, batch in sorted(batches.items())
    }


def _named_directly(client: Client, records: Records) -> Iterator[tuple[User, str]]:
    for kind, subject in NAMING.items():
        for record in records(kind):
            user = User(subject, record["id"], record["name"])
            for path in _paths(client, kind, record):
                yield user, path
                if path.lower().endswith(".spr") and kind != "garments":  # which have an ACT for each job
                    yield user, f"{path[:-4]}.act"
    for name, stem in find_maps(client).items():
        if stem in (name, f"data/{name}"):  # the game loads no map from another folder
            yield User("map", name), f"{stem}.rsw"


def _paths(client: Client, kind: str, record: Json) -> Iterator[str]:
    match kind, record:
        case "jobs", {"name": name} if name.lower().endswith(".gr2"):
            yield f"data/model/3dmob/{name}"
        case "jobs", {"kind": None, "sprite": None}:
            return  # such as a mercenary, whose sprite is among the players'
        case "headgears" | "garments", {"resourceName": ""}:
            return
        case "garments", {"sprite": None, "resourceName": name, "englishName": english}:
            if any(client.entries(f"{SPRITES}/로브/{folder}") for folder in (name, english) if folder):
                return  # it has an SPR for each job
        case "items", {"unidentified": {"resourceName": name}} if name != record["resourceName"]:
            unidentified = {"resourceName": name, "cardArtName": None}
            yield from (path for *_, path in expected_files(kind, unidentified))
    for link, _, path in expected_files(kind, record):
        yield record[link]["entry"] if record[link] else path
