"""A script's bytes as a function. The extension says nothing: about two `.lub` files in three are text."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

from gamelode.errors import FormatError
from gamelode.ragnarok.formats.bom import without_bom
from gamelode.ragnarok.formats.lub import Function, read_chunk

if TYPE_CHECKING:
    from gamelode.ragnarok.client.entry import Entry

MAX_SCRIPT_BYTES = 64 << 20
"""The largest itemInfo files are about a third of this."""

_COMPILER_MEMORY = 320 << 20
_COMPILE = b"""
    local compiled, problem = loadstring(..., "=")
    return compiled and string.dump(compiled), problem
"""


def compile_entry(entry: Entry) -> Function:
    if entry.size > MAX_SCRIPT_BYTES:
        raise FormatError(
            entry.source,
            f"the script has {entry.size:,} bytes, and the limit is {MAX_SCRIPT_BYTES:,}.",
            hint="No script of a real client is that large. Check where the file is from.",
        )
    return compile_script(entry.read(), entry.source)


def compile_script(data: bytes, source: str) -> Function:
    """Read bytecode, or compile text as Lua 5.1, which alone accepts the client's loose escapes."""
    data = without_bom(data, source)
    # Lua takes all that starts with ESC for bytecode, so none of that may reach it.
    return read_chunk(data if data.startswith(b"\x1b") else _compile_text(data, source), source)


def _compile_text(text: bytes, source: str) -> bytes:
    """Lua's own compiler turns the text into bytecode, and runs none of it."""
    from lupa.lua51 import LuaMemoryError, LuaRuntime

    lua = LuaRuntime(encoding=None, register_eval=False, register_builtins=False, max_memory=_COMPILER_MEMORY)
    try:
        chunk, problem = lua.execute(_COMPILE, b"--" + text if text.startswith(b"#") else text)
    except LuaMemoryError:
        chunk, problem = None, b"not enough memory"
    if chunk is None:
        said = re.sub(r"^:(\d+):", r"line \1:", problem[:200].decode("ascii", "backslashreplace"))
        raise FormatError(
            source,
            f"not bytecode, and not valid Lua text: {said!r}.",
            hint="Correct that line. If the file is not text at all, it is damaged or encrypted.",
        )
    return bytes(chunk)
