"""A map's view of the client, which remembers what was looked for and what came of it."""

import re
from collections.abc import Callable
from typing import Literal, TypeVar

from gamelode.errors import FormatError
from gamelode.portable import portable
from gamelode.ragnarok.client.entry import Entry
from gamelode.ragnarok.client.layered import Client
from gamelode.ragnarok.formats.names import name_key

T = TypeVar("T")
Folder = Literal["", "model/", "texture/", "wav/"]


class Assets:
    def __init__(self, client: Client, stem: str) -> None:
        self._client = client
        # Names count from the data folder that holds the map; for loose files, from the map's own folder.
        folder = re.match(r"(.*/)?data/|.*/", stem)
        self._root = folder[0] if folder else "data/"
        self.seen: dict[str, Entry | None] = {}
        """Every name looked up, by key. These are all that the map's outputs depend on."""
        self.missing: dict[str, str] = {}
        """The paths of needed files that are not there, by key."""
        self.errors: list[FormatError] = []

    def find(self, name: str) -> Entry | None:
        key = name_key(name)
        if key not in self.seen:
            self.seen[key] = self._client.find(key)
        return self.seen[key]

    def name(self, folder: Folder, name: str) -> str:
        """The client's name for what a map or model calls `name`."""
        return self._root + folder + name

    def need(self, folder: Folder, name: str) -> str:
        """The file's path, the same however it was spelt. One that is not there is noted as missing."""
        name = self.name(folder, name)
        entry = self.find(name)
        return entry.path if entry else self.missing.setdefault(name_key(name), portable(name))

    def read(self, entry: Entry | None, reader: Callable[[bytes, str], T]) -> T | None:
        """The decoded entry. A bad one is noted and treated as absent, so that the rest can be built."""
        try:
            return reader(entry.read(), entry.source) if entry else None
        except FormatError as error:
            self.errors.append(error)
            return None
