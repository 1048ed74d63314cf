"""A made-up game, as plain values to fill in and edit before writing it out as an install or a dump."""

from dataclasses import dataclass, field
from typing import Any

from gamelode.afkj.formats.table import KEY_DEFAULT, RawRow
from gamelode.afkj.formats.text import text_key

KEY = KEY_DEFAULT


@dataclass
class GameTable:
    defaults: RawRow
    """Every column in order, with its default: `KEY` for a key column, `[]` for an array column."""
    rows: list[RawRow] = field(default_factory=list)
    """A cell that a row leaves out takes its default."""

    @property
    def keys(self) -> list[str]:
        return [name for name, default in self.defaults.items() if default == KEY]

    @property
    def arrays(self) -> list[str]:
        return [name for name, default in self.defaults.items() if default == []]

    def add(self, **cells: Any) -> RawRow:
        self.rows.append(cells)
        return cells

    def row(self, *key: int | str) -> RawRow:
        """The row with these key cells, to edit in place."""
        return next(row for row in self.rows if tuple(row[name] for name in self.keys) == key)


@dataclass
class Game:
    version: str = "1.0.0"
    build: int = 1000
    tables: dict[str, GameTable] = field(default_factory=dict)
    """By name, such as "Unit" or "Skill/Skill_0". The writers derive the indexes and the array pool."""
    text: dict[str, dict[str, str]] = field(default_factory=dict)
    """Language code → decimal key → text."""
    scripts: dict[str, dict[str, int]] = field(default_factory=dict)
    """A `Unit.Script` → the integer settings in that battle script."""
    entries: dict[str, str] = field(default_factory=dict)
    """Further package entries as Lua source, by full name. They win over those made from `tables`."""
    files: dict[str, bytes] = field(default_factory=dict)
    """Loose files by their path under the data root, such as "ui/icon/hero/spui_herohead_1.png"."""

    def say(self, cell: str, **translations: str) -> str:
        """Translate the text that `cell` names, by language code. Returns `cell`, to put in a row."""
        for code, translation in translations.items():
            self.text.setdefault(code, {})[text_key(cell)] = translation
        return cell

    def skill_index(self) -> dict[int, str]:
        """Each caster's partition, as the suffix of its name."""
        return self._index("Skill")

    def indexes(self) -> dict[str, dict[int, str]]:
        """By family, for those that have partitions."""
        indexes = {"Skill": self.skill_index(), "Item": self._index("Item")}
        return {family: index for family, index in indexes.items() if index}

    def _index(self, family: str) -> dict[int, str]:
        return {
            row[table.keys[0]]: name.removeprefix(f"{family}/{family}")
            for name, table in self.tables.items()
            if name.startswith(f"{family}/{family}_")
            for row in table.rows
        }
