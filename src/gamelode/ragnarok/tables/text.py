"""Lua's strings as text. One record mixes file names, always Korean, with text in a regional code page."""

import re
from functools import lru_cache

from gamelode.ragnarok.formats.names import decode_name
from gamelode.ragnarok.lua.values import Value

_RESOURCE_FIELD = re.compile(
    rb"(?:(?:Acc|Robe|Job|Weapon|Shield|Pet|PetIllust|PetAccAct)NameTable(?:_Eng)?"
    rb"|\w*(?:resource(?:file)?name|bmp)|texture)",
    re.IGNORECASE,
)
_FILE_NAME = re.compile(rb"\.(?:act|bmp|gat|gnd|gr2|jpg|pal|png|rsm2?|rsw|spr|str|tga|wav)\Z", re.IGNORECASE)


def global_name(name: bytes) -> str:
    return name.decode("ascii", "backslashreplace")


class Decoder:
    def __init__(self, encoding: str) -> None:
        self.encoding = encoding
        self.unreadable = 0
        """How many strings were not valid in the encoding."""

    def text(self, raw: bytes, field: Value = None) -> str:
        """`field` is the nearest name above the string: its key, its list's key, or its global."""
        if raw.isascii():
            return raw.decode()
        if (field and _names_files(field)) or _FILE_NAME.match(raw, max(raw.rfind(b"."), 0)):
            return "\\".join(map(decode_name, raw.split(b"\\")))
        text = raw.decode(self.encoding, "replace")
        self.unreadable += "\ufffd" in text
        return text


@lru_cache(maxsize=256)
def _names_files(field: bytes) -> bool:
    return len(field) < 100 and _RESOURCE_FIELD.fullmatch(field) is not None
