"""Finds objects in a pack by name, or by the text inside them."""

import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

from gamelode.afkj.bundles.index import PackIndex, bundle_source, list_objects, read_index
from gamelode.afkj.formats.serialized import MONO_BEHAVIOUR, NAMED_CLASSES, TEXT_ASSET
from gamelode.afkj.formats.unityfs import read_bundle
from gamelode.engine.filters import Globs
from gamelode.engine.job import Job
from gamelode.errors import FormatError
from gamelode.reading.files import File

MAX_HITS = 1000
"""Of a search by content, in one pack."""

_WITH_TEXT = (TEXT_ASSET, MONO_BEHAVIOUR)
_CONTEXT_BYTES = 40
_UNPRINTABLE = re.compile(r"[\s\x00-\x1f\x7f-\x9f\ufffd]+")


class Hit(NamedTuple):
    class_id: int
    name: str
    bundle: str
    """`<pack>/<bundle>`."""
    excerpt: str = ""

    def __str__(self) -> str:
        kind = NAMED_CLASSES.get(self.class_id, f"class {self.class_id}")
        columns = (_UNPRINTABLE.sub(" ", text).strip() for text in (self.name, self.bundle, self.excerpt))
        return f"{kind:<14} {'  '.join(columns)}".rstrip()


def by_name(index: PackIndex, matches: Callable[..., bool]) -> Iterator[Hit]:
    for bundle in index.bundles:
        place = f"{index.name}/{bundle.name}"
        names = {name for _, name, _, _ in bundle.objects}
        matched = {name for name in names if matches(f"{place}/{name}")}
        if matched:
            yield from (
                Hit(class_id, name, place) for class_id, name, _, _ in bundle.objects if name in matched
            )


def by_content(file: File, text: str, only: tuple[str, ...], engine: str, job: Job) -> list[list[int | str]]:
    """The fields of a `Hit` for each TextAsset and MonoBehaviour that holds `text`."""
    index, globs = read_index(file, job), Globs(only or ("*",))
    pattern = re.compile(b"".join(map(_in_any_case, text)))
    hits: list[list[int | str]] = []
    with file.open() as pack:
        for bundle in index.bundles:
            place, source = f"{index.name}/{bundle.name}", bundle_source(file, bundle.offset)
            names = {name for class_id, name, _, _ in bundle.objects if class_id in _WITH_TEXT}
            wanted = {name for name in names if globs.match(f"{place}/{name}")}
            if not wanted:
                continue
            try:
                files = read_bundle(pack, bundle.span, source, resources=False)
                listed = list_objects(files, source, engine)
            except FormatError as error:
                job.fail(error)
                continue
            for name, objects in listed.items():
                for item in objects:
                    body = files[name][item.offset :][: item.size]
                    if (
                        item.class_id in _WITH_TEXT
                        and item.name in wanted
                        and (found := pattern.search(body))
                    ):
                        around = body[max(found.start() - _CONTEXT_BYTES, 0) : found.end() + _CONTEXT_BYTES]
                        hits.append([item.class_id, item.name, place, str(around, "utf-8", "replace")])
    if len(hits) > MAX_HITS:
        job.warn(f"only the first {MAX_HITS:,} of {len(hits):,} objects are shown; narrow it with only=.")
    return hits[:MAX_HITS]


def _in_any_case(character: str) -> bytes:
    spellings = {character, character.lower(), character.upper()}
    return b"(?:%b)" % b"|".join(
        re.escape(each.encode(errors="surrogateescape")) for each in sorted(spellings)
    )
