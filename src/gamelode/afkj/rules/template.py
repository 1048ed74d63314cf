"""The game's markup, and the feed's: `{SArg1%}` becomes `[[37.5%]]`, and `[kw]label[/]` `[[label|kw]]`."""

import re
from collections.abc import Container
from dataclasses import dataclass
from decimal import ROUND_HALF_UP, Decimal
from functools import cache, lru_cache

from gamelode.afkj.formats.text import is_key

DO_NOT_TRANSLATE = re.compile(r"[（(]不用翻译[）)]")

_HOMONYM = re.compile(r"<key:[^<>]*>")  # gives equal wordings different keys
_STYLE = re.compile(r"</?(?:color|style)(?:=[^<>]*)?>", re.IGNORECASE)
_ICON = re.compile(r"<sprite [^<>]*>")
_PLACEHOLDER = re.compile(r"\{([!-z|~]+)\}")  # any ASCII word: arithmetic too must not slip through as text
_USE = re.compile(rf"(?:<(ATK|HP)>\s*)?{_PLACEHOLDER.pattern}")
_KEYWORD = re.compile(r"\[([A-Za-z_]\w*)\]((?:[^\[\]]|\[\[%s\]\])*+)\[/\]", re.ASCII)


@dataclass(slots=True)
class Template:
    form: str
    """The finished text, with `%s` for each placeholder."""
    placeholders: list[str]
    """Each is a column, with or without `%`."""
    keywords: list[str]
    stray: bool
    """Whether a brace or a `[/]` is left over, which is then published as it stands."""


def parse(text: str, glossary: Container[str]) -> Template:
    """A keyword links to its tip if `glossary` has it. Otherwise it is only highlighted."""
    keywords = []

    def highlight(match: re.Match[str]) -> str:
        keyword, label = match.groups()
        keywords.append(keyword)
        link = f"|{keyword}" if keyword in glossary else ""
        return label and f"[[{label.replace('[[%s]]', '%s')}{link}]]"

    pieces = _PLACEHOLDER.split(plain(text))
    form = "[[%s]]".join([piece.replace("%", "%%") for piece in pieces[::2]])
    if "[/]" in form:
        form = _KEYWORD.sub(highlight, form)
    return Template(form, pieces[1::2], keywords, "{" in form or "}" in form or "[/]" in form)


Use = tuple[str, bool, str | None]


@lru_cache(maxsize=64)  # a skill's levels often share a template
def first_uses(text: str) -> tuple[Use, ...]:
    """Each column that a template names: whether as a percentage, and the stat that it is a share of."""
    uses: dict[str, Use] = {}
    for stat, placeholder in _USE.findall(plain(text)):
        column = placeholder.removesuffix("%")
        uses.setdefault(column, (column, column != placeholder, stat or None))
    return tuple(uses.values())


def plain(text: str) -> str:
    return _STYLE.sub("", text) if "<" in text else text


def without_markup(text: str, names: Container[str]) -> str:
    """The text with `?` for the placeholders of these names, and only the label for the keywords."""
    unlinked = _KEYWORD.sub(lambda match: match[2] if match[1] in names else match[0], text)
    return _PLACEHOLDER.sub(lambda match: "?" if match[1] in names else match[0], unlinked)


def is_blank(text: str) -> bool:
    """Whether a reader would see no word."""
    text = text.strip()
    return not text or (text.startswith("<") and not _ICON.sub("", plain(text)).strip())


def source_wording(cell: str) -> str | None:
    """The Chinese text that a cell holds, without the notes for translators. None if it holds a key."""
    wording = "" if is_key(cell) else _HOMONYM.sub("", DO_NOT_TRANSLATE.sub("", cell))
    return None if is_blank(wording) else wording


@cache
def number(value: float, percent: bool = False) -> str:
    """As the game prints it: no sign, no trailing zeros, and the exact double rounded half up."""
    scaled, last_place = (value * 100, "0.1") if percent else (value, "0.01")
    rounded = Decimal(abs(scaled)).quantize(Decimal(last_place), ROUND_HALF_UP)
    return f"{rounded.normalize():f}{'%' if percent else ''}"
