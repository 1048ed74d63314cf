"""The scripts that a client's executable names. Servers patch those names to load files of their own."""

import re
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from gamelode.ragnarok.formats.names import decode_name
from gamelode.reading.portable import escape_bytes

MAX_EXECUTABLE_BYTES = 64 << 20
"""The game's has under 20 MB. A larger file is an installer."""

_OFFICIAL = ("ragexe", "ragexere", "ragnarok", "sakexe")
_SYSTEM_SCRIPT = re.compile(rb"system[\w-]{0,20}[\\/][ -~]{1,200}(?=\0)")
_ONLY_IN_THE_GAME = b"lua files"


class Executable(NamedTuple):
    name: str = ""
    scripts: tuple[str, ...] = ()
    """Those of the `System` folders, in lower case. The game adds the extension to some itself."""


def find_executable(programs: Iterable[Path]) -> Executable:
    """The one that is the game and is not packed. A server's own comes before the publisher's."""
    for path in sorted(programs, key=lambda path: (path.stem.lower() in _OFFICIAL, path.name.lower())):
        with suppress(OSError):  # without it the scripts are chosen by their names, and the run says so
            data = path.read_bytes().lower() if path.stat().st_size <= MAX_EXECUTABLE_BYTES else b""
            if _ONLY_IN_THE_GAME in data and (scripts := {*map(decode_name, _SYSTEM_SCRIPT.findall(data))}):
                return Executable(escape_bytes(path.name), tuple(sorted(scripts)))
    return Executable()
