"""How the strings of one file become text.

No file says what code page it is in, and a client's files differ. Within one file, the strings that
nobody translated are still Korean, and those that a modern editor touched are UTF-8.
"""

import codecs
import math
import re
from collections.abc import Callable, Sequence
from functools import cache, cached_property
from itertools import filterfalse, islice
from typing import NamedTuple

from gamelode.ragnarok.formats.names import strictly, western_bytes

KOREAN, WESTERN = "cp949", "cp1252"
BY_LANGTYPE = {
    0: KOREAN,
    2: "cp932",
    3: "gbk",
    4: "cp950",
    5: "cp874",
    14: "cp1251",
    15: "cp1258",
    19: "cp1256",
}
"""Every other `langtype` is Western."""

_CODE_PAGES = (WESTERN, *BY_LANGTYPE.values())
_WIDE = ("cp932", "gbk", "cp950")
_SUPERSETS = {"gbk": "gb18030", "cp950": "big5hkscs"}
"""The detector knows these two by the name of a superset."""
_LEAST_CONFIDENCE = {"cp1258": 0.25, "cp1256": 0.25, "cp1251": 0.01, "cp874": 0.01}
"""They accept nearly any bytes, so English with a few symbols can score as high in them as in cp1252."""

_SAMPLE = 200
_FITTING = 0.9
"""The share of strings that a code page must decode. Files edited by hand have a few broken ones."""
_ANY, _LIKELY = 0.001, 0.05
"""Degrees of the detector's confidence. Its right answers on a few short names have little."""
_ENOUGH_STRINGS, _ENOUGH_BYTES = 10, 16
_MOSTLY = 0.75

# Two accented capitals make a syllable, as in "POÇÃO", so one that touches a Latin letter proves nothing.
_KOREAN_WORD = re.compile("[가-힣]{2}|[‘’“”…\u2160-\u2169]|(?<![A-Za-z])[\u2010-\u33ff가-힣](?![A-Za-z])")
_WESTERN_CAPITALS = re.compile(rb"[A-Z][\xc0-\xdd]{2}|[\xa1\xbf][\xc0-\xdd][a-z]")
"""As in "POÇÃO" and "¿Él?"."""
_KOREAN_SENTENCE = re.compile(
    "[가-힣]{2} [가-힣 ]*[이가은는을를의에다로한](?![가-힣])|[가-힣][이가은는을를의에로한] [가-힣]{2}"
)
"""Two words, one of which ends in a particle."""
_HANGUL = re.compile("[가-힣]")
_NOT_EVERYDAY = re.compile("[\u4e00-\u9fff\uf900-\ufaff\ufffd]")
_KOREAN_AS_WESTERN = re.compile("[\xb0-\xc8][\xa1-\xfe]")
_BY_CHANCE_IN_UTF8 = re.compile("[\u0100-\u03ff\u0460-\u05ff\u0700-\u07ff]")
"""The rare letters that Chinese or Korean bytes give when they happen to be valid UTF-8."""
_LONG_OR_LATIN = re.compile(rb"[a-z]|[\x80-\xff]{6}")
_MAY_BE_WIDE = re.compile(rb"[\x80-\xff](?:[\x80-\xff]|.[\x80-\xff].[\x80-\xff])")
_TWO_WIDE_CHARACTERS = re.compile(rb"(?:[\x80-\xff].){2}")
_THREE_WIDE_CHARACTERS = re.compile(rb"(?:[\x80-\xff].){3}")
_ANY_ACCENT = re.compile("[^\x00-\x7f]")
_MISREAD = {
    "cp1251": re.compile("[¤-»\u0402-\u040f\u0452-\u0491]"),
    "cp932": re.compile("[\uff61-\uff9f]"),
}
"""These code pages decode foreign text too, into such characters. A string with one gets a second look."""
_ASCII = bytes(range(128))


class CodePage(NamedTuple):
    name: str
    reason: str


