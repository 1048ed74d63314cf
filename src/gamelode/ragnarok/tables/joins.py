"""How a kind's records come from the client's tables. Each module of `ragnarok.kinds` has its own `JOIN`."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from functools import cache
from typing import TYPE_CHECKING

from gamelode.kinds.kind import Kind, modules

if TYPE_CHECKING:
    from gamelode.ragnarok.tables.links import Linker
    from gamelode.ragnarok.tables.reader import ClientTables
    from gamelode.ragnarok.tables.rows import JoinedRow


@dataclass(frozen=True)
class Join:
    rows: Callable[[ClientTables, Linker], Iterable[JoinedRow]]
    listings: Mapping[str, str]
    """The tables that give it its records, each with the game's name for its script."""
    details: Mapping[str, str] = field(default_factory=dict)
    """Other tables that it needs, likewise."""
    extras: tuple[str, ...] = ()
    """Tables that it can do without, so that a failure of their scripts is only a warning."""
    text: str = ""
    """The text table that holds its records in a client without the Lua."""

    @property
    def tables(self) -> list[str]:
        """With the tables in which "Custom Lua Support" keeps a server's additions."""
        names = [*self.listings, *self.details, *self.extras]
        return names + [f"{name}_CLS" for name in names]


@cache
def joins() -> dict[str, tuple[Kind, Join]]:
    found = (module for module in modules("gamelode.ragnarok.kinds") if hasattr(module, "JOIN"))
    return {module.KIND.name: (module.KIND, module.JOIN) for module in found}


@cache
def usual_scripts() -> dict[str, str]:
    """The game's name for the script of each table that the joined data needs."""
    return {
        table: script for _, it in joins().values() for table, script in {**it.listings, **it.details}.items()
    }


def with_joins(tables: Iterable[str]) -> list[str]:
    """The tables and the joined files made from them, so that `only=items` reaches `tbl`."""
    names = set(tables)
    return [*names, *(name for name, (_, join) in joins().items() if names.intersection(join.tables))]
