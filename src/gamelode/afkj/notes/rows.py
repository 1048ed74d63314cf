"""Two builds' rows, matched by identity. The partitions of a table are compared as one whole table."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from gamelode.afkj.formats.table import RawRow, Table, row_key
from gamelode.afkj.formats.text import text_key
from gamelode.afkj.notes.sides import Side
from gamelode.notes.changes import RowCounts

_Rows = dict[str, RawRow]


class Edit(NamedTuple):
    was: RawRow
    now: RawRow
    columns: list[str]
    """Those that differ."""


@dataclass
class Difference:
    """Of one whole table. Rows are by key, which starts with the partition where keys repeat between them."""

    added: _Rows = field(default_factory=dict)
    removed: _Rows = field(default_factory=dict)
    changed: dict[str, Edit] = field(default_factory=dict)
    new_columns: list[str] = field(default_factory=list)
    """A column that came or went changes no row."""
    lost_columns: list[str] = field(default_factory=list)

    def counts(self) -> RowCounts:
        return RowCounts(len(self.added), len(self.removed), len(self.changed))

    def without(
        self, was_hidden: Callable[[RawRow], bool], is_hidden: Callable[[RawRow], bool]
    ) -> "Difference":
        """The same without the hidden rows. A removed row is left out if either side hides it."""
        return replace(
            self,
            added={key: row for key, row in self.added.items() if not is_hidden(row)},
            removed={
                key: row for key, row in self.removed.items() if not (was_hidden(row) or is_hidden(row))
            },
            changed={key: edit for key, edit in self.changed.items() if not is_hidden(edit.now)},
        )


def whole_tables(names: Iterable[str]) -> dict[str, list[str]]:
    """The files of each whole table: its partitions, or else only itself."""
    found = defaultdict(list)
    listed = sorted(set(names))
    folders = {name.partition("/")[0] for name in listed if "/" in name}
    for name in listed:
        found[f"{name} (unsplit)" if name in folders else whole_name(name)].append(name)
    return dict(sorted(found.items()))


def whole_name(name: str) -> str:
    """`Item` for `Item/Item_Main`, and `Item_Index` for its look-up table. A folder may hold two tables."""
    if "/" not in name:
        return name
    folder, stem = name.partition("/")[0], name.rpartition("/")[2]
    index = "_Index" * stem.endswith("_Index")
    return (
        folder if stem.startswith(f"{folder}_") else re.sub(r"_\d+$", "", stem.removesuffix(index))
    ) + index


def compare_rows(old: Side, new: Side, names: Sequence[str]) -> Difference:
    """A partition is held in memory at a time, with the rows that have no match within it."""
    added: dict[tuple[str, str], RawRow] = {}
    removed: dict[tuple[str, str], RawRow] = {}
    changed: dict[tuple[str, str], Edit] = {}
    fields: tuple[dict[str, None], dict[str, None]] = ({}, {})
    keys = Counter[str](), Counter[str]()
    same = []
    for name in names:
        if old.read(name) == new.read(name):
            same.append(name)
            continue
        tables = old.tables.peek(name), new.tables.peek(name)
        was, now = _aligned(*tables)
        for table, rows, seen, known in zip(tables, (was, now), keys, fields, strict=True):
            seen.update(rows.keys())
            known.update(dict.fromkeys(table.fields if table else ()))
        removed |= {(name, key): row for key, row in was.items() if key not in now}
        for key, row in now.items():
            if key not in was:
                added[name, key] = row
            elif edit := _edit(was[key], row):
                changed[name, key] = edit
    if added or removed or changed:
        for name in same:
            for seen in keys:
                seen.update(new.rows(name).keys())

    by_partition = any(count > 1 for seen in keys for count in seen.values())

    def identified(rows: dict[tuple[str, str], Any]) -> dict[str, Any]:
        return {
            f"{name.rpartition('/')[2]} {key}" if by_partition else key: row
            for (name, key), row in rows.items()
        }

    found = Difference(identified(added), identified(removed), identified(changed))
    for key in [key for key in found.added if key in found.removed]:  # it moved to another partition
        if edit := _edit(found.removed.pop(key), found.added.pop(key)):
            found.changed[key] = edit
    if all(fields):
        found.new_columns = [column for column in fields[1] if column not in fields[0]]
        found.lost_columns = [column for column in fields[0] if column not in fields[1]]
    return found


def same_cell(was: Any, now: Any) -> bool:
    """One build may hold a text's key where the other holds its wording."""
    if isinstance(was, str) and isinstance(now, str):
        return was == now or text_key(was) == text_key(now)
    if isinstance(was, list) and isinstance(now, list):
        return len(was) == len(now) and all(map(same_cell, was, now))
    if isinstance(was, dict) and isinstance(now, dict):
        return was.keys() == now.keys() and all(same_cell(was[key], now[key]) for key in was)
    return bool(was == now) and isinstance(was, bool) == isinstance(now, bool)


def _edit(was: RawRow, now: RawRow) -> Edit | None:
    if was == now:
        return None
    columns = [
        name for name, cell in now.items() if was.get(name, cell) != cell and not same_cell(was[name], cell)
    ]
    return Edit(was, now, columns) if columns else None


def _aligned(old: Table | None, new: Table | None) -> tuple[_Rows, _Rows]:
    """The rows of two versions of a file, under keys that can be matched."""
    if not (old and new):
        return old.rows if old else {}, new.rows if new else {}
    was, now = old.key_fields, new.key_fields
    if len(now) > len(was):
        return _rekeyed(old, new), new.rows
    if len(was) > len(now):
        return old.rows, _rekeyed(new, old)
    return old.rows, new.rows


def _rekeyed(narrow: Table, wide: Table) -> _Rows:
    """Where the key has gained a column, the earlier rows are the group that is most like them."""
    key_fields = wide.key_fields
    extra = [name for name in key_fields if name not in narrow.fields]
    groups = {
        row_key([*map(row.get, extra), 0]): {name: row[name] for name in extra} for row in wide.rows.values()
    }

    def under(group: RawRow) -> _Rows:
        return {
            row_key([(group | row).get(name) for name in key_fields]): row for row in narrow.rows.values()
        }

    def likeness(rows: _Rows) -> int:
        return sum(1 + (not _edit(row, wide.rows[key])) for key, row in rows.items() if key in wide.rows)

    best = max(map(under, groups.values()), key=likeness, default={})
    return best if len(best) == len(narrow.rows) else narrow.rows