class FileText:
    """`strings` are the file's that are not ASCII. `given` is `encoding=`, and `stated` the code pages of
    the client's `langtype`s.

    A short Chinese, Thai or Russian string can pass for Korean or UTF-8 by chance. So one that is valid
    both ways is read as most of its file is.
    """

    def __init__(
        self, strings: Sequence[bytes], given: str | None = None, stated: Sequence[str] = ()
    ) -> None:
        self._strings, self._step = strings, len(strings) // _SAMPLE + 1
        self._sample = strings[:: self._step]
        self._given, self._stated = given, stated
        self._strays: set[str] = set()
        self._scores = cache(lambda raw: _detect([raw]))

    def decode(self, raw: bytes) -> str | None:
        """None if the string is valid in nothing that the file uses. Damaged Korean has U+FFFD instead."""
        if self._misread is _ANY_ACCENT and not _MAY_BE_WIDE.search(raw):  # most Western strings
            return strictly(raw, self.code_page.name)
        utf8 = _as_utf8(raw)
        if utf8 and (self._mostly_utf8 or _surely_utf8(raw)):
            return utf8
        text = strictly(raw, self.code_page.name)
        if self._is_doubtful(text):
            return self._second_look(raw, utf8) or text
        if self._mostly_korean or (b" " in raw and _KOREAN_SENTENCE.search(_everyday_korean(raw) or "")):
            return _as_korean(raw) or text
        return text

    def code_page_of(self, raw: bytes) -> str:
        """The one that `decode` reads the string in."""
        text, names = self.decode(raw), (self.code_page.name, "utf-8", *_CODE_PAGES)
        return next((name for name in names if raw.decode(name, "replace") == text), self.code_page.name)

    def describe(self) -> str:
        parts = []
        if self._mostly_utf8 or any(map(_surely_utf8, self._utf8)):
            parts.append("utf-8")
        if self._mostly_korean and self.code_page.name != KOREAN:
            parts.append(f"{KOREAN} (Korean)")
        if self._rest or not parts:
            parts.append(f"{self.code_page.name} ({self.code_page.reason})")
        return ", ".join(parts + [f"{name} (some strings)" for name in sorted(self._strays)])

    @cached_property
    def code_page(self) -> CodePage:
        """Of the strings that are neither Korean nor UTF-8."""
        if self._given:
            return CodePage(self._given, "encoding=")
        rest = self._rest
        if self._mostly_korean and WESTERN not in self._stated and _fits(rest, KOREAN):
            return CodePage(KOREAN, "Korean")
        stated = next((name for name in self._stated or [KOREAN] if _fits(rest, name)), None)
        scores = {} if stated and len(rest) < _ENOUGH_STRINGS else _detect(rest)
        best = next(iter(scores), WESTERN)
        # Western and Russian decode nearly anything, so the detector must not be plainly against them.
        if stated and scores.get(best, 0) < max(_LIKELY, 4 * scores.get(stated, 0)):
            return CodePage(stated, "langtype" if self._stated else "the game's default")
        if self._mostly_korean and best != WESTERN and scores[best] < _LIKELY:
            return CodePage(KOREAN, "Korean")  # with a few rare syllables
        return CodePage(best, "detected")

    def _second_look(self, raw: bytes, utf8: str | None) -> str | None:
        """For a string that the file's code page refuses or may misread."""
        korean = _as_korean(raw)
        if utf8:
            return korean or utf8
        if (korean or (self._mostly_korean and not _WESTERN_CAPITALS.search(raw))) and _is_everyday(raw):
            return korean or strictly(raw, KOREAN)
        if not self._given and _TWO_WIDE_CHARACTERS.search(raw) and (name := self._stray(raw, bool(korean))):
            self._strays.add(name)
            return strictly(raw, name)
        if korean is None and self._mostly_korean and _seems_korean(raw):  # an editor has cut a syllable
            return raw.decode(KOREAN, "replace")
        return korean

    def _stray(self, raw: bytes, may_be_korean: bool) -> str | None:
        """The string's code page, if that is neither the file's nor Korean."""
        if not may_be_korean and (name := self._evident(raw)):
            return name
        if not (others := self._other_code_pages):
            return None
        rivals = {*others, self.code_page.name, KOREAN} if may_be_korean else {*others, self.code_page.name}
        likeliest = next((name for name in self._scores(raw) if name in rivals), None)
        return likeliest if likeliest in others else None

    @cached_property
    def _other_code_pages(self) -> set[str]:
        """Some lists are gathered from the clients of several countries. A short name proves nothing by
        itself, so the longer ones tell which code pages it can be in."""
        wide = filter(_THREE_WIDE_CHARACTERS.search, self._rest)
        doubtful = (raw for raw in wide if self._is_doubtful(strictly(raw, self.code_page.name)))
        found = {self._evident(raw) for raw in doubtful if not _as_korean(raw)}
        return {name for name in _WIDE if name in found}

    def _is_doubtful(self, text: str | None) -> bool:
        """Of what the file's code page makes of a string."""
        return text is None or bool(self._misread and self._misread.search(text))

    def _evident(self, raw: bytes) -> str | None:
        """The code page of a string that is long enough to tell, if that is not the file's."""
        scores = self._scores(raw) if _THREE_WIDE_CHARACTERS.search(raw) else {}
        name, confidence = next(iter(scores.items()), ("", 0.0))
        return name if confidence >= _LIKELY and name != self.code_page.name else None

    @cached_property
    def _misread(self) -> re.Pattern[str] | None:
        is_western = strictly(b"\xc9", self.code_page.name) == "É"
        return _ANY_ACCENT if is_western else _MISREAD.get(codecs.lookup(self.code_page.name).name)

    @cached_property
    def _utf8(self) -> list[bytes]:
        return [raw for raw in self._sample if _as_utf8(raw)]

    @cached_property
    def _rest(self) -> list[bytes]:
        """A sample of the others. They may be a handful among thousands of Korean resource names."""
        spread = (raw for start in range(self._step) for raw in self._strings[start :: self._step])
        return [*islice((raw for raw in spread if not (_everyday_korean(raw) or _as_utf8(raw))), _SAMPLE)]

    @cached_property
    def _mostly_utf8(self) -> bool:
        return _weight(self._utf8) > _MOSTLY * _weight(self._sample)

    @cached_property
    def _mostly_korean(self) -> bool:
        korean = [raw for raw in self._sample if _everyday_korean(raw)]
        if _weight(korean) < max(_ENOUGH_BYTES, _MOSTLY * _weight(self._sample)):
            return False
        # Single words beside another language are only the resource names of a translated file.
        return _fits(self._rest, KOREAN) or any(b" " in raw for raw in korean)


