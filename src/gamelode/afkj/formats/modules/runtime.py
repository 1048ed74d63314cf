"""The Lua VM in which table modules run, and its limits.

The limits guard against accidents. Two things pass them, and are left to the worker process around us: a
loop inside Lua's C library, such as a pattern that backtracks for ever, and bytecode that crashes the VM.
"""

import locale
import threading
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from importlib import resources
from typing import Any

from lupa.lua54 import LuaError, LuaRuntime

from gamelode.afkj.formats.table import KEY_DEFAULT, MAX_DEPTH

MAX_INSTRUCTIONS = 100_000_000
MAX_MEMORY_BYTES = 192 << 20
MAX_COLUMNS = 4096
MAX_CELLS = 10_000_000

_PARTS = ("sandbox", "export", "pool", "flat", "scan", "probe", "layout", "replay")
_VALUES_PER_CROSSING = 8192
_LOCALE_LOCK = threading.RLock()


class ModuleError(Exception):
    """Why a module could not be read, as a clause about "it"."""


class NotDataError(ModuleError):
    """It holds something that no table does, such as a cycle or a function."""


@contextmanager
def _ascii_letters() -> Iterator[None]:
    """Lua's `lower`, `upper` and `%s` follow the locale, which on Windows takes UTF-8 bytes for letters."""
    with _LOCALE_LOCK:
        usual = locale.setlocale(locale.LC_CTYPE)
        locale.setlocale(locale.LC_CTYPE, "C")
        try:
            yield
        finally:
            locale.setlocale(locale.LC_CTYPE, usual)


class Runtime:
    """One VM. Once it has run out of memory it is `spent`, since a module may have left it full."""

    def __init__(self) -> None:
        self.spent = False
        self._lua = LuaRuntime(
            encoding=None, max_memory=MAX_MEMORY_BYTES, register_eval=False, register_builtins=False
        )
        host = self.table(
            {
                b"KEY_DEFAULT": KEY_DEFAULT.encode(),
                b"MAX_CELLS": MAX_CELLS,
                b"MAX_COLUMNS": MAX_COLUMNS,
                b"MAX_DEPTH": MAX_DEPTH,
                b"MAX_INSTRUCTIONS": MAX_INSTRUCTIONS,
            }
        )
        self._functions: dict[str, Any] = {}
        for name in _PARTS:
            code = resources.files(__package__).joinpath(f"{name}.lua").read_bytes()
            part = self._lua.execute(code, host, name=f"={name}.lua".encode())
            self._lua.eval(b"package.loaded")[name.encode()] = part
            self._functions |= {f"{name}.{key.decode()}": value for key, value in part.items()}

    def table(self, value: object) -> Any:
        return self._lua.table_from(value)

    def call(self, function: str, *arguments: object) -> Any:
        """Call a function of the Lua files here, such as "flat.open"."""
        try:
            # export.lua is called most, and looks at no letter.
            with nullcontext() if function.startswith("export.") else _ascii_letters():
                return self._functions[function](*arguments)
        except LuaError as error:
            problem = str(error).partition("\nstack traceback:")[0][:2000]
            if isinstance(error, MemoryError) or "not enough memory" in problem:
                self.spent = True
                problem = f"it needs more than {MAX_MEMORY_BYTES >> 20} MiB of memory"
            raise ModuleError(problem) from None

    def values(self, items: Any, size: int) -> list[Any]:
        """`items[1]` to `items[size]` as they are stored, with None for each hole."""
        values: list[Any] = []
        for first in range(0, size, _VALUES_PER_CROSSING):
            last = min(first + _VALUES_PER_CROSSING, size)
            values += self.call("export.values", items, first + 1, last + 1)
            del values[-1]  # fetched only because one value alone would not come as a tuple
        return values
