"""The raw tables as the feed's rules see them: opened on demand, and every value knows where it is from."""

import re
from collections import defaultdict
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any

from gamelode.afkj.feed.layout import FEED, SKILL, Layout, family
from gamelode.afkj.feed.template import is_number
from gamelode.afkj.formats.table import Table, row_key

Load = Callable[[str], bytes | None]
"""Gives `raw/tables/<name>.json`, or None if there is no current one."""


# The task that lists the text keys and the one that renders read the same tables, as a rule in one worker.
_parsed = lru_cache(maxsize=256)(Table.from_json)


class Unreadable(Exception):
    """The tables do not hold what a rule needs. The entry being made is given up, and the rest go on."""

    def __init__(self, problem: str, cause: str = "") -> None:
        super().__init__(problem)
        self.cause = cause or re.sub(r"[0-9]+", "", problem)
        """The same for the same fault in another row."""


class Missing(Unreadable):
    """A whole table, its rows or a column is not there. `check_tables` reports it, once."""


@dataclass
class Sheet:
    """An open table."""

    name: str
    table: Table
    renamed: dict[str, str]
    optional: set[str]
    """The columns that read as null if they are not there."""
    missed: set[str] = field(default_factory=set)
    """The other columns that were asked for in vain."""
    hollow: bool = False
    """It has only a header, and a row was asked for."""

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

    def has(self, *columns: str) -> bool:
        return all(self.sheet.renamed.get(column, column) in self.cells for column in columns)

    def __getitem__(self, column: str) -> Any:
        try:
            return self.cells[self.sheet.renamed.get(column, column)]
        except KeyError:
            if column in self.sheet.optional:
                return None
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

    def integers(self, column: str) -> list[int]:
        value = self[column] or []
        if not isinstance(value, list) or not all(is_number(each) and each % 1 == 0 for each in value):
            raise self.unexpected(column, "a list of whole numbers")
        return [int(each) for each in value]

    def unexpected(self, column: str, expected: str) -> Unreadable:
        problem = f"{self} has {self[column]!r:.60} in {column}, where {expected} belongs."
        return Unreadable(problem, cause=f"{family(self.sheet.name)}.{column}")


@dataclass(slots=True)
class Cell:
    """A value of the feed, and the cell that it comes from."""

    row: Row
    column: str
    value: Any

    def __str__(self) -> str:
        return f"{self.row}, column {self.row.sheet.renamed.get(self.column, self.column)}"


def partition(indexed: Row, base: str = SKILL) -> str:
    """The table that a row of `SkillIndex`, or of another family's index, points to."""
    suffix = indexed.string("Partition") or ""
    if not re.fullmatch(r"\w{1,32}", suffix):  # it becomes part of a path
        raise indexed.unexpected("Partition", 'a suffix such as "_12"')
    return f"{base}/{base}{suffix}"


class Tables:
    def __init__(
        self, load: Load, renamed: Mapping[str, Mapping[str, str | None]], layout: Layout = FEED
    ) -> None:
        self._load = load
        self.renamed = renamed
        self.layout = layout
        self._skills: dict[int, dict[int, Row]] = {}
        self.opened: dict[str, Sheet | None] = {}
        """Every table that was asked for. None is one that is not there."""

    def open(self, name: str) -> Sheet | None:
        if name not in self.opened:
            self.opened[name] = None
            if (data := self._load(name)) is not None:
                table = _parsed(data)
                renamed = self.renamed.get(family(name), {})
                in_force = {old: new for old, new in renamed.items() if new and new in table.fields}
                self.opened[name] = Sheet(name, table, in_force, self.layout.optional_columns(family(name)))
        return self.opened[name]

    def rows(self, name: str) -> list[Row]:
        sheet = self._require(name)
        return [Row(sheet, key, cells) for key, cells in sheet.table.rows.items()]

    def filled(self, name: str) -> None:
        """Give up, as for a missing table, if it has only a header: some dumps cut tables down to that."""
        if not (sheet := self._require(name)).table.rows:
            sheet.hollow = True
            raise Missing(name)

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
            self.filled(name)
            raise Unreadable(f"{name} has no row {row_key(key)}.")
        return row

    def skills(self, caster: int) -> dict[int, Row]:
        """A unit's skill rows by `SkillID`, from whichever partition holds them."""
        if caster not in self._skills:
            self.filled(name := partition(self.row("SkillIndex", caster)))
            rows = self.grouped(name, "CasterID")[caster]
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
