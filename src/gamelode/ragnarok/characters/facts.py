"""What a client's Lua says about characters. A table that is missing, or of the wrong shape, says nothing."""

import struct
from collections.abc import Callable, Sequence
from functools import cache, cached_property, lru_cache
from typing import Any

from gamelode.ragnarok.characters.jobs import JOBS, MERCENARIES, Job
from gamelode.ragnarok.characters.look import Gender
from gamelode.ragnarok.characters.outfit import FramesByAction
from gamelode.ragnarok.tables.rows import by_number, values

Table = Callable[[str], Any]
"""A global by its name, as in `ragnarok/tables/`, or None. It is also asked for these three."""
ITEM_VIEWS = "the items' views"
ITEM_RESOURCES = "the items' resource names"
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
_KEPT_ANSWERS = 4_096  # bounded, since a website's visitors choose the ids
_SEXES = {"male": 1, "female": 2}


class Facts:
    def __init__(self, table: Table) -> None:
        self._table = cache(table)
        self._views = cache(self._views_by_name)
        self._frames_behind = lru_cache(_KEPT_ANSWERS)(self._read_frames_behind)
        self.job = lru_cache(_KEPT_ANSWERS)(self._job)

    def name(self, table: str, view: int) -> str:
        """A part of a file's name, from a table such as `AccNameTable`."""
        return _path(_at(self._table(table), view))

    def view_named(self, tables: Sequence[str], name: str) -> int | None:
        return next(filter(None, (self._views(table).get(_bare(name)) for table in tables)), None)

    def _views_by_name(self, table: str) -> dict[str, int]:
        """Of several views with one name, the lowest."""
        rows = reversed(by_number(self._table(table)).items())
        return {name: view for view, text in rows if (name := _bare(_path(text)))}

    def item_view(self, item: int) -> int:
        return _whole(_at(self._table(ITEM_VIEWS), item)) or 0

    def costume_view(self, item: int, tables: Sequence[str]) -> int:
        """Newer costumes have a `ClassNum` of 0, and text tables none. The resource name is the sprite's."""
        return self.item_view(item) or self.view_named(tables, self.name(ITEM_RESOURCES, item)) or 0

    def is_named_in(self, item: int, tables: Sequence[str]) -> bool:
        """Whether the tables give an item's view the item's own resource name."""
        view = self.view_named(tables, self.name(ITEM_RESOURCES, item))
        return view is not None and self.item_view(item) in (0, view)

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
        for row in self._doram_rows.get(view, ()):
            if _at(row, "Sex") in (None, _SEXES[gender]):
                x, y = (_whole(_at(_at(row, "Offset"), axis)) or 0 for axis in "xy")
                offsets.setdefault(_whole(_at(row, "Direction")), (x, y))
        return tuple(offsets.get(direction, (0, 0)) for direction in range(8)) if offsets else ()

    @cached_property
    def _doram_rows(self) -> dict[int | None, list[Any]]:
        by_view: dict[int | None, list[Any]] = {}
        for row in values(_at(self._table("OffsetItemPos"), "Doram")):
            by_view.setdefault(_whole(_at(row, "ClassNum")), []).append(row)
        return by_view

    def headgear_behind(self, view: int | None) -> tuple[int, ...]:
        """The directions in which its depth is negative. A direction's own depth comes before the default."""
        row = _at(_at(self._table("TB_Layer_Priority"), "Items_List"), view)
        if row is None:
            return ()
        own, usual = by_number(_at(row, "Direction")), _at(row, "Default")
        return tuple(direction for direction in range(8) if (_whole(own.get(direction, usual)) or 0) < 0)

    def garment_on_top(self, view: int | None) -> bool:
        return view in values(self._table("RobeTopLayer"))

    def garment_behind(self, view: int | None, job: int | None, gender: Gender) -> FramesByAction | None:
        """The frames in which it is behind the body, or None if the client has no table of them."""
        size = "Small" if _at(self._table("LayerSizeTypeList"), view) == _SMALL else "Big"
        return self._frames_behind(f"{size}LayerDir_{gender[0].upper()}", job)

    def _read_frames_behind(self, older: str, job: int | None) -> FramesByAction | None:
        """Older clients lack the `_New_` tables."""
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
        usual = JOBS.get(job) or MERCENARIES.get(job)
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


def _bare(name: str) -> str:
    """A headgear's name starts with an underscore in its table, and not as an item's resource."""
    return name.removeprefix("_").lower()
