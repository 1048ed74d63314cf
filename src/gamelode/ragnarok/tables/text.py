"""The client's strings as text. One record mixes file names, always Korean, with text in a regional code
page, and one client mixes files in that code page with files left in Korean or saved as UTF-8."""

import re
from collections.abc import Callable, Iterable, Sequence
from itertools import islice
from typing import Generic, TypeVar

from gamelode.ragnarok.formats.names import decode_name, western_bytes
from gamelode.ragnarok.tables.remarks import Remark

T = TypeVar("T")

_RESOURCE_FIELD = re.compile(
    rb"(?:Acc|Robe|Job|Weapon|Shield|Pet|PetIllust|PetAccAct)NameTable(?:_Eng)?(?:_CLS)?"
    rb"|Req(?:Acc|RobSpr|Job|Weapon|Shield)Name\w*|PC(?:Paths|Hands|Pals|Imfs)|ReqPC(?:Path|HandPath|Pal|Imf)"
    rb"|\w*(?:resource(?:file)?name|bmp)|texture",
    re.IGNORECASE,
)
_FILE_NAME = re.compile(rb"\.(?:act|bmp|gat|gnd|gr2|jpg|pal|png|rsm2?|rsw|spr|str|tga|wav)\Z", re.IGNORECASE)

# Two accented capitals make a syllable, as in "POÇÃO", so one that touches a Latin letter proves nothing.
_KOREAN_WORD = re.compile("[가-힣]{2}|(?<![A-Za-z])[\u2010-\u33ff가-힣](?![A-Za-z])")
_GARBLED = re.compile("[\xb0-\xc8][\xa1-\xfe]")
_HANGUL = re.compile("[가-힣]")
_UNUSUAL = re.compile("[\u4e00-\u9fff\uf900-\ufaff\ufffd]")
_SAMPLE, _FEWEST, _MOST = 200, 10, 0.8
_STRAY = 0.05
"""Below this share of a file's strings, the undecodable ones are slips, and the code page is right."""
_NOT_WESTERN = re.compile(rb"[\x80-\xff]{3}")
_GUESSES = {"utf-8": "utf-8", "gb2312": "gbk", "cp950": "cp950", "cp874": "cp874", "cp932": "cp932"}
"""Each accepts less than the next, so the first that fits is the likeliest."""


def global_name(name: bytes) -> str:
    return name.decode("ascii", "backslashreplace")


def _strictly(raw: bytes, encoding: str) -> str | None:
    text = raw.decode(encoding, "replace")
    return None if "\ufffd" in text else text


def _as_utf8(raw: bytes) -> str | None:
    """An editor that took a file for Western and saved it as UTF-8 has kept the Korean bytes as letters."""
    if (text := _strictly(raw, "utf-8")) and _GARBLED.search(text) and (own := western_bytes(text)):
        return _as_korean(own) or text
    return text


def _as_korean(raw: bytes) -> str | None:
    """The text, if it has a Korean word and is mostly of the 2,350 everyday syllables of KS X 1001."""
    everyday = raw.decode("euc_kr", "replace")
    if _KOREAN_WORD.search(everyday) and len(_HANGUL.findall(everyday)) >= len(_UNUSUAL.findall(everyday)):
        return _strictly(raw, "cp949")
    return None


def _looks_western(raw: bytes) -> bool:
    return not _NOT_WESTERN.search(raw) and len(raw.decode("ascii", "ignore")) * 2 > len(raw)


def _likely_code_page(unreadable: Sequence[bytes]) -> str:
    """The `encoding=` to try, from strings that another could not decode."""
    sample = unreadable[:_SAMPLE]
    if sum(map(_looks_western, sample)) * 2 > len(sample):
        return "cp1252"
    for codec, code_page in _GUESSES.items():
        if sum(_strictly(raw, codec) is not None for raw in sample) >= _MOST * len(sample):
            return code_page
    return "cp1251"


class Memo(dict[bytes, T], Generic[T]):
    """A function of strings, called by subscript. Tables repeat their strings a great deal."""

    def __init__(self, compute: Callable[[bytes], T]) -> None:
        self._compute = compute

    def __missing__(self, raw: bytes) -> T:
        value = self[raw] = self._compute(raw)
        return value


class Decoder:
    """A string is UTF-8 if it is valid as that, else Korean if it reads as Korean, else in the code page.

    Chinese, Thai or Russian can pass for either by chance. Under such a code page a string that is valid
    in it stays in it, unless most of its file passes too.
    """

    def __init__(self, encoding: str) -> None:
        self._encoding = encoding
        self._latin = b"\xc9".decode(encoding, "replace") == "É"
        self._foreign: dict[object, str] = {}
        self._unreadable: list[bytes] = []
        self.display = Memo(self._display)
        self.files = Memo(_file_name)
        self.under = Memo(lambda field: self.files if _RESOURCE_FIELD.fullmatch(field) else self.display)
        """How to read a string, by the nearest name above it: its key, its list's key, or its global."""

    def meet(self, constants: Iterable[object]) -> None:
        """Look over the strings of one file, before any of them is decoded."""
        if self._latin:
            return
        strings = [raw for raw in constants if type(raw) is bytes and not raw.isascii()]
        sample = list(islice(strings, 0, None, len(strings) // _SAMPLE + 1))
        for read, encoding in ((_as_utf8, "utf-8"), (_as_korean, "cp949")):
            if len(sample) >= _FEWEST and sum(read(raw) is not None for raw in sample) >= _MOST * len(sample):
                if encoding != self._encoding:
                    self._foreign |= dict.fromkeys(strings, encoding)
                return

    def remarks(self, file: str) -> list[Remark]:
        """Of the different strings that could not be decoded."""
        if not (count := len(self._unreadable)):
            return []
        text = f"{file}: {count:,} strings are not valid {self._encoding}."
        guess = _likely_code_page(self._unreadable)
        stray = count < _STRAY * sum(not raw.isascii() for raw in self.display) or guess == self._encoding
        return [Remark("encoding", text, count, "" if stray else f"Try encoding={guess}.")]

    def _display(self, raw: bytes) -> str:
        if raw.isascii():
            return raw.decode()
        if _FILE_NAME.search(raw[-5:]):
            return _file_name(raw)
        if not self._latin and (text := _strictly(raw, self._foreign.get(raw, self._encoding))):
            return text
        if text := _as_utf8(raw) or _as_korean(raw) or _strictly(raw, self._encoding):
            return text
        self._unreadable.append(raw)
        return raw.decode(self._encoding, "replace")


def _file_name(raw: bytes) -> str:
    return "\\".join(map(decode_name, raw.split(b"\\")))
