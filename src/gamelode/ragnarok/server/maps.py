"""The maps that the server loads: those that its settings list, and that are in its index and map cache."""

from collections.abc import Callable, Iterable

from gamelode.errors import FormatError
from gamelode.ragnarok.server.layout import Layout
from gamelode.ragnarok.server.map_cache import CachedMap, read_map_cache
from gamelode.ragnarok.server.rows import BadRow, Problems
from gamelode.reading.files import File


def cached_maps(caches: Iterable[File], note: Callable[[str], None] = lambda _: None) -> dict[str, CachedMap]:
    """A damaged cache is passed over, and `note` is told why."""
    maps: dict[str, CachedMap] = {}
    for file in caches:
        try:
            maps = read_map_cache(file.read(), file.name) | maps
        except FormatError as error:
            note(f"{error.problem} {error.hint}")
    return maps


class Maps:
    def __init__(self, layout: Layout, problems: Problems) -> None:
        self._cached = cached_maps(layout.map_caches, problems.append)
        self._indexed, self._listed = set(layout.maps), set(layout.listed_maps)
        # With most of its maps in no cache, a server reads them from a GRF, or this copy lacks a cache.
        self._needs_cache = 2 * len(self._cached) > len(self._indexed)
        self.loaded = sorted(filter(self._loads, self._indexed or self._cached))

    def knows(self, name: str) -> bool:
        """A folder with no index is taken to know every map."""
        return name in self._indexed or not self._indexed

    def admits(self, name: str, x: int, y: int) -> bool:
        """Whether the server places anything there. Raises `BadRow` where it would complain."""
        if not self.knows(name):
            raise BadRow(f"the map {name!r:.40} is not in map_index.txt")
        if (cached := self._cached.get(name)) and not (0 <= x < cached.width and 0 <= y < cached.height):
            raise BadRow(f"{x},{y} is outside {name}, which has {cached.width}x{cached.height} cells")
        return self._loads(name)

    def _loads(self, name: str) -> bool:
        is_listed = name in self._listed or not self._listed
        return is_listed and (name in self._cached or not self._needs_cache)
