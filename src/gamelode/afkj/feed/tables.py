"""The raw tables as the feed's rules see them: opened on demand, and every value knows where it is from."""

import re
from collections import defaultdict
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any

from gamelode.afkj.feed.layout import SKILL, family
from gamelode.afkj.feed.template import is_number
from gamelode.afkj.formats.table import Table, row_key

Load = Callable[[str], bytes | None]
"""Gives `raw/tables/<name>.json`, or None if there is no current one."""


# The step that lists the text keys and the one that renders read the same tables, as a rule in one worker.
_parsed = lru_cache(maxsize=256)(Table.from_json)


class Unreadable(Exception):
    """The tables do not hold what a rule needs. The entry being made is given up, and the rest go on."""


class Missing(Unreadable):
    """A whole table or column is not there. The source gates report it once, for all who need it."""


@dataclass
class Sheet:
    """An open table."""

    name: str
    table: Table
    renamed: dict[str, str]
    missed: set[str] = field(default_factory=set)
    """The columns that were asked for in vain."""

    @property
    def columns(self) -> list[str]:
        """In the game's order, under the names that the rules use."""
        former = {new: old for old, new in self.renamed.items()}
        return [former.get(column, column) for column in self.table.fields]


@dataclass(slots=True, eq=False)
class Row:
    sheet: Sheet
    key: str
    cells: dict[str, Any]

    def __str__(self) -> str:
        return f"{self.sheet.name} row {self.key}"

    def get(self, column: str) -> Any:
        return self.cells.get(self.sheet.renamed.get(column, column))

    def __getitem__(self, column: str) -> Any:
        try:
            return self.cells[self.sheet.renamed.get(column, column)]
        except KeyError:
            self.sheet.missed.add(column)
            raise Missing(self.sheet.name) from None

    def cell(self, column: str) -> "Cell":
        return Cell(self, column, self[column])

    def integer(self, column: str) -> int:
        """Null counts as 0: real tables have both for "none"."""
        value = 0 if self[column] is None else self[column]
        if type(value) is int or (is_number(value) and value % 1 == 0):
            return int(value)
        raise self.unexpected(column, "a whole number")

    def flag(self, column: str) -> bool:
        value = self[column]
        if value not in (True, False, None):
            raise self.unexpected(column, "true or false")
        return bool(value)

    def string(self, column: str) -> str | None:
        """A text key that was stored as a number comes back as its digits."""
        value = self[column]
        if value is not None and type(value) not in (str, int):
            raise self.unexpected(column, "text")
        return None if value is None else str(value)

    def first(self, column: str) -> "Cell":
        """The first element of a list, or None for an empty one."""
        value = self[column] or [None]
        if not isinstance(value, list):
            raise self.unexpected(column, "a list")
        return Cell(self, column, value[0])

    def unexpected(self, column: str, expected: str) -> Unreadable:
        return Unreadable(f"{self} has {self[column]!r:.60} in {column}, where {expected} belongs.")


@dataclass(slots=True)
class Cell:
    """A value of the feed, and the cell that it comes from."""

    row: Row
    column: str
    value: Any

    def __str__(self) -> str:
        return f"{self.row}, column {self.row.sheet.renamed.get(self.column, self.column)}"


def partition(indexed: Row) -> str:
    """The table that a row of `SkillIndex` points to."""
    suffix = indexed.string("Partition") or ""
    if not re.fullmatch(r"\w{1,32}", suffix):  # it becomes part of a path
        raise indexed.unexpected("Partition", 'a suffix such as "_12"')
    return f"{SKILL}/{SKILL}{suffix}"


class Tables:
    def __init__(self, load: Load, renamed: Mapping[str, Mapping[str, str]]) -> None:
        self._load = load
        self._renamed = renamed
        self._skills: dict[int, dict[int, Row]] = {}
        self.opened: dict[str, Sheet | None] = {}
        """Every table that was asked for. None is one that is not there."""

    def open(self, name: str) -> Sheet | None:
        if name not in self.opened:
            self.opened[name] = None
            if (data := self._load(name)) is not None:
                table = _parsed(data)
                renamed = self._renamed.get(family(name), {})
                in_force = {old: new for old, new in renamed.items() if new in table.fields}
                self.opened[name] = Sheet(name, table, in_force)
        return self.opened[name]

    def rows(self, name: str) -> list[Row]:
        sheet = self._require(name)
        return [Row(sheet, key, cells) for key, cells in sheet.table.rows.items()]

    def grouped(self, name: str, column: str) -> dict[int, list[Row]]:
        groups = defaultdict(list)
        for row in self.rows(name):
            groups[row.integer(column)].append(row)
        return groups

    def find(self, name: str, *key: int | str) -> Row | None:
        sheet, spelt = self._require(name), row_key(key)
        cells = sheet.table.rows.get(spelt)
        return None if cells is None else Row(sheet, spelt, cells)

    def row(self, name: str, *key: int | str) -> Row:
        if (row := self.find(name, *key)) is None:
            raise Unreadable(f"{name} has no row {row_key(key)}.")
        return row

    def skills(self, caster: int) -> dict[int, Row]:
        """A unit's skill rows by `SkillID`, from whichever partition holds them."""
        if caster not in self._skills:
            rows = self.grouped(partition(self.row("SkillIndex", caster)), "CasterID")[caster]
            self._skills[caster] = {row.integer("SkillID"): row for row in rows}
        return self._skills[caster]

    def skill(self, caster: int, skill_id: int) -> Row:
        if (row := self.skills(caster).get(skill_id)) is None:
            raise Unreadable(f"Unit {caster} has no skill {skill_id}.")
        return row

    def _require(self, name: str) -> Sheet:
        if (sheet := self.open(name)) is None:
            raise Missing(name)
        return sheet
