"""Puts a game's text into wikitext so that it stays text."""

import re

_ACTIVE = re.compile(
    r"""[\[\]{}|<>]
    | &(?=\#?\w+;)                  # an entity
    | '(?=') | (?<=')' | \A' | '\Z  # italics, also with a quote that the page puts beside it
    | ~(?=~) | _(?=_)               # a signature; a switch such as __NOTOC__
    | ^[*#:;=!\ ] | ^-(?=---) | =$  # a list, heading, table, rule or preformatted line
    | (?<=[A-Za-z]):(?=\S)          # a URL, of any of the wiki's protocols
    | (?:(?<=ISBN)|(?<=RFC)|(?<=PMID))\ (?=[0-9])
    """,
    re.VERBOSE | re.MULTILINE,
)
_LINE_BREAK = re.compile(r"\r\n?|\n")
_CONTROL = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\x7f\ufffe\uffff]")  # which XML cannot hold


def escape(text: str) -> str:
    """One line that shows as `text` does, in a page or in a template's named parameter."""
    lines = _LINE_BREAK.split(_CONTROL.sub("", text))
    return "<br>".join(_ACTIVE.sub(lambda match: f"&#{ord(match[0])};", line) for line in lines)
