"""The Lua VM in which table modules run, and its limits.

The limits guard against accidents. Lua does not verify bytecode, so a crafted chunk can still crash it.
"""

import time
from collections.abc import Callable
from importlib import resources
from queue import Empty, SimpleQueue
from threading import Thread
from typing import Any

import orjson
from lupa.lua54 import LuaError, LuaRuntime

from gamelode.afkj.formats.table import KEY_DEFAULT, MAX_DEPTH, MAX_HOLES

MAX_INSTRUCTIONS = 100_000_000
MAX_CPU_SECONDS = 5.0
MAX_MEMORY_BYTES = 192 << 20
MAX_JSON_BYTES = 128 << 20
MAX_COLUMNS = 4096

_PARTS = ("sandbox", "json", "pool", "flat", "scan", "probe", "extract", "replay")


class ModuleError(Exception):
    """Why a module could not be read, as a clause about "it"."""


class Runtime:
    """One VM, used by one caller at a time. After a limit is passed it is `spent`, and must be replaced."""

    def __init__(self) -> None:
        self.spent = False
        self.output = Output()
        self._lua = LuaRuntime(
            encoding=None, max_memory=MAX_MEMORY_BYTES, register_eval=False, register_builtins=False
        )
        host = self.table(
            {
                b"KEY_DEFAULT": KEY_DEFAULT.encode(),
                b"MAX_COLUMNS": MAX_COLUMNS,
                b"MAX_DEPTH": MAX_DEPTH,
                b"MAX_HOLES": MAX_HOLES,
                b"MAX_INSTRUCTIONS": MAX_INSTRUCTIONS,
                b"MAX_JSON_BYTES": MAX_JSON_BYTES,
                b"spell": self.output.spell,
                b"write": self.output.write,
            }
        )
        self.parts = self._lua.eval(b"package.loaded")
        for name in _PARTS:
            code = resources.files(__package__).joinpath(f"{name}.lua").read_bytes()
            self.parts[name.encode()] = self._lua.execute(code, host, name=f"={name}.lua".encode())
        self._calls: SimpleQueue[Callable[[], object] | None] = SimpleQueue()
        self._results: SimpleQueue[object] = SimpleQueue()
        Thread(target=_serve, args=(self._calls, self._results), daemon=True).start()

    def __del__(self) -> None:
        self._calls.put(None)

    def table(self, value: object) -> Any:
        return self._lua.table_from(value, recursive=True)

    def call(self, function: Any, *arguments: object, seconds: float | None = None) -> dict[str, Any]:
        """Call one of our Lua functions, and return the fields of its report.

        Nothing interrupts a loop inside Lua's C library, such as a pattern that backtracks for ever. So the
        call runs on a thread of its own, which is left behind if it overruns and ends with the process.
        """
        seconds = seconds or MAX_CPU_SECONDS
        self.output.clear()
        self.spent = True
        self._calls.put(lambda: _fields(function(*arguments)))
        deadline = time.process_time() + seconds
        while time.process_time() < deadline:
            try:
                result = self._results.get(timeout=0.1)
            except Empty:
                continue
            if isinstance(result, dict):
                self.spent = False
                return result
            assert isinstance(result, Exception)
            if isinstance(result, MemoryError) or "not enough memory" in str(result):
                raise ModuleError(f"it needs more than {MAX_MEMORY_BYTES >> 20} MiB of memory")
            self.spent = False
            if isinstance(result, LuaError):
                raise ModuleError(str(result).partition("\nstack traceback:")[0][:2000])
            raise result
        raise ModuleError(f"it did not finish within {seconds:g} seconds")


class Output:
    """What Lua writes during one call, and the two things that it asks Python to spell."""

    def __init__(self) -> None:
        self.clear()

    def clear(self) -> None:
        self.parts: list[bytes] = []
        self.size = 0
        self.broken_texts = 0
        self.endless_numbers = 0

    def write(self, text: bytes) -> bool:
        self.parts.append(text)
        self.size += len(text)
        return self.size <= MAX_JSON_BYTES

    def spell(self, value: bytes | float) -> bytes:
        """A float, or text that needs escaping, as JSON."""
        if isinstance(value, float):
            spelt = orjson.dumps(value)
            self.endless_numbers += spelt == b"null"
            return spelt
        text = value.decode(errors="replace")
        self.broken_texts += text.encode() != value
        return orjson.dumps(text)


def _serve(calls: SimpleQueue[Callable[[], object] | None], results: SimpleQueue[object]) -> None:
    while call := calls.get():
        try:
            results.put(call())
        except Exception as error:
            results.put(error)


def _fields(report: Any) -> dict[str, Any]:
    return {
        name.decode(): value.decode(errors="replace") if isinstance(value, bytes) else value
        for name, value in (report.items() if report else ())
    }
