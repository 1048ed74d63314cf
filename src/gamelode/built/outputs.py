"""Finding and reading what the other stages have built."""

import os
from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import Any

import orjson

from gamelode.afkj.kinds import kinds
from gamelode.engine.context import Build
from gamelode.engine.job import Job
from gamelode.errors import FormatError
from gamelode.kinds.kind import Json, Kind

MAPS = "ragnarok/maps"
IMAGES = "ragnarok/images"

_Container = type[dict[str, Any] | list[Any]]

_REBUILD = "Run the task that builds it again, which repairs it, or delete the file."


def names_under(build: Build, folder: str, suffix: str) -> list[str]:
    """The sorted paths of the files under `folder` that end in `suffix`, without the suffix."""
    root = build.out / folder
    names = _walk(str(root)) if build.shows(folder) and root.is_dir() else ()
    return sorted(name.removesuffix(suffix) for name in names if name.endswith(suffix))


def map_names(build: Build) -> list[str]:
    return names_under(build, MAPS, "/manifest.json")


def feed_languages(build: Build) -> list[str]:
    """The languages in which any of AFK Journey's kinds has been built."""
    shown = (kind for kind in kinds() if kind.by_language and build.shows(kind.file))
    return sorted({code for kind in shown for code in kind.languages(build.out)})


def published_languages(job: Job, languages: Sequence[str]) -> list[str]:
    """Those of `languages` that the published feed has."""
    return [code for code in languages if job.read(f"api/{code}/skills.json") is not None]


def read_json(job: Job, target: str, *keys: str, kind: _Container = dict) -> Any:
    """Parse an output and make the task depend on it. None if it has not been built."""
    data = job.read(target)
    return None if data is None else parse_json(data, job.out / target, *keys, kind=kind)


def read_needed(job: Job, target: str) -> bytes:
    """Read an output that must exist, because another output names it."""
    if (data := job.read(target)) is None:
        raise damaged(job.out / target, "it is missing.")
    return data


def read_feed(job: Job, language: str) -> dict[str, Any]:
    """A language's four feed files as one object, without `generatedAt`."""
    skills = _read_published(job, f"{language}/skills.json", "_meta", "heroes")
    feed = {
        "terms": skills["_meta"]["terms"],
        "keywords": skills["_meta"]["keywords"],
        "heroes": skills["heroes"],
    }
    for name in ("artifacts", "phantimals", "charms"):
        feed |= _read_published(job, f"{language}/{name}.json", name)
    return feed


def read_numbers(job: Job) -> Any:
    """Each hero's entry of `skillNumbers.json`."""
    return _read_published(job, "skillNumbers.json", "heroes")["heroes"]


def read_kind(job: Job, kind: Kind, language: str = "en") -> dict[str, Json]:
    """The kind's records by key. Empty if the kind has not been built."""
    container: type = dict if kind.keyed or kind.within else list
    return kind.records(partial(read_json, job, kind=container), language) or {}


def read_translations(
    job: Job, kind: Kind, languages: Sequence[str]
) -> Iterator[tuple[str, dict[str, Json]]]:
    """The kind's records in each language that has them, English first."""
    for code in sorted(languages, key=lambda code: code != "en") if kind.by_language else ["en"]:
        if records := read_kind(job, kind, code):
            yield code, records


def read_manifest(job: Job, name: str) -> Any:
    return read_json(job, f"{MAPS}/{name}/manifest.json", "frame", "assets", "missing")


def read_display_names(job: Job) -> dict[str, str | None]:
    index = read_json(job, f"{MAPS}/index.json", "maps") or {"maps": []}
    return {summary["name"]: summary["displayName"] for summary in index["maps"]}


def parse_json(data: bytes, path: Path, *keys: str, kind: _Container = dict) -> Any:
    """Parse an output. It counts as damaged unless it is a `kind` that has all the `keys`."""
    try:
        value = orjson.loads(data)
    except orjson.JSONDecodeError as error:
        raise damaged(path, f"it is not JSON ({error}).") from None
    if not isinstance(value, kind) or any(key not in value for key in keys):
        raise damaged(path, "it is not the JSON that gamelode writes there.")
    return value


def damaged(path: Path, problem: str) -> FormatError:
    return FormatError(str(path), problem, hint=_REBUILD)


def _read_published(job: Job, name: str, *keys: str) -> Any:
    if (content := read_json(job, f"api/{name}", *keys)) is None:
        raise FormatError(str(job.out / "api" / name), "it is missing.", hint="Run `gamelode feed` again.")
    return content


def _walk(root: str) -> Iterator[str]:
    """Each file's path, except links and macOS's `._` files. It calls no `stat`: there may be a million."""
    folders = [(root, "")]
    while folders:
        folder, prefix = folders.pop()
        with os.scandir(folder) as entries:
            for entry in entries:
                if entry.is_dir(follow_symlinks=False):
                    folders.append((entry.path, f"{prefix}{entry.name}/"))
                elif entry.is_file(follow_symlinks=False) and not (name := entry.name).startswith("._"):
                    yield prefix + name
