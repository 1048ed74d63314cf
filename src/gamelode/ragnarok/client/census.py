"""Enough of a client to tell whether the next one is a client at all."""

import os
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

_CONTENTS = {"sprite or map": (".spr", ".gat", ".gnd", ".rsw"), "script": (".lub", ".lua")}
_MANY = 50
"""No patch removes so many of a kind and leaves none."""


@dataclass(frozen=True)
class Census:
    place: str
    archives: list[str]
    counts: dict[str, int]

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


def count_contents(names: Iterable[str]) -> dict[str, int]:
    endings = Counter(name[-4:].lower() for name in names)
    return {content: sum(endings[ending] for ending in its) for content, its in _CONTENTS.items()}
