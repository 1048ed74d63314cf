"""Reads the table modules of one package, which share its array pool."""

from dataclasses import dataclass
from typing import Any

import orjson

from gamelode.afkj.formats.modules.runtime import ModuleError, Runtime
from gamelode.afkj.formats.shapes import read_shape
from gamelode.afkj.formats.table import Extracted, Table
from gamelode.errors import FormatError

_HINT = "If the game itself runs, its tables have changed: report this, with the output of `doit verify`."


@dataclass(frozen=True)
class Replay:
    """What a module's own accessor returned."""

    rows: list[Any]
    """Each Lua table in them is an object with text keys and no nulls. A row not found is None."""
    guessed: bool = False
    """The accessor called `table.bseek`, so its answers rest on our guess at that function."""
    problem: str | None = None


class ModuleReader:
    def __init__(self, pool: bytes | FormatError | None) -> None:
        """`pool` is the chunk of `Config/Array.luae`, or why it cannot be had, or None if there is none."""
        self._pool = pool
        self._start()

    def extract(self, chunk: bytes, name: str, source: str) -> Extracted:
        report = self._call(b"extract", chunk, name, source)
        output = self._runtime.output
        data, kind = b"".join(output.parts), "flat"
        if not report["flat"]:
            kind, table = read_shape(orjson.loads(data), source)
            data = table.to_json()

        warnings = []
        if "disputed" in report:
            warnings.append(f"the scan and the probe disagree on {report['disputed']}; the probe is followed")
        if "unconfirmed" in report:
            warnings.append(f"its defaults are unconfirmed, since the probe failed: {report['unconfirmed']}")
        if output.broken_texts:
            warnings.append(f"texts that are not UTF-8, written with U+FFFD: {output.broken_texts}")
        if output.endless_numbers:
            warnings.append(f"numbers that are infinite or NaN, written as null: {output.endless_numbers}")
        readings = {
            "Where the array pool is kept": report.get("pool"),
            "How defaults are keyed": report.get("keying"),
            "The shape of a grouped table's groups": report.get("groups"),
        }
        answered = {question: answer for question, answer in readings.items() if answer}
        output.clear()
        return Extracted(data, kind, report.get("pooled", False), tuple(warnings), answered)

    def replay(self, chunk: bytes, name: str, source: str, table: Table) -> Replay:
        """Fetch the rows of a flat table through its accessor. Lists are read as far as they go in `table`."""
        rows = table.rows.values()
        paths = [[_for_lua(row[field]) for field in table.key_fields] for row in rows]
        sizes = [{f.encode(): len(cell) for f, cell in row.items() if isinstance(cell, list)} for row in rows]
        report = self._call(b"replay", chunk, name, source, paths, sizes)
        if "problem" in report:
            return Replay([], problem=report["problem"])
        return Replay(orjson.loads(b"[%s]" % b"".join(self._runtime.output.parts)), report["guessed"])

    def _start(self) -> None:
        self._runtime = Runtime()
        pool = self._runtime.parts[b"pool"]
        if isinstance(self._pool, FormatError):
            pool[b"refuse"](self._pool.problem.rstrip(".").encode())
        elif self._pool is not None:
            try:
                self._runtime.call(pool[b"load"], self._pool)
            except ModuleError as error:
                self._pool = FormatError("Lua", str(error))
                self._start()

    def _call(self, part: bytes, chunk: bytes, name: str, source: str, *lists: object) -> dict[str, Any]:
        if self._runtime.spent:
            self._start()
        runtime = self._runtime
        base = name.rpartition("/")[2].removesuffix("_official").encode()
        try:
            return runtime.call(runtime.parts[part], chunk, base, *map(runtime.table, lists))
        except ModuleError as error:
            raise FormatError(source, f"{error}.", hint=_HINT) from None


def _for_lua(key: object) -> object:
    return key.encode() if isinstance(key, str) else key
