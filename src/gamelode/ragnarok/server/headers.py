"""The few facts that a server keeps in its C++ headers, and not in its data."""

import re
from collections.abc import Iterator

_COMMENT = re.compile(r"//[^\n]*|/\*.*?\*/", re.DOTALL)
_DIRECTIVE = re.compile(r"^[ \t]*#[ \t]*(\w+)[ \t]*(.*)", re.MULTILINE)
_DEFINED = re.compile(r"(!?)\s*defined\s*\(?\s*(\w+)")
_ENUM = re.compile(r"enum\s+e_job(?:_types)?\b[^{;]*\{([^}]*)\}")
_MEMBER = re.compile(r"(\w+)\s*(?:=\s*(-?\w{1,80}))?\s*(?:,|$)")


def read_defines(text: str) -> dict[str, str]:
    """The macros that are defined at the end of the text, following `#ifdef`, `#ifndef` and `#else`."""
    defines: dict[str, str] = {}
    active: list[bool] = []
    for directive, rest in _DIRECTIVE.findall(_COMMENT.sub("", text)):
        name, value = [*rest.split(), "", ""][:2]
        if directive in ("ifdef", "ifndef"):
            active.append((name in defines) == (directive == "ifdef"))
        elif directive == "if":
            test = _DEFINED.match(rest)
            active.append((test[2] in defines) != bool(test[1]) if test else name != "0")
        elif directive == "else" and active:
            active[-1] = not active[-1]
        elif directive == "endif" and active:
            active.pop()
        elif directive == "define" and all(active):
            defines[name] = value
        elif directive == "undef" and all(active):
            defines.pop(name, None)
    return defines


def read_looks(text: str) -> Iterator[tuple[str, int]]:
    """The NPCs' and the players' looks, under the names that scripts use: `4_F_KAFRA1`, `JOB_KNIGHT`."""
    for members in _ENUM.findall(_COMMENT.sub("", text)):
        values, value = dict[str, int](), -1
        for name, given in _MEMBER.findall(members):
            value = int(given) if given.lstrip("-").isdecimal() else values.get(given, value + 1)
            values[name] = value
            yield name.removeprefix("JT_").upper(), value
