"""What changed in a Ragnarok client: its joined data by record, and its files by content."""

import os
import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

import orjson

from gamelode.errors import FormatError, GamelodeError
from gamelode.kinds.kind import Json, Kind
from gamelode.notes.baseline import BASELINE, Accepted, read_json
from gamelode.notes.changes import Change, Comparison, paired, whole
from gamelode.notes.question import Question
from gamelode.notes.records import Records, compare_kind
from gamelode.ragnarok.check.finding import CHECK
from gamelode.ragnarok.client.entry import read_entries
from gamelode.ragnarok.client.layered import Client
from gamelode.ragnarok.joining.served import SERVED
from gamelode.ragnarok.kinds import kinds, multipliers
from gamelode.reading.fingerprint import digest

DATA = "ragnarok/data"
FILES = "ragnarok/files.json"
_PLACE = "ragnarok/client.txt"
"""In a baseline of format 3: hashes of the client's path, since a client has no name or build number."""
_SERVER = "ragnarok/server.txt"
"""Likewise of the server's path. A baseline made without `server=` lacks it."""
_FEW = 10
"""Any patch may remove this many files, however small the client."""

_COLOUR_MARK = re.compile(r"\^[0-9A-Fa-f]{6}")

Listing = dict[str, dict[str, Any]]
"""By path: `size`, `hash` of the content (null if unreadable) and `stored`, that of the packed bytes."""


def accept(
    out: Path, client: Client, place: Path, *, server: str, check: bytes | None, failed: bool, force: bool
) -> Accepted:
    """The joined data, the file list and the `check` of the client at `place`.

    `server` is the path of the server in the joined data, if any, and `failed` whether its last run did.
    """
    if (failed or not client.complete) and not force:
        hint = "Run `gamelode ro_tables` and fix what it reports, or accept what was built with force=1."
        raise GamelodeError("The last Ragnarok run did not pass, so nothing was accepted.", hint)
    try:
        known = _load_listing(out / BASELINE)
    except FormatError:
        known = {}  # it only saves reading, and accepting is how a damaged one is replaced
    listing, where = _list_files(client, known), _hashed_paths(place, out)
    if not force and (sign := _why_another(known, listing, moved=_has_moved(out / BASELINE / _PLACE, where))):
        raise GamelodeError(
            f"client={place} looks like another client than the baseline's, so nothing was accepted: {sign}.",
            "Give each client its own out=. If this one is meant, add force=1.",
        )
    data = {kind.file: (out / kind.file).read_bytes() for kind in kinds() if (out / kind.file).exists()}
    if not force and (sign := _why_another_server(out, server, data)):
        raise GamelodeError(
            f"The baseline {sign}, so nothing was accepted.",
            "Run `gamelode ro_tables` with the baseline's server=. If this is meant, add force=1.",
        )
    unbuilt = "Only the file list is accepted: `gamelode ro_tables` has not built the joined data."
    files = data | {FILES: orjson.dumps({"files": list(listing.values())}), _PLACE: b"\n".join(where)}
    if server:
        files[_SERVER] = b"\n".join(_hashed_paths(Path(server), out))
    if check:
        files[CHECK] = check
    return Accepted(
        "the Ragnarok client",
        "ragnarok",
        files,
        outdated=[out / BASELINE / name for name in (_SERVER, *(kind.file for kind in kinds()))],
        warnings=[] if data else [unbuilt],
    )


def compare(asked: Question, client: Client | None, server: str) -> Comparison:
    """With no client, the files are those that `ro_files` listed. `server` is as for `accept`."""
    found = Comparison()
    if (asked.earlier / DATA).is_dir() and not (asked.out / DATA).is_dir():
        found.remarks.append("Ragnarok's data was not compared: run `gamelode ro_tables` first.")
        found.subjects |= {kind.subject: kind.many for kind in kinds()}
    elif (asked.earlier / DATA).is_dir():
        found.add(_compare_data(asked, server))
    old = _load_listing(asked.earlier)
    if old and (new := _list_files(client, old) if client else _load_listing(asked.out)):
        found.add(Comparison(list(_compare_files(old, new)), subjects={"file": "files"}))
    return found


def plain(text: str) -> str:
    """The client's text without its colour marks."""
    return _COLOUR_MARK.sub("", text)


def _compare_data(asked: Question, server: str) -> Comparison:
    """The lists that a server has a part in are not compared if only one side has a server."""
    found, folders = Comparison(), (asked.earlier, asked.out)
    was_served, is_served = (bool(_records(multipliers.KIND, folder)) for folder in folders)
    skipped = SERVED if was_served != is_served else ()
    if skipped:
        which = "the earlier build" if was_served else "this build"
        found.remarks.append(f"Only {which} has a server, so these were not compared: {', '.join(SERVED)}.")
    elif server and _has_moved(asked.earlier / _SERVER, _hashed_paths(Path(server), asked.out)):
        found.remarks.append("The earlier build's server was in another folder, so it may be another server.")
    names: dict[int, str] = {}
    for kind in (kind for kind in kinds() if kind.name not in skipped):
        sides = [_records(kind, folder) for folder in folders]
        for record in (record for side in sides for record in (side or {}).values() if is_served):
            _name_items(kind, record, names)
        found.add(compare_kind(kind, sides[0], sides[1], plain))
    return found


def _name_items(kind: Kind, record: Json, names: dict[int, str]) -> None:
    """Give each drop and each offer its item's name for the notes. The items come first, and fill `names`."""
    if kind.name == "items":
        names[record.get("id", 0)] = plain(str(record.get("name")))
    entries = record.get("items") if kind.name == "shops" else (record.get("server") or {}).get("drops")
    for entry in entries or ():
        entry["name"] = names.get(entry.get("item"), "item")


def _why_another_server(out: Path, server: str, data: dict[str, bytes]) -> str | None:
    """Why the joined `data` is not of the baseline's server. A patch is applied in place."""
    baseline = out / BASELINE
    if not server:
        return "has a server, and this build has none" if (baseline / _SERVER).exists() else None
    if _has_moved(baseline / _SERVER, _hashed_paths(Path(server), out)):
        files = (kind.file for kind in kinds() if kind.name in SERVED and (baseline / kind.file).exists())
        if any((baseline / file).read_bytes() != data.get(file) for file in files):
            return "has a server in another folder, with other data"
    return None


def _hashed_paths(place: Path, out: Path) -> list[bytes]:
    """Of the full path and the one from `out`, so that a client moved along with `out` is still known."""
    paths = [os.path.realpath(place)]
    with suppress(ValueError):  # on Windows, no path leads to another drive
        paths.append(os.path.relpath(paths[0], os.path.realpath(out)))
    return [digest(os.fsencode(path)).encode() for path in paths]


def _has_moved(path: Path, where: list[bytes]) -> bool:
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
