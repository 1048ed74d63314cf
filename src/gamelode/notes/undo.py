"""`baseline/undo.zip`: the files that the last change replaced or deleted, and a list of those it added."""

import io
import re
import zipfile
import zlib
from collections.abc import Iterable, Mapping
from pathlib import Path

from gamelode.errors import FormatError

_FILES, _ADDED = "files/", "added.txt"
_UNSAFE = re.compile(r"(^|/)([./]|$)|[\\:]")
"""A path that could leave the baseline, or enter a hidden folder such as `.git`."""
_RESTORE = "Restore it from a copy. The present baseline is as it was."


def pack_undo(replaced: Mapping[str, bytes], added: Iterable[str]) -> bytes:
    """The same files give the same bytes."""
    members = {_FILES + name: replaced[name] for name in sorted(replaced)}
    members[_ADDED] = "\n".join(sorted(added)).encode()
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name, data in members.items():
            archive.writestr(zipfile.ZipInfo(name), data, zipfile.ZIP_DEFLATED, compresslevel=1)
    return packed.getvalue()


def read_undo(path: Path) -> tuple[dict[str, bytes], list[str]]:
    """The files to write back, and the names of those to delete."""
    try:
        with zipfile.ZipFile(io.BytesIO(path.read_bytes())) as archive:
            added = archive.read(_ADDED).decode().splitlines()
            members = (name for name in archive.namelist() if name != _ADDED)
            replaced = {name.removeprefix(_FILES): archive.read(name) for name in members}
    except (zipfile.BadZipFile, zlib.error, EOFError, KeyError, RuntimeError, ValueError) as error:
        raise FormatError(str(path), f"it is damaged: {error}.", hint=_RESTORE) from None
    for name in (*replaced, *added):
        if _UNSAFE.search(name):
            raise FormatError(str(path), f"it names {name!r}, which is no file of a baseline.", hint=_RESTORE)
    return replaced, added
