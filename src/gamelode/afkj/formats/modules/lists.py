"""The array pool's lists as JSON, written once for all tables."""

from contextlib import suppress
from itertools import pairwise

import orjson
from orjson import Fragment

from gamelode.afkj.formats.modules.values import Converter
from gamelode.afkj.formats.pool import Pool
from gamelode.errors import FormatError

_LISTS_PER_PAGE = 256
_LONGEST_KEPT = 1024
_BREAK = Fragment(b"\n")  # compact JSON holds no other line end


class PoolLists:
    def __init__(self, pool: Pool | FormatError) -> None:
        self._pool = pool
        self._pages: set[int] = set()
        self.known: dict[float, Fragment] = {}
        """By reference. A long list or a broken text is never here, since it must count at each use."""

    def write(self, reference: float, convert: Converter, source: str) -> Fragment:
        """A list that is not `known`. Its neighbours become so, since that costs little more."""
        if isinstance(self._pool, FormatError):
            raise FormatError(source, f"it refers to the array pool. {self._pool.problem}")
        text = convert.json(self._pool.resolve(reference, source))
        convert.spend(len(text))
        if (page := (int(reference) - 1) // _LISTS_PER_PAGE) not in self._pages:
            self._pages.add(page)
            with suppress(orjson.JSONEncodeError):  # a text is not UTF-8
                self._keep(self._pool, page * _LISTS_PER_PAGE)
        return Fragment(bytes(memoryview(text)))  # a copy, since orjson's buffer is at least 4 KB

    def _keep(self, pool: Pool, first: int) -> None:
        spans = pairwise(pool.starts[first : first + _LISTS_PER_PAGE + 1])
        parts = [part for start, end in spans for part in (pool.values[start - 1 : end - 1], _BREAK)]
        texts = orjson.dumps(parts[:-1], default=bytes.decode)[1:-1].split(b",\n,")
        for reference, text in enumerate(texts, first + 1):
            if len(text) <= _LONGEST_KEPT:
                self.known[reference] = Fragment(text)
