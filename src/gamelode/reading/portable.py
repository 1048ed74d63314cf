"""Game names as output paths that are safe and the same on Linux, macOS and Windows."""

import re

from gamelode.reading.fingerprint import digest

MAX_PART_BYTES = 200
"""File systems allow 255, and outputs add suffixes such as `.png` to a name."""
MAX_PATH_BYTES = 600
"""macOS allows 1,024, the out folder included."""

_UNDECODED = r"[\udc80-\udcff]"
_FORBIDDEN = r'[\x00-\x1f\x7f<>:"|?*\\]'
_TRAILING = r"[. ](?=/|\Z)"  # Windows drops these; it also covers "." and ".."
_DEVICE = r"(?<![^/])(?=(?:con|prn|aux|nul|com[\d¹²³]|lpt[\d¹²³]|conin\$|conout\$) *(?:[./]|\Z))."
_UNSAFE = re.compile("|".join((_UNDECODED, _FORBIDDEN, _TRAILING, _DEVICE)), re.IGNORECASE)
# Nearly every name is of this form, which is far quicker to recognise than to search for faults.
_PLAIN = re.compile(r"(?a:(?!(?i:con|prn|aux|nul|com|lpt))[^\0-,/:-@\\|\x7f\udc80-\udcff]++(?<!\.)/)++")
_OUTSIDE = re.compile(r"^/|^[A-Za-z]:|(?:^|/)\.\.(?:/|$)")
_EXTENSION = re.compile(r"(?:\.[0-9A-Za-z]{1,8})?\Z")


def portable(name: str) -> str:
    """Spell a "/"-separated name as a relative path, with `%XX` for each character that cannot stand.

    A name or part that is too long is cut and tagged. A path that is portable already stays as it is.
    """
    plain = _PLAIN.fullmatch(f"{name}/")
    path = name if plain else _UNSAFE.sub(_escape, "/".join(filter(None, name.split("/"))))
    if len(path.encode()) <= MAX_PART_BYTES:
        return path
    path = _shorten(path, MAX_PATH_BYTES)
    return "/".join(_shorten(part, MAX_PART_BYTES) for part in path.split("/"))


def leads_outside(name: str) -> bool:
    """Whether a name is absolute or climbs out of its folder, on any system."""
    return _OUTSIDE.search(name.replace("\\", "/")) is not None


def escape_bytes(text: str) -> str:
    """Spell as `%XX` the bytes that `surrogateescape` kept, which neither JSON nor a console takes."""
    return re.sub(_UNDECODED, _escape, text)


def tagged(path: str, identity: str) -> str:
    """`path` with a stable tag for `identity` before its extension, such as `a~3f09c2d1.txt`."""
    return _EXTENSION.sub(rf"~{digest(identity.encode())[:8]}\g<0>", path, count=1)


def _escape(match: re.Match[str]) -> str:
    return f"%{ord(match[0]) & 0xFF:02X}"


def _shorten(text: str, limit: int) -> str:
    if len(text.encode()) <= limit:
        return text
    stem = _EXTENSION.sub("", text, count=1)
    ending = tagged(text[len(stem) :], stem)  # files that differ only by extension still do
    return stem.encode()[: limit - 20].decode(errors="ignore") + ending
