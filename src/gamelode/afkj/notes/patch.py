"""Two builds' tables, with the helpers that each part of the notes writes its lines with."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import orjson

from gamelode.afkj.formats.table import RawRow
from gamelode.afkj.kinds import kinds
from gamelode.afkj.notes.columns import is_plain, is_told, meaning, path_in_feed
from gamelode.afkj.notes.rows import Difference, Edit
from gamelode.afkj.notes.told import Path, Told
from gamelode.afkj.notes.withheld import Withheld
from gamelode.afkj.notes.wording import UNKNOWN_TEXT, Wording
from gamelode.afkj.rules.items import CURRENCY, Goods, items
from gamelode.afkj.rules.ownership import unit_owners
from gamelode.afkj.rules.tables import Tables
from gamelode.kinds.kind import capital
from gamelode.notes.changes import Cell, Change
from gamelode.notes.edits import edited, shown

_MOST_VALUES = 6
_SECTIONS = {kind.subject: kind.name for kind in kinds("wiki/") if kind.listed}
"""By subject, for the kinds that only the wiki's data has."""


@dataclass(frozen=True)
class Members:
    """What a feed publishes: each one's slug by its id in the tables."""

    heroes: Mapping[int, str]
    artifacts: Mapping[int, str]
    phantimals: Mapping[int, str]


@dataclass
class Patch:
    differences: Mapping[str, Difference]
    """By whole table, for those that both builds have."""
    old: Tables
    new: Tables
    was: Wording
    now: Wording
    before: Members
    after: Members
    names: Mapping[tuple[str, str], str]
    """As the new feed has them, by subject and slug."""
    withheld: Withheld
    told: list[Told] = field(default_factory=list)
    """The values of the feed that the lines so far account for."""
    remarks: list[str] = field(default_factory=list)

    def tell(self, owner: Change, *paths: Path | None, only_numbers: bool = False) -> None:
        """Record that a line accounts for these values of its owner's record in the feed."""
        self.told += (Told(owner.subject, owner.id, path, only_numbers) for path in paths if path is not None)

    def of(self, table: str) -> Difference:
        return self.differences.get(table) or Difference()

    def rows(self, table: str) -> Mapping[str, RawRow]:
        """The new build's, or none."""
        return sheet.table.rows if (sheet := self.new.open(table)) else {}

    @cached_property
    def units(self) -> dict[int, RawRow]:
        return {row["ID"]: row for row in self.rows("Unit").values()}

    @cached_property
    def owners(self) -> dict[int, int]:
        """The hero of each summon."""
        return unit_owners(self.new, self.after.heroes)

    def is_unreleased(self, table: str, row: RawRow, *, gone: bool = False) -> bool:
        """A row that is `gone` is in the old build alone, which then has a say too."""
        return self.withheld.now.has_row(table, row) or (gone and self.withheld.before.has_row(table, row))

    def is_revealed(self, table: str, row: RawRow) -> bool:
        """Whether the row was unreleased and no longer is. Players have not been told of it, so it is new."""
        return self.withheld.before.has_row(table, row) and not self.is_unreleased(table, row)

    def new_rows(self, table: str, rows: Mapping[str, RawRow]) -> dict[str, RawRow]:
        """The rows that were added, and those of `rows` that are revealed."""
        revealed = {key: row for key, row in rows.items() if self.is_revealed(table, row)}
        return self.of(table).added | revealed if table in self.differences else {}

    def unit_name(self, id: int) -> str:
        if slug := self.after.heroes.get(id):
            return self.names["hero", slug]
        return self.now.name(self.units.get(id, {})) or f"Unit {id}"

    def goods_names(self, goods: Iterable[Goods]) -> str | None:
        """Such as "Diamond × 200, Lantern". None if one of them has no name."""
        names = [(self.now.name(self._wares.get(each.item, {})), each.amount) for each in goods]
        if not names or not all(name for name, _ in names):
            return None
        return ", ".join(name + f" × {amount:,}" * (amount != 1) for name, amount in names)

    def has_unreleased(self, goods: Iterable[Goods]) -> bool:
        return any(each.item in self.withheld.now.items for each in goods)

    def swapped(self, owner: Change, before: Sequence[Goods] | None, after: Sequence[Goods] | None) -> Change:
        """The line for a reward or a cost that changed. An empty one is unknown, as some dumps lack lists."""
        was, now = ("nothing" if side is None else self.goods_names(side) for side in (before, after))
        before, after = before or (), after or ()
        return owner.but(
            summary=f"{was} → {now}" if was and now else "changed",
            before=[*map(list, before)],
            after=[*map(list, after)],
            posted=owner.posted and bool(was and now) and was != now,
            unreleased=owner.unreleased or self.has_unreleased((*before, *after)),
        )

    @cached_property
    def _wares(self) -> dict[int | None, RawRow]:
        """The items and currencies of both builds, by id."""
        return {
            int(row.key): row.cells
            for side in (self.old, self.new)
            for row in (*items(side), *side.rows_if_any(CURRENCY))
            if row.key.isdigit()
        }

    def member(self, subject: str, slug: str, section: str) -> Change:
        return about(subject, slug, self.names.get((subject, slug), slug)).but(section=section)

    def edits(
        self, owner: Change, table: str, key: str, edit: Edit, skip: Sequence[str] = ()
    ) -> Iterator[Change]:
        """A line for each changed column of a row."""
        for column in edit.columns:
            if is_told(table, column) and column not in skip:
                yield from self.across_levels(owner, table, column, {key: edit})

    def across_levels(
        self, owner: Change, table: str, column: str, edits: Mapping[str, Edit], label: str = ""
    ) -> Iterator[Change]:
        """One line for a column that changed in these rows, unless it reads as it did."""
        pairs = [
            (self.was.cell(each.was[column]), self.now.cell(each.now[column])) for each in edits.values()
        ]
        if all(was == now for was, now in pairs):
            return
        self.tell(owner, path_in_feed(owner.subject, table, column))
        values = [side for pair in pairs for side in pair]
        is_readable = bool(label or is_plain(table, column)) and not any(
            isinstance(each, bool | list | dict) for each in values
        )
        label = label or meaning(table, column)
        change = owner.but(cells=cells(table, column, edits), posted=owner.posted and is_readable)
        if any(UNKNOWN_TEXT.fullmatch(str(side)) for side in values):
            now = pairs[-1][1]
            is_known = now and not UNKNOWN_TEXT.fullmatch(str(now))
            yield change.but(
                summary=f"{label} is now: {now}" if is_known else f"{label} changed",
                field=label,
                posted=change.posted and bool(is_known),
            )
        elif all(pair == pairs[0] for pair in pairs):
            yield edited(change, *pairs[0], label)
        else:
            before, after = ([pair[side] for pair in pairs] for side in (0, 1))
            summary = f"{label} {series(map(shown, before))} → {series(map(shown, after))}"
            yield change.but(summary=summary, field=label, before=before, after=after)


