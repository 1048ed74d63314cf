"""What a pack holds, by name, so that one object can be found without opening any bundle but its own."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import BinaryIO, Self

import orjson

from gamelode.afkj.formats.serialized import ASSET_BUNDLE, SPRITE_ATLAS, UnityObject, read_objects
from gamelode.afkj.formats.unityfs import Span, read_bundle, split_pack
from gamelode.engine.job import Job
from gamelode.engine.publish import STATE
from gamelode.errors import FormatError
from gamelode.reading.files import File
from gamelode.reading.portable import portable

INDEXES = f"{STATE}/packs"
_PADDING_BYTES = 256  # a longer gap that is not blank may be a bundle whose header is lost


@dataclass(frozen=True, slots=True)
class Bundle:
    name: str
    offset: int
    size: int
    objects: list[tuple[int, str, int, int]]
    """Class, name, path id, and which of `files` holds it."""
    files: list[str]

    @property
    def span(self) -> Span:
        return Span(self.offset, self.size)

    @property
    def atlases(self) -> list[str]:
        return [name for class_id, name, _, _ in self.objects if class_id == SPRITE_ATLAS]


@dataclass(frozen=True)
class PackIndex:
    name: str
    bundles: list[Bundle]

    @classmethod
    def from_json(cls, data: bytes) -> Self:
        stored = orjson.loads(data)
        return cls(stored["name"], [Bundle(**bundle) for bundle in stored["bundles"]])


def pack_name(file: File) -> str:
    return file.name[: -len(".lpak")]


def index_target(file: File) -> str:
    return f"{INDEXES}/{portable(pack_name(file))}.json"


def read_index(file: File, job: Job) -> PackIndex:
    """Empty for a pack that could not be indexed, which has been reported."""
    stored = job.read(index_target(file))
    return PackIndex.from_json(stored) if stored else PackIndex(file.name, [])


def bundle_source(file: File, offset: int) -> str:
    return f"{file.name}, bundle at byte {offset:,}"


def index_pack(file: File, engine: str, job: Job) -> dict[str, object]:
    """A damaged bundle fails the task, and the others are indexed all the same."""
    bundles = []
    with file.open() as pack:
        spans = list(split_pack(pack))
        if not spans:
            raise FormatError(file.name, f"its {file.size:,} bytes hold no UnityFS bundle.")
        for span in spans:
            try:
                bundles.append(_index_bundle(pack, span, bundle_source(file, span.offset), engine))
            except FormatError as error:
                job.fail(error)
        gaps = list(_gaps(spans, file.size))
        for gap in gaps:
            pack.seek(gap.offset)
            start = pack.read(min(gap.size, _PADDING_BYTES))
            if start.startswith(b"Unity") or (gap.size > _PADDING_BYTES and any(start)):
                job.warn(f"skipped {gap.size:,} bytes at byte {gap.offset:,}, perhaps a damaged bundle.")
    job.write(index_target(file), orjson.dumps(PackIndex(pack_name(file), bundles)))
    objects = sum(len(bundle.objects) for bundle in bundles)
    skipped = sum(gap.size for gap in gaps)
    readings = {"bytes of a pack outside its bundles": "some" if skipped else "none"}
    return {"bundles": len(bundles), "objects": objects, "skipped": skipped, "readings": readings}


def list_objects(files: Mapping[str, memoryview], source: str, engine: str) -> dict[str, list[UnityObject]]:
    """The objects in each serialized file. UnityPy reads a bundle that the quick reader cannot."""
    try:
        return {name: read_objects(data, source) for name, data in files.items()}
    except FormatError:
        from gamelode.afkj.formats.unity import LoadedBundle

        loaded = LoadedBundle(files, source, engine)
        return {name: loaded.objects(name) for name in files}


def _index_bundle(pack: BinaryIO, span: Span, source: str, engine: str) -> Bundle:
    files = list_objects(read_bundle(pack, span, source, resources=False), source, engine)
    objects = [
        (class_id, name, path_id, number)
        for number, listed in enumerate(files.values())
        for class_id, name, path_id, _, _ in listed
    ]
    own_name = next((name for class_id, name, _, _ in objects if class_id == ASSET_BUNDLE), "")
    return Bundle(own_name or next(iter(files), "unnamed"), *span, objects, list(files))


def _gaps(spans: list[Span], size: int) -> Iterator[Span]:
    end = 0
    for span in (*spans, Span(size, 0)):
        if span.offset > end:
            yield Span(end, span.offset - end)
        end = span.offset + span.size
