"""The reader of `raw/tables/`. It opens tables on demand, applies `renamedColumns` and checks cells."""

import re
from collections import defaultdict
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from threading import Lock
from typing import Any, Self, TypeGuard

from cachetools import LRUCache, cached

from gamelode.afkj.formats.table import Table, row_key
from gamelode.afkj.rules.layout import FEED, SKILL, Layout, base_table
from gamelode.errors import FormatError
from gamelode.reading.fingerprint import digest

Load = Callable[[str], bytes | None]
"""Gives `raw/tables/<name>.json`, or None if there is no current one."""
Renamed = Mapping[str, Mapping[str, str | None]]
"""`renamedColumns` of `config.json`: by table, each column's name in the rules and in this build."""


LARGEST = 1e15
"""No game value comes near this; one that does is not printed."""


# The task that lists the text keys and the one that renders read the same tables, as a rule in one worker.
@cached(LRUCache(maxsize=256), key=digest, lock=Lock())
def _parsed(data: bytes) -> Table:
    """A third of a skill row's memory would be its empty lists, so all are one. Nothing changes a cell."""
    table, empty = Table.from_json(data), list[object]()
    for column in table.array_fields:
        for row in table.rows.values():
            if row.get(column) == empty:
                row[column] = empty
    return table


def is_number(value: object) -> TypeGuard[float]:
    return (type(value) is int or type(value) is float) and abs(value) < LARGEST


class Unreadable(Exception):
    """The tables do not hold what a rule needs. The entry being made is given up, and the rest go on."""

    def __init__(self, problem: str, cause: str = "") -> None:
        super().__init__(problem)
        self.cause = cause or re.sub(r"[0-9]+", "", problem)
        """The same for the same fault in another row."""

    @property
    def reason(self) -> str:
        """A sentence for a remark or a warning."""
        return str(self)


class Missing(Unreadable):
    """A whole table, its rows or a column is not there. `check_tables` reports it, once."""

    @property
    def reason(self) -> str:
        return f"{self} lacks a table or column."


@dataclass
class Sheet:
    """An open table."""

    name: str
    table: Table
    """Under the column names that the rules use."""
    renamed: dict[str, str]
    """What this build calls each of the columns that it has renamed."""
    optional: set[str]
    """The columns that read as null if they are not there."""
    missed: set[str] = field(default_factory=set)
    """The other columns that were asked for in vain."""
    hollow: bool = False
    """It has only a header, and a row was asked for."""

    @property
    def columns(self) -> list[str]:
        """In the game's order."""
        return list(self.table.fields)


@dataclass(slots=True, eq=False)
class Row:
    sheet: Sheet
    key: str
    cells: dict[str, Any]

    def __str__(self) -> str:
        return f"{self.sheet.name} row {self.key}"

    def get(self, column: str) -> Any:
        """None if there is no such column. A text's placeholder may use either name of a renamed one."""
        if column not in self.cells:
            column = next((old for old, new in self.sheet.renamed.items() if new == column), column)
        return self.cells.get(column)

    def has(self, *columns: str) -> bool:
        return all(column in self.cells for column in columns)

    def __getitem__(self, column: str) -> Any:
        try:
            return self.cells[column]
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
        return Unreadable(problem, cause=f"{base_table(self.sheet.name)}.{column}")


@dataclass(slots=True)
class Cell:
    """A value of the feed, and the cell that it comes from."""

    row: Row
    column: str
    value: Any

    def __str__(self) -> str:
        return f"{self.row}, column {self.row.sheet.renamed.get(self.column, self.column)}"


def partition(indexed: Row, base: str = SKILL) -> str:
    """The table that a row of `SkillIndex`, or of another table's index, points to."""
    suffix = indexed.string("Partition") or ""
    if not re.fullmatch(r"\w{1,32}", suffix):  # it becomes part of a path
        raise indexed.unexpected("Partition", 'a suffix such as "_12"')
    return f"{base}/{base}{suffix}"


def with_known_names(table: Table, renames: Mapping[str, str | None]) -> tuple[Table, dict[str, str]]:
    """The table with its renamed columns back under the rules' names, and the renames that applied to it."""
    applied = {old: new for old, new in renames.items() if new and new in table.fields}
    if not applied:
        return table, applied
    names = {column: column for column in table.fields if column not in applied}
    names |= {new: old for old, new in applied.items()}

    def known(columns: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(names[column] for column in columns if column in names)

    rows = {
        key: {names[column]: cell for column, cell in row.items() if column in names}
        for key, row in table.rows.items()
    }
    return Table(known(table.fields), known(table.array_fields), rows, known(table.key_fields)), applied


class Tables:
    def __init__(
        self, load: Load, renamed: Renamed, layout: Layout = FEED, folder: str = "raw/tables"
    ) -> None:
        """`folder` says in a message where the tables are."""
        self._folder = folder
        self._load = load
        self.renamed = renamed
        self.layout = layout
        self._skills: dict[int, dict[int, Row]] = {}
        self.opened: dict[str, Sheet | None] = {}
        """Every table that was asked for. None is one that is not there."""

    @classmethod
    def of_out(cls, read: Callable[[str], bytes | None], renamed: Renamed) -> Self:
        """`read` gives a file by its path under `out`, or None."""
        return cls(lambda name: read(f"raw/tables/{name}.json"), renamed)

    def open(self, name: str) -> Sheet | None:
        if name not in self.opened:
            self.opened[name] = self._sheet(name, _parsed)
        return self.opened[name]

    def peek(self, name: str) -> Table | None:
        """A table that is not kept open, for going through thousands of them."""
        sheet = self.opened.get(name) or self._sheet(name, Table.from_json)
        return sheet.table if sheet else None

    def rows_if_any(self, *names: str) -> list[Row]:
        """The rows of tables that a build may lack."""
        return [row for name in names if self.open(name) for row in self.rows(name)]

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

    def grouped_if_any(self, name: str, column: str) -> dict[int, list[Row]]:
        """As `grouped`, for a table that a build may lack."""
        return self.grouped(name, column) if self.open(name) else {}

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

    def _sheet(self, name: str, parse: Callable[[bytes], Table]) -> Sheet | None:
        if (data := self._load(name)) is None:
            return None
        try:
            table = parse(data)
        except (ValueError, KeyError, TypeError):
            hint = "Build it again. If it is the baseline's, restore it or run `gamelode accept`."
            raise FormatError(
                f"{self._folder}/{name}.json", "gamelode did not write it so.", hint=hint
            ) from None
        base = base_table(name)
        table, applied = with_known_names(table, self.renamed.get(base, {}))
        return Sheet(name, table, applied, self.layout.optional_columns(base))

    def _require(self, name: str) -> Sheet:
        if (sheet := self.open(name)) is None:
            raise Missing(name)
        return sheet
