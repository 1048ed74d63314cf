"""Monsters: the jobs of that kind, with what the server or else the navigation tables say of them."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING

from gamelode.kinds.kind import Field, Kind
from gamelode.ragnarok.kinds import jobs, spawns
from gamelode.ragnarok.server.constants import is_player
from gamelode.ragnarok.server.records import ServerMonster, flat_monster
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


class Monster(jobs.Job):
    """All from `displayName` on is the server's, or without `server=` the navigation tables'. It is null for
    a monster that they do not list."""

    display_name: str | None
    level: int | None
    boss: bool | None
    """It is an MVP."""
    race: str | None
    size: str | None
    element: str | None
    element_level: int | None
    server: ServerMonster | None


def _rows(tables: ClientTables, link: Linker) -> Iterator[JoinedRow]:
    seen: dict[int, list[JoinedRow]] = {}
    for spawn in spawns.spawn_rows(tables, link):
        seen.setdefault(spawn["monster"], []).append(spawn)
    for job in jobs.job_rows(tables, link):
        if job["kind"] == "monster":
            # A spawn gives the id of its look, so a champion or an event's copy has the original's.
            own, alike = (job["constant"] or "").removeprefix("JT_"), seen.get(job["id"], [{}])
            spawn = next((it for it in alike if it.get("aegisName") == own), alike[0])
            yield job | _traits(spawn) | {"server": None}


def _traits(source: JoinedRow) -> JoinedRow:
    return {"displayName": source.get("name")} | {trait: source.get(trait) for trait in _TRAITS}


def with_server(jobs: list[JoinedRow], served: Mapping[int, JoinedRow]) -> list[JoinedRow]:
    """The client's monsters and the server's. One that `mob_avail` disguises has its disguise's sprite."""
    own, monsters = {job["id"]: job for job in jobs}, []
    for id in sorted({id for id, job in own.items() if job["kind"] == "monster"} | served.keys()):
        if (server := served.get(id)) is None:
            monsters.append(own[id] | _traits({}) | {"server": None})
            continue
        look = own.get(server["look"], {})
        monsters.append(
            {
                "id": id,
                "name": look.get("name", server["aegisName"]),
                "constant": own.get(id, {}).get("constant"),
                "kind": "monster",
                "sprite": look.get("sprite"),
                **_traits(server | {"boss": server["rank"] == "mvp"}),
                "server": server | {"inClient": bool(look) or is_player(server["look"] or 0)},
            }
        )
    return monsters


KIND = Kind(
    "monsters",
    "monster",
    file="ragnarok/data/monsters.json",
    table="ro_monster",
    record=Monster,
    title=lambda monster: monster.get("displayName") or monster["name"],
    fields={
        "name": Field(searched=True),
        "constant": Field(searched=True),
        "kind": Field(column=None),
        "server": Field(flat=flat_monster),
    },
    order=11,
)
JOIN = Join(_rows, jobs.JOIN.listings, jobs.JOIN.details, extras=tuple(spawns.JOIN.listings))
