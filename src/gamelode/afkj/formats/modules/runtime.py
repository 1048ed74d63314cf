"""The Lua VM in which table modules run, and its limits.

The limits guard against accidents. Two things pass them, and are left to the worker process around us: a
loop inside Lua's C library, such as a pattern that backtracks for ever, and bytecode that crashes the VM.
"""

from importlib import resources
from typing import Any

import orjson
from lupa.lua54 import LuaError, LuaRuntime

from gamelode.afkj.formats.table import KEY_DEFAULT, MAX_DEPTH, MAX_HOLES

MAX_INSTRUCTIONS = 100_000_000
MAX_MEMORY_BYTES = 192 << 20
MAX_JSON_BYTES = 128 << 20
MAX_COLUMNS = 4096

_PARTS = ("sandbox", "json", "pool", "flat", "scan", "probe", "extract", "replay")
_OUT_OF_MEMORY = f"it needs more than {MAX_MEMORY_BYTES >> 20} MiB of memory"


class ModuleError(Exception):
    """Why a module could not be read, as a clause about "it"."""


class Runtime:
    """One VM. Once it has run out of memory it is `spent`, since a module may have left it full."""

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

    def table(self, value: object) -> Any:
        return self._lua.table_from(value, recursive=True)

    def call(self, function: Any, *arguments: object) -> dict[str, Any]:
        """Call one of our Lua functions, and return the fields of its report."""
        self.output.clear()
        try:
            report = function(*arguments)
        except LuaError as error:
            problem = str(error).partition("\nstack traceback:")[0][:2000]
            self.spent = isinstance(error, MemoryError) or "not enough memory" in problem
            raise ModuleError(_OUT_OF_MEMORY if self.spent else problem) from None
        return {
            name.decode(): value.decode(errors="replace") if isinstance(value, bytes) else value
            for name, value in (report.items() if report else ())
        }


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
