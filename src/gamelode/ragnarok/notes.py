"""What changed in a Ragnarok client: its joined data by record, and its files by content."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from gamelode.errors import FormatError
from gamelode.fingerprint import digest
from gamelode.notes.baseline import read_json
from gamelode.notes.changes import Change, paired, whole
from gamelode.notes.edits import edited
from gamelode.ragnarok.client.entry import read_entries
from gamelode.ragnarok.client.layered import Client

DATA = "ragnarok/data"
FILES = "ragnarok/files.json"

_SUBJECTS = {
    "items": "item",
    "monsters": "monster",
    "jobs": "job",
    "headgears": "headgear",
    "skills": "skill",
}
_COLOUR_MARK = re.compile(r"\^[0-9A-Fa-f]{6}")

Listing = dict[str, dict[str, Any]]
"""By path: `size`, `hash` of the content (null if unreadable) and `stored`, that of the packed bytes."""


def load_listing(folder: Path) -> Listing:
    """The file list in a baseline, or the one that `ro_files` wrote in an out folder."""
    if not (folder / FILES).exists():
        return {}
    try:
        return {file["path"]: file for file in read_json(folder / FILES)["files"]}
    except (KeyError, TypeError):
        raise FormatError(
            str(folder / FILES), "it is not a file list.", hint="Accept or build it again."
        ) from None


def list_files(client: Client, known: Listing) -> Listing:
    """The client's files. Only those packed differently from the `known` ones are read."""
    listing, unknown = {}, []
    for entry in client:
        listing[entry.path] = known.get(entry.path, {})
        if listing[entry.path].get("stored") != entry.digest:
            unknown.append(entry)
    for entry, content in read_entries(unknown):
        content_hash = None if isinstance(content, Exception) else digest(content)
        listing[entry.path] = {
            "path": entry.path,
            "size": entry.size,
            "hash": content_hash,
            "stored": entry.digest,
        }
    return listing


def compare_files(old: Listing, new: Listing) -> Iterator[Change]:
    sides = (
        {path: (file.get("size"), file.get("hash")) for path, file in side.items()} for side in (old, new)
    )
    for path, was, now in sorted(paired(*sides), key=lambda pair: pair[0]):
        if was and now:
            summary = "changed" if was[0] == now[0] else f"{was[0]:,} → {now[0]:,} bytes"
            yield Change("file", path, path, "changed", summary if now[1] else "unreadable")
        else:
            yield whole("file", path, path, "removed" if was else "added")


def compare_data(old_folder: Path, new_folder: Path) -> Iterator[Change]:
    """The joined tables that both folders have."""
    for table, subject in _SUBJECTS.items():
        paths = [folder / DATA / f"{table}.json" for folder in (old_folder, new_folder)]
        if all(path.exists() for path in paths):
            for id, was, now in paired(*(_records(path) for path in paths)):
                yield from _record_changes(subject, id, was, now)


def _records(path: Path) -> dict[str, dict[str, Any]]:
    """Monsters are jobs too, and are told of once."""
    try:
        records = read_json(path)
        return {
            str(record["id"]): record
            for record in records
            if path.stem != "jobs" or record["kind"] != "monster"
        }
    except (KeyError, TypeError):
        raise FormatError(
            str(path), "it is not a list of records.", hint="Accept or build it again."
        ) from None


def _record_changes(
    subject: str, id: str, was: dict[str, Any] | None, now: dict[str, Any] | None
) -> Iterator[Change]:
    name = _COLOUR_MARK.sub("", f"{(now or was or {}).get('name') or subject} ({id})")
    if was and now:
        for label, before, after in paired(dict(_fields(was)), dict(_fields(now))):
            before, after = (
                _COLOUR_MARK.sub("", text) if isinstance(text, str) else text for text in (before, after)
            )
            yield edited(Change(subject, id, name, "changed", ""), before, after, label)
    else:
        yield whole(subject, id, name, "removed" if was else "added")


def _fields(record: dict[str, Any], prefix: str = "") -> Iterator[tuple[str, object]]:
    for key, value in record.items():
        if isinstance(value, dict) and "entry" not in value:
            yield from _fields(value, f"{prefix}{key} ")
        elif isinstance(value, dict):
            yield prefix + key, value["entry"]  # a link to a sprite or a picture
        else:
            yield (
                prefix + key,
                "\n".join(value) if key == "description" and isinstance(value, list) else value,
            )
