"""Players' skills."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

from gamelode.kinds.kind import Entity, Field, Kind
from gamelode.ragnarok.formats.text_table import CONSTANT, read_levels
from gamelode.ragnarok.tables.joins import Join
from gamelode.ragnarok.tables.links import (
    ICONS,
    Linker,
    Picture,
)
from gamelode.ragnarok.tables.remarks import Remark
from gamelode.ragnarok.tables.rows import (
    JoinedRow,
    by_number,
    constants,
    fields,
    lines,
    text_lines,
    values,
)

if TYPE_CHECKING:
    from gamelode.ragnarok.tables.reader import ClientTables

_NAMES, _COSTS = "skillnametable", "data/leveluseskillspamount.txt"
_DESCRIPTIONS = ("skilldesctable2", "skilldesctable")
"""The later wins."""


class Requirement(Entity):
    skill: int
    level: int


class JobRequirement(Entity):
    job: int
    """An id of `classes.json`."""
    skill: int
    level: int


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


def _from_text(tables: ClientTables, name: str, ids: JoinedRow) -> dict[int, str]:
    """A text table goes by constants, which `SKID` turns into ids."""
    records = tables.text(name, key=CONSTANT)
    if records and not ids:
        problem = f"data/{name}.txt is left out: the client has no skillid.lub to give its skills' ids."
        tables.remarks.append(Remark("left out", problem))
    return {ids[constant]: text for constant, text in records if type(ids.get(constant)) is int}


def _infos_from_text(tables: ClientTables, ids: JoinedRow) -> dict[int, JoinedRow]:
    """What older clients have of `SKILL_INFO_LIST`."""
    costs = {ids.get(constant): amounts for constant, *amounts in tables.rows(_COSTS, read_levels)}
    return {
        id: {"SkillName": name.replace("_", " "), "SpAmount": costs.get(id)}
        for id, name in _from_text(tables, _NAMES, ids).items()
    }


def _rows(tables: ClientTables, link: Linker) -> Iterator[JoinedRow]:
    names, ids = constants(tables, "SKID"), fields(tables.table("SKID"))
    infos, descriptions = (
        by_number(tables.table("SKILL_INFO_LIST")),
        by_number(tables.table("SKILL_DESCRIPT")),
    )
    if not descriptions or tables.choices.prefers(f"data/{_DESCRIPTIONS[-1]}.txt"):
        texts = {id: text for name in _DESCRIPTIONS for id, text in _from_text(tables, name, ids).items()}
        descriptions |= {id: text_lines(text) for id, text in texts.items()}
    if not infos:
        infos = _infos_from_text(tables, ids)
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
    files=tuple(f"data/{name}.txt" for name in (_NAMES, *_DESCRIPTIONS)),
)
