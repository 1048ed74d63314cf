"""Enough of a client to tell whether the next one is a client at all."""

import os
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import Self

from gamelode.ragnarok.client.layered import Client

_CONTENTS = {"sprite or map": (".spr", ".gat", ".gnd", ".rsw"), "script": (".lub", ".lua")}
_MANY = 50
"""No patch removes so many of a kind and leaves none. Counting stops here."""


@dataclass(frozen=True)
class Census:
    place: str
    archives: list[str]
    counts: dict[str, int]

    @classmethod
    def of(cls, place: Path, client: Client) -> Self:
        counts = {
            content: len(
                [*islice((row for row in client.listing.index if row[0].lower().endswith(endings)), _MANY)]
            )
            for content, endings in _CONTENTS.items()
        }
        return cls(str(place.resolve()), [*client.listing.archives], counts)

    def lacks(self, last: "Census", absent: Sequence[str]) -> str | None:
        """What the last client had and this one should. `absent` are the archives that DATA.INI misses."""
        moved = self.place != last.place
        away = [] if moved else [os.path.basename(path) for path in last.archives if not os.path.exists(path)]
        listed = {os.path.basename(name).casefold() for name in absent}
        if away := [name for name in away if name.casefold() in listed or not self.archives]:
            return f"lacks {', '.join(away)}, which it had last time"
        for content, count in last.counts.items():
            if not self.counts[content] and count >= (1 if moved else _MANY):
                return f"holds no {content}, where {'the last client did' if moved else 'it did last time'}"
        return None
