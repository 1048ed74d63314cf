"""Turns a pack's textures and sprites into pixels, loading only the bundles that hold them."""

import gc
from collections import Counter
from collections.abc import Collection
from contextlib import closing
from itertools import groupby
from typing import TYPE_CHECKING, BinaryIO

from gamelode.afkj.bundles.index import Bundle, PackIndex, bundle_source, read_index
from gamelode.afkj.bundles.pictures import PackedPicture, pictures
from gamelode.afkj.formats.unityfs import MAX_BUNDLE_BYTES, read_bundle
from gamelode.engine.job import Job
from gamelode.errors import FormatError
from gamelode.reading.files import File
from gamelode.reading.fingerprint import digest

if TYPE_CHECKING:
    from gamelode.afkj.formats.unity import LoadedBundle, Picture


class PackReader:
    """Holds one bundle at a time, with any others of the pack that its sprites point into."""

    def __init__(self, pack: BinaryIO, file: File, index: PackIndex, engine: str) -> None:
        self._pack, self._file, self._engine = pack, file, engine
        self._holders = {
            name.casefold(): bundle for bundle in index.bundles for name in (*bundle.files, *bundle.atlases)
        }
        self._loaded: tuple[Bundle, LoadedBundle] | None = None
        self.borrowed = False
        """Whether the bundle now held has needed another."""

    def decode(self, picture: PackedPicture) -> "Picture | None":
        from gamelode.afkj.formats.unity import LoadedBundle

        bundle = picture.bundle
        if not self._loaded or self._loaded[0] is not bundle:
            self.close()
            source = bundle_source(self._file, bundle.offset)
            self._loaded = bundle, LoadedBundle(self._files(bundle), source, self._engine, self._neighbour)
        return self._loaded[1].picture(picture.file, picture.path_id, picture.name)

    def close(self) -> None:
        """Let go of the bundle. UnityPy's objects form cycles, which would hold its textures for long."""
        self._loaded, self.borrowed = None, False
        gc.collect(1)

    def _neighbour(self, name: str) -> dict[str, memoryview] | None:
        self.borrowed = True
        bundle = self._holders.get(name.casefold())
        return self._files(bundle) if bundle else None

    def _files(self, bundle: Bundle) -> dict[str, memoryview]:
        return read_bundle(self._pack, bundle.span, bundle_source(self._file, bundle.offset), resources=True)


def export_pack(file: File, paths: Collection[str] | None, engine: str, job: Job) -> dict[str, object]:
    """Write the pictures of these `paths`, or all. Returns how many it decoded, by `m_ColorSpace`."""
    if paths is not None:
        job.keep_rest()
    index = read_index(file, job)
    chosen = [picture for picture in pictures(index) if paths is None or picture.path in paths]
    colour_spaces: Counter[str] = Counter()
    borrowed = False
    with file.open() as pack, closing(PackReader(pack, file, index, engine)) as reader:
        for span, bundled in groupby(chosen, lambda picture: picture.bundle.span):
            content = engine + digest(file.read_part(span.offset, min(span.size, MAX_BUNDLE_BYTES)))
            for picture in bundled:
                alone = f"{content}{picture.path_id}"  # a `~2` can pass from one picture to another
                with_others = alone + file.digest
                if job.reuse(picture.target, alone) or job.reuse(picture.target, with_others):
                    continue
                try:
                    decoded = reader.decode(picture)
                except FormatError as error:
                    job.fail(error)
                    continue
                if decoded:
                    job.write(picture.target, _png(decoded), with_others if reader.borrowed else alone)
                    colour_spaces[str(decoded.colour_space)] += 1
                    borrowed |= reader.borrowed
    readings = {
        "a sprite's texture": "in another bundle" if borrowed else "in its own bundle",
        "m_ColorSpace in a pack": ", ".join(sorted(colour_spaces)),
    }
    return {"colourSpaces": dict(colour_spaces), "readings": readings if colour_spaces else {}}


def decode_one(file: File, path: str, engine: str, job: Job) -> "Picture":
    index = read_index(file, job)
    picture = next(picture for picture in pictures(index) if picture.path == path)
    with file.open() as pack, closing(PackReader(pack, file, index, engine)) as reader:
        decoded = reader.decode(picture)
    if not decoded:
        raise FormatError(bundle_source(file, picture.bundle.offset), f"{picture.name} has no pixels.")
    return decoded


def _png(picture: "Picture") -> bytes:
    from gamelode.pictures.png import encode_png

    return encode_png(picture.pixels)
