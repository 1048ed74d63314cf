"""The listing of a whole client, remembered between runs and shared with workers."""

import marshal
import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import lru_cache, partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from gamelode.build.cache import Cache
from gamelode.build.code import code_digest
from gamelode.errors import GamelodeError, explain
from gamelode.fingerprint import digest, digest_file, digest_value, settled, signature
from gamelode.portable import escape_bytes
from gamelode.publish import OutFolder
from gamelode.ragnarok.client.layout import find_layout
from gamelode.ragnarok.client.merge import Index, merge
from gamelode.ragnarok.client.scan import Row, scan_archive

if TYPE_CHECKING:
    from gamelode.build.context import Build

_SLOT = "Ragnarok client"

Layer = tuple[str, Path] | list[Row]
"""An archive with its name, or the loose files."""


@dataclass(frozen=True)
class Listing:
    index: Index = field(repr=False)
    errors: Sequence[GamelodeError] = ()
    """The archives that could not be read."""
    warnings: Sequence[str] = ()
    home: tuple[Path, str] | None = None
    """The out folder whose cache holds the index, and its key there."""
    archives: Sequence[str] = ()
    absent: Sequence[str] = ()
    """The archives that DATA.INI lists and the folder lacks."""

    def __reduce__(self) -> tuple[Any, ...]:
        return (_recall, self.home) if self.home else (Listing, (self.index,))


def list_client(
    client: Path, patches: Sequence[Path], *, loose: bool, build: "Build | None" = None
) -> Listing:
    """Within a build, only the archives that have changed since the last run are opened."""
    layout = find_layout(client.absolute(), build.digests if build else lambda path, _: digest_file(path))
    layers: list[Layer] = [*reversed(layout.archives)]
    layers.insert(len(layers) if loose else 0, layout.loose)
    for patch in patches:
        if not patch.is_file():
            raise GamelodeError(f"The patch {patch} is not a file.", "Correct patches=, or leave it out.")
        layers.append((escape_bytes(patch.name), patch.absolute()))

    errors = layout.errors
    if build is None:
        index, warnings = merge(_scan(layers, None, errors))
        return Listing(index, errors, layout.warnings + warnings)

    key = code_digest(list_client) + digest_value([*map(_identity, layers)])
    if not (merged := build.cache.get(_SLOT, key)):
        build.warm()
        merged = merge(_scan(layers, build.cache, errors))
        key += "incomplete" * bool(errors)  # which the next run does not ask for, so it tries again
        build.cache.put(_SLOT, key, merged)
    index, warnings = merged
    archives = [str(layer[1]) for layer in layers if isinstance(layer, tuple)]
    return Listing(index, errors, layout.warnings + warnings, (build.out, key), archives, layout.absent)


def _identity(layer: Layer) -> str:
    """An archive goes by its size and times. They only key its entries' fingerprints, as for any file."""
    if isinstance(layer, list):
        return digest(marshal.dumps(layer, 2))  # later versions vary with reference counts
    stat = layer[1].stat()
    return f"{layer[1]!r} {signature(stat) if settled(stat) else time.time_ns()}"


def _scan(layers: Sequence[Layer], cache: Cache | None, errors: list[GamelodeError]) -> Iterator[list[Row]]:
    for layer in layers:
        if isinstance(layer, list):
            yield layer
            continue
        label, path = layer
        scan = partial(scan_archive, str(path), label)
        try:
            yield cache.memo(f"archive {path}", _identity(layer), scan) if cache else scan()
        except (GamelodeError, OSError) as error:
            errors.append(explain(error))


@lru_cache(maxsize=1)
def _recall(out: Path, key: str) -> Listing:
    index, _ = Cache(OutFolder(out), writable=False).get(_SLOT, key)
    return Listing(index)
