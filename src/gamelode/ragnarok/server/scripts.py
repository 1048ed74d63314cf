"""NPC script files. Only their header lines are read: four fields, separated by tabs."""

import re
from codecs import BOM_UTF8
from collections.abc import Callable

from gamelode.ragnarok.server.rows import Parsed

_COMMENT = rb"//[^\n]*|/\*.*?(?:\*/|\Z)"
_STRING = rb'"(?:[^"\\\n]+|(?<![\x7f-\xff])\\[^\n]|\\)*"?'
"""A backslash after a byte above 0x7E is the second half of a character, and escapes nothing."""
_NEXT_LINE = re.compile(rb"(?:\s+|%b)*([^\r\n]*)" % _COMMENT, re.DOTALL)
_NEXT_BRACE = re.compile(rb'(?:[^"/{}]+|%b|%b|/)*([{}]?)' % (_STRING, _COMMENT), re.DOTALL)


def read_headers(data: bytes, decode: Callable[[bytes], str]) -> Parsed:
    """A row is a header's four fields, without the script's code. Functions and map flags are left out."""
    parsed = Parsed(rows=[], problems=[], clear=False)
    if data.startswith(BOM_UTF8):
        parsed["problems"].append((1, "the server refuses a script that starts with a byte order mark."))
        data = data.removeprefix(BOM_UTF8)
    start, end, line = 0, 0, 1
    while (match := _NEXT_LINE.match(data, end)) and (header := match[1]):
        line += data.count(b"\n", start, match.start(1))
        start, end = match.span(1)
        fields = header.split(b"\t", 3)
        kind, is_whole = b"".join(fields[1:2]).lower(), len(fields) == 4
        if kind.startswith(b"script") or (not is_whole and b"{" in header):
            if (after := _end_of_code(data, data.find(b"{", start))) is None:
                parsed["problems"].append((line, "this script's braces never close, so it is skipped."))
                break
            end = after
        if kind == b"mapflag" or fields[0].lower() == b"function":
            continue
        if is_whole:
            fields[3] = fields[3].partition(b"{")[0]
            parsed["rows"].append((line, [*map(decode, fields)]))
        else:
            problem = f"{decode(header)!r:.60} is not four fields with tabs between them."
            parsed["problems"].append((line, f"{problem} The server may stop reading the file here."))
    return parsed


def _end_of_code(data: bytes, opening: int) -> int | None:
    """Where the brace at `opening` is closed."""
    depth = 0
    for match in _NEXT_BRACE.finditer(data, opening) if opening >= 0 else ():
        if not match[1]:
            break
        depth += 1 if match[1] == b"{" else -1
        if not depth:
            return match.end()
    return None
