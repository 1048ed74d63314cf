"""Lua's strings as text. One record mixes file names, always Korean, with text in a regional code page."""

import re
from collections.abc import Callable
from typing import Generic, TypeVar

from gamelode.ragnarok.formats.names import decode_name

T = TypeVar("T")

_RESOURCE_FIELD = re.compile(
    rb"(?:Acc|Robe|Job|Weapon|Shield|Pet|PetIllust|PetAccAct)NameTable(?:_Eng)?"
    rb"|\w*(?:resource(?:file)?name|bmp)|texture",
    re.IGNORECASE,
)
_FILE_NAME = re.compile(rb"\.(?:act|bmp|gat|gnd|gr2|jpg|pal|png|rsm2?|rsw|spr|str|tga|wav)\Z", re.IGNORECASE)


def misread(count: int, encoding: str) -> str:
    """The warning for strings that are not valid in `encoding=`."""
    return (
        f"{count:,} strings are not valid {encoding}. Name the client's code page, "
        "such as encoding=cp1252, cp950 or utf-8."
    )


def global_name(name: bytes) -> str:
    return name.decode("ascii", "backslashreplace")


class Memo(dict[bytes, T], Generic[T]):
    """A function of strings, called by subscript. Tables repeat their strings a great deal."""

    def __init__(self, compute: Callable[[bytes], T]) -> None:
        self._compute = compute

    def __missing__(self, raw: bytes) -> T:
        value = self[raw] = self._compute(raw)
        return value


class Decoder:
    def __init__(self, encoding: str) -> None:
        self._encoding = encoding
        self.unreadable = 0
        """How many different strings were not valid in the encoding."""
        self.display = Memo(self._display)
        files = Memo(_file_name)
        self.under = Memo(lambda field: files if _RESOURCE_FIELD.fullmatch(field) else self.display)
        """How to read a string, by the nearest name above it: its key, its list's key, or its global."""

    def _display(self, raw: bytes) -> str:
        if raw.isascii():
            return raw.decode()
        if _FILE_NAME.search(raw[-5:]):
            return _file_name(raw)
        text = raw.decode(self._encoding, "replace")
        self.unreadable += "\ufffd" in text
        return text


def _file_name(raw: bytes) -> str:
    return "\\".join(map(decode_name, raw.split(b"\\")))
