"""What planning needs to know of a client's files, in one pass that is remembered between runs."""

from collections import defaultdict
from typing import TypedDict

from gamelode.ragnarok.client.layered import Client
from gamelode.ragnarok.tables.links import MAP_EXTENSIONS, is_picture
from gamelode.ragnarok.tables.precedence import EXTENSIONS
from gamelode.reading.fingerprint import digest, digest_value


class Survey(TypedDict):
    scripts: list[str]
    linkable: str
    """The fingerprint of the names of all sprites, bitmaps and maps."""
    pictures: dict[str, tuple[list[str], str]]
    """The bitmaps that records may link to, in up to 16 steady batches, each with its fingerprint."""


def script_names(client: Client) -> list[str]:
    return [entry.name for entry in client.entries(extensions=EXTENSIONS)]


def survey(client: Client) -> Survey:
    entries = client.entries(extensions=(*MAP_EXTENSIONS, ".spr", ".act", ".bmp", ".tga"))
    batches = defaultdict(list)
    for entry in filter(is_picture, entries):
        batches[digest(entry.key.encode())[0]].append(entry)
    return {
        "scripts": script_names(client),
        "linkable": digest_value([(it.name, it.path) for it in entries]),
        "pictures": {
            name: ([entry.key for entry in batch], digest_value([(it.path, it.digest) for it in batch]))
            for name, batch in sorted(batches.items())
        },
    }