def about(subject: str, id: object, name: str) -> Change:
    """The start of any line about a thing."""
    return Change(subject, str(id), name, "changed", "", section=_SECTIONS.get(subject, ""))


def named(subject: str, id: object, name: str | None, stand_in: str = "") -> Change:
    """The same for a thing that may have no name. It then goes by its id, and is not posted."""
    return about(subject, id, name or stand_in or f"{capital(subject)} {id}").but(posted=bool(name))


def came(owner: Change, table: str, key: str, *details: str | None) -> Change:
    summary = ", ".join(filter(None, (f"new {owner.subject}", *details)))
    return owner.but(kind="added", summary=summary, cells=[whole_row(table, key, "added")])


def went(owner: Change, table: str, key: str) -> Change:
    return owner.but(kind="removed", summary="removed", cells=[whole_row(table, key, "removed")])


def whole_row(table: str, key: str, verb: str) -> Cell:
    return Cell(table, real_key(key), None, None, verb)


def cells(table: str, column: str, edits: Mapping[str, Edit]) -> list[Cell]:
    return [
        Cell(table, real_key(key), column, each.was[column], each.now[column]) for key, each in edits.items()
    ]


def real_key(key: str) -> Any:
    """7 for "7", and [130, 21] for "[130,21]"."""
    try:
        value = orjson.loads(key)
    except orjson.JSONDecodeError:
        return key
    return value if isinstance(value, int | list) else key


def series(values: Iterable[str]) -> str:
    """A value for each level, as "60%/70%/80%"."""
    listed = list(values)
    if len(set(listed)) == 1:
        return listed[0]
    return "/".join(listed if len(listed) <= _MOST_VALUES else [*listed[:2], "…", listed[-1]])


def levels(numbers: Iterable[int]) -> str:
    """Such as "1–4" or "1, 3"."""
    ordered = sorted(set(numbers))
    unbroken = len(ordered) > 1 and ordered[-1] - ordered[0] == len(ordered) - 1
    return f"{ordered[0]}–{ordered[-1]}" if unbroken else ", ".join(map(str, ordered))
