"""What a client's Lua says about characters. A table that is missing, or of the wrong shape, says nothing."""

import struct
from collections.abc import Callable
from functools import cache
from typing import Any

from gamelode.ragnarok.characters.jobs import JOBS, Job
from gamelode.ragnarok.characters.look import Gender
from gamelode.ragnarok.tables.rows import by_number, values

Table = Callable[[str], Any]
"""A global by its name, as in `ragnarok/tables/`, or None. It is also asked for these two."""
ITEM_VIEWS = "the items' views"
LANGTYPE = "the langtype"

BABY_SCALE = 0.75
ACTIONS = 104

_NAME_TABLES = {  # a field of Job: its names, and the jobs that borrow another's
    "name": ("PCPaths", "PCPathInheritTbl"),
    "weapon": ("PCHands", "PCHandInheritTbl"),
    "palette": ("PCPals", "PCPalInheritTbl"),
    "imf": ("PCImfs", "PCImfInheritTbl"),
}
_OLD_INHERITANCE = (
    "RIDING_SPRITE_INHERIT_LIST",
    "JOB_INHERIT_LIST2",
    "SPRITE_INHERIT_LIST",
    "EXCEPTION_SPRITE_INHERIT_LIST",
)
_SMALL = 1
_SEXES = {"male": 1, "female": 2}


class Facts:
    def __init__(self, table: Table) -> None:
        self._table = cache(table)
        self.job = cache(self._job)
        self.garment_behind = cache(self._garment_behind)

    def name(self, table: str, view: int) -> str:
        """A part of a file's name, from a table such as `AccNameTable`."""
        return _path(_at(self._table(table), view))

    def view_named(self, table: str, name: str) -> int | None:
        rows = by_number(self._table(table)).items()
        return next((view for view, text in rows if _path(text).lower() == name.lower()), None)

    def item_view(self, item: int) -> int:
        return _whole(_at(self._table(ITEM_VIEWS), item)) or 0

    def base_weapon(self, view: int) -> int:
        return _whole(_at(self._table("Expansion_Weapon_IDs"), view)) or view

    def shadow(self, job: int | None) -> float:
        factor = _at(self._table("ShadowFactorTable"), job)
        return factor if type(factor) in (int, float) and factor >= 0 else 1

    def scale(self, job: int) -> float:
        """`Shrink_Map` holds the bits of a float in hexadecimal, or 0 for a baby of the usual size."""
        bits = _at(self._table("Shrink_Map"), job)
        try:
            return round(float(struct.unpack(">f", bytes.fromhex(bits))[0]), 6)
        except (TypeError, ValueError, struct.error):
            return BABY_SCALE if bits is not None or "baby" in JOBS.get(job, Job("")).traits else 1

    def doram_offsets(self, view: int, gender: Gender) -> tuple[tuple[int, int], ...]:
        offsets: dict[int | None, tuple[int, int]] = {}
        for row in values(_at(self._table("OffsetItemPos"), "Doram")):
            if _at(row, "ClassNum") == view and _at(row, "Sex") in (None, _SEXES[gender]):
                x, y = (_whole(_at(_at(row, "Offset"), axis)) or 0 for axis in "xy")
                offsets.setdefault(_whole(_at(row, "Direction")), (x, y))
        return tuple(offsets.get(direction, (0, 0)) for direction in range(8)) if offsets else ()

    def garment_on_top(self, view: int | None) -> bool:
        return view in values(self._table("RobeTopLayer"))

    def _garment_behind(
        self, view: int | None, job: int | None, gender: Gender
    ) -> tuple[tuple[int, ...], ...] | None:
        """By action, the frames in which it is behind the body. Older clients lack the `_New_` tables."""
        size = "Small" if _at(self._table("LayerSizeTypeList"), view) == _SMALL else "Big"
        older = f"{size}LayerDir_{gender[0].upper()}"
        for name, inheritance in (f"_New_{older}", ["LAYER_ALL_TABLE_LIST"]), (older, _OLD_INHERITANCE):
            if job is not None and self._table(name):
                for borrowing in inheritance:
                    lender = _whole(_at(self._table(borrowing), job))
                    job = job if lender is None else lender
                rows = _at(self._table(name), job)
                return tuple(tuple(values(_at(rows, action))) for action in range(ACTIONS))
        return None

    def _job(self, job: int) -> list[Job]:
        """The names to try: first those of the client's tables, in which a server adds or changes jobs."""
        usual = JOBS.get(job)
        lender = _whole(self._regional("PCPathInheritTbl", job))
        kin = usual or JOBS.get(job if lender is None else lender) or Job("")
        names = {field: self._job_name(job, *tables) for field, tables in _NAME_TABLES.items()}
        own = Job(**{field: name or getattr(kin, field) for field, name in names.items()}, traits=kin.traits)
        return [it for it in dict.fromkeys((own, usual)) if it and it.name]

    def _job_name(self, job: int, names: str, borrowing: str) -> str:
        lender = _whole(self._regional(borrowing, job))
        return _path(self._regional(names, lender)) or _path(self._regional(names, job))

    def _regional(self, name: str, job: int | None) -> Any:
        """A job's value, which a table may override for the client's langtype."""
        table = self._table(name)
        regional = _at(_at(table, f"LT_{self._table(LANGTYPE)}"), job) if table else None
        return _at(table, job) if regional is None else regional


def _at(table: Any, key: int | str | None) -> Any:
    """A table whose keys are 1..n is a list by now, and the keys of any other are text."""
    if isinstance(table, list):
        return table[key - 1] if isinstance(key, int) and 0 < key <= len(table) else None
    return table.get(str(key)) if isinstance(table, dict) else None


def _whole(value: Any) -> int | None:
    return int(value) if type(value) in (int, float) else None


def _path(value: Any) -> str:
    return value.replace("\\", "/") if isinstance(value, str) else ""
