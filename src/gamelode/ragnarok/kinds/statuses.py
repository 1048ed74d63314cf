"""Status effects, as their icons' tooltips tell of them."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from gamelode.kinds.kind import Entity, Field, Kind
from gamelode.ragnarok.tables.joins import Join
from gamelode.ragnarok.tables.links import (
    STATUS_ICONS,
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

_TIME_LEFT = "%s"


class Status(Entity):
    id: int
    name: str
    """The first line of its tooltip."""
    constant: str | None
    """Its name in `EFST_IDs`, such as `EFST_BLESSING`."""
    description: list[str]
    """The other lines, less the one for the time left."""
    timed: bool
    icon_name: str | None
    """Its file under `data/texture/effect/`. Only the executable knows those of the oldest statuses."""
    icon: Picture | None


def _rows(tables: ClientTables, link: Linker) -> Iterator[JoinedRow]:
    names = constants(tables, "EFST_IDs")
    by_priority = map(by_number, values(tables.table("StateIconImgList")))
    icons = {id: str(file) for files in by_priority for id, file in files.items()}
    for id, row in by_number(tables.table("StateIconList")).items():
        status, icon = fields(row), icons.get(id)
        texts = (text for line in values(status.get("descript")) for text in lines(line)[:1])
        name, *description = [text for text in texts if text != _TIME_LEFT] or [names.get(id, "")]
        yield {
            "id": id,
            "name": name,
            "constant": names.get(id),
            "description": description,
            "timed": bool(status.get("haveTimeLimit")),
            "iconName": icon,
            "icon": link.picture(STATUS_ICONS, icon and icon.rpartition(".")[0]),
        }


KIND = Kind(
    "statuses",
    "status",
    plural="statuses",
    file="ragnarok/data/statuses.json",
    table="ro_status",
    record=Status,
    fields={"constant": Field(searched=True)},
    order=17,
)
JOIN = Join(
    _rows,
    {"StateIconList": "stateicon/stateiconinfo"},
    {"EFST_IDs": "stateicon/efstids"},
    extras=("StateIconImgList",),
)
