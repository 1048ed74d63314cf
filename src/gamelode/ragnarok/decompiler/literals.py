"""Constants and names as Lua writes them."""

import math
import re

from gamelode.ragnarok.formats.lub import Boolean, Constant

_KEYWORDS = (
    b"and|break|do|else|elseif|end|false|for|function|if|in|local|nil|not|or|repeat|return|then|true"
    b"|until|while"
)
_NAME = re.compile(rb"(?!(?:%s)\Z)[A-Za-z_]\w*" % _KEYWORDS)
# On Windows, Lua reads scripts in text mode, where byte 26 ends the file. C strings end at byte 0.
_ESCAPES = {b"\\": rb"\\", b'"': rb"\"", b"\n": rb"\n", b"\r": rb"\r", b"\0": rb"\000", b"\x1a": rb"\026"}
_ESCAPED = re.compile(b"[%s]" % re.escape(b"".join(_ESCAPES)))
_LONGEST_INTEGER = 1e16


def is_name(value: object) -> bool:
    return type(value) is bytes and _NAME.fullmatch(value) is not None


def literal(value: Constant) -> bytes:
    """A string keeps its bytes. Lua knows no code page, so a backslash is doubled even where it is the
    second byte of a Big5, GBK or Shift JIS character."""
    if isinstance(value, bytes):
        return b'"%s"' % _ESCAPED.sub(_escape, value)
    if isinstance(value, Boolean):
        return value.value.encode()
    if value is None:
        return b"nil"
    if value.is_integer() and abs(value) < _LONGEST_INTEGER:
        return b"%.0f" % value
    return b"(0/0)" if math.isnan(value) else repr(value).replace("inf", "1e999").encode()


def _escape(match: re.Match[bytes]) -> bytes:
    return _ESCAPES[match[0]]
