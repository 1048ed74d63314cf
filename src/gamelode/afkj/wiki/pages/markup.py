"""The feed's markup as the wiki's templates. All else in a text stays text."""

import re
from collections.abc import Container, Mapping
from typing import Any

from gamelode.afkj.rules.template import number, parse
from gamelode.notes.wikitext import escape

# Control characters are taken out of a text first, so none of these can come from the game.
_CONTROL = re.compile(r"[\x00-\x08]")
_POWER, _OPEN, _CLOSE = "\x01", "\x02", "\x03"
_MARK = re.compile(r"(?:<(ATK|HP)>\s*)?\[\[([^\[\]]*?)(?:\|(\w+))?\]\]|^(Passive|Active)[.:]", re.MULTILINE)
_SPRITE = re.compile(r"<sprite [^<>]*>")
_LITERAL = re.compile(r"\[\[([^\[\]]*)\]\]")
_BRACKETS = {ord(_OPEN): "[[", ord(_CLOSE): "]]"}
_GAP = "\U0010fffd"


def level_wikitext(level: Mapping[str, Any], keywords: Container[str]) -> str:
    """From the template, which tells the column of each value, and so its scaling."""
    text = _LITERAL.sub(rf"{_OPEN}\1{_CLOSE}", _CONTROL.sub("", level["template"] or ""))
    template = parse(text, keywords)
    return _converted(
        template.form % tuple(_printed(name, level["values"]) for name in template.placeholders)
    )


def wikitext(text: str | None) -> str:
    """Of a text in the feed's markup."""
    return _converted(_CONTROL.sub("", text or ""))


def plain_text(text: str) -> str:
    """For a tooltip."""
    return _SPRITE.sub("", text).strip()


def _printed(placeholder: str, values: Mapping[str, Any]) -> str:
    percent = placeholder.endswith("%")
    if (found := values.get(placeholder.removesuffix("%"))) is None:
        return "?"
    printed, power = number(found["value"], percent), found["power"]
    if not power:
        return printed
    # Unrounded, since a quarter of a percent a point adds up.
    step = f"{abs(power) * (100 if percent else 1):.6g}{'%' * percent}"
    return f"{printed}{_POWER} {'-' if power < 0 else '+'} {{{{PWR|{step}}}}}{_POWER}"


def _converted(text: str) -> str:
    """The marks are lifted out, so that what is escaped has its true line starts."""
    marks = []

    def lift(match: re.Match[str]) -> str:
        marks.append(_call(match))
        return _GAP

    lifted = _MARK.sub(lift, _SPRITE.sub("", text.replace(_GAP, "")))
    pieces = escape(lifted.strip().translate(_BRACKETS)).split(_GAP)
    return "".join(piece + mark for piece, mark in zip(pieces, [*marks, ""], strict=True))


def _call(match: re.Match[str]) -> str:
    stat, marked, keyword, mode = match.groups()
    if mode:
        return f"'''{match[0]}'''"
    parts = marked.split(_POWER)
    label = escape("".join(parts[::2]).translate(_BRACKETS)).replace("=", "&#61;")
    if keyword:
        call = f"e|{label}" + f"|key={keyword}" * (keyword != label.lower())
    else:
        call = f"{stat or 'b'}|{label}"
    return f"{{{{{call}}}}}{''.join(parts[1::2])}"
