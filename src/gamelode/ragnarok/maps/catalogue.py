"""Which maps a client has. Planning reads this, so it imports nothing heavy."""

from posixpath import basename, dirname

from gamelode.ragnarok.client.layered import Client
from gamelode.reading.fingerprint import ABSENT
from gamelode.reading.portable import portable, tagged

FOLDER = "ragnarok/maps"
INDEX = "index.json"


def find_maps(client: Client) -> dict[str, str]:
    """Each map's name, in order, and the path of its files less their extension.

    Any one of the three files makes a map. The name is the file's in lower case, as servers spell it.
    Of namesakes, the one that the game would load keeps it, and the others get a tag.
    """
    stems = {entry.key.rpartition(".")[0] for entry in client.entries(extensions=(".gat", ".gnd", ".rsw"))}
    maps: dict[str, str] = {}
    for stem in sorted(stems, key=lambda stem: (dirname(stem) != "data", stem.count("/"), stem)):
        name = portable(basename(stem))
        maps[tagged(name, stem) if name in maps or name in ("", INDEX) else name] = stem
    return dict(sorted(maps.items()))


def fingerprint(client: Client, name: str) -> str:
    """Of a file that a map looked for. Its spelling counts too, since the manifest gives its path."""
    entry = client.find(name)
    return f"{entry.digest} {entry.path}" if entry else ABSENT
