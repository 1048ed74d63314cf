"""The comma-separated tables of eAthena and of rAthena before 2021, translated to the rows of the YAML."""

import re
from collections.abc import Callable, Mapping, Sequence

from gamelode.ragnarok.server import constants
from gamelode.ragnarok.server.rows import BadRow, Parsed, Row

_NUMBER = re.compile(r"\s*(0[xX][0-9a-fA-F]{1,16}|-?\d{1,12})")
_SCRIPTS = re.compile(r"\{(.*?)\}\s*,\s*\{(.*?)\}\s*,\s*\{(.*)\}")
_ITEM_COLUMNS = 19
_MONSTER_NUMBERS = (
    *("Level", "Hp", "Sp", "BaseExp", "JobExp", "AttackRange", "Attack", "Attack2", "Defense"),
    *("MagicDefense", "Str", "Agi", "Vit", "Int", "Dex", "Luk", "SkillRange", "ChaseRange", "Size", "Race"),
    *("Element", "Mode", "WalkSpeed", "AttackDelay", "AttackMotion", "DamageMotion", "MvpExp"),
)
"""From the fifth column on. eAthena then has `ExpPer`. The rest are pairs of an item and its rate."""
_MVP_DROPS, _DROPS = 3, 10
_BOSS_MODES = (0x20, 0x6200000)
"""eAthena's one bit, and the three immunities that replaced it in rAthena."""
_TREASURE_CHESTS = (*range(1324, 1364), *range(1938, 1947))


def read_text_table(text: str, table: str) -> Parsed:
    parsed = Parsed(rows=[], problems=[], clear=False)
    for number, line in enumerate(text.split("\n"), 1):
        if (line := line.strip()) and not line.startswith("//"):
            try:
                parsed["rows"].append((number, _TABLES[table](line)))
            except BadRow as error:
                parsed["problems"].append((number, f"{error}, so the row is skipped."))
    return parsed


def leading_number(cell: str) -> int:
    """As C reads a number: what follows it is ignored, and none is 0."""
    match = _NUMBER.match(cell)
    return int(match[1], 16 if "x" in match[1].lower() else 10) if match else 0


def _count(cell: str) -> int:
    return max(leading_number(cell), 0)


def _cells(line: str, fewest: int) -> list[str]:
    cells = line.partition("//")[0].split(",")
    if len(cells) < fewest:
        raise BadRow(f"it has {len(cells)} of {fewest} columns")
    if not _count(cells[0]):
        raise BadRow(f"its id is {cells[0]!r:.40}")
    return cells


def _named_bits(cell: str, names: Mapping[int, str]) -> dict[str, bool]:
    bits = leading_number(cell)
    return {name: True for bit, name in names.items() if bits >> bit & 1}


def _item(line: str) -> Row:
    *columns, rest = line.split(",", _ITEM_COLUMNS)
    cells = _cells(",".join(columns), _ITEM_COLUMNS)
    if not (scripts := _SCRIPTS.match(rest.strip())):
        raise BadRow("it does not end in three scripts, each in braces")
    id, aegis_name, name, kind, buy, sell, weight, attack, defense, reach, slots, *equipment = cells
    jobs, classes, gender, locations, weapon_level, level, refineable, view = equipment
    row: Row = {
        "Id": _count(id),
        "AegisName": aegis_name,
        "Name": name,
        "Type": constants.ITEM_TYPES.get(leading_number(kind), kind),
        **{key: _count(price) for key, price in (("Buy", buy), ("Sell", sell)) if price},
        "Weight": _count(weight),
        "Attack": _count(attack),
        "MagicAttack": _count(attack.partition(":")[2]),
        "Defense": _count(defense),
        "Range": _count(reach),
        "Slots": _count(slots),
        "Jobs": _named_bits(jobs, constants.JOBS),
        "Classes": _named_bits(classes, constants.CLASSES),
        "Gender": constants.GENDERS.get(leading_number(gender), "Both") if gender else "Both",
        "Locations": _named_bits(locations, constants.LOCATIONS),
        "WeaponLevel": _count(weapon_level),
        "EquipLevelMin": _count(level),
        "EquipLevelMax": _count(level.partition(":")[2]),
        "Refineable": bool(leading_number(refineable)),
        "View": _count(view),
        **dict(zip(("Script", "EquipScript", "UnEquipScript"), scripts.groups(), strict=True)),
    }
    if row["Type"] in ("Weapon", "Armor"):  # rAthena swapped their numbers
        row["Type"] = "Weapon" if "Right_Hand" in row["Locations"] else "Armor"
    if "Novice" in row["Jobs"]:
        row["Jobs"]["SuperNovice"] = True
    if row["Jobs"].keys() >= constants.FIRST_JOBS:
        row["Jobs"] = {"All": True}
    if subtype := constants.SUBTYPES.get(row["Type"], {}).get(row["View"]):
        row |= {"SubType": subtype, "View": 0}
    return row


def _monster(line: str) -> Row:
    first_drop = 4 + len(_MONSTER_NUMBERS)
    cells = _cells(line.rstrip(","), first_drop + 2 * (_MVP_DROPS + _DROPS))
    row: Row = dict(zip(_MONSTER_NUMBERS, map(_count, cells[4:]), strict=False))
    pairs = cells[first_drop + (len(cells) - first_drop) % 2 :]
    id, mode, (level, element) = _count(cells[0]), row.pop("Mode"), divmod(row["Element"], 20)
    return row | {
        "Id": id,
        "AegisName": cells[1],
        "JapaneseName": cells[2],
        "Name": cells[3],
        "Size": constants.SIZES.get(row["Size"], str(row["Size"])),
        "Race": constants.RACES.get(row["Race"], str(row["Race"])),
        "Element": constants.ELEMENTS[element % 10],
        "ElementLevel": level,
        "Class": "Boss" if any(mode & bits == bits for bits in _BOSS_MODES) else "Normal",
        "Modes": {"Mvp": row["MvpExp"] > 0},
        "RaceGroups": {"Treasure": id in _TREASURE_CHESTS},
        "MvpDrops": _drops(pairs[: 2 * _MVP_DROPS]),
        "Drops": _drops(pairs[2 * _MVP_DROPS :]),
    }


def _drops(cells: Sequence[str]) -> list[Row]:
    pairs = zip(map(_count, cells[::2]), map(_count, cells[1::2]), strict=True)
    return [{"Item": item, "Rate": min(rate, constants.CERTAIN)} for item, rate in pairs if item and rate]


def _item_alias(line: str) -> Row:
    item, alias, *_ = map(_count, _cells(line, 2))
    return {"Id": item, "AliasName": alias}


def _monster_look(line: str) -> Row:
    monster, look, *_ = map(_count, _cells(line, 2))
    return {"Mob": monster, "Sprite": look}


def _extra_drop(line: str) -> Row:
    monster, item, rate, _, flags, *_ = (*map(_count, _cells(line, 3)), 0, 0)
    return {"Mob": monster, "Item": item, "Rate": rate, "Mvp": bool(flags & 2)}


def _item_ratio(line: str) -> Row:
    item, ratio, *monsters = map(_count, _cells(line, 2))
    return {"Item": item, "Ratio": ratio, "List": {str(monster): True for monster in monsters if monster}}


_TABLES: dict[str, Callable[[str], Row]] = {
    "item_db": _item,
    "item_avail": _item_alias,
    "mob_db": _monster,
    "mob_avail": _monster_look,
    "mob_drop": _extra_drop,
    "mob_item_ratio": _item_ratio,
}
