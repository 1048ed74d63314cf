"""The texts that the feed needs, in each language, and what stands in for one that a language lacks."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from gamelode.afkj.feed.config import TextOverride
from gamelode.afkj.feed.nodes import Text
from gamelode.afkj.rules.template import DO_NOT_TRANSLATE, is_blank, source_wording

SOURCE = "source"
"""In place of a language: the Chinese wording that the cell itself holds."""


class Wording(NamedTuple):
    text: str
    language: str
    """The one it was found in."""


class Translations:
    def __init__(self, game: Mapping[str, Mapping[str, str]], overrides: Iterable[TextOverride]) -> None:
        self.game = game
        """Language → key → text, blanks included."""
        self.overrides = {(override.language, override.key): override for override in overrides}
        self.languages = sorted(game, key=lambda code: (code != "en", code != "zh", code))
        """In the order in which they stand in for each other."""
        self._usable: dict[str, dict[str | None, str]] = {
            code: {key: text for key, text in strings.items() if not is_blank(text)}
            for code, strings in game.items()
        }
        for (code, key), override in self.overrides.items():
            if code in game:
                self._usable[code][key] = override.text

    def own(self, language: str) -> Mapping[str | None, str]:
        """The language's texts by key, with its overrides and without its blanks."""
        return self._usable[language]

    def has_any(self, key: str | None) -> bool:
        return any(key in strings for strings in self._usable.values())

    def lacking(self, text: Text) -> list[str]:
        """The languages with no wording of their own."""
        key = text.key
        absent = [code for code in self.languages if key not in self._usable[code]]
        if absent and text.cell and self._source(text):
            # The Chinese files leave out some texts that equal their source.
            return [] if DO_NOT_TRANSLATE.search(text.cell) else [code for code in absent if code != "zh"]
        return absent

    def find(self, text: Text, language: str) -> Wording | None:
        """The language's own wording; failing that the English, the Chinese source, or any other."""
        if (key := text.key) is None:
            return None
        if own := self._usable[language].get(key):
            return Wording(own, language)
        source = self._source(text)
        if text.need == "optional" or (source and language == "zh"):
            return source
        other = next((code for code in self.languages if key in self._usable[code]), None)
        if other is None or (source and other != "en"):
            return source
        return Wording(self._usable[other][key], other)

    def _source(self, text: Text) -> Wording | None:
        wording = source_wording(text.cell or "")
        return None if wording is None or self._ships_empty(text) else Wording(wording, SOURCE)

    def _ships_empty(self, text: Text) -> bool:
        """A description that the game itself shows blank. An install still has its source, and a dump
        only its key; both must be stopped alike."""
        return (
            text.values is not None
            and any(text.key in strings for strings in self.game.values())
            and not self.has_any(text.key)
        )
