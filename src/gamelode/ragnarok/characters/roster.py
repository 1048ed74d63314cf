"""A list of characters, under our names for the columns or those of rAthena's `char` table."""

import unicodedata
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from difflib import get_close_matches
from pathlib import Path

from gamelode.errors import GamelodeError
from gamelode.ragnarok.characters.look import KEYS, Item, Look, read_id
from gamelode.ragnarok.characters.rows import read_rows
from gamelode.reading.portable import portable

_SERVER_COLUMNS = {
    "class": "job",
    "sex": "gender",
    "hair": "head",
    "hair_color": "hairdye",
    "clothes_color": "bodydye",
    "robe": "garment",
    "body": "outfit",
}
_HEADGEARS = ("head_bottom", "head_mid", "head_top")
"""Back to front."""
_COLUMNS = {"name", "option", *_HEADGEARS, *_SERVER_COLUMNS, *KEYS}
_NULLS = ("NULL", "\\N")
_ACCOUNTS_SEX = ("U", "u")
"""Hercules's default, which leaves the character's sex to its account."""

_MOUNTS = {  # a server keeps the job on foot, and says with a bit of `option` what it rides
    0x20: {7: 13, 14: 21, 4008: 4014, 4015: 4022, 4030: 4036, 4037: 4044}
    | {4066: 4082, 4073: 4083, 4102: 4110, 4258: 4281},  # pecos and gryphons
    0x8_0000: {4054: 4080, 4060: 4081, 4096: 4109, 4252: 4280},  # dragons, in five colours
    0x80_0000: {4054: 4088, 4060: 4089, 4096: 4109, 4252: 4280},
    0x100_0000: {4054: 4090, 4060: 4091, 4096: 4109, 4252: 4280},
    0x200_0000: {4054: 4092, 4060: 4093, 4096: 4109, 4252: 4280},
    0x400_0000: {4054: 4094, 4060: 4095, 4096: 4109, 4252: 4280},
    0x20_0000: {4056: 4084, 4062: 4085, 4098: 4111, 4257: 4278},  # wargs
    0x40_0000: {4058: 4086, 4064: 4087, 4100: 4112, 4253: 4279},  # madogears
}


@dataclass(frozen=True)
class Member:
    name: str
    """As a file is called."""
    place: str
    """How messages name its row."""
    look: Look


@dataclass
class Roster:
    members: list[Member] = field(default_factory=list)
    errors: list[GamelodeError] = field(default_factory=list)
    """One for each bad row."""
    warnings: list[str] = field(default_factory=list)


def read_roster(path: Path, defaults: Mapping[str, object]) -> Roster:
    """`defaults` fill the cells that a row leaves empty, such as `shadow`."""
    roster = Roster()
    taken: dict[str, str] = {}
    columns: set[str] = set()
    for row in read_rows(path, _is_header, "name, and class or job"):
        columns.update(row.cells)
        name = _cell(row.cells.get("name"), nulls=())
        place = f"{path.name}, {row.place}" + (f" ({name[:40]!r})" if name else "")
        stem = portable(unicodedata.normalize("NFC", name).replace("%", "%25").replace("/", "%2F"))
        try:
            if row.problem or not name:
                raise GamelodeError(row.problem or "The name is missing.")
            if taken.setdefault(stem.casefold(), row.place) != row.place:
                raise GamelodeError(f"Its name is also that of {taken[stem.casefold()]}.")
            roster.members.append(Member(stem, place, _look(row.cells, defaults)))
        except GamelodeError as error:
            roster.errors.append(GamelodeError(f"{place}: {error.problem}", error.hint))
    if not (roster.members or roster.errors):  # likelier a failed export than a wish to delete every picture
        raise GamelodeError(f"{path} lists no character.", "Export it again, with its rows.")
    for column in sorted(columns - _COLUMNS):
        for meant in get_close_matches(column, sorted(_COLUMNS - columns), 1, cutoff=0.85):
            roster.warnings.append(f"{path.name}: the column {column!r} is not read. Did you mean {meant!r}?")
    return roster


def _is_header(columns: Iterable[str]) -> bool:
    return "name" in columns and ("class" in columns or "job" in columns)


def _cell(value: object, nulls: tuple[str, ...] = _NULLS) -> str:
    text = (
        "" if value is None else ",".join(map(str, value)) if isinstance(value, list) else str(value).strip()
    )
    return "" if text in nulls else text.encode(errors="replace").decode()


def _look(cells: Mapping[str, object], defaults: Mapping[str, object]) -> Look:
    filled = {column: text for column in _COLUMNS & cells.keys() if (text := _cell(cells[column]))}
    for column in "sex", "gender":
        if filled.get(column) in _ACCOUNTS_SEX:
            del filled[column]
            if not defaults.get("gender"):
                raise GamelodeError("Its sex is U, which means its account's.", "Give that with gender=.")
    for theirs, ours in _SERVER_COLUMNS.items():
        if theirs in filled and filled.setdefault(ours, filled[theirs]) != filled.pop(theirs):
            raise GamelodeError(f"Its {theirs} and its {ours} differ.", "Keep one of the two columns.")
    typed = {**defaults, **{key: filled[key] for key in KEYS if key in filled}}
    look = Look.of(typed, files=False)

    # A headgear that covers two places is in both columns.
    placed = dict.fromkeys(read_id(column, filled[column]) for column in _HEADGEARS if column in filled)
    job = _mounted(look.job, read_id("option", filled.get("option", "0")))
    outfit = 0 if look.outfit == look.job else look.outfit  # newer servers keep its own job in `body`
    return replace(look, job=job, outfit=outfit, headgears=(*filter(None, placed), *look.headgears))


def _mounted(job: int | None, option: int | Item) -> int | None:
    ridden = (mounts for bit, mounts in _MOUNTS.items() if isinstance(option, int) and option & bit)
    return next((mounts[job] for mounts in ridden if job in mounts), job)
