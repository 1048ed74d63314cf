"""Fills an outline in, in one language."""

from collections.abc import Callable, Container
from typing import Any

from gamelode.afkj.feed.catalog import Catalog
from gamelode.afkj.feed.nodes import StatSentence, Text, Tree
from gamelode.afkj.feed.outline import Outline
from gamelode.afkj.feed.tables import Cell, Row
from gamelode.afkj.feed.template import Template, is_number, number, parse, plain


class Renderer:
    """What cannot be resolved stays as it is: the gates keep it from being published."""

    def __init__(self, outline: Outline, catalog: Catalog, language: str) -> None:
        self.language = language
        self._outline = outline
        self._catalog = catalog
        tips = (outline.keywords or {}).items()
        self._glossary = {keyword for keyword, tip in tips if tip and catalog.find(tip, language)}
        self._templates: dict[tuple[str, bool], Template] = {}

    def files(self) -> dict[str, Tree]:
        """The language's files by name, all but their `generatedAt`."""
        files: dict[str, Tree] = fill(self._outline.per_language, self.word)
        meta = files["skills.json"]["_meta"]
        meta["locale"] = self.language
        meta["keywords"] = {keyword: tip for keyword, tip in meta["keywords"].items() if tip is not None}
        return files

    def word(self, text: Text | StatSentence) -> str | None:
        if isinstance(text, StatSentence):
            stats = ", ".join(f"{number(cell.value)} {self.word(name)}" for cell, name in text.stats)
            return (self.word(text.sentence) or "").replace("${1}", str(text.tier)).replace("${2}", stats)
        wording = self._catalog.find(text, self.language)
        if wording is None:
            return None if text.need in ("wanted", "optional") else ""
        if text.values is None:
            return plain(wording.text)
        pieces = self.template(wording.text, linked=text.linked).pieces.copy()
        for index in range(1, len(pieces), 2):
            pieces[index] = value_of(pieces[index], text.values) or f"{{{pieces[index]}}}"
        return "".join(pieces)

    def template(self, wording: str, *, linked: bool) -> Template:
        if (template := self._templates.get((wording, linked))) is None:
            glossary: Container[str] = self._glossary if linked else ()
            template = self._templates[wording, linked] = parse(wording, glossary)
        return template


def value_of(placeholder: str, row: Row) -> str | None:
    """What `SArg1` or `SArg1%` prints, or None if the row has no such number."""
    column = placeholder.removesuffix("%")
    value = row.get(column)
    return number(value, column != placeholder) if is_number(value) else None


def fill(node: Any, word: Callable[[Text | StatSentence], str | None] | None = None) -> Any:
    """A tree as plain JSON. One with no text in it needs no `word`."""
    kind = type(node)
    if kind is dict:
        return {name: fill(child, word) for name, child in node.items()}
    if kind is list:
        return [fill(child, word) for child in node]
    if kind is Cell:
        return node.value
    return word(node) if word and kind in (Text, StatSentence) else node
