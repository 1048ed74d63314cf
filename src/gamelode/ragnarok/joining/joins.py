"""The joins of all the kinds, and the tables and scripts that they need."""

from collections.abc import Iterable
from functools import cache

from gamelode.kinds.kind import Kind, modules
from gamelode.ragnarok import kinds
from gamelode.ragnarok.tables.joins import Join


@cache
def joins() -> dict[str, tuple[Kind, Join]]:
    found = (module for module in modules(kinds.__name__) if hasattr(module, "JOIN"))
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
