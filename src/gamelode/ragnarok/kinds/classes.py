"""Players' jobs, with their skill trees."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

from gamelode.kinds.kind import Entity, Field, Kind, Link
from gamelode.ragnarok.tables.joins import Join
from gamelode.ragnarok.tables.links import (
    Linker,
)
from gamelode.ragnarok.tables.rows import (
    JoinedRow,
    by_number,
    constants,
)

if TYPE_CHECKING:
    from gamelode.ragnarok.tables.reader import ClientTables

_NAME_TABLES = ("PCJobNameTableMan", "PCJobNameTable")
"""In the order that the game's versions came to prefer them."""


class Slot(Entity):
    slot: int
    """Its place in the skill window, from 0, at 7 to a row."""
    skill: int


class PlayerClass(Entity):
    id: int
    name: str
    """As shown for a male character, or else spelt from the constant."""
    constant: str | None
    """Its name in `JOBID`, such as `JT_ACOLYTE`."""
    parent: int | None
    """The class whose skills it has too."""
    second_parent: int | None
    """Another such class. A transcendent third class has the ordinary one's skills."""
    skill_tree: list[Slot]
    """Its own skills. Empty for a mounted or baby class, which has only what it inherits."""


def _name(tables: ClientTables, id: int, shown: list[dict[int, Any]]) -> Any:
    """Clients patched for custom jobs keep the names in `PCNames`, by langtype."""
    patched = tables.call("ReqPCJobName", id, tables.choices.langtype, beside="PCNames") or ()
    return next(filter(None, (*patched[:1], *(names.get(id) for names in shown))), None)


def _rows(tables: ClientTables, link: Linker) -> Iterator[JoinedRow]:
    names, trees = constants(tables, "JOBID"), by_number(tables.table("SKILL_TREEVIEW_FOR_JOB"))
    first, second = (by_number(tables.table(name)) for name in ("JOB_INHERIT_LIST", "JOB_INHERIT_LIST2"))
    parents = second | first
    shown = [by_number(tables.table(table)) for table in _NAME_TABLES]
    for id in sorted({*trees, *parents, *(parent for parent in parents.values() if type(parent) is int)}):
        spelt = names.get(id, str(id)).removeprefix("JT_").replace("_", " ").title()
        yield {
            "id": id,
            "name": _name(tables, id, shown) or spelt,
            "constant": names.get(id),
            "parent": parents.get(id),
            "secondParent": second.get(id) if id in first else None,
            "skillTree": [{"slot": slot, "skill": skill} for slot, skill in by_number(trees.get(id)).items()],
        }


KIND = Kind(
    "classes",
    "class",
    plural="classes",
    file="ragnarok/data/classes.json",
    table="ro_class",
    record=PlayerClass,
    fields={
        "constant": Field(searched=True),
        "parent": Field(link=Link("classes", back="Leads to")),
        "secondParent": Field(link=Link("classes", back="Leads to")),
        "skillTree": Field(link=Link("skills", key="skill", back="Learnt by")),
    },
    order=16,
)
JOIN = Join(
    _rows,
    {"SKILL_TREEVIEW_FOR_JOB": "skillinfoz/skilltreeview"},
    {"JOBID": "skillinfoz/jobinheritlist", "JOB_INHERIT_LIST": "skillinfoz/jobinheritlist"},
    extras=("JOB_INHERIT_LIST2", "PCNames", *_NAME_TABLES),
)
