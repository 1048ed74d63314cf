"""Players' skills."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from gamelode.kinds.kind import Entity, Field, Kind
from gamelode.ragnarok.tables.joins import Join
from gamelode.ragnarok.tables.links import (
    ICONS,
    Linker,
    Picture,
)
from gamelode.ragnarok.tables.rows import (
    JoinedRow,
    by_number,
    constants,
    fields,
    lines,
    values,
)

if TYPE_CHECKING:
    from gamelode.ragnarok.tables.reader import ClientTables


@dataclass(frozen=True)
class Requirement(Entity):
    skill: int
    level: int


@dataclass(frozen=True)
class JobRequirement(Entity):
    job: int
    """An id of `classes.json`."""
    skill: int
    level: int


@dataclass(frozen=True)
class Skill(Entity):
    id: int
    name: str
    constant: str | None
    """Its name in `SKID`, such as `NV_BASIC`."""
    description: list[str]
    """The lines, with the game's `^RRGGBB` colour marks."""
    max_level: int | None
    sp_cost: list[int]
    """By level, from 1."""
    range: list[int]
    """In cells, by level."""
    requires: list[Requirement]
    """What must be learnt first."""
    job_requires: list[JobRequirement]
    """What certain jobs must learn first, in place of `requires`."""
    icon: Picture | None


def _needs(table: Any) -> list[JoinedRow]:
    return [
        {"skill": need[1], "level": need.get(2, 1)} for need in map(by_number, values(table)) if 1 in need
    ]


def _rows(tables: ClientTables, link: Linker) -> Iterator[JoinedRow]:
    names, ids = constants(tables, "SKID"), fields(tables.table("SKID"))
    infos, descriptions = (
        by_number(tables.table("SKILL_INFO_LIST")),
        by_number(tables.table("SKILL_DESCRIPT")),
    )
    for id in sorted(infos.keys() | descriptions.keys()):
        info, description = fields(infos.get(id)), lines(descriptions.get(id))
        # Ids can share a number, so the skill's own first field settles which name is meant.
        own = info.get("1")
        constant = own if isinstance(own, str) and ids.get(own) == id else names.get(id, own)
        by_job = by_number(info.get("NeedSkillList"))
        yield {
            "id": id,
            "name": info.get("SkillName") or next(iter(description), constant) or "",
            "constant": constant,
            "description": description,
            "maxLevel": info.get("MaxLv"),
            "spCost": values(info.get("SpAmount")),
            "range": values(info.get("AttackRange")),
            "requires": _needs(info.get("_NeedSkillList")),
            "jobRequires": [{"job": job} | need for job, needs in by_job.items() for need in _needs(needs)],
            "icon": link.picture(ICONS, constant) or link.picture(ICONS, own),
        }


KIND = Kind(
    "skills",
    "skill",
    file="ragnarok/data/skills.json",
    table="ro_skill",
    record=Skill,
    fields={
        "constant": Field(searched=True),
        "maxLevel": Field("highest level"),
        "spCost": Field("SP by level"),
        "range": Field("range by level"),
        "requires": Field(column=None),
        "jobRequires": Field("requirements by class"),
    },
    order=15,
)
JOIN = Join(
    _rows,
    {"SKILL_INFO_LIST": "skillinfoz/skillinfolist", "SKILL_DESCRIPT": "skillinfoz/skilldescript"},
    {"SKID": "skillinfoz/skillid"},
)
