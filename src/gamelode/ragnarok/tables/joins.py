"""The mapping from the client's tables, as JSON, to the records of `ragnarok/data/`.

Values are passed on as they are, for the models to judge.
"""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from gamelode.ragnarok.tables.catalog import ITEMS
from gamelode.ragnarok.tables.links import (
    HEADGEAR_SPRITES,
    ICONS,
    ITEM_SPRITES,
    JOB_SPRITES,
    PICTURES,
    Linker,
)

Row = dict[str, Any]
Tables = Mapping[str, Any]

_WHOLE_NUMBER = re.compile(r"0|-?[1-9][0-9]{0,14}")
_ITEM_FIELDS = {"identifiedDisplayName", "identifiedResourceName", "unidentifiedDisplayName"}
_LAST_WEAPON_VIEW = 102
"""Up to here a `ClassNum` may just as well be a weapon's: 1 is both a dagger and goggles."""


def _by_number(table: Any) -> dict[int, Any]:
    """The entries under whole numbers, in order. A table whose keys happen to be 1..n is a list by now."""
    if isinstance(table, list):
        return dict(enumerate(table, 1))
    if not isinstance(table, dict):
        return {}
    return {int(key): table[key] for key in sorted(filter(_WHOLE_NUMBER.fullmatch, table), key=int)}


def _values(table: Any) -> list[Any]:
    if isinstance(table, list):
        return table
    return [table] if isinstance(table, str) else list(_by_number(table).values())


def _lines(table: Any) -> list[Any]:
    """The client prints a number as it does text."""
    return [str(line) if type(line) is int else line for line in _values(table)]


def _fields(row: Any) -> Row:
    return row if isinstance(row, dict) else {str(key): value for key, value in _by_number(row).items()}


def _constants(table: Any) -> dict[int, str]:
    """An id table, turned round. Markers such as `JT_MON_BEGIN` share their id with the name after them."""
    return {value: name for name, value in _fields(table).items() if type(value) is int}


def _appearance(item: Row, state: str) -> Row:
    return {
        "name": item.get(f"{state}DisplayName", ""),
        "description": _lines(item.get(f"{state}DescriptionName")),
        "resourceName": item.get(f"{state}ResourceName", ""),
    }


def _item_rows(tables: Tables) -> dict[int, Row]:
    """Other scripts call their table `tbl` too, and one of those is published if there is no itemInfo."""
    return {
        item_id: row
        for item_id, row in _by_number(tables[ITEMS]).items()
        if isinstance(row, dict) and not _ITEM_FIELDS.isdisjoint(row)
    }


def items(tables: Tables, link: Linker) -> Iterator[Row]:
    for item_id, item in _item_rows(tables).items():
        resource = item.get("identifiedResourceName", "")
        yield {
            "id": item_id,
            **_appearance(item, "identified"),
            "slots": item.get("slotCount", 0),
            "viewId": item.get("ClassNum", 0),
            "unidentified": _appearance(item, "unidentified"),
            "icon": link.picture(ICONS, resource),
            "picture": link.picture(PICTURES, resource),
            "sprite": link.sprite(ITEM_SPRITES, resource),
        }


def jobs(tables: Tables, link: Linker) -> Iterator[Row]:
    constants = _constants(tables["jobtbl"])
    for job_id, name in _by_number(tables["JobNameTable"]).items():
        sprites = ((kind, link.sprite(folder, name)) for kind, folder in JOB_SPRITES.items())
        kind, sprite = next(((kind, sprite) for kind, sprite in sprites if sprite), (None, None))
        yield {"id": job_id, "name": name, "constant": constants.get(job_id), "kind": kind, "sprite": sprite}


def monsters(tables: Tables, link: Linker) -> Iterator[Row]:
    return (job for job in jobs(tables, link) if job["kind"] == "monster")


def _worn_as(view_id: int, resource: str, claimants: dict[int, Row]) -> dict[int, Row]:
    """Where unlike items claim a low view id, the headgear is the one named like its sprite."""
    names = {item_id: str(item.get("identifiedResourceName")).lower() for item_id, item in claimants.items()}
    if view_id > _LAST_WEAPON_VIEW or len(set(names.values())) == 1:
        return claimants
    return {item_id: claimants[item_id] for item_id, name in names.items() if f"_{name}" == resource.lower()}


def headgears(tables: Tables, link: Linker) -> Iterator[Row]:
    constants = _constants(tables["ACCESSORY_IDs"])
    claimants: dict[int, dict[int, Row]] = defaultdict(dict)
    for item_id, item in _item_rows(tables).items():
        if type(view_id := item.get("ClassNum")) is int and view_id:
            claimants[view_id][item_id] = item
    for view_id, resource in _by_number(tables["AccNameTable"]).items():
        worn = _worn_as(view_id, str(resource), claimants[view_id])
        first = next(iter(worn.values()), {})
        yield {
            "id": view_id,
            "name": first.get("identifiedDisplayName") or str(resource).removeprefix("_"),
            "constant": constants.get(view_id),
            "resourceName": resource,
            "items": list(worn),
            "icon": link.picture(ICONS, first.get("identifiedResourceName")),
            "sprite": link.sprite(HEADGEAR_SPRITES, f"남/남{resource}"),
            "femaleSprite": link.sprite(HEADGEAR_SPRITES, f"여/여{resource}"),
        }


def skills(tables: Tables, link: Linker) -> Iterator[Row]:
    constants = _constants(tables["SKID"])
    infos, descriptions = _by_number(tables["SKILL_INFO_LIST"]), _by_number(tables["SKILL_DESCRIPT"])
    for skill_id in sorted(infos.keys() | descriptions.keys()):
        info, description = _fields(infos.get(skill_id)), _lines(descriptions.get(skill_id))
        # Ids can share a number, so the skill's own first field settles which name is meant.
        own = info.get("1")
        known = isinstance(own, str) and _fields(tables["SKID"]).get(own) == skill_id
        constant = own if known else constants.get(skill_id, own)
        needs = map(_by_number, _values(info.get("_NeedSkillList")))
        yield {
            "id": skill_id,
            "name": info.get("SkillName") or next(iter(description), constant) or "",
            "constant": constant,
            "description": description,
            "maxLevel": info.get("MaxLv"),
            "spCost": _values(info.get("SpAmount")),
            "range": _values(info.get("AttackRange")),
            "requires": [{"skill": need[1], "level": need.get(2, 1)} for need in needs if 1 in need],
            "icon": link.picture(ICONS, constant) or link.picture(ICONS, own),
        }


@dataclass(frozen=True)
class Join:
    rows: Callable[[Tables, Linker], Iterator[Row]]
    model: str
    """The name of its record in `models`, which planning must not import."""
    script: str
    """How the name of the script with its records starts. A damaged script cannot tell what it sets."""
    listings: tuple[str, ...]
    """The tables that give it its records."""
    details: tuple[str, ...] = ()
    """The other tables that it reads."""

    @property
    def tables(self) -> tuple[str, ...]:
        return self.listings + self.details


JOINS = {
    "items": Join(items, "Item", "iteminfo", (ITEMS,)),
    "monsters": Join(monsters, "Job", "jobname", ("JobNameTable",), ("jobtbl",)),
    "jobs": Join(jobs, "Job", "jobname", ("JobNameTable",), ("jobtbl",)),
    "headgears": Join(headgears, "Headgear", "accname", ("AccNameTable",), ("ACCESSORY_IDs", ITEMS)),
    "skills": Join(skills, "Skill", "skill", ("SKILL_INFO_LIST", "SKILL_DESCRIPT"), ("SKID",)),
}
