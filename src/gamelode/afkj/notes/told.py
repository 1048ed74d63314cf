"""How the notes tell each change once, although both the tables and the feed show it.

The tables are compared first, and each of their lines names the feed's values that it accounts for. Those
values are carried from the new feed into the old one, so comparing the feeds finds only what is left.
"""

import re
from collections.abc import Iterable
from typing import Any, NamedTuple

Path = tuple[str | int, ...]
"""Leads to a value in a record. In a list, a step is an entry's level, tier or stat, or its place from 1."""

_NUMBER = re.compile(r"[0-9]+(?:\.[0-9]+)?")


class Told(NamedTuple):
    """A value of the feed whose change has a line already."""

    subject: str
    slug: str
    path: Path
    """Empty for a whole record that is new."""
    only_numbers: bool = False
    """The line gives the numbers in a text. If its words changed too, that is still to be told."""


def carried_over(old: dict[str, Any], new: dict[str, Any], told: Iterable[Told]) -> dict[str, Any]:
    """The `old` records of one kind, with the `new` value wherever its change has been told."""
    old = dict(old)
    for each in told:
        if each.slug in new and not each.path:
            old.setdefault(each.slug, new[each.slug])
        elif each.slug in new and each.slug in old:
            old[each.slug] = _carried(old[each.slug], new[each.slug], each.path, each.only_numbers)
    return old


def _carried(was: Any, now: Any, path: Path, only_numbers: bool) -> Any:
    if not path:
        is_reworded = only_numbers and _NUMBER.sub("", str(was)) != _NUMBER.sub("", str(now))
        return was if is_reworded else now
    step, before, after = path[0], _entries(was), _entries(now)
    if step in before and step in after:
        before[step] = _carried(before[step], after[step], path[1:], only_numbers)
    elif step in after and (len(path) == 1 or isinstance(now, list)):
        before[step] = after[step]
    elif len(path) == 1:
        before.pop(step, None)
    elif step in after or (step in before and isinstance(was, dict)):  # a whole skill came or went
        empty = type(after.get(step, before.get(step)))()
        before[step] = _carried(before.get(step, empty), after.get(step, empty), path[1:], only_numbers)
    return list(before.values()) if isinstance(was, list) else before


def _entries(node: Any) -> dict[Any, Any]:
    """A copy of an object or a list, by the steps of a `Path`."""
    if not isinstance(node, list):
        return dict(node or {})
    return {_step(entry, place): entry for place, entry in enumerate(node, 1)}


def _step(entry: Any, place: int) -> Any:
    names = entry.keys() & {"level", "tier", "stat"} if isinstance(entry, dict) else ()
    return next((entry[name] for name in names), place)
