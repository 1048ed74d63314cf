"""What changed in a Ragnarok client: its joined data by record, and its files by content."""

import os
import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

import orjson

from gamelode.errors import FormatError, GamelodeError
from gamelode.kinds.kind import Kind
from gamelode.notes.baseline import BASELINE, Accepted, read_json
from gamelode.notes.changes import Change, Comparison, paired, whole
from gamelode.notes.question import Question
from gamelode.notes.records import Records, compare_kind
from gamelode.ragnarok.client.entry import read_entries
from gamelode.ragnarok.client.layered import Client
from gamelode.ragnarok.kinds import kinds
from gamelode.reading.fingerprint import digest

DATA = "ragnarok/data"
FILES = "ragnarok/files.json"
_PLACE = "ragnarok/client.txt"
"""In a baseline of format 3: hashes of the client's path, since a client has no name or build number."""
_FEW = 10
"""Any patch may remove this many files, however small the client."""

_COLOUR_MARK = re.compile(r"\^[0-9A-Fa-f]{6}")

Listing = dict[str, dict[str, Any]]
"""By path: `size`, `hash` of the content (null if unreadable) and `stored`, that of the packed bytes."""


def accept(out: Path, client: Client, place: Path, *, failed: bool, force: bool) -> Accepted:
    """The joined data and file list of the client at `place`. `failed` is whether its last run did."""
    if (failed or not client.complete) and not force:
        hint = "Run `gamelode ro_tables` and fix what it reports, or accept what was built with force=1."
        raise GamelodeError("The last Ragnarok run did not pass, so nothing was accepted.", hint)
    try:
        known = _load_listing(out / BASELINE)
    except FormatError:
        known = {}  # it only saves reading, and accepting is how a damaged one is replaced
    listing, where = _list_files(client, known), _hashed_paths(place, out)
    if not force and (sign := _why_another(known, listing, moved=_has_moved(out / BASELINE, where))):
        raise GamelodeError(
            f"client={place} looks like another client than the baseline's, so nothing was accepted: {sign}.",
            "Give each client its own out=. If this one is meant, add force=1.",
        )
    data = {kind.file: (out / kind.file).read_bytes() for kind in kinds() if (out / kind.file).exists()}
    unbuilt = "Only the file list is accepted: `gamelode ro_tables` has not built the joined data."
    return Accepted(
        "the Ragnarok client",
        "ragnarok",
        data | {FILES: orjson.dumps({"files": list(listing.values())}), _PLACE: b"\n".join(where)},
        outdated=[out / BASELINE / kind.file for kind in kinds()],
        warnings=[] if data else [unbuilt],
    )


def compare(asked: Question, client: Client | None) -> Comparison:
    """With no client, the files are those that `ro_files` listed."""
    found = Comparison()
    if (asked.earlier / DATA).is_dir() and not (asked.out / DATA).is_dir():
        found.remarks.append("Ragnarok's data was not compared: run `gamelode ro_tables` first.")
        found.subjects |= {kind.subject: kind.many for kind in kinds()}
    elif (asked.earlier / DATA).is_dir():
        for kind in kinds():
            found.add(compare_kind(kind, _records(kind, asked.earlier), _records(kind, asked.out), plain))
    old = _load_listing(asked.earlier)
    if old and (new := _list_files(client, old) if client else _load_listing(asked.out)):
        found.add(Comparison(list(_compare_files(old, new)), subjects={"file": "files"}))
    return found


def plain(text: str) -> str:
    """The client's text without its colour marks."""
    return _COLOUR_MARK.sub("", text)


def _hashed_paths(place: Path, out: Path) -> list[bytes]:
    """Of the full path and the one from `out`, so that a client moved along with `out` is still known."""
    paths = [os.path.realpath(place)]
    with suppress(ValueError):  # on Windows, no path leads to another drive
        paths.append(os.path.relpath(paths[0], os.path.realpath(out)))
    return [digest(os.fsencode(path)).encode() for path in paths]


def _has_moved(baseline: Path, where: list[bytes]) -> bool:
    path = baseline / _PLACE
    return path.is_file() and set(where).isdisjoint(path.read_bytes().split())


def _why_another(old: Listing, new: Listing, *, moved: bool) -> str | None:
    """Why the new files are not a patch of the old. A patch is applied in place, and removes little."""
    gone = len(old.keys() - new.keys())
    if gone > max(_FEW, len(old) // 5):
        return f"it lacks {gone:,} of the baseline's {len(old):,} files"
    if moved and old and any(_compare_files(old, new)):
        return "it is in another folder, and its files differ"
    return None


def _load_listing(folder: Path) -> Listing:
    """The file list in a baseline, or the one that `ro_files` wrote in an out folder."""
    if not (folder / FILES).exists():
        return {}
    try:
        return {file["path"]: file for file in read_json(folder / FILES)["files"]}
    except (KeyError, TypeError):
        raise FormatError(
            str(folder / FILES), "it is not a file list.", hint="Accept or build it again."
        ) from None


def _list_files(client: Client, known: Listing) -> Listing:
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


def _compare_files(old: Listing, new: Listing) -> Iterator[Change]:
    sides = (
        {path: (file.get("size"), file.get("hash")) for path, file in side.items()} for side in (old, new)
    )
    for path, was, now in sorted(paired(*sides), key=lambda pair: pair[0]):
        if was and now:
            summary = "changed" if was[0] == now[0] else f"{was[0]:,} → {now[0]:,} bytes"
            yield Change("file", path, path, "changed", summary if now[1] else "unreadable")
        else:
            yield whole("file", path, path, "removed" if was else "added")


def _records(kind: Kind, folder: Path) -> Records | None:
    return kind.records(lambda target: read_json(folder / target) if (folder / target).exists() else None)
