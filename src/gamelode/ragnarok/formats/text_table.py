"""The client's `#`-separated lists, such as `501#Red_Potion#`. They are read as bytes, like its scripts."""

import re
from collections.abc import Iterator

from gamelode.ragnarok.formats.bom import without_bom

NUMBER = re.compile(rb"\d{1,10}")
CONSTANT = re.compile(rb"[A-Z][A-Z0-9]*_\w+")
FILE_NAME = re.compile(rb"[^\r\n]{1,255}\.\w{3}")

_COMMENT = re.compile(rb"^[ \t]*//[^\n]*\n?", re.MULTILINE)


def read_text_table(data: bytes, source: str, key: re.Pattern[bytes], width: int) -> Iterator[list[bytes]]:
    """Each record: a key and `width` fields, which may span lines.

    The game counts marks, so one `#` too few or too many spoils the rest of a file. Files edited by hand have
    both. Here a record ends early where a line starts with the next key, and a surplus field is passed over.
    """
    record: list[bytes] = []
    *pieces, rest = _COMMENT.sub(b"", _with_plain_line_ends(data, source)).split(b"#")
    for piece in pieces:
        before, line_end, last = piece.rpartition(b"\n")
        starts = (line_end or not record) and key.fullmatch(last := last.strip())
        if record:
            record.append((before if starts else piece).strip())
            if starts or len(record) > width:
                yield record + [b""] * (width + 1 - len(record))
                record = []
        if starts:
            record = [last]
    if record:
        yield [*record, rest.strip()] + [b""] * (width - len(record))


def _with_plain_line_ends(data: bytes, source: str) -> bytes:
    """Converting a file to CRLF twice leaves two CRs."""
    return without_bom(data, source).replace(b"\r\r\n", b"\n").replace(b"\r\n", b"\n").replace(b"\r", b"\n")
