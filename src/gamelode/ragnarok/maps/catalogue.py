"""Which maps a client has. Planning reads this, so it imports nothing heavy."""

from gamelode.fingerprint import ABSENT
from gamelode.portable import portable
from gamelode.ragnarok.client.layered import Client

FOLDER = "ragnarok/maps"


def find_maps(client: Client) -> dict[str, str]:
    """Each map's name, in order, and the path of its files less their extension.

    Any one of the three files makes a map. The name is in lower case, as servers spell it.
    """
    maps: dict[str, str] = {}
    for entry in client.entries(extensions=(".gat", ".gnd", ".rsw")):
        stem = entry.key.rpartition(".")[0]
        name = portable(stem.removeprefix("data/"))
        if name and (name not in maps or stem.startswith("data/")):
            maps[name] = stem
    return dict(sorted(maps.items()))


def fingerprint(client: Client, name: str) -> str:
    """Of a file that a map looked for. Its spelling counts too, since the manifest gives its path."""
    entry = client.find(name)
    return f"{entry.digest} {entry.path}" if entry else ABSENT
