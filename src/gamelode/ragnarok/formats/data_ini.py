"""`DATA.INI`, which lists a client's archives."""

import re
from json import detect_encoding

from gamelode.errors import FormatError
from gamelode.ragnarok.formats.names import repair_name

_COMMENT = re.compile(r"(?:^|(?<=\s))(?:#|//)|;")
_HINT = "List the archives under [Data], one a line, as in 0=data.grf."


def read_data_ini(data: bytes, source: str) -> list[str]:
    """The archives' names, the one that wins first.

    configparser refuses much that Windows accepts: stray text, indented lines, a number used twice.
    """
    try:
        text = data.decode(detect_encoding(data), "surrogateescape")
    except UnicodeDecodeError as error:
        raise FormatError(source, f"it is not text ({error.reason}).", error.start, _HINT) from None
    numbered = []
    section = ""
    for place, whole in enumerate(text.splitlines(), 1):
        line = _COMMENT.split(whole, maxsplit=1)[0].strip()
        if line.startswith("["):
            section = line[1:].partition("]")[0].strip().lower()
        elif section == "data":
            number, equals, name = (part.strip() for part in line.partition("="))
            if equals and number.isdecimal() and len(number) < 10:
                numbered.append((int(number), repair_name(name.strip("\"'").strip()).removeprefix("./")))
            elif ".grf" in line.lower():
                raise FormatError(source, f"line {place}, {line!r}, gives its archive no number.", hint=_HINT)
    names = [name for _, name in sorted(numbered, key=lambda pair: pair[0]) if name]
    if not names:
        raise FormatError(source, "it lists no archive.", hint=_HINT)
    return names
