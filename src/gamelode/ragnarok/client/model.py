"""The shape of `ragnarok/files.json`."""

from gamelode.kinds.models import Model


class ListedFile(Model):
    path: str
    """Under `ragnarok/files/`. It differs from `name` only where the name had to be respelled."""
    name: str
    """As the client has it, decoded. A byte that no encoding explains is spelled `%FB`."""
    size: int
    hash: str | None
    """XXH3-64 of the content, in hex. Null if the file could not be read, and so was not written."""
    archive: str | None
    """The archive or patch that it came from. Null for a loose file."""


class FileList(Model):
    """Every file of a Ragnarok Online client, sorted by lower-case name."""

    files: list[ListedFile]
