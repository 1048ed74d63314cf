"""A build's cells in words: text keys as text, and skills' descriptions as the game shows them."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

from gamelode.afkj.formats.text import is_key, text_key
from gamelode.afkj.notes.feed import plain
from gamelode.afkj.notes.sides import Side
from gamelode.afkj.rules import template
from gamelode.afkj.rules.chinese import CHINESE
from gamelode.afkj.rules.tables import Tables, is_number

Cells = Mapping[str, Any]

UNKNOWN_TEXT = re.compile(r"text \d+")
"""How `Wording.cell` gives a key that has no text."""

_PLACEHOLDERS = {text_key(text) for text in ("（不用翻译）", "(不用翻译)", "（不用翻译）。")}
"""The keys of a bare "do not translate", which unrelated rows share for want of a text."""
_SHORTEST_KEY = 10
"""Digits. A key is a 64-bit hash, and a shorter run of them is a number kept as text."""
_NAMED_BY = ("DisplayName", "PoolName", "Name", "Title", "SkillName")
_MARK = re.compile("\ue000([^\ue000]*)\ue000")


class Wording:
    def __init__(self, sides: Sequence[Side], language: str) -> None:
        """A text is looked for in each of the `sides` in turn: a baseline keeps only some."""
        self._sides = sides
        self._language = language

    def own(self, cell: object, language: str | None = None) -> str | None:
        """The text in the language of the notes, with no stand-in."""
        if not cell or not isinstance(cell, str) or is_placeholder(cell):
            return None
        found = (side.texts(language or self._language).get(text_key(cell)) for side in self._sides)
        return next((text for text in found if text and not template.is_blank(text)), None)

    def text(self, cell: object) -> str | None:
        """Failing that language, the English or the Chinese that the cell itself holds."""
        if not cell or not isinstance(cell, str):
            return None
        return self.own(cell) or self.own(cell, "en") or template.source_wording(cell)

    def label(self, cell: object) -> str | None:
        return plain(template.plain(text)).strip() if (text := self.text(cell)) else None

    def name(self, row: Cells) -> str:
        """Of a row of any table, or empty."""
        return next(filter(None, (self.label(row.get(column)) for column in _NAMED_BY)), "")

    def unit_name(self, unit: Cells) -> str:
        """As players see it, or empty. A unit's `Name` is its codename."""
        return self.label(unit.get("DisplayName")) or ""

    def boss_name(self, tables: Tables, unit: Cells) -> str:
        """A boss with no translated name goes by the one in the Dream Realm's lore."""
        lore = sorted(tables.rows_if_any("DreamBossBossMessage"), key=lambda row: row.get("SeasonType") or 0)
        own = (row.cells for row in lore if row.get("BossIcon") and row["BossIcon"] == unit.get("IconSquare"))
        names = [name for row in (unit, *own) if (name := self.unit_name(row))]
        return min(names, key=lambda name: bool(CHINESE.search(name)) and self._language == "en", default="")

    def cell(self, value: Any) -> Any:
        """A cell of any column, with its text in place of a key."""
        if isinstance(value, list):
            return list(map(self.cell, value))
        if isinstance(value, str) and (len(value) >= _SHORTEST_KEY if is_key(value) else not value.isascii()):
            return self.label(value) or (f"text {value}" if is_key(value) else value)
        return value

    def sentence(self, row: Cells, column: str = "Description") -> list[str]:
        """A skill's text as words and placeholders in turn, such as ["Deals ", "PlusRatio%", " damage"]."""
        if (text := self.text(row.get(column))) is None:
            return []
        parsed = template.parse(text, ())
        return _MARK.split(plain(parsed.form % tuple(f"\ue000{name}\ue000" for name in parsed.placeholders)))

    def description(self, row: Cells) -> str | None:
        parts = self.sentence(row)
        return "".join(printed(row, part) if odd % 2 else part for odd, part in enumerate(parts)) or None


def is_placeholder(cell: object) -> bool:
    return isinstance(cell, str) and text_key(cell) in _PLACEHOLDERS


def printed(row: Cells, placeholder: str) -> str:
    column = placeholder.removesuffix("%")
    value = row.get(column)
    return template.number(value, column != placeholder) if is_number(value) else "?"
