"""Monsters: the jobs of that kind, with what the navigation tables say of them."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING

from gamelode.kinds.kind import Field, Kind
from gamelode.ragnarok.kinds import jobs, spawns
from gamelode.ragnarok.tables.joins import Join
from gamelode.ragnarok.tables.links import (
    Linker,
)
from gamelode.ragnarok.tables.rows import (
    JoinedRow,
)

if TYPE_CHECKING:
    from gamelode.ragnarok.tables.reader import ClientTables

_TRAITS = ("level", "boss", "race", "size", "element", "elementLevel")


@dataclass(frozen=True)
class Monster(jobs.Job):
    """All from `displayName` on is null for a monster that the navigation tables do not list."""

    display_name: str | None
    level: int | None
    boss: bool | None
    race: str | None
    size: str | None
    element: str | None
    element_level: int | None


def _rows(tables: ClientTables, link: Linker) -> Iterator[JoinedRow]:
    seen: dict[int, list[JoinedRow]] = {}
    for spawn in spawns.spawn_rows(tables, link):
        seen.setdefault(spawn["monster"], []).append(spawn)
    for job in jobs.job_rows(tables, link):
        if job["kind"] == "monster":
            # A spawn gives the id of its look, so a champion or an event's copy has the original's.
            own, alike = (job["constant"] or "").removeprefix("JT_"), seen.get(job["id"], [{}])
            spawn = next((it for it in alike if it.get("aegisName") == own), alike[0])
            yield job | {"displayName": spawn.get("name")} | {trait: spawn.get(trait) for trait in _TRAITS}


KIND = Kind(
    "monsters",
    "monster",
    file="ragnarok/data/monsters.json",
    table="ro_monster",
    record=Monster,
    title=lambda monster: monster.get("displayName") or monster["name"],
    fields={"name": Field(searched=True), "constant": Field(searched=True), "kind": Field(column=None)},
    order=11,
)
JOIN = Join(_rows, jobs.JOIN.listings, jobs.JOIN.details, extras=tuple(spawns.JOIN.listings))
