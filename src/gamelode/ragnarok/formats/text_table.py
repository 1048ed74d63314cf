"""The client's `#`-separated lists, such as `501#Red_Potion#`. They are read as bytes, like its scripts."""

import re
from base64 import b64decode
from collections.abc import Iterator

from gamelode.errors import FormatError
from gamelode.ragnarok.formats.bom import without_bom

NUMBER = re.compile(rb"\d{1,10}")
CONSTANT = re.compile(rb"[A-Z][A-Z0-9]*_\w+")
FILE_NAME = re.compile(rb"[^\r\n]{1,255}\.\w{3}")

_MESSAGE_END = re.compile(rb"#[ \t]*(?:\n|\Z)")
_BASE64 = re.compile(rb"(?:[A-Za-z0-9+/]{4})*+(?:[A-Za-z0-9+/]{2,3})?")
_COMMENT = re.compile(rb"\n[ \t]*//[^\n]*")


def read_text_table(data: bytes, source: str, key: re.Pattern[bytes], width: int) -> Iterator[list[bytes]]:
    """Each record: a key and `width` fields, which may span lines.

    The game counts marks, so one `#` too few or too many spoils the rest of a file. Files edited by hand have
    both. Here a record ends early where a line starts with the next key, and a surplus field is passed over.
    """
    record: list[bytes] = []
    *pieces, rest = _plain(data, source).split(b"#")
    for piece in pieces:
        if len(record) == width and b"\n" not in piece:  # most fields, so they take a short way
            yield [*record, piece.strip()]
            record = []
            continue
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


def read_message_list(data: bytes, source: str) -> Iterator[list[bytes]]:
    """`msgstringtable.txt` has no keys. Each row is an empty constant and a text."""
    return ([b"", text.lstrip(b"\n")] for text in _MESSAGE_END.split(_plain(data, source))[:-1])


def read_message_csv(data: bytes, source: str) -> Iterator[list[bytes]]:
    """`msgstringtable.csv` has a constant and a text on each line, both in Base64."""
    for number, line in enumerate(filter(None, _plain(data, source).split(b"\n")), 1):
        constant, comma, text = line.partition(b",")
        fields = [field.strip(b'" \t,').rstrip(b"=") for field in (constant, text)]
        if not (comma and all(map(_BASE64.fullmatch, fields))):
            problem = f"message {number:,} is not a constant and a text in Base64: {line[:60]!r}."
            raise FormatError(source, problem, hint="Correct that line.")
        yield [b64decode(field + b"==") for field in fields]


def read_levels(data: bytes, source: str) -> Iterator[list[bytes]]:
    """`leveluseskillspamount.txt` has a constant and a number for each level, then `@`."""
    for record in _plain(data, source).split(b"@"):
        if fields := record.replace(b"#", b" ").split():
            yield fields


def _plain(data: bytes, source: str) -> bytes:
    """With LF line ends and no comments. Converting a file to CRLF twice leaves two CRs."""
    text = without_bom(data, source).replace(b"\r\r\n", b"\n").replace(b"\r\n", b"\n").replace(b"\r", b"\n")
    return _COMMENT.sub(b"", b"\n" + text)
