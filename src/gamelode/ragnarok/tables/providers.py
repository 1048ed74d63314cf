"""Which scripts provide each global, as far as can be told without running them."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from itertools import accumulate
from typing import TYPE_CHECKING, TypedDict

from gamelode.errors import FormatError
from gamelode.ragnarok.tables.precedence import NEWER, OLDER, by_precedence, folders, is_named, tree
from gamelode.reading.fingerprint import digest_value

if TYPE_CHECKING:
    from gamelode.ragnarok.client.entry import Entry
    from gamelode.ragnarok.lua.compiler import Compile
    from gamelode.ragnarok.tables.choices import Choices

ITEMS = "tbl"
"""The global of every itemInfo. The tip box and others use the name too, for tables of their own."""

ACHIEVEMENTS, MAPS = "achievement_tbl", "mapTbl"
RECEIVED_TABLES = (ITEMS, ACHIEVEMENTS, MAPS)
"""The game does not read these, but takes their records from their script's `main()`."""

GLOBAL_PREFIX = "_G."
"""Among the files that a task has seen, this marks a global whose providers it looked up."""


class Provides(TypedDict):
    """A script's `Usage`, as JSON. All are empty if the script cannot be read."""

    sets: list[str]
    extends: list[str]
    may_extend: list[str]
    calls: bool


NOTHING = Provides(sets=[], extends=[], may_extend=[], calls=False)


def provides(script: Entry, compile: Compile) -> Provides:
    """A script that cannot be read provides nothing. Running it will say why."""
    from gamelode.ragnarok.lua.usage import usage
    from gamelode.ragnarok.tables.text import global_name

    try:
        found = usage(compile(script))
    except FormatError:
        return NOTHING
    sets, extends, may_extend = ([*map(global_name, names)] for names in found[:3])
    return Provides(sets=sets, extends=extends, may_extend=may_extend, calls=found.calls)


def _paths(script: str) -> set[str]:
    """The path of each folder above a script."""
    return set(accumulate(folders(script), "{}/{}".format))


@dataclass
class Providers:
    setters: dict[str, list[str]]
    """For each global, the scripts that set it, best first."""
    extenders: dict[str, list[str]]
    """And those that may add to it, in load order."""
    preferred: frozenset[str]

    @classmethod
    def of(
        cls,
        scripts: Mapping[str, Provides],
        choices: Choices,
        usual: Mapping[str, str],
        item_info: str | None,
    ) -> Providers:
        """`usual` has the game's name for the script of some tables. One that is so named and seems to set
        no table is taken to set that one: it is damaged, or it loads the file that does."""
        setters: dict[str, list[str]] = {}
        extenders: dict[str, list[str]] = {}
        for script in sorted(scripts, key=str.lower):
            found = scripts[script]
            sets = found["sets"]
            if not (found["extends"] or found["may_extend"]) and (not sets or "main" in sets):
                sets = [*sets, *(table for table, name in usual.items() if is_named(script, name))]
            for name in dict.fromkeys(sets):
                setters.setdefault(name, []).append(script)
            for name in found["extends"] + found["may_extend"]:
                extenders.setdefault(name, []).append(script)
        for name, several in setters.items():
            if len(several) > 1:
                setters[name] = by_precedence(several, choices, usual.get(name, ""))
        if item_info:
            setters[ITEMS] = [item_info]
        return cls(setters, extenders, frozenset(filter(choices.prefers, scripts)))

    def setting(self, name: str) -> list[str]:
        return self.setters.get(name, [])

    def extending(self, name: str) -> list[str]:
        return self.extenders.get(name, [])

    def nearest(self, name: str, reader: str) -> list[str]:
        """The scripts from which `reader` can get a global: nearest first, and never the other tree's."""

        def distance(script: str) -> tuple[bool, bool, int]:
            shared = len(_paths(script) & _paths(reader))
            return script in self.extending(name), script not in self.preferred, -shared

        visible = (it for it in self.setting(name) if {tree(it), tree(reader)} != {NEWER, OLDER})
        return sorted(visible, key=distance)

    def fingerprint(self, name: str) -> str:
        """Changes when a script starts or stops providing the global."""
        setters = self.setting(name)
        return digest_value([setters, self.extending(name), [it in self.preferred for it in setters]])
