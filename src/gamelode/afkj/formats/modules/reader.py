"""Reads the table modules of one package, which share its array pool."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from gamelode.afkj.formats.modules.lists import PoolLists
from gamelode.afkj.formats.modules.replay import Replay, replay_rows
from gamelode.afkj.formats.modules.rows import Layout, RowWriter
from gamelode.afkj.formats.modules.runtime import ModuleError, NotDataError, Runtime
from gamelode.afkj.formats.modules.values import Converter
from gamelode.afkj.formats.pool import Pool, pool_size
from gamelode.afkj.formats.shapes import UnknownShapeError, read_shape
from gamelode.afkj.formats.table import Extracted, Table
from gamelode.errors import FormatError

_POOL = "Config/Array.luae"
_HINT = "If the game itself runs, its tables have changed: report this, with the output of `gamelode verify`."


class ModuleReader:
    def __init__(self, pool: bytes | FormatError | None) -> None:
        """`pool` is the chunk of the pool's module, or why it cannot be had, or None if there is none."""
        self._chunk = FormatError(_POOL, "it is missing.") if pool is None else pool
        self._readings: dict[str, str] = {}
        self._start()

    def extract(self, chunk: bytes, name: str, source: str) -> Extracted:
        with self._reading(source) as convert:
            flat, config = self._runtime.call("flat.open", chunk, _own_name(name))
            if flat is not None:
                return self._extract_flat(flat, chunk, name, source, convert)
            pooled = self._runtime.call("pool.withdraw", config, chunk)
            try:
                kind, table = read_shape(convert.nested(config), source)
            except NotDataError as error:
                raise UnknownShapeError(source, f"it sets no known shape: {error}.") from None
            return Extracted(table.to_json(), kind, pooled, _losses(convert), self._readings)

    def replay(self, chunk: bytes, name: str, source: str, table: Table) -> Replay:
        """Fetch a flat table's rows through its accessor. Lists are read as far as they go in `table`."""
        with self._reading(source):
            flat, _ = self._runtime.call("flat.open", chunk, _own_name(name))
            return replay_rows(self._runtime, flat, table)

    def _extract_flat(self, flat: Any, chunk: bytes, name: str, source: str, convert: Converter) -> Extracted:
        stored = convert.stored(flat[b"cells"], flat[b"rows"] * flat[b"stride"])  # the probe will spoil them
        found = dict(self._runtime.call("layout.recover", flat, chunk, _own_name(name)).items())
        writer = RowWriter(self._layout(flat, found, convert), convert, source, self._lists)
        data = writer.json(*stored)
        warnings = [text.format(_text(found[key])) for key, text in _DOUBTS.items() if key in found]
        readings = self._readings | {
            question: _text(answer)
            for question, answer in (
                ("How defaults are keyed", found.get(b"keying")),
                ("The shape of a grouped table's groups", flat[b"grouping"]),
            )
            if answer
        }
        return Extracted(data, "flat", writer.pooled, (*warnings, *_losses(convert)), readings)

    def _layout(self, flat: Any, found: dict[bytes, Any], convert: Converter) -> Layout:
        fields = list(map(convert.text, flat[b"fields"].values()))
        offsets, defaults = flat[b"offsets"].values(), self._runtime.values(found[b"defaults"], len(fields))
        return Layout(
            columns={field: offset - 1 for field, offset in zip(fields, offsets, strict=True)},
            stride=flat[b"stride"],
            defaults={
                field: cell and convert.cell(cell) for field, cell in zip(fields, defaults, strict=True)
            },
            keys=tuple(fields[number - 1] for number in found[b"keys"].values()),
            arrays=tuple(fields[number - 1] for number in sorted(found[b"arrays"])),
        )

    def _start(self) -> None:
        """A pool that cannot be read fails only the tables that refer to it."""
        self._runtime = Runtime()
        try:
            pool = self._load_pool(self._chunk) if isinstance(self._chunk, bytes) else self._chunk
            self._lists = PoolLists(pool)
        except FormatError as error:
            self._chunk = error
            self._start()

    def _load_pool(self, chunk: bytes) -> Pool:
        """Modules get the original, which they could change. The output comes from this copy."""
        runtime = self._runtime
        with self._reading(_POOL) as convert:
            values, numbered, place = runtime.call("pool.load", chunk)
            starts, _ = convert.stored(numbered, runtime.call("export.count", numbered))
            size = pool_size(starts, runtime.call("export.count", values), _POOL)
            items, unconverted = convert.stored(values, size)
            for index in unconverted:
                items[index] = convert.cell(items[index], depth=1)
            runtime.call("pool.add_marker", len(starts), size + 1)
        self._readings = {"Where the array pool is kept": _text(place)}
        return Pool(tuple(items), tuple(starts))

    @contextmanager
    def _reading(self, source: str) -> Iterator[Converter]:
        if self._runtime.spent:
            self._start()
        try:
            yield Converter(self._runtime)
        except ModuleError as error:
            raise FormatError(source, f"{error}.", hint=_HINT) from None


_DOUBTS = {
    b"disputed": "the scan and the probe disagree on {}; the probe is followed",
    b"unconfirmed": "its defaults are unconfirmed, since the probe failed: {}",
}


def _losses(convert: Converter) -> tuple[str, ...]:
    counts = {
        "texts that are not UTF-8, written with U+FFFD": convert.broken_texts,
        "numbers that are infinite or NaN, written as null": convert.endless_numbers,
    }
    return tuple(f"{what}: {count:,}" for what, count in counts.items() if count)


def _own_name(name: str) -> bytes:
    """What a module calls its table. A regional twin sets the same names as its base."""
    return name.rpartition("/")[2].removesuffix("_official").encode()


def _text(stored: bytes) -> str:
    return stored.decode(errors="replace")
