"""Anything that the server can place on a map, other than a player."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING, Literal

from gamelode.kinds.kind import Entity, Field, Kind
from gamelode.ragnarok.tables.joins import Join
from gamelode.ragnarok.tables.links import (
    Linker,
    Sprite,
)
from gamelode.ragnarok.tables.rows import (
    JoinedRow,
    constants,
    looked_up,
)

if TYPE_CHECKING:
    from gamelode.ragnarok.tables.reader import ClientTables

JobKind = Literal["monster", "npc", "homunculus", "mercenary"]

FOLDERS: dict[JobKind, str] = {
    "monster": "몬스터",
    "npc": "npc",
    "homunculus": "homun",
    "mercenary": "인간족/몸통",
}
_RANGES: dict[range, JobKind] = {
    range(1000): "npc",
    range(1000, 4000): "monster",
    range(6001, 6017): "homunculus",
    range(6017, 6047): "mercenary",
    range(6048, 6053): "homunculus",
    range(10000, 20000): "npc",
}
"""As the executable has them. From 20,000 on monsters go on, among a few NPCs."""
_LATER_MONSTERS = 20000
COMPANIONS = {20830: "이팩트/windhawk_hawk", 20833: "이팩트/windhawk_wolf"}
"""The game draws these with sprites of their own, whatever `JobNameTable` says."""


class Job(Entity):
    """Anything that the server can place on a map, other than a player."""

    id: int
    name: str
    """The name of its sprite."""
    constant: str | None
    """Its name in `jobtbl`, such as `JT_PORING`."""
    kind: JobKind | None
    """By its id, or where that leaves it open, by the folder that holds its sprite."""
    sprite: Sprite | None


def _find_sprite(link: Linker, name: object, kind: JobKind | None) -> tuple[JobKind | None, JoinedRow | None]:
    """In the folder of its kind, or else in another's, which is then given too."""
    for place in (kind, *FOLDERS):
        if place and (sprite := link.sprite(f"{FOLDERS[place]}/{name}")):
            return place, sprite
    return None, None


def job_rows(tables: ClientTables, link: Linker) -> Iterator[JoinedRow]:
    names = constants(tables, "jobtbl")
    for id, name in looked_up(tables, "JobNameTable", "jobtbl", "ReqJobName").items():
        kind = next((kind for ids, kind in _RANGES.items() if id in ids), None)
        place, sprite = _find_sprite(link, name, kind)
        if id in COMPANIONS:
            sprite = link.sprite(COMPANIONS[id]) or sprite
        kind = kind or place or ("monster" if id >= _LATER_MONSTERS else None)
        yield {"id": id, "name": name, "constant": names.get(id), "kind": kind, "sprite": sprite}


KIND = Kind(
    "jobs",
    "job",
    label="NPC sprites and others",
    file="ragnarok/data/jobs.json",
    table="ro_job",
    record=Job,
    shown=lambda job: job["kind"] != "monster",
    fields={"constant": Field(searched=True)},
    order=12,
)
JOIN = Join(job_rows, {"JobNameTable": "datainfo/jobname"}, {"jobtbl": "datainfo/npcidentity"})
