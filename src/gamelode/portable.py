"""Game names as output paths that are safe and the same on Linux, macOS and Windows."""

import re

_FORBIDDEN = r'[\x00-\x1f\x7f<>:"|?*\\\udc80-\udcff]'
_TRAILING = r"[. ](?=/|\Z)"  # Windows drops these; it also covers "." and ".."
_DEVICE = r"(?<![^/])(?=(?:con|prn|aux|nul|com\d|lpt\d) *(?:[./]|\Z))."
_ESCAPE = r"%(?=[0-9a-f]{2})"
_UNSAFE = re.compile("|".join((_FORBIDDEN, _TRAILING, _DEVICE, _ESCAPE)), re.IGNORECASE)


def portable(name: str) -> str:
    """Spell a "/"-separated name as a relative path, with `%XX` for each character that cannot stand.

    Bytes that no encoding explained (`surrogateescape`) are spelt the same way.
    """
    relative = "/".join(filter(None, name.split("/")))
    return _UNSAFE.sub(lambda match: f"%{ord(match[0]) & 0xFF:02X}", relative)
