"""How a kind's records come from the client's tables. Each module of `ragnarok.kinds` has its own `JOIN`."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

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
    files: tuple[str, ...] = ()
    """Other files that it can take records from, and that `prefer=` can name."""

    @property
    def tables(self) -> list[str]:
        """With the tables in which "Custom Lua Support" keeps a server's additions."""
        names = [*self.listings, *self.details, *self.extras]
        return names + [f"{name}_CLS" for name in names]
