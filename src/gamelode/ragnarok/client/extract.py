"""Writing a client's files out, a batch at a time, and the list of them."""

from array import array
from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from pathlib import Path
from zlib import crc32

import orjson

from gamelode.engine.job import Job
from gamelode.errors import GamelodeError
from gamelode.ragnarok.client.entry import Entry, read_entries
from gamelode.ragnarok.client.layered import Client
from gamelode.reading.fingerprint import digest, digest_value

FILES = "ragnarok/files/"
FILE_LIST = "ragnarok/files.json"

# What a killed run may have to do again.
_BATCH_FILES = 1000
_BATCH_BYTES = 64_000_000

_ERRORS_SHOWN = 25
"""Of one batch. A password locks every entry of an archive."""


def plan_extraction(client: Client, known: Iterable[str]) -> tuple[dict[str, tuple[bytes, str]], str]:
    """Each batch's places, packed, with its fingerprint; and the fingerprint of the list of all files."""
    entries = list(client)
    plan = {name: batch(entries, places) for name, places in batches(entries, known).items()}
    origins = digest("\n".join(f"{entry.name} {entry.archive}" for entry in entries).encode())
    return plan, digest_value([origins, [fingerprint for _, fingerprint in plan.values()]])


def batch(entries: Client | Sequence[Entry], places: Sequence[int]) -> tuple[bytes, str]:
    files = "\n".join([entry.path + identity(entry) for entry in map(entries.__getitem__, places)])
    return array("I", places).tobytes(), digest(files.encode())


def unpacked(places: bytes) -> Sequence[int]:
    return array("I", places)


def batches(entries: Sequence[Entry], known: Iterable[str]) -> dict[str, list[int]]:
    """The entries' places by batch: one for each folder, and `folder#1`, `folder#2`... if it is large.

    A file's batch follows from its path, so a patch stirs only the batches of the files that it changes.
    The `known` batches of the last run stay while their folder does, or their files would be deleted
    with them, only to be written again by another.
    """
    folders = defaultdict(list)
    for place, entry in enumerate(entries):
        folders[entry.path[: entry.path.rfind("/") + 1] or "/"].append(place)
    known = set(known)
    plan: dict[str, list[int]] = {}
    for folder, places in folders.items():
        load = max(len(places) / _BATCH_FILES, sum(entries[place].size for place in places) / _BATCH_BYTES)
        count = 1
        while count < min(load, len(places)) or f"{folder}#{count}" in known:
            count *= 2
        parts: list[list[int]] = [[] for _ in range(count)]
        for place in places:
            parts[crc32(entries[place].path.encode()) % count].append(place)
        plan |= {f"{folder}#{number}" if number else folder: part for number, part in enumerate(parts)}
    return plan


def in_the_way(
    out: Path, paths: Collection[str], folders: Iterable[str], known: Iterable[str]
) -> tuple[str, ...]:
    """Where a file must become one of the `folders`, or a `known` batch's folder one of the `paths`.

    An earlier output whose target, with a "/" after it, starts with one of these must go first.
    """
    needed = {name[:end] for name in folders for end, letter in enumerate(name) if letter == "/"}
    had = {name[:end] for name in known for end, letter in enumerate(name) if letter == "/"}
    files = [name for name in needed - had if (out / FILES / name).is_file()]
    return tuple(f"{FILES}{name}/" for name in (*files, *(name for name in had - needed if name in paths)))


def extract(client: Client, files: bytes, job: Job, *, narrowed: bool = False) -> None:
    """Write the entries at these places, if they have changed. A bad one is named, and the rest go on."""
    if narrowed:
        job.keep_rest()
    entries = [client[place] for place in unpacked(files)]
    changed = [entry for entry in entries if not job.reuse(FILES + entry.path, identity(entry))]
    job.expect(FILES + entry.path for entry in changed)
    errors = []
    for entry, content in read_entries(changed):
        if isinstance(content, GamelodeError):
            errors.append(content)
        else:
            job.write(FILES + entry.path, content, identity(entry))
    for error in errors[:_ERRORS_SHOWN]:
        job.fail(error)
    if (more := len(errors) - _ERRORS_SHOWN) > 0:
        job.fail(
            GamelodeError(f"{more:,} more files cannot be read.", f"{FILE_LIST} lists each with no hash.")
        )


def identity(entry: Entry) -> str:
    """All that an entry's content follows from. Where it lies in its archive is no part of that."""
    return f"{entry.digest}{entry.coding}{entry.size}{entry.refusal}"


def write_file_list(files: Client, job: Job) -> None:
    """A `model.FileList`. It has a file a line, for grep and diff."""
    hashes, staged = job.written("ro_files"), job.scratch()
    with staged.open("wb") as text:
        text.write(b'{"files":[')
        for place, entry in enumerate(files):
            row = {
                "path": entry.path,
                "name": entry.name,
                "size": entry.size,
                "hash": hashes.get(FILES + entry.path),
                "archive": entry.archive or None,
            }
            text.write((b",\n" if place else b"\n") + orjson.dumps(row))
        text.write(b"\n]}\n")
    job.adopt(FILE_LIST, staged)
