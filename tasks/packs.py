"""The index of the Unity packs, which `bundles`, `search` and `images` all look things up in."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from typing import TypeVar

from gamelode.afkj.bundles.index import INDEXES, PackIndex, index_pack, index_target, pack_name
from gamelode.afkj.bundles.pictures import locate
from gamelode.afkj.images.export import Origin
from gamelode.afkj.images.origins import no_art, pack_names
from gamelode.afkj.images.subjects import find_loose
from gamelode.afkj.sources.opening import open_source
from gamelode.engine.context import Build
from gamelode.engine.stage import KEEP_OTHERS, Stage, Tasks, wait_for
from gamelode.errors import GamelodeError, NoSource
from gamelode.reading.files import File
from gamelode.reading.fingerprint import digest_value

from .downloads import download

T = TypeVar("T")


@Stage(outputs=[INDEXES])
def task_bundles_index(build: Build) -> Tasks:
    """List what each pack holds"""
    files = build.once(open_packs).files
    if open_source(build).kind == "dump":
        yield KEEP_OTHERS
    yield download(build, "bundles_index")
    for name, file in files.items():
        yield {
            "name": name,
            "actions": [(index_pack, [file, build.settings.engine])],
            "targets": [index_target(file)],
        }
    yield {"name": "_sum_up", "actions": [(_sum_up, [build])]}


@dataclass(frozen=True)
class Packs:
    build: Build
    files: dict[str, File]
    """By `pack_name`."""

    def indexes(self) -> Iterator[PackIndex]:
        """One at a time, since together they list well over a million objects."""
        for file in self.files.values():
            if (path := self.build.out / index_target(file)).exists():
                yield PackIndex.from_json(path.read_bytes())

    def remember(self, slot: str, question: object, answer: Callable[[], T]) -> T:
        """An answer drawn from the indexes, kept until the question or one of them changes."""
        indexes = [self.build.digest(index_target(file)) for file in self.files.values()]
        return self.build.cache.memo(slot, digest_value([question, indexes]), answer)


def may_read_packs(build: Build) -> bool:
    return open_source(build).kind != "cdn" or build.settings.packs


def open_packs(build: Build) -> Packs:
    source = open_source(build)
    if not may_read_packs(build):
        raise NoSource("The CDN's Unity packs are many gigabytes.", "Add packs=1 to download them.")
    if build.listing and not build.records.has("bundles_index"):  # all are new; why hash 16 GB to say so?
        files = [File(name, "", 0, "") for name in pack_names(source)]
    else:
        files = [file for name in pack_names(source) if (file := source.files.find(name))]
    return Packs(build, {pack_name(file): file for file in files})


def index_packs_for(build: Build, paths: Iterable[str]) -> Tasks:
    """Have the packs indexed, but only if one of these pictures is not a loose file."""
    files = open_source(build).files
    with suppress(GamelodeError):  # the picture's own task reports it
        if not may_read_packs(build) or all(find_loose(files, path) for path in paths if path):
            return
    yield wait_for("bundles_index")


def in_packs(build: Build, task: str, paths: list[str]) -> dict[str, Origin]:
    """Where the packs hold the pictures that a task wants. See `index_packs_for`."""
    packs = build.once(open_packs)
    found = packs.remember(f"{task}-packed", paths, lambda: locate(paths, packs.indexes()))
    return {path: Origin(packs.files[pack], packed) for path, (pack, packed) in found.items()}


def required_packs(build: Build) -> Packs:
    if not (packs := build.once(open_packs)).files:
        raise no_art(open_source(build), ".lpak packs")
    return packs


def _sum_up(build: Build) -> None:
    if build.outcomes["bundles_index"].built:
        results = build.results("bundles_index").values()
        bundles, objects, skipped = (
            sum(each[key] for each in results) for key in ("bundles", "objects", "skipped")
        )
        between = f"; {skipped:,} bytes lie outside any bundle" if skipped else ""
        build.say(f"The packs hold {objects:,} objects in {bundles:,} bundles{between}.")
