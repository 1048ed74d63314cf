"""Achievements."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from gamelode.kinds.kind import Entity, Field, Kind, Link
from gamelode.ragnarok.tables.joins import Join
from gamelode.ragnarok.tables.links import (
    Linker,
)
from gamelode.ragnarok.tables.rows import (
    JoinedRow,
    by_number,
    fields,
    values,
)

if TYPE_CHECKING:
    from gamelode.ragnarok.tables.reader import ClientTables


class Goal(Entity):
    text: str
    count: int | None
    """How many times, where the game shows a progress bar."""


class Rewards(Entity):
    item: int | None
    title: int | None
    """An id of `TitleTable`."""
    buff: int | None


class Achievement(Entity):
    id: int
    name: str
    summary: str
    details: str
    group: str | None
    score: int | None
    goals: list[Goal]
    rewards: Rewards


def _rows(tables: ClientTables, link: Linker) -> Iterator[JoinedRow]:
    """What `main()` passed lies at the top of a row, and wins over the script's own nested fields."""
    for id, entry in by_number(tables.table("achievement_tbl")).items():
        row = fields(fields(entry).get("content")) | fields(entry)
        reward, goals = fields(row.get("reward")), map(fields, values(row.get("resource")))
        yield {
            "id": id,
            "name": row.get("title", ""),
            "summary": row.get("summary", ""),
            "details": row.get("details", ""),
            "group": row.get("group"),
            "score": row.get("score"),
            "goals": [{"text": goal.get("text", ""), "count": goal.get("count") or None} for goal in goals],
            "rewards": {
                it: row.get(f"reward{it.title()}", reward.get(it)) for it in ("item", "title", "buff")
            },
        }


KIND = Kind(
    "achievements",
    "achievement",
    file="ragnarok/data/achievements.json",
    table="ro_achievement",
    record=Achievement,
    fields={
        "group": Field(column="category"),
        "rewards": Field(link=Link("items", key="item", back="Reward of")),
    },
    order=19,
)
JOIN = Join(_rows, {"achievement_tbl": "achievement"})
