"""The game's markup, and the feed's: `{SArg1%}` becomes `[[37.5%]]`, and `[kw]label[/]` `[[label|kw]]`."""

import re
from collections.abc import Container
from dataclasses import dataclass
from decimal import ROUND_HALF_UP, Decimal
from functools import cache
from typing import TypeGuard

from gamelode.afkj.formats.text import is_key

DO_NOT_TRANSLATE = re.compile(r"[（(]不用翻译[）)]")
LARGEST = 1e15
"""No game value comes near this; one that does is not printed."""

_HOMONYM = re.compile(r"<key:[^<>]*>")  # gives equal wordings different keys
_STYLE = re.compile(r"</?(?:color|style)(?:=[^<>]*)?>", re.IGNORECASE)
_ICON = re.compile(r"<sprite [^<>]*>")
_PLACEHOLDER = re.compile(r"\{([!-z|~]+)\}")  # any ASCII word: arithmetic too must not slip through as text
_KEYWORD = re.compile(r"\[([A-Za-z_]\w*)\]([^\[\]]*)\[/\]", re.ASCII)
_MARKUP = re.compile(f"{_KEYWORD.pattern}|{_PLACEHOLDER.pattern}", re.ASCII)
_STRAY = re.compile(r"[{}]|\[/\]")


@dataclass(slots=True)
class Template:
    pieces: list[str]
    """Finished text and placeholders by turns, a placeholder being a column with or without `%`."""
    keywords: list[str]
    stray: bool
    """Whether a brace or a `[/]` is left over, which is then published as it stands."""

    @property
    def placeholders(self) -> list[str]:
        return self.pieces[1::2]


def parse(text: str, glossary: Container[str]) -> Template:
    """A keyword links to its tip if `glossary` has it. Otherwise it is only highlighted."""
    keywords = []

    def highlight(match: re.Match[str]) -> str:
        keyword, label, _ = match.groups()
        if keyword is None:
            return f"[[{match[0]}]]"
        keywords.append(keyword)
        if not label:
            return ""
        return f"[[{label}|{keyword}]]" if keyword in glossary else f"[[{label}]]"

    pieces = _PLACEHOLDER.split(_MARKUP.sub(highlight, plain(text)))
    return Template(pieces, keywords, _STRAY.search(" ".join(pieces[::2])) is not None)


def plain(text: str) -> str:
    return _STYLE.sub("", text)


def without_markup(text: str, name: str) -> str:
    """The text with `?` for the placeholder of that name, and only the label for the keyword."""
    unlinked = _KEYWORD.sub(lambda match: match[2] if match[1] == name else match[0], text)
    return unlinked.replace(f"{{{name}}}", "?")


def is_blank(text: str) -> bool:
    """Whether a reader would see no word."""
    return not (_ICON.sub("", plain(text)) if "<" in text else text).strip()


def source_wording(cell: str) -> str | None:
    """The Chinese text that a cell holds, without the notes for translators. None if it holds a key."""
    wording = "" if is_key(cell) else _HOMONYM.sub("", DO_NOT_TRANSLATE.sub("", cell))
    return None if is_blank(wording) else wording


def is_number(value: object) -> TypeGuard[float]:
    return (type(value) is int or type(value) is float) and abs(value) < LARGEST


@cache
def number(value: float, percent: bool = False) -> str:
    """As the game prints it: no sign, no trailing zeros, and the exact double rounded half up."""
    scaled, last_place = (value * 100, "0.1") if percent else (value, "0.01")
    rounded = Decimal(abs(scaled)).quantize(Decimal(last_place), ROUND_HALF_UP)
    return f"{rounded.normalize():f}{'%' if percent else ''}"
