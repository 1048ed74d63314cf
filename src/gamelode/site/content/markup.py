"""Text with colours and links, as runs that static/text.js draws, and Ragnarok's markup for it.

Translators mistype that markup, and machine translation puts spaces into its tags. What is left is dropped.
"""

import re
from collections.abc import Callable, Iterable, Iterator

from gamelode.kinds.kind import Json

Text = str | Json
"""Plain, or `{"runs": [...]}`. Each run has `text`, and may have a `colour` and an `href`."""
Resolve = Callable[[str, list[str]], str | None]
"""Gives the address for a link's tag and the fields of its INFO, or None if the site has no such page."""

_TAGS = "NAVIL?|ITEM(?:L|LINK)?|INFO|URL|TIPBOX|QUEST"
_LINK = re.compile(rf"<\s*({_TAGS})\s*>((?:(?!<\s*(?:{_TAGS})).)*?)<?\s*INFO\s*>([^<]*)", re.DOTALL)
"""As in `<NAVI>[Kafra]<INFO>prontera,146,89,0,101,0</INFO></NAVI>`, without the closing tags."""
_STRAY_TAG = re.compile(rf"<\s*/\s*INFO\s*>\s*(?=<)|<\s*/?\s*(?:{_TAGS})\b(?:\s*>)?|/\s*(?:{_TAGS})\s*>")
_COLOUR = re.compile(
    r"""\^\ ?([0-9a-f]{6})
    | \^(?:(?=[a-f]{0,4}\d)[0-9a-f]{4,5}|0[0-9a-f]{0,2})  # too few digits
    | (?<!\S)\^(?=[^\W_])  # none at all
    """,
    re.IGNORECASE | re.VERBOSE,
)
_INK, _PAPER = "000000", "ffffff"


def plain(text: str) -> str:
    return "".join(run["text"] for run in _runs(text, lambda *_: None)) if _has_markup(text) else text


def styled(text: str, resolve: Resolve) -> Text:
    return _text(list(_runs(text, resolve))) if _has_markup(text) else text


def linked(text: str, href: str) -> Text:
    return {"runs": [{"text": text, "href": href}]}


def joined(texts: Iterable[Text], between: str) -> Text:
    """Those that are not empty."""
    runs: list[Json] = []
    for text in filter(None, texts):
        runs += [{"text": between}] if runs else []
        runs += [{"text": text}] if isinstance(text, str) else text["runs"]
    return _text(runs)


def _has_markup(text: str) -> bool:
    return "^" in text or "<" in text or ">" in text


def _text(runs: list[Json]) -> Text:
    return {"runs": runs} if any(len(run) > 1 for run in runs) else "".join(run["text"] for run in runs)


def _runs(text: str, resolve: Resolve) -> Iterator[Json]:
    colour = _INK
    for stretch, href in _stretches(text, resolve):
        for place, piece in enumerate(_COLOUR.split(_STRAY_TAG.sub("", stretch))):
            if place % 2:
                colour = (piece or _INK).lower()
            elif words := piece.removeprefix("_") if colour == _PAPER else piece:  # a hidden spacer
                style = {"colour": colour not in (_INK, _PAPER) and colour, "href": href}
                yield {"text": words} | {name: value for name, value in style.items() if value}


def _stretches(text: str, resolve: Resolve) -> Iterator[tuple[str, str | None]]:
    """The text in order, with the address that each part of it links to."""
    end = 0
    for link in _LINK.finditer(text):
        tag, label, info = link.groups()
        yield text[end : link.start()], None
        yield label, resolve(tag, [field.strip() for field in info.split(",")])
        end = link.end()
    yield text[end:], None
