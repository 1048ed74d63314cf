"""Ragnarok's file names, as text.

The game spells them in CP949. Newer packers write UTF-8, and a folder unpacked on Western Windows holds
the CP949 bytes read as Windows-1252 ("À¯ÀúÀÎÅÍÆäÀÌ½º" for "유저인터페이스"). One path can mix all three.
Chinese, Russian or Thai Windows garbles them in its own code page ("阁胶磐" for "몬스터").
"""

import codecs
import re
import unicodedata
from collections.abc import Sequence
from functools import cache, lru_cache, partial

from gamelode.reading.portable import escape_bytes

# Windows reads the five bytes that Python's cp1252 lacks as the control characters of the same number,
# which makes its code page Latin-1 with these characters added.
_TO_LATIN1 = {ord(bytes([byte]).decode("cp1252", "ignore") or chr(byte)): byte for byte in range(0x80, 0xA0)}
_TO_BYTES = {byte: byte for byte in range(256)} | _TO_LATIN1
_WESTERN_RUN = re.compile(f"[\x00-\xff{''.join(map(chr, _TO_LATIN1))}]+")
# One accent or curly quote inside a word is ordinary spelling, though it and the next letter make a syllable.
_GARBLED = re.compile("[^\x00-\x7f]{2}|(?<![A-Za-z])[^\x00-\x7f][A-Za-z](?![A-Za-z])")
_HANGUL = re.compile("[\u3131-\u318e\uac00-\ud7a3]")
_ALL_HANGUL = re.compile("[\x00-\x7f\u3131-\u318e\uac00-\ud7a3]+")

_decoder = cache(codecs.getdecoder)
"""`bytes.decode` takes longer to look a code page up than to decode a line."""

_ART = re.compile(r"(?:^|/)(?:sprite|texture|palette|model|wav|imf)/(?=([^/]*))", re.IGNORECASE)
_GAME_FOLDERS = "몬스터 인간족 도람족 아이템 악세사리 이팩트 로브 방패 유저인터페이스 머리 몸".split()  # noqa: SIM905
_GARBLED_FOLDERS = {
    folder.encode("cp949").decode(code_page, "replace"): code_page
    for folder in _GAME_FOLDERS
    for code_page in ("gbk", "cp950", "cp1251", "cp874")
}


def decode_name(raw: bytes) -> str:
    """A stored name as "/"-separated text. A byte that no encoding explains is spelt `%FB`."""
    # Neither slash can be the second byte of a CP949 character, so the bytes split safely.
    folder, _, last = raw.replace(b"\\", b"/").rstrip(b"/").rpartition(b"/")
    return _decode_folder(folder) + _decode_part(last)


def repair_name(name: str) -> str:
    """The same for a name that is text already: one typed by a user, or listed from a folder."""
    folder, _, last = name.replace("\\", "/").rstrip("/").rpartition("/")
    return _repair_folder(folder) + _repair_part(last)


def repair_together(names: Sequence[str]) -> Sequence[str]:
    """The names of one folder or archive, in Hangul if a Windows that is not Western has garbled them.

    One such name looks like any Chinese or Russian one. A garbled name of one of the game's own folders
    tells that the art was unpacked in that code page.
    """
    matches = [None if name.isascii() else _ART.search(name) for name in names]
    folders = {match[1] for match in matches if match}
    for code_page in sorted({_GARBLED_FOLDERS[it] for it in folders & _GARBLED_FOLDERS.keys()}):
        repair = partial(_from_code_page, code_page)
        names = [
            name[: match.end()] + "/".join(map(repair, name[match.end() :].split("/"))) if match else name
            for name, match in zip(names, matches, strict=True)
        ]
    return names


def name_key(name: str) -> str:
    """What all spellings of one name share. Case is folded as text: a CP949 second byte can be a letter."""
    return repair_name(name).lower()


def western_bytes(text: str) -> bytes | None:
    """The bytes that Western Windows shows as this text, if any."""
    return codecs.charmap_encode(text, "strict", _TO_BYTES)[0] if _WESTERN_RUN.fullmatch(text) else None


@lru_cache(maxsize=4096)
def _decode_folder(raw: bytes) -> str:
    return "".join(f"{_decode_part(part)}/" for part in raw.split(b"/") if part)


def _decode_part(raw: bytes) -> str:
    if raw.isascii():
        return raw.decode()
    # "책" in CP949 is also valid UTF-8 ("å"), so UTF-8 comes first only where it leads to Hangul.
    utf8 = strictly(raw, "utf-8")
    if utf8 and _HANGUL.search(repaired := _repair_part(utf8)):
        return repaired
    return strictly(raw, "cp949") or utf8 or escape_bytes(raw.decode("cp949", "surrogateescape"))


@lru_cache(maxsize=4096)
def _repair_folder(folder: str) -> str:
    return "".join(f"{_repair_part(part)}/" for part in folder.split("/") if part)


@lru_cache(maxsize=4096)
def _repair_part(part: str) -> str:
    if part.isascii():
        return part
    # A Linux folder can hold the CP949 bytes themselves.
    if not part.isprintable() and escape_bytes(part) != part:
        return _decode_part(part.encode("utf-8", "surrogateescape"))
    return _WESTERN_RUN.sub(_ungarble, unicodedata.normalize("NFC", part))  # macOS decomposes names


def _from_code_page(code_page: str, part: str) -> str:
    try:
        text = part.encode(code_page).decode("cp949")
    except UnicodeError:
        return part
    return text if _ALL_HANGUL.fullmatch(text) else part


def _ungarble(run: re.Match[str]) -> str:
    """The Hangul behind a run of Western characters. A name such as "Poção" has none, and stays."""
    raw = western_bytes(run[0]) or b""
    readable = _GARBLED.search(run[0]) and (strictly(raw, "cp949") or strictly(raw, "utf-8"))
    return text if readable and _HANGUL.search(text := _decode_part(raw)) else run[0]


def strictly(raw: bytes, encoding: str) -> str | None:
    """The text, or None if the bytes are not valid in the encoding."""
    text = _decoder(encoding)(raw, "replace")[0]  # a third of the cost of catching the error
    return None if "\ufffd" in text else text