def _detect(strings: Sequence[bytes]) -> dict[str, float]:
    """The game's code pages that could be right, the likeliest first, each with a confidence from 0 to 1."""
    import chardet

    fitting = {_SUPERSETS.get(name, name): name for name in _CODE_PAGES if _fits(strings, name)}
    # One broken string would rule out the right code page.
    sound = [raw for raw in strings if all(strictly(raw, name) for name in fitting.values())]
    guesses = chardet.detect_all(
        b"\n".join(sound),
        ignore_threshold=True,
        include_encodings=fitting,
        compat_names=False,
        no_match_encoding=None,
        empty_input_encoding=None,
    )
    scores = {fitting[name]: it["confidence"] for it in guesses if (name := it["encoding"]) in fitting}
    return {name: score for name, score in scores.items() if score >= _LEAST_CONFIDENCE.get(name, _ANY)}


def _fits(strings: Sequence[bytes], name: str) -> bool:
    read: Callable[[bytes], object] = _reads_as_korean if name == KOREAN else lambda raw: strictly(raw, name)
    allowed = len(strings) - math.ceil(_FITTING * len(strings))
    return next(islice(filterfalse(read, strings), allowed, None), None) is None


def _reads_as_korean(raw: bytes) -> bool:
    """CP949 is no test by itself. It decodes most Chinese and "Poção" too, into rare characters."""
    return _is_everyday(raw) or bool(_as_korean(raw))


def _is_everyday(raw: bytes) -> bool:
    return not _NOT_EVERYDAY.search(raw.decode("euc_kr", "replace"))


def _weight(strings: Sequence[bytes]) -> int:
    return len(b"".join(strings).translate(None, _ASCII))


def _surely_utf8(raw: bytes) -> bool:
    """Of a string that is valid as that."""
    return bool(_LONG_OR_LATIN.search(raw)) and not _BY_CHANCE_IN_UTF8.search(raw.decode())


def _as_utf8(raw: bytes) -> str | None:
    """An editor that took a file for Western and saved it as UTF-8 has kept the Korean bytes as letters."""
    if (text := strictly(raw, "utf-8")) and _KOREAN_AS_WESTERN.search(text) and (own := western_bytes(text)):
        return _as_korean(own) or text
    return text


def _as_korean(raw: bytes) -> str | None:
    return strictly(raw, KOREAN) if _seems_korean(raw) else None


def _seems_korean(raw: bytes) -> bool:
    """Whether it has a Korean word and is mostly of the 2,350 everyday syllables of KS X 1001."""
    text = raw.decode("euc_kr", "replace")
    if not _KOREAN_WORD.search(text):
        return False
    return not _NOT_EVERYDAY.search(text) or len(_HANGUL.findall(text)) >= len(_NOT_EVERYDAY.findall(text))


def _everyday_korean(raw: bytes) -> str | None:
    """The text, if it has a Korean word and no syllable but those."""
    text = raw.decode("euc_kr", "replace")
    return text if not _NOT_EVERYDAY.search(text) and _KOREAN_WORD.search(text) else None
