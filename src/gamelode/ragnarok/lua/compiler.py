"""A script's bytes as a function. The extension says nothing: about two `.lub` files in three are text."""

import re
from collections.abc import Callable, Sequence

from gamelode.errors import FormatError
from gamelode.ragnarok.client.entry import Entry
from gamelode.ragnarok.formats.bom import without_bom
from gamelode.ragnarok.formats.code_pages import FileText
from gamelode.ragnarok.formats.lub import Function, read_chunk

Compile = Callable[[Entry], Function]
"""`compile_entry`, or a function that gives the same from what was compiled earlier."""

MAX_SCRIPT_BYTES = 64 << 20
"""The largest itemInfo files are about a third of this."""

_ENDS_IN_BACKSLASH_BYTE = re.compile(rb'"([^"]*[\x81-\xfe]\\)"')
_LONGEST_MESSAGE = 200
_COMPILER_MEMORY = 320 << 20
_COMPILE = b"""
    local compiled, problem = loadstring(..., "=")
    return compiled and string.dump(compiled), problem
"""


class NotLua(FormatError):
    """Text that Lua's compiler refuses. `said` is its message, which quotes the script's own bytes."""

    def __init__(self, source: str, said: bytes, code_page: str = "ascii") -> None:
        text = re.sub(r"^:(\d+):", r"line \1:", said.decode(code_page, "replace"))
        hint = "Correct that line. If the file is not text at all, it is damaged or encrypted."
        super().__init__(source, f"not bytecode, and not valid Lua text: {text!r}.", hint=hint)
        self.args = (source, said, code_page)
        self.said = said

    def in_words(self, script: bytes, read: Callable[[Sequence[bytes]], FileText]) -> FormatError:
        """The same with the script's words as text. `read` is given the lines that are not ASCII."""
        lines = without_bom(script, self.source).splitlines()
        file = read([line for line in lines if not line.isascii()])
        place = re.match(rb":(\d+):", self.said)
        line = b"".join(lines[int(place[1]) - 1 :][:1]) if place else b""
        if place and (string := _ENDS_IN_BACKSLASH_BYTE.search(line)):
            code_page = file.code_page_of(string[1])
            shown = string[1].decode(code_page, "replace")
            if shown[-1] not in "\\\ufffd":
                return FormatError(
                    self.source,
                    f"line {int(place[1])}: the string {shown[-40:]!r} never ends. In {code_page} the "
                    f"second byte of {shown[-1]} is a backslash, which escapes the quote.",
                    hint=f"The game cannot load it either. Put a backslash after each {shown[-1]}.",
                )
        if self.said.isascii():  # detecting a code page is slow
            return self
        return NotLua(self.source, self.said, file.code_page_of(self.said if line.isascii() else line))


def compile_entry(entry: Entry) -> Function:
    return compile_script(read_script(entry), entry.source)


def read_script(entry: Entry) -> bytes:
    if entry.size > MAX_SCRIPT_BYTES:
        raise FormatError(
            entry.source,
            f"the script has {entry.size:,} bytes, and the limit is {MAX_SCRIPT_BYTES:,}.",
            hint="No script of a real client is that large. Check where the file is from.",
        )
    return entry.read()


def compile_script(data: bytes, source: str) -> Function:
    return read_chunk(bytecode(data, source), source)


def bytecode(data: bytes, source: str) -> bytes:
    """Text is compiled as Lua 5.1, which alone accepts the client's loose escapes."""
    data = without_bom(data, source)
    # Lua takes all that starts with ESC for bytecode, so none of that may reach it.
    return data if data.startswith(b"\x1b") else _compile_text(data, source)


def _compile_text(text: bytes, source: str) -> bytes:
    """Lua's own compiler turns the text into bytecode, and runs none of it."""
    from lupa.lua51 import LuaMemoryError, LuaRuntime

    lua = LuaRuntime(encoding=None, register_eval=False, register_builtins=False, max_memory=_COMPILER_MEMORY)
    try:
        chunk, problem = lua.execute(_COMPILE, b"--" + text if text.startswith(b"#") else text)
    except LuaMemoryError:
        chunk, problem = None, b"not enough memory"
    if chunk is None:
        raise NotLua(source, problem[:_LONGEST_MESSAGE])
    return bytes(chunk)
