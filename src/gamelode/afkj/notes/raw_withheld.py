"""Which rows and texts of the raw comparison belong to something unreleased."""

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property, partial

import orjson

from gamelode.afkj.formats.table import RawRow
from gamelode.afkj.formats.text import text_key
from gamelode.afkj.notes.rows import Difference
from gamelode.afkj.notes.sides import Side
from gamelode.afkj.notes.withheld import Withheld
from gamelode.afkj.rules.release import OWNER_COLUMN, Unreleased, flat


class RawWithheld:
    def __init__(self, sides: tuple[Side, Side], withheld: Withheld) -> None:
        self._sides = sides
        self._withheld = withheld

    def public(self, table: str, difference: Difference) -> Difference:
        """Less the rows that are unreleased, or that cite a text which names an unreleased hero."""

        def is_withheld(unreleased: Unreleased, row: RawRow) -> bool:
            return unreleased.has_row(table, row) or not self._naming.isdisjoint(_keys(row))

        return difference.without(
            partial(is_withheld, self._withheld.before), partial(is_withheld, self._withheld.now)
        )

    def text_keys(self) -> set[str]:
        """The texts that name an unreleased hero in English, and those that only unreleased rows cite."""
        (old, new), now = self._sides, self._withheld.now
        secret: set[str] = set()
        public: set[str] = set()
        for side, unreleased in ((old, self._withheld.before | now), (new, now)):
            for name, row in _owned_rows(side) if unreleased != Unreleased() else ():
                if unreleased.has_row(name, row):
                    secret.update(_keys(row))
                elif side is new:
                    public.update(_keys(row))
        return (secret - public) | self._naming

    def named_in(self, language: str) -> Unreleased:
        """With the heroes' names in that language too, for a text that has no English yet."""
        side, now = self._sides[1], self._withheld.now
        data = side.read(language, "locales") or b""
        entries = (re.search(rb'"%b": ?("(?:[^"\\]|\\.)+")' % key.encode(), data) for key in self._name_keys)
        return replace(now, names=now.names | {orjson.loads(entry[1]) for entry in entries if entry})

    @cached_property
    def _name_keys(self) -> set[str]:
        side, now = self._sides[1], self._withheld.now
        units = side.rows("Unit").values() if now.heroes and side.read("Unit") else ()
        names = (row.get("DisplayName") for row in units if row.get("ID") in now.heroes)
        return {text_key(name) for name in names if isinstance(name, str)} & self._naming

    @cached_property
    def _naming(self) -> set[str]:
        now = self._withheld.now
        texts = (entry for side in self._sides if now.names for entry in side.texts("en").items())
        return {key for key, text in texts if now.is_named_in(text)}


def _owned_rows(side: Side) -> Iterator[tuple[str, RawRow]]:
    """The rows of the tables that the notes know, and of any other that has a column for a hero."""
    noted = set(side.noted())
    for name in side.names("tables"):
        data = side.read(name) or b""
        header = data[: data.find(b'"rows"')].decode()
        if name in noted or OWNER_COLUMN.search(header):
            yield from ((name, row) for row in side.rows(name).values())


def _keys(row: RawRow) -> Iterator[str]:
    return (text_key(cell) for cell in flat(filter(None, row.values())) if isinstance(cell, str))
