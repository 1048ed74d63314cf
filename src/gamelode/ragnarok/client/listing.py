"""The listing of a whole client, remembered between runs and shared with workers."""

import errno
import os
import re
import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache, partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from gamelode.engine.cache import Cache
from gamelode.engine.code import code_digest
from gamelode.engine.publish import OutFolder
from gamelode.errors import GamelodeError, explain
from gamelode.ragnarok.client.entry import Unhashed
from gamelode.ragnarok.client.layout import Layout, find_layout
from gamelode.ragnarok.client.merge import Index, merge
from gamelode.ragnarok.client.scan import ScannedEntry, scan_archive, scan_loose
from gamelode.reading.fingerprint import digest, digest_value, settled, signature
from gamelode.reading.portable import escape_bytes

if TYPE_CHECKING:
    from gamelode.engine.context import Build

_SLOT, _WARNINGS = "Ragnarok client", "Ragnarok client's warnings"
_ALL_MAY_READ = 0o444

Layer = tuple[str, Path] | Layout
"""An archive with its name, or the loose files of a folder."""


@dataclass
class Listing:
    load: Callable[[], Index]
    errors: Sequence[GamelodeError] = ()
    """The archives that could not be read."""
    warnings: Sequence[str] = ()
    home: tuple[Path, str] | None = None
    """The out folder whose cache holds the index, and its key there."""
    archives: Sequence[str] = ()
    absent: Sequence[str] = ()
    """The archives that DATA.INI lists and the folder lacks."""
    programs: Sequence[Path] = ()

    @cached_property
    def index(self) -> Index:
        """It may be a hundred megabytes, which a run with nothing to do need not load."""
        return self.load()

    @cached_property
    def rows(self) -> dict[str, tuple[Any, ...]]:
        """By key, the row that a look-up finds."""
        return {row[0].lower(): row for row in reversed(self.index)}

    @cached_property
    def has_chinese_names(self) -> bool:
        return bool(re.search("[\u4e00-\u9fff]", "".join(self.rows)))

    def __reduce__(self) -> tuple[Any, ...]:
        index = self.index  # which is then sure to be in the cache
        return (_recall, self.home) if self.home else (Listing, (index.copy,))


def list_client(client: Path, patches: Sequence[Path], *, loose: bool, build: "Build") -> Listing:
    """Every file is hashed. Only the archives that have changed since the last run are opened."""
    layout = find_layout(client.absolute(), build.digests)
    layers, errors = _layers(layout, patches, loose), layout.errors
    cache, key = build.cache, code_digest(list_client) + digest_value([*map(_identity, layers)])
    merged: list[Index] = []
    if (warnings := cache.get(_WARNINGS, key)) is None:
        index, warnings = merge(_scan(layers, cache, errors))
        key += "incomplete" * bool(errors)  # which the next run does not ask for, so it tries again
        cache.put(_SLOT, key, index)
        cache.put(_WARNINGS, key, warnings)
        merged.append(index)

    def load() -> Index:
        if (index := merged.pop() if merged else cache.get(_SLOT, key)) is None:
            cache.put(_SLOT, key, index := merge(_scan(layers, cache, []))[0])
        return index

    archives = [str(layer[1]) for layer in layers if isinstance(layer, tuple)]
    home = build.out, key
    return Listing(load, errors, layout.warnings + warnings, home, archives, layout.absent, layout.programs)


def list_quickly(client: Path, patches: Sequence[Path], *, loose: bool, readable: bool = True) -> Listing:
    """With no build to remember fingerprints. A loose file is hashed only when its own is asked for.

    An archive's entries are hashed now, since a patch may put other bytes where they lie. Without
    `readable` they are not, and cannot be read.
    """
    layout = find_layout(client.absolute(), _check_readable)
    index, warnings = merge(_scan(_layers(layout, patches, loose), None, layout.errors, hashed=readable))
    for place, (name, path, size, hashed, *rest) in enumerate(index if readable else ()):
        index[place] = name, path, size, hashed or Unhashed(), *rest
    return Listing(lambda: index, layout.errors, layout.warnings + warnings, programs=layout.programs)


def _check_readable(path: str, stat: os.stat_result) -> str:
    if stat.st_mode & _ALL_MAY_READ != _ALL_MAY_READ and not os.access(path, os.R_OK):
        raise OSError(errno.EACCES, os.strerror(errno.EACCES))
    return ""


def _layers(layout: Layout, patches: Sequence[Path], loose: bool) -> list[Layer]:
    """The one that wins comes last."""
    layers: list[Layer] = [*reversed(layout.archives)]
    layers.insert(len(layers) if loose else 0, layout)
    for patch in patches:
        if not patch.is_file():
            raise GamelodeError(f"The patch {patch} is not a file.", "Correct patches=, or leave it out.")
        layers.append((escape_bytes(patch.name), patch.absolute()))
    return layers


def _identity(layer: Layer) -> str:
    """An archive goes by its size and times. They only key its entries' fingerprints, as for any file."""
    if isinstance(layer, Layout):
        files = "\n".join(f"{file.path} {file.name} {file.digest} {file.refusal}" for file in layer.loose)
        return layer.prefix + digest(files.encode(errors="surrogatepass"))
    stat = layer[1].stat()
    return f"{layer[1]!r} {signature(stat) if settled(stat) else time.time_ns()}"


def _scan(
    layers: Sequence[Layer], cache: Cache | None, errors: list[GamelodeError], hashed: bool = True
) -> Iterator[list[ScannedEntry]]:
    for layer in layers:
        if isinstance(layer, Layout):
            yield scan_loose(layer.loose, layer.prefix)
            continue
        label, path = layer
        scan = partial(scan_archive, str(path), label, hashed)
        try:
            yield cache.memo(f"archive {path}", _identity(layer), scan) if cache else scan()
        except (GamelodeError, OSError) as error:
            errors.append(explain(error))


@lru_cache(maxsize=1)
def _recall(out: Path, key: str) -> Listing:
    return Listing(partial(Cache(OutFolder(out), writable=False).get, _SLOT, key))
