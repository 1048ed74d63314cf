"""The client as a map, model or effect sees it, which remembers what was looked for and what came of it."""

import re
from collections.abc import Callable, Iterable
from typing import Literal, TypeVar

from gamelode.engine.job import Job
from gamelode.errors import FormatError
from gamelode.ragnarok.client.entry import Entry
from gamelode.ragnarok.client.layered import Client
from gamelode.ragnarok.formats.names import name_key
from gamelode.ragnarok.maps.catalogue import fingerprint
from gamelode.reading.portable import portable, tagged

T = TypeVar("T")
Folder = Literal["", "model/", "texture/", "wav/"]

_MISSING_SHOWN = 3


def data_folder(name: str, home: str = "") -> str:
    """What the names inside a file count from: the folder that holds its `home`, else the file's own."""
    folder = re.match(rf"(.*/)?data/|(.*/)?(?={home or '/'})|.*/", name, re.IGNORECASE)
    return folder[0] if folder else "data/"


def by_short_name(entries: Iterable[Entry], home: str, extension: str = "") -> dict[str, Entry]:
    """Each by its path less `data/`, `home` and `extension`. Namesakes of those in `data/` get a tag."""
    affixes = re.compile(rf"\A(data/)?{home}|(?<=[^/]){re.escape(extension)}\Z", re.IGNORECASE)
    named: dict[str, tuple[str, Entry]] = {}
    for entry in sorted(entries, key=lambda entry: not entry.key.startswith(f"data/{home}")):
        name = portable(affixes.sub("", entry.path))
        name = tagged(name, entry.key) if name.lower() in named else name
        named[name.lower()] = name, entry
    return dict(sorted(named.values()))


class Assets:
    def __init__(self, client: Client, root: str) -> None:
        self._client = client
        self._root = root
        self.seen: dict[str, Entry | None] = {}
        """Every name looked up, by key. These are all that the outputs depend on."""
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

    def report(self, job: Job, manifest: str) -> None:
        """Tell a task what it depends on, what was bad, and what is missing, as its `manifest` lists."""
        for key in self.seen:
            job.saw(key, fingerprint(self._client, key))
        for error in self.errors:
            job.fail(error)
        if missing := sorted(self.missing.values()):
            more = len(missing) - _MISSING_SHOWN
            rest = f" and {more:,} more, listed in its {manifest}" if more > 0 else ""
            job.warn(f"missing {', '.join(missing[:_MISSING_SHOWN])}{rest}.")
