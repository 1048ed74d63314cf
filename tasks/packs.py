"""The index of the Unity packs, which `bundles`, `search` and `images` all look things up in."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from typing import TypeVar

from gamelode.afkj.bundles.index import PackIndex, index_pack, index_target, pack_name
from gamelode.afkj.sources.source import Source
from gamelode.build.context import Build
from gamelode.build.step import Stage, Step
from gamelode.errors import NoSource
from gamelode.files import File
from gamelode.fingerprint import digest_value

from .art import no_art

T = TypeVar("T")

_FAMILY = "bundles_index"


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


def may_read_packs(build: Build, source: Source) -> bool:
    return source.kind != "cdn" or build.settings.packs


def required_packs(build: Build, source: Source) -> Packs:
    if not may_read_packs(build, source):
        raise NoSource("The CDN's Unity packs are many gigabytes.", "Add packs=1 to download them.")
    packs = indexed_packs(build, source)
    if not packs.files:
        raise no_art(source, ".lpak packs")
    return packs


def indexed_packs(build: Build, source: Source, *, optional: bool = False) -> Packs:
    names = [name for name in source.files.names() if name.lower().endswith(".lpak")]
    if build.dry and not build.records(_FAMILY):  # all are new, and a listing need not hash 16 GB to say so
        files = [File(name, "", 0, "") for name in names]
    else:
        files = [file for name in names if (file := source.files.find(name))]
    engine = build.settings.engine
    steps = [
        Step(
            pack_name(file),
            partial(index_pack, file, engine),
            {"pack": file.digest, "engine": engine},
            [file],
        )
        for file in files
    ]
    made = build.make(Stage(_FAMILY, steps, optional=optional, fetch=source.files.fetch))
    if made.built:
        results = [result for step in steps if (result := made.result(_FAMILY, step.name))]
        bundles, objects, skipped = (
            sum(each[key] for each in results) for key in ("bundles", "objects", "skipped")
        )
        between = f"; {skipped:,} bytes lie outside any bundle" if skipped else ""
        build.say(f"The packs hold {objects:,} objects in {bundles:,} bundles{between}.")
    return Packs(build, {pack_name(file): file for file in files})
