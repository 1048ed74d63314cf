"""Fills an outline in, in one language."""

from collections.abc import Container
from typing import Any

from gamelode.afkj.feed.nodes import StatSentence, Text, Tree
from gamelode.afkj.feed.outline import Outline
from gamelode.afkj.feed.translations import Translations
from gamelode.afkj.rules.tables import Cell
from gamelode.afkj.rules.template import Template, number, parse, plain


class Renderer:
    """What cannot be resolved stays as it is: the gates keep it from being published."""

    def __init__(self, outline: Outline, translations: Translations, language: str) -> None:
        self.language = language
        self.doubtful: dict[Text, Template] = {}
        """The texts worded so far whose markup the gates must look at."""
        self._translations = translations
        self._own = translations.own(language)
        tips = (outline.keywords or {}).items()
        self._glossary = {keyword for keyword, tip in tips if tip and translations.find(tip, language)}
        self._templates: dict[tuple[str, bool], Template] = {}

    def word(self, text: Text | StatSentence) -> str | None:
        if isinstance(text, StatSentence):
            stats = ", ".join(f"{number(cell.value)} {self.word(name)}" for cell, name in text.stats)
            return (self.word(text.sentence) or "").replace("${1}", str(text.tier)).replace("${2}", stats)
        if (wording := self.wording(text)) is None:
            return None if text.need in ("wanted", "optional") else ""
        if (values := text.values) is None:
            if "{" in wording or "}" in wording or "[/]" in wording:
                self.doubtful[text] = self._template(wording, linked=False)
            return plain(wording)
        template = self._template(wording, linked=text.linked)
        worded = template.form % tuple(map(values.__getitem__, template.placeholders))
        if values.unresolved or template.keywords or template.stray:
            self.doubtful[text] = template
        return worded

    def wording(self, text: Text) -> str | None:
        """As the game has it, or what stands in for that."""
        if own := self._own.get(text.key):
            return own
        found = self._translations.find(text, self.language)
        return found.text if found else None

    def forget_templates(self) -> None:
        """Free their memory, once the language is done."""
        self._templates.clear()

    def _template(self, wording: str, *, linked: bool) -> Template:
        if (template := self._templates.get((wording, linked))) is None:
            glossary: Container[str] = self._glossary if linked else ()
            template = self._templates[wording, linked] = parse(wording, glossary)
        return template


class Form:
    """Files as plain JSON with a gap for each text. Walking the outline once serves every language."""

    def __init__(self, outlined: dict[str, Tree]) -> None:
        self._gaps: list[tuple[Any, str | int, Text | StatSentence]] = []
        self.files: dict[str, Tree] = self._copy(outlined)

    def fill(self, renderer: Renderer) -> None:
        """Put one language in the gaps, over the one before."""
        for parent, step, text in self._gaps:
            parent[step] = renderer.word(text)
        renderer.forget_templates()

    def _copy(self, node: dict[str, Any] | list[Any]) -> Any:
        copy: Any = node.copy()
        for step, child in node.items() if isinstance(node, dict) else enumerate(node):
            if isinstance(child, Cell):
                copy[step] = child.value
            elif isinstance(child, (Text, StatSentence)):
                self._gaps.append((copy, step, child))
            elif isinstance(child, (dict, list)):
                copy[step] = self._copy(child)
        return copy
