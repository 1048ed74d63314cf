"""The marks that Windows editors put before text. The client's scripts and lists are read as bytes."""

import codecs

from gamelode.errors import FormatError


def without_bom(data: bytes, source: str) -> bytes:
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        raise FormatError(source, "the text is UTF-16.", hint="Save it in the client's code page.")
    return data.removeprefix(codecs.BOM_UTF8)
